#pragma once

#include <QHash>
#include <QStringList>

namespace runboard {

/// The tests that a project's reports have named.
class TestCatalogue
{
public:
    /// In ascending order of ids.
    void add(qint64 id, const QString &name);
    qint64 lastId() const { return m_names.empty() ? 0 : m_names.back().first; }

    /// A name from a log gets the key of the one test in a report that it can stand for, if there is just one.
    QString keyOf(const QString &name) const;
    QList<qint64> idsOf(const QString &key) const;
    QString nameOf(qint64 id) const;
    /// The first `most` names that `matchesTest()` the words.
    QStringList matching(const QStringList &words, size_t most) const;

private:
    /// In UTF-8, as there can be a million.
    std::vector<std::pair<qint64, QByteArray>> m_names;
    /// By the hash of its key, and of that key's last part.
    QMultiHash<size_t, qint64> m_byKey;
    QMultiHash<size_t, qint64> m_byEnd;
};

/// What a user has typed, as words for `matchesTest()`.
QStringList testSearchWords(const QString &search);
/// Each word is in the key, in any letter case.
bool matchesTest(const QString &key, const QStringList &words);

} // namespace runboard
