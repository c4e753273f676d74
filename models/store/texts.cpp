#include "models/store/texts.h"

#include <QCryptographicHash>
#include <QtEndian>

namespace runboard {
namespace {

/// Not qHash, which may change from one Qt version to the next.
qint32 storedHashOf(const QString &text)
{
    return qFromBigEndian<qint32>(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Md5).constData());
}

} // namespace

TextWriter::TextWriter(SqlConnection &sql, ProjectId project)
    : m_sql(sql)
    , m_project(project)
    , m_find(sql, "SELECT id FROM texts WHERE project = ? AND hash = ? AND text = ?")
    , m_insert(sql, "INSERT INTO texts (project, hash, text) VALUES (?, ?, ?)")
{
}

qint64 TextWriter::operator()(const QString &text)
{
    if (const std::optional<qint64> known = find(text))
        return *known;
    m_insert.run(m_project, storedHashOf(text), text);
    return m_ids[text] = m_sql.getLastInsertRowid();
}

std::optional<qint64> TextWriter::find(const QString &text)
{
    if (text.isEmpty())
        return 0;
    if (const auto known = m_ids.constFind(text); known != m_ids.cend())
        return *known;
    if (!m_find.with(m_project, storedHashOf(text), text).nextRow())
        return std::nullopt;
    const qint64 id = m_find.integer();
    m_find.finish();
    return m_ids[text] = id;
}

TextReader::TextReader(SqlConnection &sql, QHash<qint64, QString> &cache)
    : m_find(sql, "SELECT text FROM texts WHERE id = ?")
    , m_cache(cache)
{
}

QString TextReader::operator()(qint64 id)
{
    if (id == 0)
        return {};
    if (const auto known = m_cache.constFind(id); known != m_cache.cend())
        return *known;
    const QString text = m_find.with(id).nextRow() ? m_find.text() : QString();
    m_find.finish();
    return m_cache[id] = text;
}

} // namespace runboard
