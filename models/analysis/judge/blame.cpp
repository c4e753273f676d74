#include "models/analysis/judge/blame.h"

#include "models/analysis/judge/state.h"
#include "models/analysis/matrix/jobname.h"
#include "models/formats/coverage/coveragewords.h"
#include <ranges>

namespace runboard {

namespace {

/// A test may move between the shards of one configuration.
QString withoutShard(const ExplainedRun &run, const Execution &job)
{
    const auto position = run.layout->find(job.job.name);
    if (!position || !position->matrix->axes.contains(shardAxis))
        return job.key();
    QStringList parts{position->entry->group};
    for (qsizetype axis = 0; axis < position->matrix->axes.size(); ++axis) {
        if (const QString &name = position->matrix->axes[axis]; name != shardAxis && name != shardCountAxis)
            parts.append(position->entry->values[axis]);
    }
    return parts.join(u'\n');
}

bool hasUnknownCause(const Execution &job)
{
    return !job.failures.isRecognised() || std::ranges::any_of(job.failures.found(), &JobError::isGuess);
}

} // namespace

QString blameKey(Blame blame)
{
    constexpr std::array keys{"new", "flaky", "runner", "outage", "inherited"};
    return QString::fromLatin1(keys.at(size_t(blame)));
}

void KnownFlakes::add(const QString &job, const FailurePrints &failures, bool namesACause, Source source)
{
    if (!namesACause)
        m_jobs.insert(job);
    m_sameness.learn(job, failures);
    for (const FailurePrint &failure : failures) {
        if (source == Source::Close || m_byKey.contains(failure.key))
            m_sure.insert(failure.key);
    }
    for (const FailurePrint &failure : failures)
        m_byKey[failure.key].push_back(failure);
}

bool KnownFlakes::has(const FailurePrint &failure) const
{
    const QString identity = m_sameness.identityOf(failure);
    const auto isSame = [&](const FailurePrint &other) { return m_sameness.identityOf(other) == identity; };
    const auto coversIt = [&](const FailurePrint &flake) { return flake.times >= failure.times && isSame(flake); };
    return std::ranges::any_of(m_byKey.value(failure.key), coversIt)
        && std::ranges::none_of(m_withdrawn.value(failure.key), isSame);
}

BlameJudge::BlameJudge(const PullRequest &pull, const Baseline &baseline)
    : m_pull(pull)
    , m_baseline(baseline)
{
    for (const ExplainedRunPtr &run : baseline.runs) {
        for (const Execution &job : run->executions) {
            if (isFailure(job.outcome))
                m_sameness.learn(JobRef{run.get(), &job}.key(), printsOf(job.failures));
        }
    }
    for (const ExplainedRunPtr &run : baseline.tries) {
        for (const Execution &job : std::views::reverse(run->executions)) {
            if (isDecided(job.outcome))
                m_tries[JobRef{run.get(), &job}.key()].push_back(&job);
        }
    }
}

const BlameJudge::RunFailures &BlameJudge::failuresIn(const ExplainedRun &run)
{
    const auto [entry, isNew] = m_runs.try_emplace(&run);
    RunFailures &failures = entry->second;
    if (isNew) {
        for (const Execution *job : run.results()) {
            if (job->outcome == Outcome::Skipped)
                failures.skipped.push_back(job);
            if (isDecided(job->outcome))
                failures.decided.insert(job->key(), job);
            if (isFailure(job->outcome)) {
                const FailurePrints prints = printsOf(job->failures);
                m_sameness.gather(failures.byConfiguration[withoutShard(run, *job)], prints);
                m_sameness.gather(failures.all, prints);
            }
        }
    }
    return failures;
}

void BlameJudge::addBaseState(BaseState &state, JobRef failure, Time moment)
{
    for (const ExplainedRunPtr &base : m_baseline.runs) {
        // Of two runs that were created in one second, the numbers tell which came first.
        const Run &own = failure.run->run;
        const bool isLater = base->run.created > moment
            || (base->run.created == moment && moment == own.created && base->run.number > own.number
                && !m_pull.isUnmerged());
        if (base->run.workflowId != own.workflowId || isLater || base->run.live)
            continue;
        if (!failure.job) {
            if (!isDecided(base->outcome))
                continue;
            const bool failsInAJob = std::ranges::any_of(base->results(), isFailure, &Execution::outcome);
            state.failsUnreadably |= isFailure(base->outcome) && !failsInAJob;
            return;
        }

        // It may have fixed what an older run had.
        if (!base->hasAllJobs())
            return;
        const RunFailures &then = failuresIn(*base);
        const Execution *same = then.decided.value(failure.job->key());
        if (same) {
            if (const auto own = then.byConfiguration.constFind(withoutShard(*base, *same));
                own != then.byConfiguration.cend())
                state.failures.push_back(&*own);
            state.failsUnreadably |= isFailure(same->outcome) && hasUnknownCause(*same);
            return;
        }
        const auto skipsIt = [&](const Execution *job) {
            return job->key() == failure.job->key() || standsFor(job->job.name, failure.job->job.name);
        };
        if (base->outcome == Outcome::Passed && std::ranges::none_of(then.skipped, skipsIt))
            return;
        // Under fail-fast another job may have met the error first.
        state.failures.push_back(&then.all);
    }
}

BlameJudge::BaseState BlameJudge::baseStateFor(JobRef failure)
{
    BaseState state;
    addBaseState(state, failure, failure.run->run.created);
    if (m_pull.isUnmerged())
        addBaseState(state, failure, Time::max());
    for (const ExplainedRunPtr &base : m_baseline.runs) {
        if (base->run.commit == m_pull.baseCommit || base->run.commit == m_pull.patch.mergeBase)
            addBaseState(state, failure, base->run.created);
    }
    return state;
}

QSet<QString> BlameJudge::persistentErrors(JobRef failure)
{
    const auto keysOf = [](const Execution &job) {
        QSet<QString> keys{QString()};
        for (const JobError &error : job.failures.found())
            keys.insert(error.key);
        return keys;
    };
    const QSet<QString> own = keysOf(*failure.job);

    const std::vector<const Execution *> tries = m_tries.value(failure.key());
    QSet<QString> persistent = std::ssize(tries) >= failuresThatAlwaysConfirm ? own : QSet<QString>();
    for (const Execution *earlier : tries | std::views::take(failuresThatAlwaysConfirm)) {
        if (!isFailure(earlier->outcome))
            persistent.clear();
        else if (earlier->failures.whole())
            persistent.intersect(keysOf(*earlier));
    }

    // The legs of a matrix are tries too, if most of them fail alike.
    const auto [entry, isNew] = m_spread.try_emplace(failure.run);
    auto &spread = entry->second;
    if (isNew) {
        for (const Execution *job : failure.run->results()) {
            if (isDecided(job->outcome)) {
                for (const QString &key : keysOf(*job))
                    ++spread[{failure.run->layout->groupOf(job->job.name), key}];
            }
        }
    }
    const QString group = failure.run->layout->groupOf(failure.job->job.name);
    for (const QString &key : own) {
        if (const int legs = spread.value({group, key});
            !key.isEmpty() && legs >= failuresThatAlwaysConfirm && 2 * legs > spread.value({group, QString()}))
            persistent.insert(key);
    }
    return persistent;
}

std::optional<Blame> BlameJudge::excuseByName(JobRef failure, const BaseState &base, bool hasPersisted) const
{
    if (base.failsUnreadably)
        return Blame::Inherited;
    if (!failure.job)
        return std::nullopt;
    if (std::ranges::any_of(m_baseline.outages,
                            [&](const Outage &outage) { return !outage.error && outage.hasHit(failure.link()); }))
        return Blame::Outage;
    if (m_baseline.errorsOfMachine(failure.link()))
        return Blame::Runner;
    return !hasPersisted && m_baseline.flakes.hasJob(failure.key()) ? std::optional(Blame::Flaky) : std::nullopt;
}

Attribution BlameJudge::of(JobRef failure)
{
    const BaseState base = baseStateFor(failure);
    if (!failure.job) {
        const std::optional<Blame> excuse = excuseByName(failure, base, false);
        return {excuse.value_or(Blame::New), excuse.has_value()};
    }

    QHash<QString, Blame> excuses;
    Attribution attribution = ofJob(failure, base, excuses);
    attribution.m_isFixedOnBase = std::ranges::count(excuses, Blame::Inherited) > 0 && passesOnBaseNow(failure);
    attribution.m_excuses = excuses;
    return attribution;
}

bool BlameJudge::passesOnBaseNow(JobRef failure)
{
    for (const ExplainedRunPtr &base : m_baseline.runs) {
        if (base->run.workflowId != failure.run->run.workflowId || base->run.live)
            continue;
        // A test can move between shards, so the whole configuration must pass.
        const RunFailures &now = failuresIn(*base);
        if (const Execution *same = now.decided.value(failure.job->key()))
            return same->outcome == Outcome::Passed && !now.byConfiguration.contains(withoutShard(*base, *same));
        if (!base->hasAllJobs())
            return false;
    }
    return false;
}

Attribution BlameJudge::ofJob(JobRef failure, const BaseState &base, QHash<QString, Blame> &excuses)
{
    const FailureSet &set = failure.job->failures;
    const FailureCounts own = m_sameness.countsOf(printsOf(set));
    const QSet<QString> persistent = persistentErrors(failure);
    const QSet<QString> *ofMachine = m_baseline.errorsOfMachine(failure.link());
    QStringList ofOutages;
    QStringList ofSureOutages;
    for (const Outage &outage : m_baseline.outages) {
        if (outage.hasHit(failure.link())) {
            ofOutages += outage.prints;
            ofSureOutages += outage.isProbable ? QStringList() : outage.prints;
        }
    }

    const auto excuseOf = [&](const JobError &error) -> std::optional<Blame> {
        const FailurePrint print = FailurePrint::of(error);
        const QString identity = m_sameness.identityOf(print);
        const bool flakes = !persistent.contains(error.key) && m_baseline.flakes.has(print);
        // A re-run does not help while everyone has it.
        if (flakes && !ofOutages.contains(print.exactly()))
            return Blame::Flaky;
        if (std::ranges::any_of(base.failures, [&](const FailureCounts *counts) {
                return counts->value(identity) >= own.value(identity);
            }))
            return Blame::Inherited;
        if (ofOutages.contains(print.exactly()))
            return Blame::Outage;
        return ofMachine && (ofMachine->contains(error.key) || !error.isSeparate) ? std::optional(Blame::Runner)
                                                                                  : std::nullopt;
    };

    // What merely goes with a cause, such as an exit code, must be excused too, but gives the check no label.
    Blame blame = Blame::New;
    bool isProbable = !set.whole();
    QSet<QString> unexcused;
    for (const JobError &error : set.found()) {
        if (error.isGuess)
            continue;
        const std::optional<Blame> excuse = excuseOf(error);
        if (!excuse) {
            unexcused.insert(error.key);
            continue;
        }
        excuses.insert(error.key, *excuse);
        if (error.isSeparate)
            blame = std::max(blame, *excuse);
        isProbable = isProbable
            || (excuse == Blame::Outage && !ofSureOutages.contains(FailurePrint::of(error).exactly()))
            || (excuse == Blame::Flaky && !m_baseline.flakes.isSure(error.key));
    }
    for (const QString &key : std::as_const(unexcused))
        excuses.remove(key);
    if (!unexcused.isEmpty())
        return {Blame::New, base.failsUnreadably};
    if (set.gap() == Gap::Kind::TooManyFailures)
        return {Blame::New, true};
    if (!hasUnknownCause(*failure.job)) {
        Attribution attribution(blame, isProbable);
        const auto stray = std::ranges::find_if(set.strayLines(), [&](const StrayLine &line) {
            return !excuseOf({.key = line.key, .isSeparate = true, .numbers = line.numbers});
        });
        // A faulty machine ends its jobs in any way.
        if (blame != Blame::New && blame != Blame::Runner && stray != set.strayLines().end()) {
            attribution.m_isProbable = true;
            attribution.m_strayLine = stray->text;
        }
        return attribution;
    }

    const std::optional<Blame> excuse = excuseByName(failure, base, persistent.contains(QString()));
    return excuse ? Attribution(std::max(blame, *excuse), true) : Attribution();
}

Attribution BlameJudge::of(const Check &check) const
{
    const bool failsOnBase = !judgesOwnDiff(check) && m_baseline.failingChecks.contains(check.name);
    return {failsOnBase ? Blame::Inherited : Blame::New, failsOnBase};
}

} // namespace runboard
