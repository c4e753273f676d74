#include "models/sync/codehost/checksurveyor.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/notice.h"
#include "models/domain/projects/watched.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/store/runreader.h"
#include "models/sync/codehost/keptchecks.h"
#include <set>

namespace runboard {

namespace {

constexpr size_t mostBranchesAndTags = 300;
constexpr size_t mostLatestCommits = 200;
/// In one pass. The rest are gaps until a later one.
constexpr size_t mostLists = 60;
constexpr qsizetype mostRulesAsked = 200;

/// Without a token, a round takes a good part of an hour's quota.
Time roundOf(const SyncPass &pass)
{
    const Seconds length = pass.isFrugal() ? Seconds(6h) : 15min;
    return pass.now - pass.now.time_since_epoch() % length;
}

} // namespace

CheckSurveyor::CheckSurveyor(CodeHostPass &pass)
    : m_pass(pass)
    , m_survey(pass.data.survey)
    , m_round(roundOf(pass.pass))
    , m_isNewRound(pass.thorough || m_survey.isOverdue || m_survey.roundAt != m_round)
{
    std::set<QStringList> replaced;
    for (const Run &run : pass.runs) {
        QString &ended = m_endedRuns[run.commit];
        if (!run.live && run.trigger != Trigger::Other)
            ended = QString::number(qHash(ended + attemptKey(run), 0), 36);
        const bool isLatest = replaced.insert({run.commit, run.workflowId, run.event, run.branch}).second;
        if (isLatest && run.testsItsCommit() && isFailure(run.status.outcome))
            m_failedCommits.insert(run.commit);
        if (isLatest && run.testsItsCommit() && run.status.outcome == Outcome::Cancelled)
            m_cancelledCommits.insert(run.commit);
    }
}

void CheckSurveyor::survey(const Call &call)
{
    if (!m_pass.pass.project.abilities.hasOutsideChecks)
        return;
    const std::vector<Run> heads = m_isNewRound ? latestOfEachBranch() : m_pass.runs;
    readRules(heads, call);

    const std::vector<Subject> all = subjects(heads);
    std::vector<Subject> due;
    std::ranges::copy_if(all, std::back_inserter(due), [this](const Subject &subject) {
        const CheckSurvey::Commit *known = m_survey.commit(subject.commit);
        return m_isNewRound || !known || known->version.isEmpty() || known->runs != m_endedRuns.value(subject.commit);
    });
    outline(due, call);
    list(all, call);

    if (m_isNewRound) {
        std::map<std::string, CheckSurvey::Commit> current;
        for (const Subject &subject : all)
            current.insert(m_survey.commits.extract(subject.commit.toStdString()));
        m_survey.commits = std::move(current);
    }
    m_survey.roundAt = m_round;
    m_survey.isOverdue = false;
    m_pass.save(std::vector{m_survey});
}

std::vector<Run> CheckSurveyor::latestOfEachBranch() const
{
    SyncPass &pass = m_pass.pass;
    Result<std::vector<Run>> runs =
        RunReader(pass.database, pass.project)
            .runs({.subset = RunQuery::Subset::LatestOfEachBranch, .limit = 10 * mostBranchesAndTags});
    return pass.check(runs) ? std::move(*runs) : std::vector<Run>();
}

Gap CheckSurveyor::gapOf(Gap::Kind kind, const QString &subject, const Error &error)
{
    if (!error.isFinal())
        m_pass.pass.note(
            error, kind == Gap::Kind::UnreadRules ? Tr::tr("the required checks") : Tr::tr("the checks of commits"));
    return {kind, subject, printable(error.message)};
}

void CheckSurveyor::readRules(std::span<const Run> heads, const Call &call)
{
    const Project &project = m_pass.pass.project;
    QStringList names = watchedBranches(project);
    names.removeIf(isBranchPattern);
    for (const auto &[number, pull] : m_pass.data.pulls) {
        if (pull.isOpen())
            names.append(pull.baseBranch);
    }
    // What a pattern matches may be a tag, which has no rules.
    QStringList tags;
    for (const Run &run : heads) {
        const CheckSurvey::Branch *known = m_survey.branch(run.branch);
        if (run.fork.isEmpty() && isWatchedBranch(project, run.workflowId, run.branch))
            (known && known->rules.tip.isEmpty() && known->gaps.empty() ? tags : names).append(run.branch);
    }
    names.removeDuplicates();
    names.removeAll(QString());
    if (m_isNewRound)
        std::erase_if(m_survey.branches, [&](const auto &entry) {
            const QString name = QString::fromStdString(entry.first);
            return names.contains(name) || !tags.contains(name);
        });
    else
        names.removeIf([this](const QString &name) { return m_survey.branch(name) != nullptr; });

    const qsizetype most = m_pass.pass.isFrugal() ? qsizetype(m_pass.oneByOneLimit) : mostRulesAsked;
    names = names.mid(0, m_pass.pass.isHalted() ? 0 : most);
    const auto replies = inParallel(names, [&](const QString &name) { return m_pass.codeHost.rulesOf(name, call); });
    for (auto name = names.cbegin(); const Result<BranchRules> &rules : replies) {
        CheckSurvey::Branch &branch = m_survey.branches[name->toStdString()];
        if (rules)
            branch.rules = *rules;
        else
            branch.gaps = {gapOf(Gap::Kind::UnreadRules, *name, rules.error())};
        ++name;
    }
}

std::vector<CheckSurveyor::Subject> CheckSurveyor::subjects(std::span<const Run> heads) const
{
    std::vector<Subject> all;
    QHash<QString, size_t> places;
    const auto add = [&](const QString &commit) -> Subject & {
        if (!places.contains(commit)) {
            places.insert(commit, all.size());
            all.push_back({commit});
        }
        return all[places.value(commit)];
    };
    const auto addOfRun = [&](const Run &run) -> Subject & {
        Subject &subject = add(run.commit);
        const CheckSurvey::Branch *branch = run.trigger <= Trigger::Manual ? m_survey.branch(run.branch) : nullptr;
        subject.needsNames = subject.needsNames || (branch && !branch->rules.required.isEmpty());
        return subject;
    };

    // The most wanted first, as a small quota reaches only these.
    const auto onMain = std::ranges::find(m_pass.runs, m_pass.pass.project.defaultBranch, &Run::testedBranch);
    if (onMain != m_pass.runs.end())
        addOfRun(*onMain).isTip = true;
    for (const auto &[name, branch] : m_survey.branches) {
        if (const QString &tip = branch.rules.tip; !tip.isEmpty() && !m_endedRuns.contains(tip))
            add(tip) = {tip, nullptr, true, true};
    }
    QSet<QString> branches;
    for (const Run &run : heads) {
        if (run.fork.isEmpty() && run.trigger != Trigger::PullRequest && run.trigger != Trigger::MergeQueue
            && !branches.contains(run.branch) && size_t(branches.size()) < mostBranchesAndTags) {
            branches.insert(run.branch);
            addOfRun(run).isTip = true;
        }
    }
    const size_t most = all.size() + mostLatestCommits;
    for (auto run = m_pass.runs.begin(); run != m_pass.runs.end() && all.size() < most; ++run)
        addOfRun(*run);
    for (const auto &[number, pull] : m_pass.data.pulls) {
        if (pull.isOpen())
            add(pull.head).pull = &pull;
    }
    std::erase_if(all, [](const Subject &subject) { return subject.commit.isEmpty(); });
    return all;
}

void CheckSurveyor::outline(std::span<const Subject> due, const Call &call)
{
    QStringList commits;
    std::ranges::transform(due, std::back_inserter(commits), &Subject::commit);
    const std::vector<Result<CheckOutline>> outlines = commits.isEmpty() || m_pass.pass.isHalted()
        ? std::vector<Result<CheckOutline>>()
        : m_pass.codeHost.outlines(commits, call);
    const qint64 round = m_survey.rounds + 1;

    for (size_t place = 0; place < due.size(); ++place) {
        const Subject &subject = due[place];
        CheckSurvey::Commit &commit = m_survey.commits[subject.commit.toStdString()];
        commit.askedAt = m_round;
        commit.runs = m_endedRuns.value(subject.commit);
        const Result<CheckOutline> outline = outlines.empty() ? failure(Error::Kind::NotFound) : outlines[place];
        // Beside one failure an outline hides another, and without an outline anything may have changed.
        const bool hasOthers = !(subject.pull ? subject.pull->inspection.checks : commit.checks).empty();
        const QString before = std::exchange(commit.version, outline ? outline->text : QString());
        if (outline && !outline->haveAllPassed && !hasOthers && before.startsWith(outline->text + u'#'))
            commit.version = before;
        else if (!outline || !outline->haveAllPassed)
            commit.version += u'#' + QString::number(m_survey.rounds = round);

        if (outline && outline->haveAllPassed && !subject.needsNames && !hasOthers)
            commit = {commit.version, m_round, commit.runs, commit.version};
    }
}

void CheckSurveyor::list(std::vector<Subject> subjects, const Call &call)
{
    std::erase_if(subjects, [this](const Subject &subject) {
        const CheckSurvey::Commit &commit = *m_survey.commit(subject.commit);
        const bool isRead = commit.readVersion == commit.version && (commit.isListed || !subject.needsNames);
        // A commit on which a run failed is blocked, whatever else it has. An older one is not worth a list if it
        // cannot be ready.
        const bool isSettled =
            m_failedCommits.contains(subject.commit) || (!subject.isTip && m_cancelledCommits.contains(subject.commit));
        return isRead || subject.pull || isSettled || (!m_isNewRound && !commit.gaps.empty());
    });
    subjects.resize(m_pass.pass.isHalted() ? 0 : std::min(subjects.size(), m_pass.pass.isFrugal() ? 1 : mostLists));
    const auto replies = inParallel(
        subjects, [&](const Subject &subject) { return m_pass.codeHost.outsideChecks(subject.commit, true, call); });
    for (auto subject = subjects.cbegin(); const Result<BranchChecks> &reply : replies) {
        CheckSurvey::Commit &commit = m_survey.commits[subject++->commit.toStdString()];
        commit.gaps = reply ? reply->gaps : Gaps{gapOf(Gap::Kind::UnreadChecks, {}, reply.error())};
        if (reply) {
            commit.checks = withExpiredChecks(reply->checks, commit.checks);
            commit.readVersion = commit.version;
            commit.isListed = true;
        }
    }
}

void markSurveyOverdue(SyncPass &pass)
{
    Result<std::optional<CheckSurvey>> survey = store::record<CheckSurvey>(pass.database, pass.project);
    if (!pass.check(survey) || !*survey)
        return;
    (*survey)->isOverdue = true;
    pass.checkSaved(store::saveRecords(pass.database, pass.project.id, std::vector{**survey}));
}

} // namespace runboard
