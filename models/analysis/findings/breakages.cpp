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

/// All that its jobs have, but for what other spells follow.
FailurePrints failuresOf(const Spell &spell)
{
    FailurePrints prints;
    for (const Streak *streak : spell.jobs) {
        const Execution &job = *streak->latest.job;
        if (job.failures.gap() == Gap::Kind::TooManyFailures)
            return {};
        const QStringList followed = symptomsOf(job);
        for (const JobError &failure : job.failures.found()) {
            const QString symptom = symptomOf(failure);
            if (failure.isSeparate && (spell.symptoms.contains(symptom) || !followed.contains(symptom)))
                prints.push_back(FailurePrint::of(failure));
        }
    }
    return prints;
}

class BreakageWriter
{
public:
    BreakageWriter(const BranchHistory &branchHistory, const Trials &trials, const LatestResults &latest)
        : m_branchHistory(branchHistory)
        , m_trials(trials)
        , m_outcomes(latest.outcomes())
    {
        for (const Spell &spell : spellsOfJobs(trials, latest.brokenJobs()))
            m_jobMarks.emplace(spell.firstBad, markOfJobs(spell));
        for (const Streak *streak : latest.brokenJobs())
            m_redSince.insert(streak->latest.job->job.name, streak->firstBad->run.created);
    }

    Finding ofWorkflow(const Streak &streak) const
    {
        const ExplainedRun &run = *streak.latest.run;
        Finding finding = outline(spellsOfJobs(m_trials, {&streak}).front());
        finding.evidence = streak.latest.link();
        auto &breakage = std::get<Breakage>(finding.facts);
        breakage.ofWorkflow = summarize(run, run.run.attempt);
        breakage.fetchState = run.run.fetchState;
        // A workflow that cannot start is like code that does not compile.
        finding.confirmed = finding.confirmed || (run.hasAllJobs() && run.executions.empty());
        return finding;
    }

    Finding ofJobs(Spell spell) const
    {
        std::ranges::stable_partition(spell.jobs,
                                      [](const Streak *each) { return each->latest.job->error() != nullptr; });
        std::vector<JobMention> jobs;
        std::vector<const Execution *> failures;
        for (const Streak *each : spell.jobs) {
            jobs.push_back(each->latest.mention());
            failures.push_back(each->latest.job);
        }
        const ExplainedRun &shownIn = *spell.jobs.front()->latest.run;
        Finding finding = outline(spell);
        finding.cite(jobs);
        finding.recent = recentResults(spell);
        auto &breakage = std::get<Breakage>(finding.facts);
        breakage.errors = SharedErrors::of(failures);
        breakage.jobsInRun = int(shownIn.latestJobs().size());
        breakage.verdict = verdictFor(*shownIn.layout, finding.jobs, spell);
        const auto start = [](const Streak *each) { return each->firstBad->run.created; };
        if (const Time allRed = start(std::ranges::max(spell.jobs, {}, start)); allRed < finding.when)
            breakage.redSince = allRed;
        for (const Streak *each : breakage.redSince ? std::span<const Streak *>() : std::span(spell.jobs))
            finding.jobMarks.push_back(m_jobMarks.at(each->firstBad));

        if (spell.symptoms.isEmpty()) {
            finding.state = markOfJobs(spell).state;
            return finding;
        }
        QHash<QString, QString> tests;
        for (const Execution *job : failures) {
            for (const QString &test : job->failedTests)
                tests.insert(testKey(test), test);
        }
        if (spell.error && !spell.error->test.isEmpty())
            tests.insert(symptomOf(*spell.error), spell.error->test);
        for (const QString &symptom : std::as_const(spell.symptoms)) {
            if (tests.contains(symptom))
                finding.tests.append(tests.value(symptom));
        }
        finding.error = spell.error ? *spell.error
                                    : JobError{.errorClass = ErrorClass::Test,
                                               .test = tests.value(spell.symptoms.first(), spell.symptoms.first()),
                                               .markKey = spell.symptoms.first()};
        breakage.failures = failuresOf(spell);
        // A test that has moved between shards is not of the one that has it now.
        if (hasMoved(spell)) {
            for (Verdict::Pattern &pattern : breakage.verdict.patterns)
                pattern.values.removeIf([](const auto &value) { return value.first == shardAxis; });
            if (std::ranges::any_of(breakage.verdict.patterns, &Leaves::isEmpty, &Verdict::Pattern::values))
                breakage.verdict = {};
        }
        finding.state = stateOfError(finding);
        return finding;
    }

private:
    Finding outline(const Spell &spell) const
    {
        const Run &first = spell.firstBad->run;
        const bool mayBeOlder =
            spell.lastGood && std::ranges::any_of(m_branchHistory.runs, [&](const ExplainedRunPtr &run) {
                return !run->hasAllJobs() && run->run.created > spell.lastGood->run.created
                    && run->run.created < first.created;
            });
        Finding finding = findingOn(m_branchHistory,
                                    Breakage{.mayBeOlder = mayBeOlder,
                                             .failingJobs = int(spell.jobs.size()),
                                             .isIntermittent = spell.isIntermittent},
                                    first.id.value);
        finding.firstBad = first.commit;
        finding.when = first.created;
        finding.count = spell.failures;
        finding.confirmed = spell.isConfirmed;
        if (spell.lastGood) {
            finding.lastGood = spell.lastGood->run.commit;
            finding.lastGoodAt = spell.lastGood->run.created;
        }
        return finding;
    }

