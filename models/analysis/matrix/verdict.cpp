#include "models/analysis/matrix/verdict.h"

#include <QBitArray>

#include <map>

namespace runboard {
namespace {

constexpr qsizetype mostValuesInPattern = 4;
constexpr qsizetype mostAxesSearched = 12;
constexpr size_t mostCandidatesPaired = 200;
/// How often chance alone may give a pattern like it, for one that leaves most failures unexplained.
constexpr double toleratedChance = 0.02;

struct EvidenceCell
{
    const Matrix::Entry *entry;
    bool fails;
};

struct Candidate
{
    Leaves values;
    /// By position among the cells.
    QBitArray cells;
    /// Each value costs two, and one more if it is the absence of a value.
    qsizetype cost = 0;
    /// How many sets of as many values and cells there are to hit on.
    int alike = 0;
};

std::vector<QList<qsizetype>> axisSubsets(const Matrix &matrix)
{
    std::vector<QList<qsizetype>> subsets{{}};
    for (const QString &axis : matrix.varyingAxes().mid(0, mostAxesSearched)) {
        for (size_t index = 0, count = subsets.size(); index < count; ++index) {
            if (subsets[index].size() < mostValuesInPattern)
                subsets.push_back(subsets[index] + QList{matrix.axes.indexOf(axis)});
        }
    }
    subsets.erase(subsets.begin());
    return subsets;
}

/// Every set of values that matches at least two failing cells and no passing one, the best first.
std::vector<Candidate> candidatesIn(const Matrix &matrix, const std::vector<EvidenceCell> &cells)
{
    std::vector<Candidate> candidates;
    std::map<std::pair<qsizetype, size_t>, int> setsBySize;
    for (const QList<qsizetype> &axes : axisSubsets(matrix)) {
        std::map<Leaves, std::vector<qsizetype>> matches;
        for (qsizetype index = 0; index < std::ssize(cells); ++index) {
            Leaves values;
            for (const qsizetype axis : axes)
                values.append({matrix.axes[axis], cells[size_t(index)].entry->values[axis]});
            matches[values].push_back(index);
        }
        for (const auto &[values, members] : matches) {
            ++setsBySize[{values.size(), members.size()}];
            if (members.size() < 2
                || !std::ranges::all_of(members, [&](qsizetype index) { return cells[size_t(index)].fails; }))
                continue;
            Candidate &candidate = candidates.emplace_back(Candidate{values, QBitArray(std::ssize(cells))});
            candidate.cost = 2 * values.size() + std::ranges::count(values, QString(), &Leaves::value_type::second);
            for (const qsizetype index : members)
                candidate.cells.setBit(index);
        }
    }
    for (Candidate &candidate : candidates)
        candidate.alike = setsBySize[{candidate.values.size(), size_t(candidate.cells.count(true))}];
    std::ranges::stable_sort(candidates, {},
                             [](const Candidate &each) { return std::pair(-each.cells.count(true), each.cost); });
    candidates.resize(std::min(candidates.size(), mostCandidatesPaired));
    return candidates;
}

/// How many such patterns to expect if the same number of cells had failed at random.
double chanceOf(const Candidate &candidate, qsizetype failing)
{
    double chance = candidate.alike;
    for (qsizetype drawn = 0; drawn < candidate.cells.count(true); ++drawn)
        chance *= double(failing - drawn) / double(candidate.cells.size() - drawn);
    return chance;
}

std::vector<Candidate> bestExplanation(const Matrix &matrix, const std::vector<EvidenceCell> &cells)
{
    const std::vector<Candidate> candidates = candidatesIn(matrix, cells);
    if (candidates.empty())
        return {};
    std::vector<Candidate> best{candidates.front()};
    // A second cause must explain two more failures: one more is a stray.
    std::pair<qsizetype, qsizetype> toBeat(candidates.front().cells.count(true) + 1, 0);
    qsizetype explained = toBeat.first - 1;
    for (auto first = candidates.begin(); first != candidates.end(); ++first) {
        for (auto second = first + 1; second != candidates.end(); ++second) {
            if (const std::pair merit((first->cells | second->cells).count(true), -first->cost - second->cost);
                merit > toBeat) {
                toBeat = merit;
                explained = merit.first;
                best = {*first, *second};
            }
        }
    }
    const auto failing = std::ranges::count(cells, true, &EvidenceCell::fails);
    if (explained * 2 <= failing)
        std::erase_if(best, [&](const Candidate &candidate) { return chanceOf(candidate, failing) > toleratedChance; });
    return best;
}

qsizetype cellsIn(const std::vector<Candidate> &candidates)
{
    QBitArray all;
    for (const Candidate &candidate : candidates)
        all |= candidate.cells;
    return all.count(true);
}

/// The values of one axis with which every cell fails, and the other value if there is only one.
std::pair<std::vector<Candidate>, QString> failingValues(const Matrix &matrix, const std::vector<EvidenceCell> &cells,
                                                         qsizetype axis)
{
    std::map<QString, QBitArray> failing;
    QStringList others;
    for (qsizetype index = 0; index < std::ssize(cells); ++index) {
        const auto &[entry, fails] = cells[size_t(index)];
        if (fails)
            failing.try_emplace(entry->values[axis], std::ssize(cells)).first->second.setBit(index);
        else if (!others.contains(entry->values[axis]))
            others.append(entry->values[axis]);
    }
    const bool sparesOne = others.size() == 1 && !failing.contains(others.first());
    std::vector<Candidate> values;
    for (const auto &[value, members] : failing) {
        // A value with a single cell would only be that job's name.
        if (!value.isEmpty() && !others.contains(value) && (sparesOne || members.count(true) > 1))
            values.push_back({{{matrix.axes[axis], value}}, members});
    }
    return {values, sparesOne && values.size() == failing.size() && values.size() > 2 ? others.first() : QString()};
}

Verdict verdictIn(const Matrix &matrix, const std::vector<EvidenceCell> &cells, bool anyUndecided)
{
    const auto failing = std::ranges::count(cells, true, &EvidenceCell::fails);
    Verdict verdict{.passing = int(std::ssize(cells) - failing)};
    std::vector<Candidate> chosen;
    if (failing >= 2 && verdict.passing > 0) {
        chosen = bestExplanation(matrix, cells);
        for (const QString &axis : matrix.varyingAxes()) {
            const auto [values, spared] = failingValues(matrix, cells, matrix.axes.indexOf(axis));
            if (values.size() > 2 && cellsIn(values) > cellsIn(chosen) - qsizetype(chosen.size() > 1))
                std::tie(chosen, verdict.spared) = std::pair(values, spared);
        }
    } else if (failing >= 2 && !anyUndecided) {
        chosen = {{{}, QBitArray(failing, true)}};
    }

    for (const Candidate &candidate : chosen) {
        Verdict::Pattern &pattern = verdict.patterns.emplace_back(Verdict::Pattern{matrix.title, candidate.values});
        for (qsizetype index = 0; index < candidate.cells.size(); ++index) {
            if (candidate.cells.testBit(index))
                pattern.jobs.append(cells[size_t(index)].entry->jobName);
        }
    }
    return verdict;
}

} // namespace

qsizetype Verdict::explained() const
{
    QStringList jobs;
    for (const Pattern &pattern : patterns)
        jobs += pattern.jobs;
    jobs.removeDuplicates();
    return jobs.size();
}

bool Verdict::isOfOneAxis() const
{
    return patterns.size() > 1 && std::ranges::all_of(patterns, [this](const Pattern &pattern) {
               return pattern.matrix == patterns.front().matrix && pattern.values.size() == 1
                   && !pattern.values.first().second.isEmpty()
                   && pattern.values.first().first == patterns.front().values.value(0).first;
           });
}

Verdict verdictOn(const std::vector<JobResult> &jobs, const JobLayout &layout)
{
    Verdict verdict;
    std::map<const Matrix *, std::vector<EvidenceCell>> cells;
    std::map<const Matrix *, bool> undecided;
    bool allFail = true;
    for (const JobResult &job : jobs) {
        if (isFailure(job.outcome))
            verdict.unexplained.append(job.name);
        else if (job.outcome != Outcome::Skipped)
            allFail = false;
        if (const auto position = layout.find(job.name); position && isDecided(job.outcome))
            cells[position->matrix].push_back({position->entry, isFailure(job.outcome)});
        else if (position && job.outcome != Outcome::Skipped)
            undecided[position->matrix] = true;
    }
    verdict.everythingFails = allFail && verdict.unexplained.size() >= 2;
    if (verdict.everythingFails)
        return verdict;

    std::vector<Verdict> parts;
    parts.reserve(cells.size());
    for (const auto &[matrix, evidence] : cells)
        parts.push_back(verdictIn(*matrix, evidence, undecided[matrix]));
    std::ranges::stable_sort(parts, std::greater(), &Verdict::explained);
    for (const Verdict &part : parts) {
        if (part.patterns.empty() || (!verdict.patterns.empty() && verdict.patterns.size() + part.patterns.size() > 2))
            continue;
        verdict.patterns.insert(verdict.patterns.end(), part.patterns.begin(), part.patterns.end());
        verdict.passing += part.passing;
        verdict.spared += part.spared;
    }
    verdict.needsMatrixName = std::ranges::count_if(cells, [](const auto &each) { return each.second.size() > 1; }) > 1;

    for (const Verdict::Pattern &pattern : verdict.patterns)
        verdict.unexplained.removeIf([&](const QString &name) { return pattern.jobs.contains(name); });
    for (QString &name : verdict.unexplained)
        name = layout.shortName(name);
    return verdict;
}

} // namespace runboard
