#include "models/analysis/errors/logreading.h"

#include "models/analysis/errors/logsteps.h"
#include "models/analysis/messages/messagetext.h"
#include "models/domain/text.h"

#include <QSet>
#include <ranges>

namespace runboard {

namespace {

using RuleKind = ErrorRule::Kind;

/// Tools report at the end, and the first error of a flood is at its start, so the middle of a flood is passed over.
constexpr size_t hintedReadAtEachEnd = 2500;
constexpr int linesNearTheEnd = 40;

constexpr size_t mostErrorLines = 200;

constexpr int wrapperScore = 5;
constexpr int stepEndScore = 30;
/// From here on, it is more than a line that has "error" in it.
constexpr int namedCauseScore = 56;
/// From here on, a tool's own format has been recognised.
constexpr int recognisedScore = 70;

struct Candidate
{
    LogBlock block;
    const LogStep *step = nullptr;
    int score = 0;
    /// Among equals, the lower is better.
    int order = 0;
};

/// docs/errors.md gives the reasons for this ranking.
Candidate scored(LogBlock block, const LogStep &step, const Log &log)
{
    const bool isNear = log.number(step.end - 1) - log.number(block.line) < linesNearTheEnd;
    const auto score = [&] {
        switch (block.kind()) {
        case RuleKind::Harmless:
        case RuleKind::Exit:
            return 0;
        case RuleKind::Wrapper:
            return wrapperScore;
        case RuleKind::Generic:
            return log.kind(block.line) == Log::Kind::Error ? (isNear ? 55 : 45) : (isNear ? 35 : 20);
        case RuleKind::Exception:
            return isNear ? 58 : 40;
        case RuleKind::Cause:
            return isNear ? namedCauseScore : 38;
        case RuleKind::Summary:
            return 65;
        case RuleKind::Diagnostic:
            return recognisedScore;
        case RuleKind::Verdict:
            return 75;
        case RuleKind::Crash:
            return isNear || !block.test.isEmpty() ? 78 : 62;
        case RuleKind::Test:
            return block.cause.isEmpty() ? 77 : 80;
        case RuleKind::Fault:
            break;
        }
        return isNear ? 90 : 66;
    }();
    const bool prefersLast = block.kind() == RuleKind::Exception || (score < 60 && !isNear);
    const int order = prefersLast ? -block.line : block.line;
    return {std::move(block), &step, score, order};
}

/// "a.py::T::f" and "T.f" are one test, and so are a Go test and its subtest.
bool isSameTest(const QString &one, const QString &other)
{
    const auto &[shorter, longer] =
        std::minmax(one, other, [](const QString &a, const QString &b) { return a.size() < b.size(); });
    if (shorter.isEmpty() || shorter.right(2) != longer.right(2))
        return !shorter.isEmpty() && longer.startsWith(shorter + u'/');
    const QString end = QString(shorter).replace(u"::"_s, u"."_s);
    const QString whole = QString(longer).replace(u"::"_s, u"."_s);
    return whole == end
        || (whole.endsWith(end) && !whole.at(whole.size() - end.size() - 1).isLetterOrNumber()
            && whole.at(whole.size() - end.size() - 1) != u'_')
        || longer.startsWith(shorter + u'/');
}

class LogReader
{
public:
    LogReader(const Log &log, std::optional<Time> firstFailure)
        : m_log(log)
        , m_blocks(log)
        , m_steps(stepsOf(log, m_blocks, firstFailure))
    {
    }

    LogReading read() &&
    {
        const LogStep &failing = *std::ranges::find_if(m_steps, &LogStep::hasFailed);
        collect(failing, 0);
        addStepEnd(failing);
        // A later step may print what this one kept in a file, but more often it only fails in consequence.
        if (std::ranges::none_of(m_candidates, [](const Candidate &each) { return each.score >= namedCauseScore; })) {
            for (const LogStep *step = &failing + 1; step != m_steps.data() + m_steps.size(); ++step)
                collect(*step, recognisedScore);
        }
        demoteWhatPassingStepsSay(failing);
        std::ranges::stable_sort(m_candidates, {},
                                 [](const Candidate &each) { return std::pair(-each.score, each.order); });
        joinTests();
        choose();
        gatherEvidence(failing);
        return std::move(m_reading);
    }

private:
    void collect(const LogStep &step, int leastScore)
    {
        for (size_t index = 0; index < step.hinted.size() && m_linesLeft > 0; ++index, --m_linesLeft) {
            if (index == hintedReadAtEachEnd)
                index = std::max(index, step.hinted.size() - hintedReadAtEachEnd);
            const int line = step.hinted[index];
            std::optional<LogBlock> block = m_blocks.blockAt(line);
            if (!block && m_log.kind(line) == Log::Kind::Error)
                block = LogBlock{&m_anyLine, line, {line}, {m_blocks.text(line)}, {}, m_blocks.text(line)};
            if (!block || block->text.first().isEmpty())
                continue;
            if (leastScore > 0 && block->kind() == RuleKind::Fault)
                continue;
            if (Candidate candidate = scored(std::move(*block), step, m_log);
                candidate.score > 0 && candidate.score >= leastScore)
                m_candidates.push_back(std::move(candidate));
        }
    }

