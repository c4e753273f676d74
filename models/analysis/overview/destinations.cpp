#include "models/analysis/overview/destinations.h"

namespace runboard {

namespace {

qint64 numberIn(const QString &word)
{
    return QStringView(word).sliced(word.startsWith(u'#') ? 1 : 0).toLongLong();
}

} // namespace

SearchWords::SearchWords(const QString &text, const QString &projectName)
    : m_text(text.simplified())
    , m_words(m_text.split(u' ', Qt::SkipEmptyParts))
{
    // As in "CI run 12", which is how a run is named.
    if (const qsizetype run = m_words.indexOf(u"run"_s); run >= 0 && numberIn(m_words.value(run + 1)) > 0)
        m_words.removeAt(run);
    m_words.removeIf(
        [&](const QString &word) { return numberIn(word) <= 0 && projectName.contains(word, Qt::CaseInsensitive); });
}

QList<qint64> SearchWords::numbers() const
{
    QList<qint64> numbers;
    std::ranges::transform(m_words, std::back_inserter(numbers), numberIn);
    numbers.removeIf([](qint64 number) { return number <= 0; });
    return numbers;
}

SearchWords::Match SearchWords::match(std::initializer_list<QStringView> texts, qint64 number, QStringView commit) const
{
    bool isExact = m_text.compare(*texts.begin(), Qt::CaseInsensitive) == 0;
    const bool matches = std::ranges::all_of(m_words, [&](const QString &word) {
        if (number > 0 && numberIn(word) == number)
            return isExact = true;
        return std::ranges::any_of(texts, [&](QStringView text) { return text.contains(word, Qt::CaseInsensitive); })
            || (word.size() >= shortestCommit && commit.startsWith(word, Qt::CaseInsensitive));
    });
    if (!matches)
        return Match::None;
    return isExact ? Match::Exact : Match::Loose;
}

} // namespace runboard
