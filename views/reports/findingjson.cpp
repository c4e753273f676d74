#include "views/reports/findingjson.h"

#include "models/domain/base/text.h"
#include "models/wording/findingtext.h"

namespace runboard::reportjson {

namespace {

JsonValue suspectJson(const Suspect &suspect)
{
    return {{"commit", json(suspect.commit)},
            {"title", json(suspect.title)},
            {"author", json(suspect.author)},
            {"pull_request", json(suspect.pullRequest)}};
}

} // namespace

JsonValue leavesJson(const Leaves &values)
{
    JsonValue object = JsonValue::object();
    for (const auto &[axis, value] : values)
        object[axis.toStdString()] = value.toStdString();
    return object;
}

JsonValue findingJson(const Finding &finding)
{
    const Summary words = findingText(finding);
    const auto *slowdown = std::get_if<Slowdown>(&finding.facts);
    const auto *fix = std::get_if<Fix>(&finding.facts);
    const auto *runner = std::get_if<FaultyRunner>(&finding.facts);
    std::vector<Leaves> causes;
    if (const auto *breakage = std::get_if<Breakage>(&finding.facts))
        std::ranges::transform(breakage->verdict.patterns, std::back_inserter(causes), &Verdict::Pattern::values);

    JsonValue object{
        {"kind", json(findingKindKey(finding.kind()))},
        {"key", json(finding.key)},
        {"text", json(words.headline + u". "_s + words.detail)},
        {"workflow", json(finding.workflow)},
        {"jobs", json(finding.jobs)},
        {"axes", leavesJson(causes.empty() ? Leaves() : causes.front())},
        {"causes", jsonArray(causes, leavesJson)},
        {"first_bad", json(finding.firstBad)},
        {"last_good", json(finding.lastGood)},
        {"count", finding.count},
        {"muted", finding.muted},
        {"confirmed", finding.confirmed},
        {"branch", json(finding.branch)},
        {"workflows",
         json(finding.workflow.isEmpty() ? QStringList() : QStringList{finding.workflow} + finding.otherWorkflows)},
        {"error", finding.error ? json(finding.error->key) : JsonValue()},
        {"tests", json(finding.tests)},
        {"runner", runner ? json(runner->name) : JsonValue()},
        {"step", slowdown ? json(slowdown->step) : JsonValue()},
        {"fixed_by", fix ? json(fix->commit) : JsonValue()},
        {"suspects", jsonArray(finding.suspects, suspectJson)},
        {"all_suspects", finding.hasAllSuspects},
    };
    addKnownJson(object, finding.known);
    return object;
}

void addKnownJson(JsonValue &object, const std::optional<KnownAs> &known)
{
    object["known"] = object["was_known"] = JsonValue();
    if (!known)
        return;
    const KnownIssue &issue = known->issue;
    JsonValue value{{"issue", json(issue.issue)},
                    {"owner", json(issue.owner)},
                    {"note", json(issue.note)},
                    {"until", json(issue.until)}};
    if (!holds(known))
        value["reason"] = known->standing == KnownAs::Standing::Spread ? "spread" : "recurred";
    object[holds(known) ? "known" : "was_known"] = value;
}

} // namespace runboard::reportjson
