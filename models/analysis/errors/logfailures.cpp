#include "models/analysis/errors/logfailures.h"

#include "models/analysis/errors/testnames.h"
#include <ranges>
#include <utility>

namespace runboard {

namespace {

constexpr size_t mostErrorWordsCompared = 200;

/// "test_sum" for "tests/a.py::T::test_sum" and for "T.test_sum".
QString lastPartOf(const QString &test)
{
    const QString key = testKey(test);
    return key.sliced(key.lastIndexOf(u'.', key.contains(u'[') ? key.indexOf(u'[') : -1) + 1);
}

/// As in "the files above are not formatted".
bool namesNoFile(const LogBlock &diagnostic)
{
    static const QRegularExpression path(uR"(\w[./]\w)"_s);
    return diagnostic.kind() == ErrorRule::Kind::Diagnostic && diagnostic.lines.size() == 1 && diagnostic.path.isEmpty()
        && !diagnostic.text.join(u' ').contains(path);
}

const QRegularExpression &usualExit()
{
    static const QRegularExpression one(uR"(^\D*(\b1\b\D*)?$|Failure - )"_s);
    return one;
}

} // namespace

void FailureGatherer::addStep(std::span<const Candidate> candidates)
{
    const auto isOfATool = [](const Candidate &each) { return each.block.kind() >= ErrorRule::Kind::Diagnostic; };
    m_activity = activityOf(*candidates.front().step, candidates, m_log);
    int lastOfATool = -1;
    QSet<int> inBlocks;
    QSet<QString> explainedTests;
    for (const Candidate &each : candidates) {
        lastOfATool = isOfATool(each) && !each.isUsual ? each.block.line : lastOfATool;
        for (const int line : each.block.lines) {
            if (line != each.block.line && isOfATool(each))
                inBlocks.insert(line);
        }
        if (!each.block.cause.isEmpty() && !each.block.cause.endsWith(u"..."))
            explainedTests.insert(lastPartOf(each.block.test));
    }

    bool hasNamedCause = lastOfATool >= 0;
    bool awaitsItsWrapper = false;
    std::optional<int> lastRead;
    std::optional<int> lastVagueError;
    std::vector<int> errorWords;
    QSet<int> counted;
    for (const Candidate &each : candidates) {
        const LogBlock &block = each.block;
        const bool isAfterTools = block.line > lastOfATool;
        bool counts = false;
        if (each.isStepEnd)
            counts =
                !hasNamedCause && !std::ranges::all_of(block.lines, [&](int line) { return counted.contains(line); });
        else if (isOfATool(each))
            counts = !block.cause.isEmpty() || !explainedTests.contains(lastPartOf(block.test));
        else if (block.kind() == ErrorRule::Kind::Generic)
            counts = isAfterTools || m_log.kind(block.line) == Log::Kind::Error;
        else if (block.kind() == ErrorRule::Kind::Summary)
            counts = true;
        else if (block.kind() == ErrorRule::Kind::Wrapper)
            counts = block.rule->namesAPart && !std::exchange(awaitsItsWrapper, false);
        else
            counts = block.kind() > ErrorRule::Kind::Generic;
        awaitsItsWrapper = awaitsItsWrapper || isOfATool(each);
        if (!counts && !each.isStepEnd && block.kind() == ErrorRule::Kind::Generic && !inBlocks.contains(block.line))
            errorWords.push_back(block.line);
        if (!counts || (!isOfATool(each) && !each.isStepEnd && inBlocks.contains(block.line)))
            continue;
        const bool namesACause = block.kind() == ErrorRule::Kind::Exception || block.kind() == ErrorRule::Kind::Cause;
        hasNamedCause = hasNamedCause || (namesACause && each.score >= namedCauseScore);
        counted.unite({block.lines.begin(), block.lines.end()});
        const bool isSeparate = block.kind() != ErrorRule::Kind::Wrapper && !each.isUsual
            && (isOfATool(each) || lastOfATool < 0 || (namesACause && isAfterTools));
        if (!each.isStepEnd && (isSeparate || isOfATool(each)))
            lastRead = std::max(lastRead.value_or(0), std::ranges::max(block.lines));
        if (!each.isStepEnd && isAfterTools && block.kind() == ErrorRule::Kind::Generic)
            lastVagueError = block.line;
        add(each, isSeparate, block.cause.endsWith(u"...") && explainedTests.contains(lastPartOf(block.test)));
    }

    // 1 is what every tool says. Any other code can be all that tells of a crash.
    const LogStep &step = *candidates.front().step;
    if (const auto exit = step.exit ? m_blocks.blockAt(*step.exit) : std::nullopt;
        exit && !m_blocks.text(*step.exit).contains(usualExit()))
        add({*exit, &step}, false);
    keepFrameOf(step);

    if (lastRead)
        m_strayLines.addAfter(*lastRead, step);
    if (lastVagueError && !hasNamedCause)
        m_strayLines.addAbove(*lastVagueError, step);
    for (const Candidate &each : candidates) {
        if (each.block.line == lastOfATool && !each.isStepEnd && namesNoFile(each.block))
            m_strayLines.addAbove(lastOfATool, step);
    }
    for (const int line : errorWords | std::views::reverse | std::views::take(mostErrorWordsCompared))
        m_strayLines.add(line);
    if (m_activity == ErrorClass::Lint)
        m_strayLines.addWarnings(step);
    addReports(candidates);
}

void FailureGatherer::addReports(std::span<const Candidate> candidates)
{
    using enum ErrorRule::Kind;
    const auto isOfATest = [](const Candidate &each) {
        return each.block.kind() == Test || each.block.kind() == Crash || each.block.kind() == Verdict;
    };
    // The excerpt keeps these lines, so many tests get fewer each.
    const auto tests = std::max<qsizetype>(std::ranges::count_if(candidates, isOfATest), 1);
    const int mostLines = int(std::clamp<qsizetype>(4000 / tests, 30, 200));

    const LogStep &step = *candidates.front().step;
    int end = step.exit.value_or(step.end);
    qsizetype testsLeft = FailureSet::mostFailures;
    for (const Candidate &each : candidates | std::views::reverse) {
        const LogBlock &block = each.block;
        if (isOfATest(each) && testsLeft-- > 0)
            m_strayLines.addReport(block, end, mostLines);
        if (isOfATest(each) || (block.kind() == Wrapper && block.rule->errorClass == ErrorClass::Test))
            m_lines.push_back(end = block.line);
    }
}

void FailureGatherer::addSilentStep(const LogStep &step)
{
    if (!step.heading)
        return;
    const QString command = m_blocks.text(*step.heading);
    m_activity = activityOf(step, {}, m_log);
    add({{&m_anyLine, *step.heading, {*step.heading}, {command}, {}, command}, &step}, false);
    keepFrameOf(step);
}

void FailureGatherer::keepFrameOf(const LogStep &step)
{
    std::ranges::copy(commandLinesOf(step, m_log), std::back_inserter(m_lines));
    for (const std::optional<int> line : {step.heading, step.exit, std::optional(step.end - 1)}) {
        if (line >= 0)
            m_lines.push_back(*line);
    }
}

void FailureGatherer::add(const Candidate &candidate, bool isSeparate, bool isCutRepeat)
{
    if (std::ssize(m_failures) > FailureSet::mostFailures)
        return;
    JobError failure = errorOf(candidate, m_activity);
    failure.isSeparate = isSeparate;
    // Beside a tool's own failures, such a line mostly sums them up, with counts that a passing test changes.
    if (const ErrorRule::Kind kind = candidate.block.kind(); !isSeparate
        && ((kind >= ErrorRule::Kind::Wrapper && kind < ErrorRule::Kind::Shape) || kind == ErrorRule::Kind::Summary))
        failure.numbers.clear();
    if (isCutRepeat && !failure.test.isEmpty())
        identify(failure, {.test = failure.test, .ownName = candidate.block.ownName});
    else if (isSeparate)
        m_strayLines.addValues(candidate.block, failure.key);
    m_lines.insert(m_lines.end(), candidate.block.lines.begin(), candidate.block.lines.end());

    // A compiler repeats a header's error for each file that includes it, and a test runner names a test once.
    const auto [known, isNew] =
        m_places.try_emplace(failure.key + failure.wording + failure.numbers, m_failures.size(), QSet<int>());
    auto &[position, places] = known->second;
    if (isNew)
        m_failures.push_back(std::move(failure));
    places.insert(candidate.block.kind() == ErrorRule::Kind::Test ? candidate.block.line
                                                                  : candidate.block.lineInFile.value_or(0));
    m_failures[position].times = int(places.size());
}

void FailureGatherer::moveInto(FailureSet &set)
{
    for (JobError &failure : m_failures)
        set.add(std::move(failure));
    m_strayLines.moveInto(set);
    if (m_blocks.isExhausted() || m_log.lacksFailures())
        set.addGap(Gap::Kind::TooManyFailures);
}

} // namespace runboard
