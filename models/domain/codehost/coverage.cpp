#include "models/domain/codehost/coverage.h"

#include "models/domain/base/text.h"

#include <QLocale>

#include <cmath>

namespace runboard {
namespace {

// In the order of the enum.
constexpr std::array<std::pair<const char *, const char *>, 6> sourceWords{{
    {"artifacts", QT_TRANSLATE_NOOP("Runboard", "reports in artifacts")},
    {"codecov-api", QT_TRANSLATE_NOOP("Runboard", "Codecov's API")},
    {"codecov-comment", QT_TRANSLATE_NOOP("Runboard", "Codecov's comment")},
    {"status", QT_TRANSLATE_NOOP("Runboard", "a commit status")},
    {"files", QT_TRANSLATE_NOOP("Runboard", "files on disk")},
    {"ci-service", QT_TRANSLATE_NOOP("Runboard", "the CI service's own figure")},
}};

// A line has no bit to spare, in memory or in the store, so two unlikely sets of missed branches mark the estimates.
constexpr quint16 estimatedHit = 0xb6d3;
constexpr quint16 estimatedMiss = 0xb6d5;

void absorb(CoveredLine &line, const CoveredLine &copy)
{
    if (line.isEstimate() || copy.isEstimate()) {
        if (line.isEstimate() && (!copy.isEstimate() || copy.state() == LineState::Hit))
            line = copy;
        return;
    }
    // A copy that never ran says nothing about branches.
    if (!line.ran || (copy.ran && copy.hasBranches && !line.hasBranches))
        line = copy;
    else if (copy.ran && copy.hasBranches)
        line.missedBranches &= copy.missedBranches;
}

QStringList legsLacking(const QStringList &legs, QStringList expected)
{
    expected.removeIf([&](const QString &leg) { return legs.contains(leg); });
    return expected;
}

} // namespace

CoveredLine CoveredLine::estimate(qint32 number, bool ran)
{
    return {number, ran ? estimatedHit : estimatedMiss, true, true};
}

bool CoveredLine::isEstimate() const
{
    return missedBranches == estimatedHit || missedBranches == estimatedMiss;
}

LineState CoveredLine::state() const
{
    if (!ran || missedBranches == estimatedMiss)
        return LineState::Miss;
    return missedBranches == 0 || missedBranches == estimatedHit ? LineState::Hit : LineState::Partial;
}

void mergeRepeats(CoveredLines &lines)
{
    if (!std::ranges::is_sorted(lines, {}, &CoveredLine::number))
        std::ranges::sort(lines, {}, &CoveredLine::number);
    size_t kept = 0;
    for (const CoveredLine &line : lines) {
        if (kept > 0 && lines[kept - 1].number == line.number)
            absorb(lines[kept - 1], line);
        else
            lines[kept++] = line;
    }
    lines.resize(kept);
}

const CoveredLine *findLine(const CoveredLines &lines, int number)
{
    const auto line = std::ranges::lower_bound(lines, number, {}, &CoveredLine::number);
    return line != lines.end() && line->number == number ? &*line : nullptr;
}

std::optional<LineState> stateOf(const CoveredLines &lines, int number)
{
    const CoveredLine *line = findLine(lines, number);
    return line && !line->isEstimate() ? std::optional(line->state()) : std::nullopt;
}

void CoverageCounts::add(LineState state)
{
    ++(state == LineState::Hit ? hits : state == LineState::Miss ? misses : partials);
}

CoverageCounts &CoverageCounts::operator+=(const CoverageCounts &other)
{
    *this = {files + other.files, hits + other.hits, misses + other.misses, partials + other.partials};
    return *this;
}

CoverageCounts countsOf(const CoveredLines &lines)
{
    CoverageCounts counts{.files = lines.empty() ? 0 : 1};
    for (const CoveredLine &line : lines)
        counts.add(line.state());
    return counts;
}

CoverageCounts countsOf(const CoverageReport &report)
{
    CoverageCounts counts;
    for (const auto &[path, lines] : report)
        counts += countsOf(lines);
    return counts;
}

double Percent::floored() const
{
    return std::floor(double(units) * 100 / unitsInOne) / 100;
}

QString Percent::text() const
{
    return Tr::tr("%1%").arg(QLocale().toString(floored(), 'f', 2));
}

QString Percent::signedText() const
{
    return floored() > 0 ? u'+' + text() : text();
}

std::optional<Percent> percentFromText(QString text)
{
    bool isNumber = false;
    const double percent = text.remove(u'%').replace(u',', u'.').toDouble(&isNumber);
    return isNumber && percent >= 0 && percent <= 100 ? std::optional(Percent::of(percent)) : std::nullopt;
}

std::optional<Coverage> Coverage::of(const CoverageCounts &counts)
{
    if (counts.lines() <= 0)
        return std::nullopt;
    return Coverage{Percent::of(100.0 * double(counts.hits) / double(counts.lines())), counts};
}

QString coverageSourceKey(CoverageSource source)
{
    return QString::fromLatin1(sourceWords.at(size_t(source)).first);
}

QString coverageSourceText(CoverageSource source)
{
    return Tr::tr(sourceWords.at(size_t(source)).second);
}

std::optional<Percent> CoverageDiff::change() const
{
    if (!isComplete())
        return std::nullopt;
    return statedChange || !base || !head ? statedChange : head->percent - base->percent;
}

QString CoverageDiff::text() const
{
    if (!isComplete())
        return statedIncomplete ? Tr::tr("incomplete") : incompleteText(baseLegs, headLegs);
    if (base && head)
        return u"%1 → %2 (%3)"_s.arg(base->percent.text(), head->percent.text(), change()->signedText());
    if (head)
        return head->percent.text();
    if (change())
        return change()->signedText();
    return patch ? Tr::tr("patch %1").arg(patch->percent.text()) : Tr::tr("not known");
}

QString CoverageDiff::provenance() const
{
    QStringList sentences{Tr::tr("From %1.").arg(coverageSourceText(source))};
    if (source == CoverageSource::Artifacts && !headLegs.isEmpty())
        sentences = {Tr::tr("From the artifacts %1.", nullptr, int(headLegs.size())).arg(listOf(headLegs))};
    const QString commit = shortHash(baseCommit);
    if (basis == Basis::MergeBase)
        sentences.append(Tr::tr("The base is the merge base, %1.").arg(commit));
    else if (basis == Basis::BaseCommit)
        sentences.append(Tr::tr("The base is the pull request's base commit, %1.").arg(commit));
    else if (basis == Basis::EarlierRun)
        sentences.append(
            Tr::tr("The base is %1, the nearest earlier run of the base branch with a report.").arg(commit));
    if (base && head) {
        if (const QStringList missing = legsLacking(headLegs, baseLegs); !missing.isEmpty())
            sentences.append(Tr::tr("The head lacks %1.").arg(listOf(missing)));
        if (const QStringList missing = legsLacking(baseLegs, headLegs); !missing.isEmpty())
            sentences.append(Tr::tr("The base lacks %1.").arg(listOf(missing)));
    }
    return (sentences + notes).join(u' ');
}

QString incompleteText(const QStringList &legs, const QStringList &otherLegs)
{
    const qsizetype onlyOther = legsLacking(legs, otherLegs).size();
    return Tr::tr("incomplete: %1 of %2").arg(otherLegs.size() - onlyOther).arg(legs.size() + onlyOther);
}

} // namespace runboard
