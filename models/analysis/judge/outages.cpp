#include "models/analysis/judge/outages.h"

#include "models/analysis/judge/state.h"
#include "models/analysis/runs/symptoms.h"
#include "models/domain/projects/watched.h"
#include <ranges>

namespace runboard {

namespace {

constexpr qsizetype branchesOfAnOutage = 3;
constexpr qsizetype authorsOfAnOutage = 2;
constexpr qsizetype branchesBeyondChance = 5;
constexpr size_t mostPrintsOfAJob = 20;

struct Hit
{
    const RunSpread *run = nullptr;
    const RunSpread::Failure *failure = nullptr;
};

struct Breadth
{
    QSet<QString> branches;
    QSet<QString> authors;

    void add(const RunSpread &run)
    {
        branches.insert(run.branch);
        if (!run.author.isEmpty())
            authors.insert(run.author);
    }

    bool isWide() const { return branches.size() >= branchesOfAnOutage && authors.size() >= authorsOfAnOutage; }
};

struct Episode
{
    Outage outage;
    Breadth breadth;
};

/// `hits` are failures of one job with one cause, and no pass in between.
std::optional<Episode> episodeOf(std::span<const Hit> hits, std::optional<Time> ended)
{
    Episode episode{{.error = hits.front().failure->error, .since = hits.front().failure->when, .ended = ended}};
    QHash<QString, Breadth> byPrint;
    QSet<QString> watchedRuns;
    for (const auto &[run, failure] : hits) {
        episode.breadth.add(*run);
        episode.outage.failures.push_back(failure->job);
        for (const FailurePrint &print : failure->prints)
            byPrint[print.exactly()].add(*run);
        if (run->isWatched)
            watchedRuns.insert(run->run.id.value);
    }
    for (const auto [print, breadth] : std::as_const(byPrint).asKeyValueRange()) {
        if (breadth.isWide())
            episode.outage.prints.append(print);
    }

    const std::optional<JobError> &error = episode.outage.error;
    const bool comesFromOutside = error
        && (error->errorClass == ErrorClass::Infrastructure || error->errorClass == ErrorClass::Dependency
            || error->cause.contains(u"://"));
    episode.outage.isProbable = !error
        || (!comesFromOutside && watchedRuns.isEmpty() && episode.breadth.branches.size() < branchesBeyondChance);

    // What has broken a watched branch is inherited by the others.
    const ProblemEvidence onWatched{.standingRuns = int(watchedRuns.size()),
                                    .isDeterministic = error && isDeterministic(*error)};
    return episode.breadth.isWide() && stateOf(onWatched) != ProblemState::Broken ? std::optional(std::move(episode))
                                                                                  : std::nullopt;
}

void addEpisodes(std::vector<Episode> &episodes, std::span<const Hit> stretch, std::optional<Time> ended)
{
    std::map<QString, std::vector<Hit>> byCause;
    if (std::ssize(stretch) >= branchesOfAnOutage) {
        for (const Hit &hit : stretch)
            byCause[hit.failure->error ? FailurePrint::of(*hit.failure->error).exactly() : QString()].push_back(hit);
    }
    for (const std::vector<Hit> &hits : std::views::values(byCause)) {
        if (std::optional<Episode> episode = episodeOf(hits, ended))
            episodes.push_back(std::move(*episode));
    }
}

std::vector<Time> passesOf(const QString &job, std::span<const RunSpread *const> ofWorkflow)
{
    std::vector<Time> passes;
    for (const RunSpread *run : ofWorkflow) {
        if (const auto retry = run->retries.find(job); retry != run->retries.end())
            passes.push_back(retry->second);
        else if (run->notPassed && !std::ranges::binary_search(*run->notPassed, job))
            passes.push_back(run->run.created);
    }
    std::ranges::sort(passes);
    return passes;
}

/// Those of several jobs that have one cause at one time are one outage.
std::vector<Outage> joinedEpisodes(std::vector<Episode> episodes)
{
    std::ranges::stable_sort(episodes, {}, [](const Episode &each) { return each.outage.since; });
    std::vector<Outage> outages;
    QHash<QString, std::pair<size_t, QSet<QString>>> latest;
    for (auto &[part, breadth] : episodes) {
        const QString subject = part.subject();
        if (!latest.contains(subject) || outages[latest[subject].first].ended.value_or(Time::max()) < part.since) {
            latest.insert(subject, {outages.size(), {}});
            outages.push_back({.error = part.error, .since = part.since, .ended = part.ended, .isProbable = true});
        }
        auto &[place, branches] = latest[subject];
        Outage &whole = outages[place];
        whole.failures.insert(whole.failures.end(), part.failures.begin(), part.failures.end());
        (whole.prints += part.prints).removeDuplicates();
        whole.branches = int(branches.unite(breadth.branches).size());
        whole.isProbable = whole.isProbable && part.isProbable;
        whole.ended = whole.ended && part.ended ? std::max(whole.ended, part.ended) : std::nullopt;
    }
    // A guess by names that ended before a further branch bore it out may have been chance.
    std::erase_if(outages, [](const Outage &outage) {
        return outage.ended && !outage.error && outage.branches == branchesOfAnOutage;
    });
    for (Outage &outage : outages)
        std::ranges::stable_sort(outage.failures, {}, [](const JobMention &job) { return job.run.created; });
    return outages;
}

} // namespace

RunSpread RunSpread::of(const ExplainedRun &run, bool isWatched)
{
    RunSpread spread{run.mention(), run.run.branchLabel(), run.run.actor, isWatched};
    if (run.run.trigger == Trigger::Other || run.run.trigger == Trigger::Follower)
        return spread;
    if (!run.run.live && (!run.executions.empty() || run.outcome == Outcome::Passed))
        spread.notPassed.emplace();

    for (const Execution &job : run.executions) {
        if (job.outcome == Outcome::Passed && job.job.attempt == 1)
            continue;
        const JobRef ref{&run, &job};
        const Time when = job.job.attempt == 1 ? run.run.created : job.job.started.value_or(run.run.updated);
        if (job.outcome == Outcome::Passed)
            spread.retries.emplace(ref.key(), when);
        else if (spread.notPassed)
            spread.notPassed->append(ref.key());
        if (!isFailure(job.outcome))
            continue;
        Failure &failure = spread.failures.emplace_back(Failure{ref.mention(), when, {}, printsOf(job.failures)});
        failure.prints.resize(std::min(failure.prints.size(), mostPrintsOfAJob));
        if (const std::vector<const JobError *> errors = readableErrors(job); !errors.empty())
            failure.error = *errors.front();
    }
    if (spread.notPassed)
        spread.notPassed->sort();
    return spread;
}

bool Outage::hasHit(const Link &job) const
{
    return std::ranges::any_of(failures,
                               [&](const JobMention &each) { return job.job == each.id && job.run == each.run.id; });
}

std::vector<Outage> outagesIn(std::span<const RunSpread> runs)
{
    std::map<QString, std::vector<const RunSpread *>> byWorkflow;
    std::map<QString, std::vector<Hit>> byJob;
    for (const RunSpread &run : runs) {
        byWorkflow[run.run.workflowId].push_back(&run);
        for (const RunSpread::Failure &failure : run.failures)
            byJob[failure.job.key()].push_back({&run, &failure});
    }

    std::vector<Episode> episodes;
    const auto timeOf = [](const Hit &hit) { return hit.failure->when; };
    for (auto &[job, hits] : byJob) {
        if (std::ssize(hits) < branchesOfAnOutage)
            continue;
        std::ranges::stable_sort(hits, {}, timeOf);
        const std::vector<Time> passes = passesOf(job, byWorkflow.at(hits.front().run->run.workflowId));
        for (auto first = hits.begin(); first != hits.end();) {
            const auto pass = std::ranges::lower_bound(passes, timeOf(*first));
            const std::optional<Time> ended = pass == passes.end() ? std::nullopt : std::optional(*pass);
            const auto end = std::ranges::upper_bound(first, hits.end(), ended.value_or(Time::max()), {}, timeOf);
            addEpisodes(episodes, {first, end}, ended);
            first = end;
        }
    }
    return joinedEpisodes(std::move(episodes));
}

void joinStacks(std::span<RunSpread> runs, const QHash<QString, QString> &bases, const Project &project)
{
    for (RunSpread &run : runs) {
        // Counted, as bases can form a circle.
        for (auto left = bases.size(); left > 0; --left) {
            const QString base = bases.value(run.branch);
            if (!bases.contains(base) || isWatchedBranch(project, run.run.workflowId, base))
                break;
            run.branch = base;
        }
    }
}

} // namespace runboard
