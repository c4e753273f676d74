#include "models/topics/summaries/whyreport.h"

#include "models/topics/changes/pulltext.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/output/markdown.h"
#include "models/topics/problems/issuedraft.h"
#include "models/topics/projects/scopetext.h"
#include "models/topics/projects/statetext.h"
#include "models/topics/summaries/readinesstext.h"

namespace runboard {

namespace {

using DraftDetail = IssueDraft::Detail;

/// No more could fit.
constexpr size_t mostDrafts = 25;
constexpr qsizetype roomForTheEnding = 150;

/// One project, run or pull request.
struct WhyChapter
{
    QString heading;
    std::vector<IssueDraft> drafts;
    size_t omitted = 0;
};

QString whyHeading(const QString &title, const QStringList &lines)
{
    QStringList parts = QStringList{u"# "_s + title} + lines;
    parts.removeAll(QString());
    return parts.join(u"\n\n"_s);
}

QString caveatsOf(const Scope &scope)
{
    return markdownText(shortened(sentences(QStringList{doubtText(scope.judged(), scope.now)} + gapNotes(scope)), 500));
}

/// Those of the last 28 days, whichever runs the scope is limited to.
Result<std::vector<Finding>> recentFindings(Index &index, const Scope &scope)
{
    return index.scope(scope.project().id, {.since = scope.now - Days(28)}, scope.now)
        .and_then([&](const ScopePtr &recent) { return index.findings(recent); });
}

/// A draft for each first error. `isAmong` picks the jobs, and `prefix` goes before each title.
Done addFailures(WhyChapter &chapter, Index &index, const Scope &scope, const ExplainedRun &run,
                 std::span<const Finding> findings, const std::function<bool(const Execution &)> &isAmong,
                 const QString &prefix = {})
{
    std::map<QString, std::vector<const Execution *>> byError;
    for (const Execution *job : run.results()) {
        if (isFailure(job->outcome) && isAmong(*job))
            byError[job->error() ? job->error()->key : QString()].push_back(job);
    }
    std::vector<std::vector<const Execution *>> groups;
    groups.reserve(byError.size());
    for (auto &[key, jobs] : byError)
        groups.push_back(std::move(jobs));
    std::ranges::stable_sort(groups, std::greater(),
                             [](const auto &jobs) { return std::pair(jobs.front()->error() != nullptr, jobs.size()); });
    for (const std::vector<const Execution *> &jobs : groups) {
        if (chapter.drafts.size() == mostDrafts) {
            ++chapter.omitted;
            continue;
        }
        Result<IssueDraft> draft = draftOfJobs(index, scope.project(), run, jobs, findings);
        if (!draft)
            return failure(draft.error());
        chapter.drafts.emplace_back(std::move(*draft)).title.prepend(prefix);
    }
    return {};
}

Done addBranches(std::vector<WhyChapter> &chapters, Index &index, const ScopePtr &scope)
{
    const Result<Readiness> readiness = scope->ofBranch ? index.readiness(scope, {}) : Readiness();
    if (!readiness)
        return failure(readiness.error());
    return index.findings(scope).and_then([&](std::vector<Finding> findings) -> Done {
        const QString title = scope->ofBranch
            ? Tr::tr("%1: %2").arg(scope->project().name, readinessText(*readiness).headline)
            : projectHeadline(*scope);
        WhyChapter &chapter = chapters.emplace_back(WhyChapter{whyHeading(
            markdownText(shortened(title, 300)),
            {scope->ofBranch ? markdownText(shortened(readinessText(*readiness).detail, 500)) : caveatsOf(*scope)})});
        if (scope->ofBranch)
            findings = readiness->withOthers(findings);
        for (const Finding &finding : findings) {
            const Finding::Kind kind = finding.kind();
            if (finding.isOver()
                || (kind > Finding::Kind::Outage
                    && (kind > Finding::Kind::Flaky || !finding.confirmed || finding.muted)))
                continue;
            if (chapter.drafts.size() == mostDrafts) {
                ++chapter.omitted;
                continue;
            }
            Result<IssueDraft> draft = draftOf(index, scope, finding);
            if (!draft)
                return failure(draft.error());
            chapter.drafts.push_back(std::move(*draft));
        }
        return {};
    });
}

Done addRuns(std::vector<WhyChapter> &chapters, Index &index, const ScopePtr &scope)
{
    const Project &project = scope->project();
    const Result<std::vector<Finding>> findings = recentFindings(index, *scope);
    const Result<RunList> list = findings.and_then([&](const auto &) {
        return index.runs(scope, {.order = RunCriteria::Order::Outcome, .isDescending = false}, mostDrafts);
    });
    if (!list)
        return failure(list.error());
    for (const RunListItem &brief : list->runs) {
        Done added = index.run(project.id, brief.run.id).and_then([&](const ExplainedRunPtr &run) {
            const QString title =
                Tr::tr("%1 of %2: %3")
                    .arg(markdownLink({shortened(run->label(), 80), ownAddress(project, run->run.url)}),
                         markdownText(project.name), outcomeText(run->outcome).toLower());
            const QString about = dotted({markdownText(shortened(run->run.title, 100)),
                                          markdownText(shortened(run->run.branchLabel(), 100)),
                                          markdownLink(commitAnchor(project, run->run.commit))});
            chapters.push_back({whyHeading(
                title,
                {about, markdownText(shortened(sentences({summaryText(*run).text(), missingParts(*run)}), 500))})});
            return addFailures(chapters.back(), index, *scope, *run, *findings, [](const Execution &) { return true; });
        });
        if (!added)
            return added;
    }
    return {};
}

Done addPull(std::vector<WhyChapter> &chapters, Index &index, const ScopePtr &scope)
{
    const Project &project = scope->project();
    const Result<std::vector<Finding>> findings = recentFindings(index, *scope);
    const Result<Readiness> readiness =
        findings.and_then([&](const auto &) { return index.readiness(scope, {.pull = scope->filter.pullRequest}); });
    if (!readiness)
        return failure(readiness.error());
    const PullSummary &summary = *readiness->pull;
    const QString title = Tr::tr("%1 of %2: %3")
                              .arg(markdownLink(pullAnchor(project, summary.pull.number)), markdownText(project.name),
                                   markdownText(shortened(summary.pull.title, 100)));
    WhyChapter &chapter = chapters.emplace_back(
        WhyChapter{whyHeading(title, {markdownText(shortened(readinessText(*readiness).text(), 700))})});

    // The new failures first.
    std::map<std::tuple<Blame, QString, RunId>, QSet<qint64>> groups;
    for (const PullCheck &check : summary.checks) {
        const QString blame = blameText(check, summary.pull.baseBranch);
        if (isFailure(check.outcome()) && check.link)
            groups[{check.blame().value_or(Blame::New), blame, check.link->run}].insert(
                qint64(check.link->job.value_or(JobId())));
        else if (isFailure(check.outcome()))
            chapter.heading += u"\n\n"_s
                + dotted({markdownLink({shortened(check.check.name, 80), ownAddress(project, check.check.url)}),
                          markdownText(shortened(dotted({blame, check.check.description}), 160))});
    }
    for (const auto &[key, jobs] : groups) {
        const auto isAmong = [&ids = jobs](const Execution &job) {
            return ids.contains(qint64(job.job.id)) || ids.contains(qint64(job.listedAs));
        };
        const QString prefix = std::get<1>(key).isEmpty() ? QString() : u"[%1] "_s.arg(std::get<1>(key));
        if (Done added = index.run(project.id, std::get<2>(key)).and_then([&](const ExplainedRunPtr &run) {
                return addFailures(chapter, index, *scope, *run, *findings, isAmong, prefix);
            });
            !added)
            return added;
    }
    return {};
}

/// Gives the room to the parts in rounds, so that the first problem is told in full before the tenth gets its facts.
class WhyLayout
{
public:
    explicit WhyLayout(const std::vector<WhyChapter> &chapters)
    {
        for (const WhyChapter &chapter : chapters) {
            m_parts.push_back({&chapter});
            for (size_t rank = 0; const IssueDraft &draft : chapter.drafts)
                m_parts.push_back({&chapter, &draft, rank++});
            m_omitted += chapter.omitted;
        }
        const auto ofRanks = [](size_t below) {
            return [below](const Part &part) { return part.draft && part.rank < below; };
        };
        grant(DraftDetail::Facts, [](const Part &part) { return !part.draft; });
        grant(DraftDetail::Error, ofRanks(1));
        grant(DraftDetail::TitleOnly, ofRanks(8));
        grant(DraftDetail::Excerpt, [this](const Part &part) { return &part == m_parts.data() + 1; });
        for (const DraftDetail detail : {DraftDetail::Error, DraftDetail::TitleOnly, DraftDetail::Excerpt})
            grant(detail, ofRanks(SIZE_MAX));
    }

