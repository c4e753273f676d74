#include "models/store/texts.h"

#include <QCryptographicHash>
#include <QtEndian>

namespace runboard {

TextWriter::TextWriter(SQLite::Database &sql, ProjectId project)
    : m_sql(sql)
    , m_project(project)
    , m_find(sql, "SELECT id FROM texts WHERE project = ? AND hash = ? AND text = ?")
    , m_insert(sql, "INSERT INTO texts (project, hash, text) VALUES (?, ?, ?)")
{
}

qint64 TextWriter::operator()(const QString &text)
{
    if (text.isEmpty())
        return 0;
    if (const auto known = m_ids.constFind(text); known != m_ids.cend())
        return *known;

    // Not qHash, which may change from one Qt version to the next.
    const auto hash =
        qFromBigEndian<qint32>(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Md5).constData());
    if (m_find.with(m_project, hash, text).nextRow())
        return m_ids[text] = m_find.integer();
    m_insert.run(m_project, hash, text);
    return m_ids[text] = m_sql.getLastInsertRowid();
}

TextReader::TextReader(SQLite::Database &sql, QHash<qint64, QString> &cache)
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
    return m_cache[id] = m_find.with(id).nextRow() ? m_find.text() : QString();
}

} // namespace runboard
