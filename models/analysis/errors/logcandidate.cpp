#include "models/analysis/errors/logcandidate.h"

#include "models/analysis/matrix/verdict.h"
#include "models/analysis/messages/messagetext.h"
#include "models/domain/base/text.h"

namespace runboard {

namespace {

/// It loses to any error line near it. It beats a guess, unless that is known to be of new lines.
constexpr int relayScore = 32;

int scoreOfKind(const LogBlock &block, bool isNear, const LogStep &step, const Log &log)
{
    using enum ErrorRule::Kind;
    switch (block.kind()) {
    case Harmless:
    case Retried:
    case Exit:
        return 0;
    case Wrapper:
        return wrapperScore;
    case Generic:
        if (log.kind(block.line) == Log::Kind::Error)
            return isNear ? 55 : 45;
        if (isNear)
            return block.path.isEmpty() ? 35 : 37;
        return step.isCompared ? 33 : 20;
    case Shape:
        return isNear ? 57 : 42;
    case Exception:
        return isNear ? 58 : 40;
    case Cause:
        return isNear ? namedCauseScore : 38;
    case Summary:
        return 65;
    case Diagnostic:
        return recognisedScore;
    case Verdict:
        return 75;
    case Crash:
        return isNear || !block.test.isEmpty() ? 78 : 62;
    case Test:
        return block.cause.isEmpty() ? 77 : 80;
    case Fault:
        break;
    }
    return isNear ? 90 : 66;
}

const ErrorRule *overridingRule(const JobError &error)
{
    // A compiler quotes names such as ECONNRESET, while a build script meets the fault itself.
    static const QRegularExpression noCode(uR"(^$|(CMakeLists\.txt|\.cmake|meson\.build)$)"_s);
    for (const ErrorRule &rule : ErrorRules::instance().rules()) {
        const bool applies = rule.overrides == ErrorRule::Overrides::All
            || (rule.overrides == ErrorRule::Overrides::AllButTests && error.test.isEmpty()
                && error.errorClass != ErrorClass::Dependency && error.annotation.path.contains(noCode));
        const bool isInIt =
            applies && (error.test.isEmpty() ? error.annotation.message : error.cause).contains(rule.pattern);
        if (isInIt)
            return &rule;
    }
    return nullptr;
}

/// Its row's, or else what the step was doing. A compiler that a linter runs is part of the linting.
ErrorClass classOf(const LogBlock &block, std::optional<ErrorClass> activity)
{
    if (const std::optional<ErrorClass> own = block.rule->errorClass)
        return own == ErrorClass::Build && activity == ErrorClass::Lint ? ErrorClass::Lint : *own;
    // A script that installs its tools first is not installing them any more when it names a line of code.
    if (activity && (activity != ErrorClass::Dependency || block.path.isEmpty()))
        return *activity;
    return ErrorRules::instance()
        .classOfCommand(block.cause)
        .value_or(block.kind() == ErrorRule::Kind::Shape ? ErrorClass::Build : ErrorClass::Other);
}

} // namespace

Candidate scored(LogBlock block, const LogStep &step, const Log &log)
{
    const bool isNear = log.number(step.end - 1) - log.number(block.line) < linesNearTheEnd;
    int score = scoreOfKind(block, isNear, step, log);
    if (score > relayScore && block.test.isEmpty() && block.kind() != ErrorRule::Kind::Fault
        && ErrorRules::instance().isARelay(block.text))
        score = step.isCompared ? stepEndScore - 1 : relayScore;
    const bool isUsual = score > 0 && std::ranges::all_of(block.lines, [&](int line) { return log.isUsual(line); });
    const bool prefersLast =
        block.kind() == ErrorRule::Kind::Exception || (score < 60 && !isNear && block.kind() != ErrorRule::Kind::Shape);
    const int order = prefersLast ? -block.line : block.line;
    return {std::move(block), &step, isUsual ? usualScore : score, order, isUsual};
}

std::optional<ErrorClass> activityOf(const LogStep &step, std::span<const Candidate> candidates, const Log &log)
{
    std::optional<ErrorClass> activity;
    for (const Candidate &other : candidates) {
        const bool tellsOfStep =
            other.block.kind() == ErrorRule::Kind::Wrapper || other.block.kind() == ErrorRule::Kind::Summary;
        if (tellsOfStep && other.step == &step && (!activity || activity == ErrorClass::Build)
            && other.block.rule->errorClass)
            activity = other.block.rule->errorClass;
    }
    for (const int line : commandLinesOf(step, log)) {
        if (activity || log.bytesOf(line).startsWith("shell: ") || log.bytesOf(line) == "with:")
            break;
        activity = ErrorRules::instance().classOfCommand(log.text(line));
    }
    return activity;
}

JobError errorOf(const Candidate &candidate, std::optional<ErrorClass> activity)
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
                   .errorClass = classOf(block, activity),
                   .test = block.test,
                   .cause = shortened(block.cause.simplified(), JobError::longestText),
                   .isGuess = candidate.isStepEnd || block.kind() == ErrorRule::Kind::Wrapper};
    const ErrorRule *fault = overridingRule(error);
    if (fault)
        error.errorClass = *fault->errorClass;
    // A fault of the machine is the same one whichever test or file met it.
    const bool isOfMachine = fault && fault->overrides == ErrorRule::Overrides::All;
    // A diagnostic's further lines tell which symbol or package it is about.
    const QString what = block.kind() == ErrorRule::Kind::Diagnostic ? error.annotation.message : error.cause;
    if (isOfMachine)
        identify(error, {.cause = error.cause, .text = error.cause, .ownName = block.ownName});
    else
        identify(error, {error.test, block.path, what, (block.text + block.more).join(u'\n'), block.ownName});
    return error;
}

} // namespace runboard
