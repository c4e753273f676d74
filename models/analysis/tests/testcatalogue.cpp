#include "models/analysis/tests/testcatalogue.h"

#include "models/analysis/errors/testnames.h"

namespace runboard {

namespace {

size_t hashOfEnd(QStringView key)
{
    return qHash(key.sliced(key.lastIndexOf(u'.') + 1));
}

} // namespace

void TestCatalogue::add(qint64 id, const QString &name)
{
    const QString key = testKey(name);
    m_names.emplace_back(id, name.toUtf8());
    m_byKey.insert(qHash(key), id);
    m_byEnd.insert(hashOfEnd(key), id);
}

QString TestCatalogue::keyOf(const QString &name) const
{
    QString own = testKey(name);
    if (m_byKey.contains(qHash(own)))
        return own;
    QString found;
    for (auto [id, end] = m_byEnd.equal_range(hashOfEnd(own)); id != end; ++id) {
        const QString key = testKey(nameOf(*id));
        if (!areKeysOfOneTest(key, own))
            continue;
        if (!found.isEmpty() && found != key)
            return own;
        found = key;
    }
    return found.isEmpty() ? own : found;
}

QList<qint64> TestCatalogue::idsOf(const QString &key) const
{
    return m_byKey.values(qHash(key));
}

QString TestCatalogue::nameOf(qint64 id) const
{
    const auto found = std::ranges::lower_bound(m_names, id, {}, &decltype(m_names)::value_type::first);
    return found != m_names.end() && found->first == id ? QString::fromUtf8(found->second) : QString();
}

QStringList TestCatalogue::matching(const QStringList &words, size_t most) const
{
    QStringList names;
    for (auto each = m_names.begin(); each != m_names.end() && size_t(names.size()) < most; ++each) {
        if (QString name = QString::fromUtf8(each->second); matchesTest(testKey(name), words))
            names.append(std::move(name));
    }
    return names;
}

QStringList testSearchWords(const QString &search)
{
    QStringList words;
    for (const QString &word : search.simplified().split(u' ', Qt::SkipEmptyParts))
        words.append(testKey(word));
    return words;
}

bool matchesTest(const QString &key, const QStringList &words)
{
    return std::ranges::all_of(words, [&](const QString &word) { return key.contains(word, Qt::CaseInsensitive); });
}

} // namespace runboard
