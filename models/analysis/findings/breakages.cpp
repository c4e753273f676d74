#include "models/analysis/findings/breakages.h"

#include "models/analysis/runs/symptoms.h"

#include "models/analysis/findings/branchfinding.h"
#include <QSet>

namespace runboard {

namespace {

QString stateOfError(const Finding &finding)
{
    return finding.error->markKey + u'/' + QString::number(std::get<Breakage>(finding.facts).failingJobs);
}

/// All that its jobs have, but for what other faults follow.
FailurePrints failuresOf(const FaultStreak &fault)
{
    FailurePrints prints;
    for (const Streak *streak : fault.jobs) {
        const Execution &job = *streak->latest.job;
        if (!job.failures.whole())
            return {};
        const QStringList followed = symptomsOf(job);
        for (const JobError &failure : job.failures.found()) {
            const QString symptom = symptomOf(failure);
            if (failure.isSeparate && (fault.symptoms.contains(symptom) || !followed.contains(symptom)))
                prints.push_back(FailurePrint::of(failure));
        }
    }
    return prints;
}

class BreakageWriter
{
public:
    BreakageWriter(const BranchHistory &branchHistory, const Observations &observations, const LatestResults &latest)
        : m_branchHistory(branchHistory)
        , m_observations(observations)
        , m_outcomes(latest.outcomes())
    {
        for (const FaultStreak &fault : faultsOfJobs(observations, latest.brokenJobs()))
            m_jobMarks.emplace(fault.firstBad, markOfJobs(fault));
        for (const Streak *streak : latest.brokenJobs())
            m_redSince.insert(streak->latest.job->job.name, streak->firstBad->run.created);
    }

    Finding ofWorkflow(const Streak &streak) const
    {
        const ExplainedRun &run = *streak.latest.run;
        Finding finding = outline(faultsOfJobs(m_observations, {&streak}).front());
        finding.evidence = streak.latest.link();
        auto &breakage = std::get<Breakage>(finding.facts);
        breakage.ofWorkflow = summarize(run, run.run.attempt);
        breakage.fetchState = run.run.fetchState;
        // A workflow that cannot start is like code that does not compile.
        finding.confirmed = finding.confirmed || (run.hasAllJobs() && run.executions.empty());
        return finding;
    }

    Finding ofJobs(FaultStreak fault) const
    {
        std::ranges::stable_partition(fault.jobs,
                                      [](const Streak *each) { return each->latest.job->error() != nullptr; });
        std::vector<JobMention> jobs;
        std::vector<const Execution *> failures;
        for (const Streak *each : fault.jobs) {
            jobs.push_back(each->latest.mention());
            failures.push_back(each->latest.job);
        }
        const ExplainedRun &shownIn = *fault.jobs.front()->latest.run;
        Finding finding = outline(fault);
        finding.cite(jobs);
        finding.recent = recentResults(fault);
        auto &breakage = std::get<Breakage>(finding.facts);
        breakage.errors = SharedErrors::of(failures);
        breakage.attempts = int(std::ranges::count_if(shownIn.executions, [&](const Execution &each) {
            return each.wentWrong() && each.key() == failures.front()->key();
        }));
        breakage.hasUnreadLogs = hasUnreadLogs(fault);
        breakage.jobsInRun = int(shownIn.latestJobs().size());
        breakage.verdict = verdictFor(*shownIn.layout, finding.jobs, fault);
        const auto start = [](const Streak *each) { return each->firstBad->run.created; };
        if (const Time allRed = start(std::ranges::max(fault.jobs, {}, start)); allRed < finding.when)
            breakage.redSince = allRed;
        if (!breakage.redSince) {
            for (const Streak *each : fault.jobs)
                finding.jobMarks.push_back(m_jobMarks.at(each->firstBad));
        }

        if (fault.symptoms.isEmpty()) {
            finding.state = markOfJobs(fault).state;
            return finding;
        }
        QHash<QString, QString> tests;
        for (const Execution *job : failures) {
            for (const QString &test : job->failedTests)
                tests.insert(testKey(test), test);
        }
        if (fault.error && !fault.error->test.isEmpty())
            tests.insert(symptomOf(*fault.error), fault.error->test);
        for (const QString &symptom : std::as_const(fault.symptoms)) {
            if (tests.contains(symptom))
                finding.tests.append(tests.value(symptom));
        }
        finding.error = fault.error ? *fault.error
                                    : JobError{.errorClass = ErrorClass::Test,
                                               .test = tests.value(fault.symptoms.first(), fault.symptoms.first()),
                                               .markKey = fault.symptoms.first()};
        breakage.failures = failuresOf(fault);
        // A test that has moved between shards is not of the one that has it now.
        const auto namesAShard = [](const Verdict::Pattern &pattern) {
            return std::ranges::count(pattern.values, shardAxis, &Leaves::value_type::first) > 0;
        };
        if (std::ranges::any_of(breakage.verdict.patterns, namesAShard) && hasMoved(fault))
            breakage.verdict = {};
        finding.state = stateOfError(finding);
        return finding;
    }

private:
    Finding outline(const FaultStreak &fault) const
    {
        const Run &first = fault.firstBad->run;
        const bool mayBeOlder =
            fault.lastGood && std::ranges::any_of(m_branchHistory.runs, [&](const ExplainedRunPtr &run) {
                return !run->hasAllJobs() && run->run.created > fault.lastGood->run.created
                    && run->run.created < first.created;
            });
        Finding finding = findingOn(m_branchHistory,
                                    Breakage{.mayBeOlder = mayBeOlder,
                                             .failingJobs = int(fault.jobs.size()),
                                             .isIntermittent = fault.isIntermittent},
                                    first.id.value);
        finding.firstBad = first.commit;
        finding.when = first.created;
        finding.count = fault.failures;
        finding.confirmed = fault.isConfirmed;
        if (fault.lastGood) {
            finding.lastGood = fault.lastGood->run.commit;
            finding.lastGoodAt = fault.lastGood->run.created;
        }
        return finding;
    }

