#include "models/analysis/findings/flakes.h"

#include <QSet>

namespace runboard {

FlakeTally FlakeTally::of(const ExplainedRun &run)
{
    FlakeTally tally;
    for (const Execution &job : run.executions) {
        if (!job.passedOnRetry)
            continue;
        const Execution &failed = *std::ranges::find_if(run.executions, [&](const Execution &earlier) {
            return isFailure(earlier.outcome) && earlier.key() == job.key();
        });
        Flakes &flakes = tally.jobs[JobRef{&run, &job}.key()];
        flakes.latestFailure = JobRef{&run, &failed}.mention();
        if (failed.error())
            flakes.error = *failed.error();
        if (const auto said = std::ranges::find_if(failed.messages, &Message::isError); said != failed.messages.end())
            flakes.annotationKey = (*said)->key;
        flakes.runIds.append(run.run.id.value);
        flakes.rerunTime += job.runnerTime.value_or(0s);
    }
    return tally;
}

void FlakeTally::addOlder(const FlakeTally &older)
{
    for (const auto &[key, before] : older.jobs) {
        if (const auto [entry, isNew] = jobs.try_emplace(key, before); !isNew) {
            entry->second.runIds += before.runIds;
            entry->second.rerunTime += before.rerunTime;
        }
    }
}

std::vector<Finding> flakyFindings(const FlakeTally &tally)
{
    std::map<QStringList, std::vector<const FlakeTally::Flakes *>> together;
    for (const auto &[key, flakes] : tally.jobs)
        together[flakes.runIds].push_back(&flakes);

    std::vector<Finding> findings;
    for (const auto &[runIds, members] : together) {
        std::vector<JobMention> jobs;
        std::vector<const JobError *> errors;
        Seconds rerunTime{};
        for (const FlakeTally::Flakes *flakes : members) {
            jobs.push_back(flakes->latestFailure);
            errors.push_back(flakes->error ? &*flakes->error : nullptr);
            rerunTime += flakes->rerunTime;
        }
        Finding &finding = findings.emplace_back(Finding{.facts = Flake{rerunTime, SharedErrors::of(errors)},
                                                         .workflow = jobs.front().run.workflow,
                                                         .count = int(runIds.size())});
        finding.cite(jobs);
        finding.key = findingKindKey(finding.kind()) + u'/' + jobs.front().key().replace(u'\n', u'/');
        finding.state = finding.jobs.join(u'\n') + members.front()->annotationKey;
    }
    std::ranges::stable_sort(findings, std::greater(), &Finding::count);
    return findings;
}

} // namespace runboard
