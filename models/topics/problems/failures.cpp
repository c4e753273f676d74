#include "models/topics/problems/failures.h"

#include "models/analysis/errors/testnames.h"
#include "models/analysis/pulls/reproduction.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/problems/findings.h"
#include <ranges>

namespace runboard {

namespace {

/// A job's further tests of one blame go with the last of these.
constexpr int mostFailuresOfAJob = 3;
constexpr size_t mostLocated = 10;

Cell badgeOf(Blame blame, bool isProbable, const QString &baseBranch)
{
    return Cell::pill(blameText(blame, isProbable, baseBranch),
                      {Glyph::None, blame == Blame::New ? Tone::Bad : Tone::Warning});
}

/// Those that are shown first, and then the rest of its set.
std::vector<const JobError *> separateErrors(const Execution &job, const PullCheck *check)
{
    const auto blameOf = [check](const JobError &error) {
        return check ? check->attribution->blameOf(error.key) : Blame::New;
    };
    std::vector<const JobError *> errors;
    QSet<QString> seen;
    for (const QList<JobError> *list : {&job.errors, &job.failures.found()}) {
        for (const JobError &error : *list) {
            const bool isCompared = std::ranges::count(job.failures.found(), error.key, &JobError::key) > 0;
            // A runner may name a test twice, in its own section and in the summary.
            const auto isTheSameTest = [&](const JobError *other) {
                return !error.test.isEmpty() && blameOf(*other) == blameOf(error)
                    && areKeysOfOneTest(testKey(other->test), testKey(error.test));
            };
            if (error.isSeparate && !error.isGuess && isCompared && !seen.contains(error.key)
                && std::ranges::none_of(errors, isTheSameTest))
                errors.push_back(&error);
            seen.insert(error.key);
        }
    }
    // A runner also fails the file or the parent of a failing test.
    const auto onlyHoldsAnother = [all = errors, &blameOf](const JobError *outer) {
        const QString name =
            outer->test.isEmpty() ? outer->annotation.message.section(u"FAIL "_s, 1).trimmed() : outer->test;
        return !name.isEmpty() && std::ranges::any_of(all, [&](const JobError *inner) {
            return blameOf(*inner) == blameOf(*outer)
                && (inner->test.startsWith(name + u'/') || inner->test.startsWith(name + packageSeparator.toString()));
        });
    };
    std::erase_if(errors, onlyHoldsAnother);
    return errors;
}

Done locate(Failure &failure, Index &index, const Project &project, const ChangedCode &code)
{
    const auto &[run, job] = failure.jobs.front();
    const JobError error = failure.error.value_or(JobError());
    return index.excerpt(job->job.log.excerpt, error).map([&, &run = run, job = job](const OpenedLog &excerpt) {
        failure.step = failingStepOf(run->run, job->job, *excerpt.log, code.workflows.value(run->run.workflowPath),
                                     project.abilities, excerpt.start);
        if (error.namesACause() && failure.error)
            failure.place = placeOf(error, job->failures.found(), excerpt, failure.step.workingFolder(), code);

        QStringList names;
        for (const QString &name : QStringList{error.test} + job->failedTests) {
            if (!error.test.isEmpty() && areKeysOfOneTest(testKey(name), testKey(error.test)))
                names.append(name);
        }
        failure.reproduction =
            reproductionOf(failure.step, names, failure.place.value_or(SourcePlace()).path, *excerpt.log);
    });
}

} // namespace

Result<QString> reproductionFor(Index &index, const Project &project, const ExplainedRunPtr &run, const Execution &job,
                                const std::optional<JobError> &error)
{
    Failure failure{.error = error, .jobs = {{run, &job}}};
    return locate(failure, index, project, index.changedCode(project.id, run->run.commit)).map([&] {
        return failure.reproduction;
    });
}

QString blameText(Blame blame, bool isProbable, const QString &baseBranch)
{
    if (blame == Blame::Flaky)
        return isProbable ? Tr::tr("Probably flaky") : Tr::tr("Known flaky");
    if (blame == Blame::Inherited)
        return (isProbable ? Tr::tr("Probably from %1") : Tr::tr("Also on %1")).arg(baseBranch);
    if (blame == Blame::Outage)
        return isProbable ? Tr::tr("Probably an outage") : Tr::tr("Outage");
    if (blame == Blame::Runner)
        return isProbable ? Tr::tr("Probably the runner") : Tr::tr("Faulty runner");
    return isProbable ? Tr::tr("Probably new") : Tr::tr("New here");
}

QString Failure::text() const
{
    if (error && !error->isGuess)
        return error->headline();
    if (check)
        return check->description.isEmpty() ? Tr::tr("%1 failed").arg(check->name)
                                            : Tr::tr("%1: %2").arg(check->name, check->description);
    return Tr::tr("%1: %2").arg(jobs.front().job->shortLabel(),
                                error ? error->headline() : jobSentence(*jobs.front().job));
}

Cell blameCell(const PullCheck &check, const QString &baseBranch)
{
    return badgeOf(check.blame().value_or(Blame::New), check.isProbable(), baseBranch);
}

FailureList::FailureList(ScopePtr scope, std::span<const PullCheck> checks, QString baseBranch)
    : m_scope(std::move(scope))
    , m_checks(checks)
    , m_baseBranch(std::move(baseBranch))
{
}

void FailureList::add(const ExplainedRunPtr &run, std::span<const Execution *const> jobs)
{
    for (const Execution *job : jobs) {
        if (isFailure(job->outcome))
            addJob(run, *job);
    }
}

void FailureList::add(const PullCheck &check)
{
    m_failures.push_back({.blame = check.blame().value_or(Blame::New),
                          .isProbable = check.isProbable(),
                          .badge = blameCell(check, m_baseBranch),
                          .check = check.check});
}

Failure FailureList::outlineOf(const ExplainedRunPtr &run, const Execution &job, const JobError *error,
                               const PullCheck *check) const
{
    Failure failure{.badge = Cell::pill(outcomeText(job.outcome), markOf(job.outcome))};
    const auto isItsRetry = [&](const Execution &each) {
        return each.passedOnRetry && each.job.attempt > job.job.attempt && each.key() == job.key();
    };
    if (std::ranges::any_of(run->executions, isItsRetry)) {
        failure.blame = Blame::Flaky;
        failure.badge = Cell::pill(Tr::tr("Passed on a re-run"), flakyMark);
    } else if (check) {
        failure.blame = check->attribution->blameOf(error ? error->key : QString());
        failure.isProbable = check->isProbable();
        failure.strayLine = check->attribution->strayLine();
        failure.isFixedOnBase = failure.blame == Blame::Inherited && check->attribution->isFixedOnBase();
        failure.badge = badgeOf(failure.blame, failure.isProbable || job.hasUnreadLog(), m_baseBranch);
    } else if (const Finding *breakage = m_scope->judged().breakageOf(run->run.id, job.job.name)) {
        failure.finding = *breakage;
        failure.badge = findingBadge(*breakage);
    }
    return failure;
}

void FailureList::addJob(const ExplainedRunPtr &run, const Execution &job)
{
    const auto found = std::ranges::find_if(
        m_checks, [&](const PullCheck &each) { return each.link == Link{run->run.id, job.job.id} && each.blame(); });
    const PullCheck *check = found == m_checks.end() ? nullptr : &*found;
    std::vector<const JobError *> errors = separateErrors(job, check);
    // What makes a job new may be no more than its exit code, or the end of a step that no rule could read.
    const auto isNew = [&](const JobError *error) { return check->attribution->blameOf(error->key) == Blame::New; };
    if (errors.empty() || (check && check->blame() == Blame::New && std::ranges::none_of(errors, isNew))) {
        const auto fits = [&](const JobError &error) { return errors.empty() || isNew(&error); };
        const JobError *own = nullptr;
        for (const QList<JobError> *list : {&job.errors, &job.failures.found()}) {
            if (const auto first = std::ranges::find_if(*list, fits); !own && first != list->end())
                own = &*first;
        }
        errors.push_back(own);
    }

    std::map<Blame, std::pair<int, size_t>> countsAndLast;
    for (const JobError *error : errors) {
        Failure failure = outlineOf(run, job, error, check);
        auto &[count, place] = countsAndLast[failure.blame];
        if (++count <= mostFailuresOfAJob) {
            const std::pair key(failure.badge.text, error ? error->key : QString());
            place = m_places.value(key, m_failures.size());
            m_places.insert(key, place);
            if (place == m_failures.size())
                m_failures.push_back(std::move(failure));
            if (error && !m_failures[place].error)
                m_failures[place].error = *error;
            m_failures[place].jobs.push_back({run, &job});
        }
        if (error && !error->test.isEmpty() && !m_failures[place].tests.contains(error->test))
            m_failures[place].tests.append(error->test);
    }
}

Done FailureList::addSuspects(Index &index)
{
    if (std::ranges::none_of(m_failures,
                             [](const Failure &each) { return each.finding || each.blame == Blame::Inherited; }))
        return {};
    return index.findings(m_scope).map([this](const std::vector<Finding> &findings) {
        for (Failure &failure : m_failures) {
            const auto isIts = [&](const Finding &each) {
                if (each.kind() != Finding::Kind::Broken)
                    return false;
                const bool hasItsError = failure.error && each.error && each.error->key == failure.error->key;
                if (failure.finding)
                    return each.branch == failure.finding->branch
                        && (hasItsError || (each.key == failure.finding->key && (!failure.error || !each.error)));
                return failure.blame == Blame::Inherited && hasItsError && each.branch == m_baseBranch
                    && (each.likelySuspect() || failure.jobs.front().run->run.branchLabel() == m_baseBranch);
            };
            if (const auto found = std::ranges::find_if(findings, isIts); found != findings.end())
                failure.finding = *found;
        }
    });
}

Result<std::vector<Failure>> FailureList::finish(Index &index, const QString &commit) &&
{
    std::ranges::stable_sort(m_failures, {}, [](const Failure &each) {
        return std::tuple(each.blame, each.badge.tone != Tone::Bad, !each.error, -std::ssize(each.jobs));
    });
    if (const Done added = addSuspects(index); !added)
        return runboard::failure(added.error());
    const ChangedCode code = index.changedCode(m_scope->project().id, commit);
    for (Failure &failure : m_failures | std::views::take(mostLocated)) {
        if (failure.blame != Blame::New || failure.jobs.empty())
            continue;
        if (const Done located = locate(failure, index, m_scope->project(), code); !located)
            return runboard::failure(located.error());
    }
    return std::move(m_failures);
}

Result<std::vector<Failure>> failuresOfChange(Index &index, const ScopePtr &scope, const PullSummary &change)
{
    FailureList list(scope, change.checks, change.pull.baseBranch);
    std::map<RunId, Result<ExplainedRunPtr>> runs;
    for (const PullCheck &check : change.checks) {
        if (!isFailure(check.outcome()))
            continue;
        if (!check.link || !check.link->job) {
            list.add(check);
            continue;
        }
        if (!runs.contains(check.link->run))
            runs.emplace(check.link->run, index.run(scope->project().id, check.link->run));
        const Result<ExplainedRunPtr> &run = runs.at(check.link->run);
        if (!run)
            return failure(run.error());
        const Execution *job = *run ? (*run)->find(*check.link->job) : nullptr;
        if (job && isFailure(job->outcome))
            list.add(*run, {&job, 1});
        else
            list.add(check);
    }
    return std::move(list).finish(index, change.pull.head);
}

} // namespace runboard