    /// Its last paragraph, for when no rule knows the tool.
    void addStepEnd(const LogStep &step)
    {
        constexpr qsizetype mostLines = 6;
        static const QRegularExpression word(uR"(\p{L}{2})"_s);
        const auto saysSomething = [this](int line) {
            const std::optional<LogBlock> known = m_blocks.blockAt(line);
            return m_log.kind(line) == Log::Kind::Plain && m_blocks.text(line).contains(word)
                && (!known || known->kind() > RuleKind::Wrapper);
        };
        LogBlock block{&m_stepEnd};
        qsizetype length = 0;
        for (int line = step.end - 1;
             line >= std::max(step.first, step.end - linesNearTheEnd) && block.text.size() < mostLines; --line) {
            const bool belongs = saysSomething(line);
            length += belongs ? m_blocks.text(line).size() + 1 : 0;
            if (!block.text.isEmpty() && (!belongs || length > JobError::longestText))
                break;
            if (belongs) {
                block.text.prepend(m_blocks.text(line));
                block.lines.push_back(block.line = line);
            }
        }
        if (block.text.isEmpty())
            return;
        // A short paragraph begins with its point. Of a long one, only the end is here.
        const bool isWhole = block.line == step.first || !saysSomething(block.line - 1);
        block.cause = isWhole ? block.text.first() : block.text.last();
        m_candidates.push_back({std::move(block), &step, stepEndScore});
    }

    /// An error that a step has got over is unlikely to have ended the next.
    void demoteWhatPassingStepsSay(const LogStep &failing)
    {
        constexpr size_t mostOfAStep = 50;
        QHash<QString, int> harmless;
        for (const LogStep *step = m_steps.data(); step != &failing && harmless.size() < 1000; ++step) {
            for (const int line : step->hinted | std::views::reverse | std::views::take(mostOfAStep))
                harmless.insert(m_blocks.text(line), line);
        }
        for (Candidate &candidate : m_candidates) {
            const auto echo = harmless.constFind(m_blocks.text(candidate.block.line));
            if (echo != harmless.cend() && candidate.score > stepEndScore
                && candidate.block.kind() <= RuleKind::Cause) {
                candidate.score = stepEndScore - 1;
                m_echoed.push_back(*echo);
            }
        }
    }

    /// A runner names a test in several places: one has its whole name, and another its assertion.
    void joinTests()
    {
        std::vector<LogBlock *> tests;
        for (Candidate &candidate : m_candidates) {
            LogBlock &block = candidate.block;
            if (block.test.isEmpty())
                continue;
            const auto same =
                std::ranges::find_if(tests, [&](const LogBlock *known) { return isSameTest(known->test, block.test); });
            if (same == tests.end()) {
                if (std::ssize(tests) == Explanation::mostFailedTests)
                    break;
                tests.push_back(&block);
                continue;
            }
            LogBlock &known = **same;
            if (block.test.size() > known.test.size()) {
                known.test = block.test;
                known.lines.push_back(block.line);
                known.text.first() = known.cause.isEmpty() || block.cause.isEmpty() ? block.text.first() : block.test;
                if (!known.text.join(u' ').contains(known.cause))
                    known.text.append(known.cause);
            }
            candidate.score = 0;
        }
        for (const LogBlock *block : tests) {
            m_reading.explanation.failedTests.append(block->test);
            m_taken.unite({block->lines.begin(), block->lines.end()});
        }
    }

