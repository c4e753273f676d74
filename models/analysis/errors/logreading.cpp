#include "models/analysis/errors/logreading.h"

#include "models/analysis/errors/logsteps.h"
#include "models/analysis/messages/messagetext.h"
#include "models/domain/base/text.h"

#include "models/analysis/errors/logfailures.h"
#include "models/analysis/errors/testnames.h"
#include <QSet>
#include <ranges>

namespace runboard {

namespace {

using RuleKind = ErrorRule::Kind;

/// Tools report at the end, and the first error of a flood is at its start, so the middle of a flood is passed over.
constexpr size_t hintedReadAtEachEnd = 2500;
constexpr size_t mostErrorLines = 200;
constexpr int linesKeptOfAStep = 120;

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

        const bool hasCause =
            std::ranges::any_of(m_candidates, [](const Candidate &each) { return each.score >= namedCauseScore; });
        for (const LogStep *step = &failing + 1; step != m_steps.data() + m_steps.size(); ++step) {
            if (step->hasFailed || !hasCause)
                collect(*step, step->hasFailed ? 0 : recognisedScore);
            if (step->hasFailed)
                addStepEnd(*step);
        }
        dropRetriedTests();
        gatherFailures();
        if (!hasCause)
            collectShapes(failing);
        // A later step may print what this one kept in a file, but more often it only fails in consequence.
        std::erase_if(m_candidates, [&](const Candidate &each) {
            return each.step != &failing
                && (hasCause || each.score < recognisedScore || each.block.kind() == RuleKind::Fault);
        });
        demoteWhatPassingStepsSay(failing);
        demoteFaultsAfterTests();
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
        if (step.hasFailed && step.hinted.size() > std::min(2 * hintedReadAtEachEnd, m_linesLeft))
            m_reading.explanation.failures.addGap(Gap::Kind::TooManyFailures);
        for (size_t index = 0; index < step.hinted.size() && m_linesLeft > 0; ++index, --m_linesLeft) {
            if (index == hintedReadAtEachEnd)
                index = std::max(index, step.hinted.size() - hintedReadAtEachEnd);
            const int line = step.hinted[index];
            std::optional<LogBlock> block = m_blocks.blockAt(line);
            if (!block && m_log.kind(line) == Log::Kind::Error)
                block = LogBlock{&m_anyLine, line, {line}, {m_blocks.text(line)}, {}, m_blocks.text(line)};
            if (!block || block->text.first().isEmpty())
                continue;
            if (block->kind() == RuleKind::Retried)
                m_retried.push_back(*block);
            if (Candidate candidate = scored(std::move(*block), step, m_log);
                candidate.score > 0 && candidate.score >= leastScore)
                m_candidates.push_back(std::move(candidate));
        }
    }

    /// The shapes that many tools share have no word to hint at them, so they are sought only at the end of a step that
    /// names no cause. They stay out of the set of failures, which could not be whole.
    void collectShapes(const LogStep &step)
    {
        for (int line = step.end - 1;
             line >= step.first && m_log.number(step.end - 1) - m_log.number(line) < linesKeptOfAStep; --line) {
            if (m_log.kind(line) != Log::Kind::Plain || m_log.isUsual(line)
                || std::ranges::binary_search(step.hinted, line))
                continue;
            if (std::optional<LogBlock> block = m_blocks.blockAt(line); block && block->kind() >= RuleKind::Generic)
                m_candidates.push_back(scored(std::move(*block), step, m_log));
        }
    }

    void gatherFailures()
    {
        FailureGatherer gatherer(m_log, m_blocks);
        for (auto first = m_candidates.begin(); first != m_candidates.end();) {
            const auto end = std::find_if(first, m_candidates.end(),
                                          [&](const Candidate &each) { return each.step != first->step; });
            gatherer.addStep({first, end});
            first = end;
        }
        // One such step alone leaves the set empty, which is enough to doubt an excuse.
        const auto isSilent = [&](const LogStep &step) {
            return step.hasFailed && std::ranges::count(m_candidates, &step, &Candidate::step) == 0;
        };
        if (std::ranges::count_if(m_steps, &LogStep::hasFailed) > 1) {
            for (const LogStep &step : m_steps | std::views::filter(isSilent))
                gatherer.addSilentStep(step);
        }
        gatherer.moveInto(m_reading.explanation.failures);
        std::ranges::copy(gatherer.lines(), std::back_inserter(m_reading.failureLines));
    }

    /// Its last paragraph, for when no rule knows the tool.
    void addStepEnd(const LogStep &step)
    {
        constexpr qsizetype mostLines = 10;
        static const QRegularExpression word(uR"(\p{L}{2})"_s);
        const auto saysSomething = [this](int line) {
            const std::optional<LogBlock> known = m_blocks.blockAt(line);
            const bool isUnderAFrame = line > 0 && m_blocks.text(line - 1).startsWith(u"File \"");
            return m_log.kind(line) == Log::Kind::Plain && m_blocks.text(line).contains(word) && !m_log.isUsual(line)
                && !isUnderAFrame
                && (!known || (known->kind() > RuleKind::Wrapper && !ErrorRules::instance().isARelay(known->text)));
        };
        LogBlock block{&m_anyLine};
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
        m_candidates.push_back({.block = std::move(block), .step = &step, .score = stepEndScore, .isStepEnd = true});
    }

