#include "models/analysis/errors/logsteps.h"

#include <ranges>
#include <span>

namespace runboard {

namespace {

/// An action's error may be followed by its stack trace. An error further up did not end the step.
constexpr int linesAfterAFatalError = 25;
constexpr int mostExitsTried = 2000;

std::vector<LogStep> headedSteps(const Log &log)
{
    std::vector<LogStep> steps(1);
    for (int line = 0; line < log.lineCount(); ++line) {
        const bool isHeading = log.kind(line) == Log::Kind::Group && log.bytesOf(line).startsWith("Run ");
        if (!isHeading && log.bytesOf(line) != "Post job cleanup.")
            continue;
        const Log::Group *script = isHeading ? log.groupAt(line) : nullptr;
        steps.back().end = std::max(line, steps.back().first);
        steps.push_back({.heading = line, .first = script ? script->end : line + 1});
    }
    steps.back().end = std::max(log.lineCount(), steps.back().first);
    return steps;
}

/// GitLab goes on with these sections before it says that the job has failed.
bool startsEpilogue(const QString &line)
{
    return line.startsWith(u"Running after_script") || line.startsWith(u"Uploading artifacts for failed job")
        || line.startsWith(u"Cleaning up project directory");
}

void scan(LogStep &step, const Log &log, BlockReader &reader, int &exitsLeft)
{
    const ErrorRules &rules = ErrorRules::instance();
    ErrorRules::Set exits;
    for (size_t index = 0; index < rules.rules().size(); ++index)
        exits[index] = rules.rules()[index].kind == ErrorRule::Kind::Exit;

    std::optional<int> &exit = step.exit;
    std::optional<int> lastMarked;
    for (int line = step.first; line < step.end && !exit; ++line) {
        const Log::Kind kind = log.kind(line);
        if (kind != Log::Kind::Plain && kind != Log::Kind::Error)
            continue;
        const ErrorRules::Set hinted =
            rules.hintedIn(log.bytesOf(line).first(std::min(log.bytesOf(line).size(), BlockReader::longestLine)));
        if ((hinted & exits).any() && --exitsLeft > 0 && (kind == Log::Kind::Error || !step.heading)
            && reader.blockAt(line, exits))
            exit = line;
        else if (hinted.any() || kind == Log::Kind::Error)
            step.hinted.push_back(line);
        if (kind == Log::Kind::Error)
            lastMarked = line;
    }
    step.hasFailed = exit || (lastMarked && log.number(step.end - 1) - log.number(*lastMarked) < linesAfterAFatalError);
    if (!exit)
        return;
    step.end = *exit + 1;
    if (!step.heading) {
        for (const int line : std::span(step.hinted).last(std::min<size_t>(step.hinted.size(), 200))) {
            if (startsEpilogue(reader.text(line))) {

                step.end = line;
                break;
            }
        }
    }
    std::erase_if(step.hinted, [&](int line) { return line >= step.end; });
}

} // namespace

std::vector<int> commandLinesOf(const LogStep &step, const Log &log)
{
    constexpr int mostScriptLines = 80;
    std::vector<int> lines;
    if (step.heading) {
        std::ranges::copy(std::views::iota(*step.heading, std::min(step.first, *step.heading + mostScriptLines)),
                          std::back_inserter(lines));
        return lines;
    }
    for (int line = step.end - 1; line >= step.first; --line) {
        // A colour code may come first.
        const QByteArrayView start = log.bytesOf(line).first(std::min<qsizetype>(log.bytesOf(line).size(), 20));
        if (start.contains("$ ") && log.text(line).startsWith(u"$ "))
            return {line};
    }
    return lines;
}

std::vector<LogStep> stepsOf(const Log &log, BlockReader &reader, std::optional<Time> firstFailure)
{
    std::vector<LogStep> steps = headedSteps(log);
    int exitsLeft = mostExitsTried;
    for (LogStep &step : steps) {
        scan(step, log, reader, exitsLeft);
        step.isCompared = step.heading && log.isUsual(*step.heading);
    }

    const auto failedInEarnest = [&](const LogStep &step) {
        const std::optional<Time> ended = step.hasFailed && step.end > 0 ? log.time(step.end - 1) : std::nullopt;
        return step.hasFailed && (!ended || !firstFailure || *ended >= *firstFailure);
    };
    if (std::ranges::any_of(steps, failedInEarnest)) {
        std::erase_if(steps, [&](const LogStep &step) { return step.hasFailed && !failedInEarnest(step); });
    } else if (std::ranges::none_of(steps, &LogStep::hasFailed)) {
        // The log was cut off, or its service says nothing.
        const auto isCleanUp = [&](const LogStep &step) {
            return step.heading && log.kind(*step.heading) != Log::Kind::Group;
        };
        std::find_if_not(steps.rbegin(), steps.rend(), isCleanUp)->hasFailed = true;
    }
    return steps;
}

} // namespace runboard