    void choose()
    {
        QList<JobError> &errors = m_reading.explanation.errors;
        int bestScore = 0;
        for (const Candidate &candidate : m_candidates) {
            const LogBlock &block = candidate.block;
            if (candidate.score == 0 || (block.test.isEmpty() && m_taken.contains(block.line)))
                continue;
            bestScore = std::max(bestScore, candidate.score);
            // Beside a tool's own report, stray lines would only mislead.
            const int leastScore = bestScore >= recognisedScore ? namedCauseScore
                : bestScore >= stepEndScore                     ? wrapperScore + 1
                                                                : bestScore;
            if (candidate.score < leastScore)
                break;
            if (m_reading.errorLines.size() < mostErrorLines && (block.rule != &m_stepEnd || errors.isEmpty()))
                m_reading.errorLines.push_back(block.line);
            if (errors.size() == Explanation::mostErrors)
                continue;
            JobError error = errorOf(candidate);
            const auto repeats = [&](const JobError &known) {
                return known.key == error.key
                    || (error.test.isEmpty() && known.annotation.message.contains(error.cause)
                        && known.annotation.path == error.annotation.path);
            };
            if (std::ranges::any_of(errors, repeats))
                continue;
            error.isSeparate = errors.isEmpty() || (!error.test.isEmpty() && block.kind() == RuleKind::Test);
            errors.append(std::move(error));
            m_reading.bestLines.push_back(block.line);
            m_taken.unite({block.lines.begin(), block.lines.end()});
        }
        std::ranges::sort(m_reading.errorLines);
    }

    JobError errorOf(const Candidate &candidate)
    {
        const LogBlock &block = candidate.block;
        QStringList lines = block.text;
        if (lines.size() > 1)
            lines.first() = shortened(lines.first(), JobError::longestText * 3 / 5);
        JobError error{.annotation = {.level = Annotation::Level::Failure,
                                      .message = shortened(lines.join(u'\n'), JobError::longestText),
                                      .path = inRepository(block.path),
                                      .line = block.path.isEmpty() ? std::nullopt : block.lineInFile,
                                      .fromLog = true},
                       .errorClass = classOf(candidate),
                       .test = block.test,
                       .cause = shortened(block.cause.simplified(), JobError::longestText),
                       .isGuess = block.rule == &m_stepEnd || block.kind() == RuleKind::Wrapper};
        const ErrorRule *fault = overridingRule(error);
        if (fault)
            error.errorClass = *fault->errorClass;
        // A fault of the machine is the same one whichever test or file met it.
        const bool isOfMachine = fault && fault->overrides == ErrorRule::Overrides::All;
        // A diagnostic's further lines tell which symbol or package it is about.
        const QString &what = block.kind() == RuleKind::Diagnostic ? error.annotation.message : error.cause;
        error.key = isOfMachine ? errorKey({}, {}, error.cause) : errorKey(error.test, block.path, what);
        return error;
    }

    static const ErrorRule *overridingRule(const JobError &error)
    {
        for (const ErrorRule &rule : ErrorRules::instance().rules()) {
            const bool applies = rule.overrides == ErrorRule::Overrides::All
                || (rule.overrides == ErrorRule::Overrides::AllButTests && error.test.isEmpty()
                    && error.errorClass != ErrorClass::Dependency && error.annotation.path.isEmpty());
            const bool isInIt =
                applies && (error.test.isEmpty() ? error.annotation.message : error.cause).contains(rule.pattern);
            if (isInIt)
                return &rule;
        }
        return nullptr;
    }

    /// Its row's, or else what the step was doing. A compiler that a linter runs is part of the linting.
    ErrorClass classOf(const Candidate &candidate)
    {
        const std::optional<ErrorClass> own = candidate.block.rule->errorClass;
        std::optional<ErrorClass> ofStep;
        for (const Candidate &other : m_candidates) {
            const bool tellsOfStep = other.block.kind() == RuleKind::Wrapper || other.block.kind() == RuleKind::Summary;
            if (tellsOfStep && other.step == candidate.step && (!ofStep || ofStep == ErrorClass::Build)
                && other.block.rule->errorClass)
                ofStep = other.block.rule->errorClass;
        }
        if (!ofStep && candidate.step->heading)
            ofStep = ErrorRules::instance().classOfCommand(m_log.text(*candidate.step->heading));
        if (!ofStep && !own)
            ofStep = ErrorRules::instance().classOfCommand(candidate.block.cause);
        if (own == ErrorClass::Build && ofStep == ErrorClass::Lint)
            return ErrorClass::Lint;
        return own.value_or(ofStep.value_or(ErrorClass::Other));
    }