    /// Stored mutes are hashes of these names, those of the gates included.
    MuteMark markOfJobs(const Spell &spell) const
    {
        QStringList names;
        for (const Streak *each : spell.jobs)
            names.append(each->latest.job->job.name);
        for (const Execution *job : spell.firstBad->latestJobs()) {
            if (job->outcome == Outcome::Gated)
                names.append(job->job.name);
        }
        names.sort();
        return {findingOn(m_branchHistory, Breakage(), spell.firstBad->run.id.value).key, names.join(u'\n')};
    }

    /// A job that is broken for another reason speaks against a pattern, as a pass does, unless that may hide this one.
    Verdict verdictFor(const JobLayout &layout, const QStringList &own, const Spell &spell) const
    {
        std::vector<JobResult> results;
        QStringList alsoFailing;
        for (const auto &[name, outcome] : m_outcomes) {
            const bool isOther = isFailure(outcome) && !own.contains(name);
            const bool mayHideIt =
                spell.symptoms.isEmpty() && m_redSince.value(name, Time::max()) < spell.firstBad->run.created;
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

    bool hasMoved(const Spell &spell) const
    {
        QSet<QString> now;
        for (const Streak *streak : spell.jobs)
            now.insert(streak->latest.job->key());
        for (size_t run = m_trials.positionOf(spell.firstBad); run < m_trials.runCount(); ++run) {
            if (std::ranges::any_of(m_trials.failuresWith(spell.symptoms.first(), run),
                                    [&](const Trial &trial) { return !now.contains(trial.failure->key()); }))
                return true;
        }
        return false;
    }

    QList<Showing> recentResults(const Spell &spell) const
    {
        const size_t first = m_trials.positionOf(spell.firstBad);
        QList<Showing> recent;
        for (size_t run = m_trials.runCount(); run-- > 0 && recent.size() < recentResultsShown;) {
            std::vector<Trial> trials;
            for (const Streak *streak : spell.jobs) {
                if (const Trial *trial = m_trials.find(streak->latest.job->key(), run))
                    trials.push_back(*trial);
            }
            const std::span<const Trial> withIt =
                spell.symptoms.isEmpty() ? trials : m_trials.failuresWith(spell.symptoms.first(), run);
            if (std::ranges::any_of(withIt, &Trial::failed))
                recent.prepend(Showing::Failed);
            else if (std::ranges::any_of(trials, &Trial::failed))
                recent.prepend(run >= first ? Showing::Failed : Showing::FailedOtherwise);
            else if (!trials.empty() && run < first)
                recent.prepend(std::ranges::any_of(withIt, &Trial::failure) ? Showing::Flaked : Showing::Absent);
        }
        return recent;
    }

    const BranchHistory &m_branchHistory;
    const Trials &m_trials;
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

std::vector<Finding> brokenFindings(const BranchHistory &branchHistory, const Trials &trials,
                                    const LatestResults &latest)
{
    if (!branchHistory.workflow.active)
        return {};
    const BreakageWriter writer(branchHistory, trials, latest);
    std::vector<Finding> findings;
    if (latest.brokenWorkflow())
        findings.push_back(writer.ofWorkflow(*latest.brokenWorkflow()));
    for (Spell &spell : standingSpells(trials, latest))
        findings.push_back(writer.ofJobs(std::move(spell)));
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

std::vector<Finding> fixFindings(const BranchHistory &branchHistory, const Trials &trials, const LatestResults &latest)
{
    std::map<size_t, std::vector<const Streak *>, std::greater<>> byFix;
    for (const Streak *streak : latest.fixes()) {
        const bool neverStarted =
            !streak->latest.job && streak->latest.run->hasAllJobs() && streak->latest.run->executions.empty();
        if (neverStarted || wasRealFix(trials, *streak))
            byFix[trials.positionOf(streak->fix.run)].push_back(streak);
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