    /// Stored mutes are hashes of these names, those of the gates included.
    MuteMark markOfJobs(const FaultStreak &fault) const
    {
        QStringList names;
        for (const Streak *each : fault.jobs)
            names.append(each->latest.job->job.name);
        for (const Execution *job : fault.firstBad->latestJobs()) {
            if (job->outcome == Outcome::Gated)
                names.append(job->job.name);
        }
        names.sort();
        return {findingOn(m_branchHistory, Breakage(), fault.firstBad->run.id.value).key, names.join(u'\n')};
    }

    /// A job that is broken for another reason speaks against a pattern, as a pass does, unless that may hide this one.
    Verdict verdictFor(const JobLayout &layout, const QStringList &own, const FaultStreak &fault) const
    {
        std::vector<JobResult> results;
        QStringList alsoFailing;
        for (const auto &[name, outcome] : m_outcomes) {
            const bool isOther = isFailure(outcome) && !own.contains(name);
            const bool mayHideIt =
                fault.symptoms.isEmpty() && m_redSince.value(name, Time::max()) < fault.firstBad->run.created;
            results.push_back({name, !isOther ? outcome : mayHideIt ? Outcome::Skipped : Outcome::Passed});
            if (const auto position = isOther ? layout.find(name) : std::nullopt)
                alsoFailing.append(position->matrix->title);
        }
        Verdict verdict = verdictOn(results, layout);
        if (std::ranges::any_of(verdict.patterns, [&](const Verdict::Pattern &pattern) {
                return alsoFailing.contains(pattern.matrix);
            })) {
            verdict.passing = 0;
            verdict.spared.clear();
        }
        return verdict;
    }

    bool hasUnreadLogs(const FaultStreak &fault) const
    {
        for (size_t run = m_observations.positionOf(fault.firstBad); run < m_observations.runCount(); ++run) {
            for (const Streak *streak : fault.jobs) {
                const Observation *observation = m_observations.find(streak->latest.job->key(), run);
                if (observation && observation->failure && observation->failure->hasUnreadLog())
                    return true;
            }
        }
        return false;
    }

    bool hasMoved(const FaultStreak &fault) const
    {
        QSet<QString> now;
        for (const Streak *streak : fault.jobs)
            now.insert(streak->latest.job->key());
        for (size_t run = m_observations.positionOf(fault.firstBad); run < m_observations.runCount(); ++run) {
            if (std::ranges::any_of(
                    m_observations.failuresWith(fault.symptoms.first(), run),
                    [&](const Observation &observation) { return !now.contains(observation.failure->key()); }))
                return true;
        }
        return false;
    }

    QList<Showing> recentResults(const FaultStreak &fault) const
    {
        const size_t first = m_observations.positionOf(fault.firstBad);
        QList<Showing> recent;
        for (size_t run = m_observations.runCount(); run-- > 0 && recent.size() < recentResultsShown;) {
            std::vector<Observation> observations;
            for (const Streak *streak : fault.jobs) {
                if (const Observation *observation = m_observations.find(streak->latest.job->key(), run))
                    observations.push_back(*observation);
            }
            const std::span<const Observation> withIt =
                fault.symptoms.isEmpty() ? observations : m_observations.failuresWith(fault.symptoms.first(), run);
            if (std::ranges::any_of(withIt, &Observation::failed))
                recent.prepend(Showing::Failed);
            else if (std::ranges::any_of(observations, &Observation::failed))
                recent.prepend(run >= first ? Showing::Failed : Showing::FailedOtherwise);
            else if (!observations.empty() && run < first)
                recent.prepend(std::ranges::any_of(withIt, &Observation::failure) ? Showing::Flaked : Showing::Absent);
        }
        return recent;
    }