    void gatherEvidence(const LogStep &failing)
    {
        std::vector<int> &kept = m_reading.evidence;
        const auto keep = [&](int from, int to) {
            for (int line = std::max(from, 0); line < std::min(to, m_log.lineCount()); ++line)
                kept.push_back(line);
        };
        const auto keepBlocks = [&](size_t from, size_t to) {
            for (size_t index = from; index < std::min(to, m_candidates.size()); ++index) {
                const Candidate &each = m_candidates[index];
                kept.insert(kept.end(), each.block.lines.begin(), each.block.lines.end());
                if (each.step != &failing && each.step->heading) {
                    kept.push_back(*each.step->heading);
                    kept.push_back(each.step->end - 1);
                }
            }
        };
        if (failing.heading)
            kept.push_back(*failing.heading);
        if (failing.exit)
            kept.push_back(*failing.exit);
        keep(std::max(failing.first, failing.end - 10), failing.end);
        for (const Candidate &each : m_candidates) {
            if (std::ranges::count(m_reading.bestLines, each.block.line) > 0)
                keepBlocks(size_t(&each - m_candidates.data()), size_t(&each - m_candidates.data()) + 1);
        }
        std::ranges::copy(m_echoed | std::views::take(20), std::back_inserter(kept));
        for (const Candidate &each : m_candidates) {
            if (each.block.kind() == RuleKind::Wrapper && each.block.rule->errorClass && kept.size() < 60)
                kept.push_back(each.block.line);
        }
        keep(std::max(failing.first, failing.end - linesNearTheEnd), failing.end);
        for (const int line : m_reading.bestLines)
            keep(std::max(line - 12, line >= failing.first ? failing.first : 0),
                 line < failing.end ? std::min(line + 25, failing.end) : line + 1);
        keepBlocks(0, size_t(Explanation::mostFailedTests));
        keep(std::max(failing.first, failing.end - 120), failing.end);
    }

    const Log &m_log;
    BlockReader m_blocks;
    std::vector<LogStep> m_steps;
    std::vector<Candidate> m_candidates;
    /// Lines of passing steps that the failing one repeats.
    std::vector<int> m_echoed;
    /// Lines that are part of an entry already.
    QSet<int> m_taken;
    size_t m_linesLeft = 3 * hintedReadAtEachEnd;
    const ErrorRule m_anyLine;
    const ErrorRule m_stepEnd;
    LogReading m_reading;
};

} // namespace

LogReading readLog(const Log &log, std::optional<Time> firstFailure)
{
    return LogReader(log, firstFailure).read();
}

QStringList newErrors(const Log &failing, const Log &passing)
{
    QSet<QString> known;
    BlockReader reader(passing);
    for (const LogStep &step : stepsOf(passing, reader, std::nullopt)) {
        for (const int line : step.hinted | std::views::reverse | std::views::take(hintedReadAtEachEnd))
            known.insert(masked(passing.text(line)));
    }
    QStringList fresh;
    for (const int line : readLog(failing).errorLines) {
        if (const QString key = masked(failing.text(line)); !known.contains(key)) {
            known.insert(key);
            fresh.append(failing.text(line).trimmed());
        }
    }
    return fresh;
}

std::optional<Time> firstFailureOf(const Job &job)
{
    const auto failed =
        std::ranges::find_if(job.steps, [](const Step &step) { return isFailure(step.status.outcome); });
    return failed == job.steps.end() ? std::nullopt : failed->started;
}

JobError errorIn(const Annotation &annotation)
{
    const QString text = withoutDecoration(annotation.message.isEmpty() ? annotation.title : annotation.message);
    const QList<JobError> read = readLog(Log("##[error]" + text.toUtf8())).explanation.errors;
    JobError error =
        read.isEmpty() ? JobError{.cause = shortened(firstLine(text), JobError::longestText)} : read.first();
    error.annotation = annotation;
    error.isSeparate = error.isGuess = false;
    if (read.isEmpty() || !annotation.path.isEmpty())
        error.key = errorKey(error.test, annotation.path, error.cause);
    if (error.errorClass == ErrorClass::Other)
        error.errorClass = ErrorRules::instance()
                               .classOfCommand(annotation.path + u' ' + annotation.title)
                               .value_or(ErrorClass::Other);
    return error;
}

} // namespace runboard
