#include "models/sync/codehost/coveragefetcher.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"
#include "models/formats/coverage/coveragefile.h"
#include "models/formats/coverage/legs.h"
#include "models/net/call.h"
#include "models/sync/codehost/runcoverage.h"

#include "models/net/hostgate.h"
#include <QRegularExpression>

namespace runboard {
namespace {

using ArtifactState = CoverageArtifact::State;

constexpr size_t downloadsAtATime = 24;
/// With the other requests that a run costs, this keeps a first sync within its budget.
constexpr int runsForAnArtifactPage = 5;

/// Workflows often put the commit, the run or the branch into an artifact's name.
QString legName(QString name, const Run &run, bool isOnOneBranch)
{
    QStringList varying{uR"(\d{7,})"_s, u"[0-9a-f]{40}"_s,
                        QRegularExpression::escape(run.shortCommit()) + u"[0-9a-f]*"_s};
    // A branch may happen to be called like a leg.
    if (!run.branch.isEmpty() && isOnOneBranch)
        varying.append(QRegularExpression::escape(run.branch).replace(u"\\/"_s, u"."_s));
    // A small number is more likely a shard's.
    for (const qint64 number : {run.number, run.pullRequest.value_or(0)}) {
        if (number >= 100)
            varying.append(QString::number(number));
    }
    return name.remove(QRegularExpression(uR"([-_. ](%1)(?=$|[-_. ]))"_s.arg(varying.join(u'|'))));
}

struct ReadArtifact
{
    CoverageArtifact artifact;
    CoverageReport report;
};

ReadArtifact readArtifact(CoverageArtifact artifact, const QByteArray &bytes)
{
    Result<FoundReports> found = findCoverageReports(bytes, artifact.artifact.name, artifact.leg);
    CoverageReport merged;
    if (found) {
        artifact.reports = int(found->reports.size());
        merged = mergedLegs(std::move(found->reports));
    }
    artifact.state = !found ? ArtifactState::Foreign : merged.empty() ? ArtifactState::Unreadable : ArtifactState::Read;
    artifact.problem = found ? (found->damage + found->notes).value(0) : found.error().message;
    return {std::move(artifact), std::move(merged)};
}

} // namespace

CoverageFetcher::CoverageFetcher(CodeHostPass &pass)
    : m_codeHost(pass)
    , m_pass(pass.pass)
    , m_settings(pass.pass.project.preferences.coverage)
    , m_reader(m_pass.database, m_pass.project)
{
}

const Run *CoverageFetcher::runWith(const RunId &id)
{
    const auto [entry, isNew] = m_runs.try_emplace(id);
    if (Result<std::vector<Run>> found = isNew ? m_reader.runsWith({&id, 1}) : std::vector<Run>();
        isNew && m_pass.check(found))
        entry->second = std::move(*found);
    return entry->second.empty() ? nullptr : &entry->second.front();
}

bool CoverageFetcher::sync(size_t mostDownloads, const Call &call)
{
    if (m_codeHost.runs.empty() || m_pass.project.preferences.downloads == Downloads::None
        || (m_pass.isAnonymous && m_pass.project.abilities.downloadsNeedToken))
        return false;
    list(call);
    size_t settled = 0;
    for (bool goesOn = true; goesOn && settled < mostDownloads && m_codeHost.mayAsk("coverage downloads");) {
        Result<std::vector<CoverageArtifact>> due = store::dueCoverageArtifacts(m_pass.database, m_pass.project.id);
        if (!m_pass.check(due) || due->empty())
            break;
        m_pass.report(SyncProgress::Stage::Coverage, qint64(settled), qint64(settled) + std::ssize(*due));
        due->resize(std::min(due->size(), downloadsAtATime));
        const size_t count = download(*due, call);
        settled += count;
        // Those that failed are first in line again; once only they are left, they wait for the next sync.
        goesOn = count > 0;
        total();
    }
    total();
    return settled >= mostDownloads;
}

void CoverageFetcher::list(const Call &call)
{
    CodeHostMarks &marks = m_codeHost.data.marks;
    QStringList choices = m_settings.names() + m_pass.project.chosenWorkflows
        << QString::number(m_settings.artifactMegabytes);
    if (m_pass.project.preferences.downloads == Downloads::Watched)
        choices += watchedBranches(m_pass.project);
    const QString rule = choices.join(u'\n');
    if (marks.artifactRule != rule
        && m_pass.check(store::reconsiderCoverageArtifacts(m_pass.database, m_pass.project.id))) {
        marks.artifactRule = rule;
        marks.artifacts.reset();
        marks.refusals.erase("coverage size");
    }
    if (!m_pass.project.abilities.listsAllArtifacts)
        return consider(askRunsForCoverage(m_codeHost, call));
    const Time from = m_codeHost.horizon;
    const bool reachesBack = !marks.artifacts || from < marks.artifacts->from;
    const qint64 storedRuns = reachesBack
        ? m_reader.census().map([](const auto &all) { return all.first.count; }).value_or(0)
        : std::ssize(m_codeHost.runs);
    const int mostPages = 2 + int(storedRuns / runsForAnArtifactPage);
    const auto listed = m_codeHost.attempt("coverage artifacts", Tr::tr("the artifacts"), [&] {
        return m_codeHost.codeHost.artifactsSince(reachesBack ? from : marks.artifacts->to, mostPages, call);
    });
    if (!listed)
        return;
    consider(listed->artifacts);
    if (reachesBack || listed->isCut)
        marks.artifactsCutAt = listed->isCut ? std::optional(listed->artifacts.back().created) : std::nullopt;
    // The run of one that was only just made may not be stored yet, so the next list goes over it again.
    const Time newest = listed->artifacts.empty() ? from : listed->artifacts.front().created;
    marks.artifacts = {from, std::min(newest, m_pass.now - 10min)};
}

void CoverageFetcher::consider(const std::vector<RunArtifact> &listed)
{

    std::vector<CoverageArtifact> chosen;
    QHash<QString, bool> wanted;
    QHash<QString, QSet<QString>> branches;
    for (const RunArtifact &each : listed) {
        if (const Run *run = runWith(each.run))
            branches[each.artifact.name].insert(run->branch);
    }
    QStringList oversized;
    for (const auto &[artifact, runId, created] : listed) {
        const Run *found = runWith(runId);
        if (!found || artifact.expired || !m_pass.project.follows(found->workflowId))
            continue;
        if (!wanted.contains(artifact.name))
            wanted.insert(artifact.name, m_settings.wants(artifact.name));
        const Run &run = *found;
        if (!wanted.value(artifact.name)
            || (m_pass.project.preferences.downloads == Downloads::Watched && !isWatched(run, m_pass.project)))
            continue;
        const QString leg = legName(artifact.name, run, branches.value(artifact.name).size() == 1);
        if (artifact.bytes > m_settings.artifactBytes())
            oversized.append(leg);
        else
            chosen.push_back({artifact, leg, runId, run.commit, created});
    }
    m_pass.check(store::addCoverageArtifacts(m_pass.database, m_pass.project.id, chosen));
    oversized.removeDuplicates();
    if (!oversized.isEmpty())
        m_codeHost.data.marks.refusals["coverage size"].message = printable(
            Tr::tr("The artifacts %1 are past the limit of %2 MB for coverage.", nullptr, int(oversized.size()))
                .arg(listOf(oversized), numberText(m_settings.artifactMegabytes)));
}

size_t CoverageFetcher::download(const std::vector<CoverageArtifact> &artifacts, const Call &call)
{
    const auto replies = inParallel(artifacts, [&](const CoverageArtifact &each) {
        return m_pass.provider.download(each.artifact, m_settings.artifactBytes(), call)
            .map([&](const QByteArray &bytes) { return readArtifact(each, bytes); });
    });
    const auto isRefusal = [](const auto &reply) { return !reply && reply.error().kind == Error::Kind::Forbidden; };
    // One alone may have been refused for its size, unless that was known beforehand.
    const bool blamesToken = replies.size() > 1 || (replies.size() == 1 && artifacts.front().artifact.bytes > 0);
    if (blamesToken && std::ranges::all_of(replies, isRefusal)) {
        m_codeHost.noteFailure("coverage downloads", Tr::tr("coverage reports"), replies.front().error());
        return 0;
    }
    m_codeHost.data.marks.refusals.erase("coverage downloads");

    size_t settled = 0;
    for (auto asked = artifacts.begin(); const Result<ReadArtifact> &reply : replies) {
        ReadArtifact lost{*asked++};
        if (!reply && !reply.error().isFinal()) {
            m_pass.note(reply.error(), Tr::tr("a coverage report"));
            continue;
        }
        if (!reply) {
            lost.artifact.state = ArtifactState::Unreadable;
            lost.artifact.problem = Tr::tr("%1: %2").arg(lost.artifact.artifact.name, reply.error().message);
        }
        const ReadArtifact &read = reply ? *reply : lost;
        settled += size_t(
            m_pass.check(store::saveCoverageArtifact(m_pass.database, m_pass.project.id, read.artifact, read.report)));
    }
    return settled;
}

void CoverageFetcher::total()
{
    const Result<QStringList> commits = store::untotalledCommits(m_pass.database, m_pass.project.id);
    if (!m_pass.check(commits))
        return;
    for (const QString &commit : *commits) {

        const Result<CommitCoverage> entry = totalOf(commit);
        if (m_pass.check(entry) && m_codeHost.save(std::vector{*entry}))
            m_pass.check(store::markTotalled(m_pass.database, m_pass.project.id, commit));
    }
}

int CoverageFetcher::weightOf(const Run &run) const
{
    if (run.trigger != Trigger::Push)
        return run.trigger == Trigger::PullRequest ? 1 : 0;
    const bool isBase = std::ranges::any_of(m_codeHost.data.pulls,
                                            [&](const auto &entry) { return entry.second.baseBranch == run.branch; });
    if (run.branch == m_pass.project.defaultBranch)
        return 4;
    return isBase ? 3 : 2;
}

Result<CommitCoverage> CoverageFetcher::totalOf(const QString &commit)
{
    Result<std::vector<CoverageArtifact>> artifacts =
        store::coverageArtifactsOf(m_pass.database, m_pass.project.id, commit);
    if (!artifacts)
        return failure(artifacts.error());
    std::erase_if(*artifacts, [this](const CoverageArtifact &each) {
        return each.state == ArtifactState::Due || !runWith(each.run) || !m_settings.wants(each.artifact.name);
    });
    const auto runOf = [this](const CoverageArtifact &each) -> const Run & { return *runWith(each.run); };
    const auto isRead = [](const CoverageArtifact &each) { return each.state == ArtifactState::Read; };
    std::ranges::stable_sort(
        *artifacts, {}, [&](const CoverageArtifact &each) { return std::pair(isRead(each), weightOf(runOf(each))); });
    CommitCoverage entry{.commit = commit};
    if (artifacts->empty())
        return entry;
    const Run &leading = runOf(artifacts->back());
    entry.branch = leading.branchLabel();
    entry.ofPullRequest = leading.trigger == Trigger::PullRequest;
    entry.title = leading.title;
    entry.time = leading.created;

    // Of a leg that ran more than once, the last in that order stands.
    std::map<std::pair<QString, QString>, const CoverageArtifact *> legs;
    for (const CoverageArtifact &each : *artifacts) {
        if (weightOf(runOf(each)) > 0 || weightOf(leading) == 0)
            legs[{each.leg, runOf(each).workflowId}] = &each;
    }
    QHash<QString, int> copies;
    for (const auto &[key, each] : legs) {
        // HTML beside a readable report is nothing to tell of.
        if (!each->problem.isEmpty() && (each->state != ArtifactState::Foreign || !isRead(artifacts->back())))
            entry.problems.append(printable(Tr::tr("At %1, in the artifact %2").arg(shortHash(commit), each->problem)));
        if (!isRead(*each))
            continue;
        entry.artifacts.append(each->artifact.id);
        entry.runs.push_back(each->run);
        for (int report = 0; report < each->reports; ++report) {
            const int copy = ++copies[each->leg];
            entry.legs.append(copy == 1 ? each->leg : u"%1 (%2)"_s.arg(each->leg, QString::number(copy)));
        }
    }
    entry.legs.sort();
    return mergedReport(m_pass, entry.artifacts).map([&](const CoverageReport &report) {
        entry.coverage = Coverage::of(countsOf(report));
        return entry;
    });
}

Result<CoverageReport> mergedReport(SyncPass &pass, const QStringList &artifacts)
{
    std::vector<CoverageReport> legs;
    for (const QString &id : artifacts) {
        Result<CoverageReport> report = store::coverageReport(pass.database, pass.project.id, id);
        if (!report)
            return report;
        legs.push_back(std::move(*report));
    }
    return mergedLegs(std::move(legs));
}

} // namespace runboard