    /// A test that has passed on a retry is a flake, and no reason for the job's failure.
    void dropRetriedTests()
    {
        QStringList &retried = m_reading.explanation.retriedTests;
        for (const LogBlock &pass : m_retried | std::views::take(Explanation::mostFailedTests)) {
            QSet<int> lines;
            const auto isOfIt = [&](const Candidate &each) {
                if (!isSameTest(each.block.test, pass.test) || each.block.test.startsWith(pass.test + u'/'))
                    return false;
                lines.unite({each.block.lines.begin(), each.block.lines.end()});
                return true;
            };
            if (std::erase_if(m_candidates, isOfIt) > 0)
                retried.append(pass.test);
            std::erase_if(m_candidates, [&](const Candidate &each) {
                return lines.contains(each.block.line) || std::ranges::count(pass.lines, each.block.line + 1) > 0;
            });
            m_reading.failureLines.insert(m_reading.failureLines.end(), pass.lines.begin(), pass.lines.end());
            m_reading.failureLines.insert(m_reading.failureLines.end(), lines.begin(), lines.end());
        }
    }

    /// Words of a full disk or a killed process can come from a passing test, or from the clean-up.
    void demoteFaultsAfterTests()
    {
        int firstTest = std::numeric_limits<int>::max();
        for (const Candidate &each : m_candidates) {
            if (each.block.kind() == RuleKind::Test && !each.block.cause.isEmpty() && !each.isUsual)
                firstTest = std::min(firstTest, each.block.line);
        }
        for (Candidate &each : m_candidates) {
            if (each.block.kind() == RuleKind::Fault && each.block.line > firstTest && !isFaultOfATest(each.block))
                each.score = std::min(each.score, recognisedScore - 1);
        }
    }

    bool isFaultOfATest(const LogBlock &fault) const
    {
        return std::ranges::any_of(m_candidates, [&](const Candidate &each) {
            return each.block.kind() == RuleKind::Test && each.block.text.join(u' ').contains(fault.rule->pattern);
        });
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
            if (block.test.isEmpty() || candidate.isUsual)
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
                known.ownName = block.ownName;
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
            // What the job once got over may have been fatal this time, so it follows a guess.
            if (candidate.score < leastScore && (!candidate.isUsual || bestScore != stepEndScore))
                continue;
            if (m_reading.errorLines.size() < mostErrorLines && (!candidate.isStepEnd || errors.isEmpty()))
                m_reading.errorLines.push_back(block.line);
            if (errors.size() == Explanation::mostErrors)
                continue;
            JobError error = errorOf(candidate, activityOf(*candidate.step, m_candidates, m_log));
            error.isGuess =
                error.isGuess || candidate.isUsual || (candidate.score < stepEndScore && bestScore == stepEndScore);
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
        keep(std::max(failing.first, failing.end - linesKeptOfAStep), failing.end);
        const std::vector<int> command = commandLinesOf(failing, m_log);
        m_reading.failureLines.insert(m_reading.failureLines.begin(), command.begin(), command.end());
    }

    const Log &m_log;
    BlockReader m_blocks;
    std::vector<LogStep> m_steps;
    std::vector<Candidate> m_candidates;
    std::vector<LogBlock> m_retried;
    /// Lines of passing steps that the failing one repeats.
    std::vector<int> m_echoed;
    /// Lines that are part of an entry already.
    QSet<int> m_taken;
    size_t m_linesLeft = 3 * hintedReadAtEachEnd;
    const ErrorRule m_anyLine;

    LogReading m_reading;
};

} // namespace

LogReading readLog(const Log &log, std::optional<Time> firstFailure)
{
    return LogReader(log, firstFailure).read();
}

QStringList newErrors(Log failing, const Log &passing)
{
    failing.compareWith(std::make_shared<const LinePrints>(passing.prints()));
    QStringList fresh;
    const LogReading reading = readLog(failing);
    // An error's first line may be only a banner, so its cause goes first.
    for (const JobError &error : reading.explanation.errors) {
        if (!error.isGuess && !error.test.isEmpty())
            fresh.append(error.headline());
    }
    for (const int line : reading.errorLines) {
        if (!failing.isUsual(line))
            fresh.append(failing.text(line).trimmed());
    }
    fresh.removeDuplicates();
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
        identify(error, {error.test, annotation.path, error.cause, text});
    if (error.errorClass == ErrorClass::Other)
        error.errorClass = ErrorRules::instance()
                               .classOfCommand(annotation.path + u' ' + annotation.title)
                               .value_or(ErrorClass::Other);
    return error;
}

} // namespace runboard