    const BranchHistory &m_branchHistory;
    const Observations &m_observations;
    std::vector<std::pair<QString, Outcome>> m_outcomes;
    /// By the run in which the jobs began to fail.
    std::map<const ExplainedRun *, MuteMark> m_jobMarks;
    /// By the names of the broken jobs.
    QHash<QString, Time> m_redSince;
};

void absorbBreakage(Finding &whole, const Finding &part)
{
    auto &breakage = std::get<Breakage>(whole.facts);
    const auto &other = std::get<Breakage>(part.facts);
    breakage.failingJobs += other.failingJobs;
    breakage.isIntermittent = breakage.isIntermittent && other.isIntermittent;
    breakage.verdict = {};
    whole.otherWorkflows.append(part.workflow);
    const ProblemEvidence evidence{.standingRuns = 1, .standingWorkflows = int(whole.otherWorkflows.size()) + 1};
    whole.confirmed =
        whole.confirmed || part.confirmed || (!whole.error->isGuess && stateOf(evidence) == ProblemState::Broken);
    breakage.failures.insert(breakage.failures.end(), other.failures.begin(), other.failures.end());
    whole.state = stateOfError(whole);
    for (const auto names : {&Finding::jobs, &Finding::shortJobs, &Finding::tests})
        (whole.*names += part.*names).removeDuplicates();
    if (whole.jobMarks.empty() || part.jobMarks.empty())
        whole.jobMarks.clear();
    else
        whole.jobMarks.insert(whole.jobMarks.end(), part.jobMarks.begin(), part.jobMarks.end());
}

} // namespace

std::vector<Finding> brokenFindings(const BranchHistory &branchHistory, const Observations &observations,
                                    const LatestResults &latest)
{
    if (!branchHistory.workflow.active)
        return {};
    const BreakageWriter writer(branchHistory, observations, latest);
    std::vector<Finding> findings;
    if (latest.brokenWorkflow())
        findings.push_back(writer.ofWorkflow(*latest.brokenWorkflow()));
    for (FaultStreak &fault : standingFaults(observations, latest))
        findings.push_back(writer.ofJobs(std::move(fault)));
    // A key stays the same when the log is read, so only a run's further errors are named in theirs.
    QSet<QString> keys;
    for (const bool withError : {false, true}) {
        for (Finding &finding : findings) {
            if (finding.error.has_value() != withError)
                continue;
            if (withError && keys.contains(finding.key)) {
                const QString named = finding.key + u'/' + finding.error->markKey;
                finding.key = keys.contains(named) ? named + u'/' + finding.error->key : named;
            }
            keys.insert(finding.key);
        }
    }
    return findings;
}

std::vector<Finding> fixFindings(const BranchHistory &branchHistory, const Observations &observations,
                                 const LatestResults &latest)
{
    std::map<size_t, std::vector<const Streak *>, std::greater<>> byFix;
    for (const Streak *streak : latest.fixes()) {
        const bool neverStarted =
            !streak->latest.job && streak->latest.run->hasAllJobs() && streak->latest.run->executions.empty();
        if (neverStarted || wasRealFix(observations, *streak))
            byFix[observations.positionOf(streak->fix.run)].push_back(streak);
    }

    std::vector<Finding> findings;
    for (const auto &[position, streaks] : byFix) {
        const Streak &longest =
            **std::ranges::min_element(streaks, {}, [](const Streak *each) { return each->firstBad->run.created; });
        const Run &first = longest.firstBad->run;
        const Run &fixed = longest.fix.run->run;
        const Fix facts{fixed.commit == longest.latest.run->run.commit ? QString() : fixed.commit,
                        std::max(0s, fixed.updated - first.created), longest.fix.job && longest.fix.job->passedOnRetry};
        Finding &finding =
            findings.emplace_back(findingOn(branchHistory, facts, first.id.value + u'/' + fixed.id.value));
        finding.firstBad = first.commit;
        finding.lastGood = longest.lastGood ? longest.lastGood->run.commit : QString();
        finding.count = longest.failures;
        finding.evidence = Link{fixed.id};
        finding.when = fixed.created;
        for (const Streak *each : streaks) {
            if (const Execution *job = each->latest.job) {
                finding.jobs.append(job->job.name);
                finding.shortJobs.append(job->shortLabel());
            }
        }
    }
    return findings;
}

void joinAcrossWorkflows(std::vector<Finding> &findings)
{
    const auto others = std::ranges::stable_partition(
        findings, [](const Finding &finding) { return finding.kind() == Finding::Kind::Broken && finding.error; });
    std::vector<Finding> byError(std::make_move_iterator(findings.begin()), std::make_move_iterator(others.begin()));
    findings.erase(findings.begin(), others.begin());
    std::ranges::stable_sort(byError, {}, &Finding::when);

    QHash<std::pair<QString, QString>, size_t> places;
    for (Finding &finding : byError) {
        const std::pair subject(finding.branch, symptomOf(*finding.error));
        if (const auto place = places.constFind(subject); place != places.cend()) {
            absorbBreakage(findings[*place], finding);
        } else {
            places.insert(subject, findings.size());
            findings.push_back(std::move(finding));
        }
    }
}

} // namespace runboard