    QByteArray text() const
    {
        QByteArray bytes;
        size_t omitted = m_omitted;
        for (const Part &part : m_parts) {
            bytes += part.text;
            omitted += size_t(part.text.isEmpty());
        }
        return omitted == 0
            ? bytes.chopped(bytes.isEmpty() ? 0 : 1)
            : bytes + Tr::tr("%1 more are left out. `runboard report` has them all.").arg(omitted).toUtf8() + '\n';
    }

private:
    struct Part
    {
        const WhyChapter *chapter = nullptr;
        /// Null for the chapter's heading.
        const IssueDraft *draft = nullptr;
        size_t rank = 0;
        std::optional<DraftDetail> detail;
        QByteArray text;
    };

    void grant(DraftDetail detail, const std::function<bool(const Part &)> &isDue)
    {
        for (bool hasHeading = false; Part & part : m_parts) {
            if (!part.draft)
                hasHeading = !part.text.isEmpty();
            if (!isDue(part) || part.detail >= detail || (part.draft && !hasHeading))
                continue;
            const QString markdown = part.draft
                ? u"## %1\n\n%2"_s.arg(markdownText(part.draft->title), part.draft->markdown(detail)).trimmed()
                : part.chapter->heading;
            QByteArray text = markdown.toUtf8() + "\n\n";
            // A heading says whether anything fails, so it is cut rather than left out.
            if (!part.draft && text.size() > mostWhyBytes / 2)
                text = text.left(text.lastIndexOf("\n\n", mostWhyBytes / 2)) + "\n\n";
            if (text.size() - part.text.size() > m_room)
                continue;
            m_room -= text.size() - part.text.size();
            part.text = text;
            part.detail = detail;
        }
    }

    std::vector<Part> m_parts;
    size_t m_omitted = 0;
    qsizetype m_room = mostWhyBytes - roomForTheEnding;
};

} // namespace

Result<QByteArray> whyReport(Index &index, std::vector<ScopePtr> scopes)
{
    std::ranges::stable_sort(scopes, {},
                             [](const ScopePtr &scope) { return scope->judged().health(scope->now).outcome(); });
    std::vector<WhyChapter> chapters;
    for (const ScopePtr &scope : scopes) {
        const auto add = scope->filter.pullRequest ? addPull : scope->filter.runNumber ? addRuns : addBranches;
        if (const Done added = add(chapters, index, scope); !added)
            return failure(added.error());
    }
    return WhyLayout(chapters).text();
}

} // namespace runboard
