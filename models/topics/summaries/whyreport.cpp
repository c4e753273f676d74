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

/// With `namesBlame`, each title begins with whose it is.
Done addFailures(WhyChapter &chapter, Index &index, const Scope &scope, std::span<const Failure> failures,
                 std::span<const Finding> findings, bool namesBlame)
{
    for (const Failure &each : failures) {
        const QString prefix = namesBlame ? u"[%1] "_s.arg(each.badge.text) : QString();
        if (chapter.drafts.size() == mostDrafts) {
            ++chapter.omitted;
        } else if (each.check) {
            const QString link = markdownLinks({{Tr::tr("Its page"), ownAddress(scope.project(), each.check->url)}});
            chapter.drafts.push_back({.title = prefix + shortened(each.text(), 200),
                                      .facts = link.isEmpty() ? QStringList() : QStringList{link}});
        } else if (Result<IssueDraft> draft = draftOfFailure(index, scope.project(), each, findings)) {
            chapter.drafts.emplace_back(std::move(*draft)).title.prepend(prefix);
        } else {
            return failure(draft.error());
        }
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
            FailureList failed(scope, {}, {});
            failed.add(run, run->results());
            return std::move(failed).finish(index, run->run.commit).and_then([&](const std::vector<Failure> &failures) {
                return addFailures(chapters.back(), index, *scope, failures, *findings, false);
            });
        });
        if (!added)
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
            QByteArray text = withoutInvisible(markdown).toUtf8() + "\n\n";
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

Result<QByteArray> whyReport(Index &index, const ChangeAnswer &answer)
{
    const Project &project = answer.scope->project();
    const PullRequest &change = answer.change.pull;
    const Summary words = answer.summary();
    std::vector<WhyChapter> chapters{
        {whyHeading(markdownText(words.headline),
                    {markdownText(shortened(words.detail, 700)),
                     markdownLinks({change.isPush() ? Anchor() : pullAnchor(project, change.number),
                                    commitAnchor(project, change.head)})})}};
    return recentFindings(index, *answer.scope)
        .and_then([&](const std::vector<Finding> &findings) {
            return addFailures(chapters.front(), index, *answer.scope, answer.failures, findings, true);
        })
        .map([&] { return WhyLayout(chapters).text(); });
}

Result<QByteArray> whyReport(Index &index, std::vector<ScopePtr> scopes)
{
    std::ranges::stable_sort(scopes, {},
                             [](const ScopePtr &scope) { return scope->judged().health(scope->now).outcome(); });
    std::vector<WhyChapter> chapters;
    for (const ScopePtr &scope : scopes) {
        const auto add = scope->filter.runNumber ? addRuns : addBranches;
        if (const Done added = add(chapters, index, scope); !added)
            return failure(added.error());
    }
    return WhyLayout(chapters).text();
}

} // namespace runboard
