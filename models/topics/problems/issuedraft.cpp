#include "models/topics/problems/issuedraft.h"

#include "models/analysis/errors/errorrules.h"
#include "models/analysis/errors/testnames.h"
#include "models/analysis/findings/findings.h"
#include "models/formats/knownerrorblock.h"
#include "models/topics/jobs/grouptext.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/jobs/verdicttext.h"
#include "models/topics/output/markdown.h"
#include "models/topics/problems/deprecations.h"
#include "models/topics/problems/errortext.h"
#include "models/topics/problems/failuretext.h"
#include "models/topics/problems/findingtext.h"
#include "models/topics/problems/suspects.h"
#include "models/topics/problems/testtext.h"
#include "models/topics/projects/knowntext.h"
#include <ranges>

namespace runboard {

namespace {

/// Longer ones are refused, and the text is lost.
constexpr qsizetype mostAddressBytes = 8000;
constexpr qsizetype longestIssueTitle = 200;
constexpr qsizetype longestDraftLine = 240;
constexpr int linesBeforeTheError = 8;
constexpr int linesFromTheError = 22;
constexpr size_t mostSuspectsListed = 5;
constexpr qsizetype longestCommand = 1500;

QString codeList(const QStringList &names, qsizetype most = 5)
{
    QStringList shown = names;
    for (QString &name : std::span(shown).first(size_t(std::min(most + 1, shown.size()))))
        name = markdownCode(shortened(name, 120));
    return listOf(shown, most);
}

/// Blank lines, banners, passing tests, and whatever says the cause again.
void dropPadding(QStringList &lines, const QString &cause)
{
    static const QRegularExpression banner(uR"(^\s*$|^={3,} [a-zA-Z ]+ ={3,}$)"_s);
    QStringList kept;
    for (bool hasCause = false; const QString &line : std::as_const(lines)) {
        const bool namesCause = !cause.isEmpty() && line.contains(cause);
        if (!line.contains(banner) && !ErrorRules::instance().isOfAPassingTest(line) && !(namesCause && hasCause)
            && !kept.endsWith(line))
            kept.append(line);
        hasCause = hasCause || namesCause;
    }
    lines = kept;
}

class DraftWriter
{
public:
    DraftWriter(Index &index, const Project &project)
        : m_index(index)
        , m_project(project)
    {
    }

    Result<IssueDraft> of(const ScopePtr & /*scope*/, const Finding &finding)
    {
        const Summary words = findingText(finding);
        m_draft = {.title = words.headline,
                   .error = finding.error,
                   .mark = {.finding = finding.key, .state = hashOfState(finding.state)}};
        if (finding.kind() == Finding::Kind::Broken)
            addFact(findingKindText(finding), markdownText(sinceText(finding)));
        else
            addFact(findingKindText(finding), markdownText(shortened(words.detail, 400)));
        addKnown(finding.known);
        addSuspects(finding);
        addFact(Tr::tr("Tests"), codeList(finding.tests));
        addFact(
            Tr::tr("Where"),
            markdownText(dotted({m_project.name, finding.branch,
                                 listOf(QStringList{finding.workflow} + finding.otherWorkflows), patternOf(finding)})));
        addFact(Tr::tr("Jobs"), codeList(finding.jobs));
        if (const auto *topic = std::get_if<DeprecatedTopic>(&finding.facts))
            std::ranges::for_each(topic->items, [this](const Deprecation &item) { addDeprecation(item); });
        return finish(finding.evidence);
    }

    Result<IssueDraft> of(const ScopePtr &scope, const ErrorGroup &group)
    {
        m_draft = {.title = group.example.headline(), .error = group.example};
        addKnown(group.known);
        addFact(Tr::tr("Tests"), codeList(group.tests));
        addFact(Tr::tr("Where"), markdownText(sentences({m_project.name + u'.', sharedText(group)})));
        const Result<std::vector<ErrorOccurrence>> detail =
            m_index.occurrences({scope}, {.allHistory = true, .most = 50, .key = group.example.key});
        if (!detail)
            return failure(detail.error());
        QStringList jobs;
        for (const ErrorOccurrence &each : *detail)
            jobs.append(each.job.label());
        jobs.removeDuplicates();
        addFact(Tr::tr("Jobs"), codeList(jobs));
        return addBreakageOf(scope).and_then(
            [&] { return finish(detail->empty() ? std::nullopt : std::optional(detail->front().job.link())); });
    }

    Result<IssueDraft> of(const ScopePtr &scope, const QString &testName)
    {
        const Result<TestDetail> detail = m_index.test(scope, testName);
        if (!detail)
            return failure(detail.error());
        const TestSummary &test = detail->summary;
        m_draft = {.title = Tr::tr("%1: %2").arg(testStateText(test), testName)};
        addFact(Tr::tr("History"), markdownText(sentences({testHistoryText(test) + u'.', testEvidenceText(test)})));
        addFact(Tr::tr("Where"), dotted({markdownText(m_project.name), codeList(test.failingConfigurations)}));
        if (detail->failures.empty())
            return finish({});
        const TestDetail::Failure &latest = detail->failures.front();
        m_draft.error = JobError{.annotation = {.message = latest.cause}, .test = testName, .cause = latest.cause};
        return addBreakageOf(scope).and_then([&] { return finish(Link{latest.run.id, latest.id}); });
    }

    Result<IssueDraft> of(const Failure &failure, std::span<const Finding> findings)
    {
        const auto &[run, first] = failure.jobs.front();
        m_draft = {.title = failure.text(), .error = failure.error};
        if (!failure.error && first->hasUnreadLog())
            addFact(Tr::tr("Error"), Tr::tr("not known, as its log has not been read"));
        addFindingWithError(findings, run->run.created);
        addFact(Tr::tr("Note"), strayLineText(failure));
        if (failure.isFixedOnBase)
            addFact(Tr::tr("Fixed on its base"), Tr::tr("update your branch"));

        QStringList names;
        for (const Failure::FailedJob &each : failure.jobs)
            names.append(each.job->label());
        addFact(Tr::tr("Jobs"), codeList(names));
        addFact(Tr::tr("Other tests"), codeList(failure.tests.mid(1)));
        addFact(Tr::tr("Place"), markdownText(placeText(failure)));
        if (failure.place && !failure.place->hunk.empty()) {
            const block::Excerpt hunk = hunkOf(*failure.place);
            m_draft.sequel.append(markdownBlock(hunk.before + hunk.error + hunk.after, u"text"_s));
        }
        if (!failure.reproduction.isEmpty() && failure.reproduction.size() <= longestCommand)
            m_draft.sequel << markdownText(reproductionText(failure)) << markdownBlock({failure.reproduction}, u"sh"_s);
        return finish(Link{run->run.id, first->job.id});
    }

private:
    static QString patternOf(const Finding &finding)
    {
        const auto *breakage = std::get_if<Breakage>(&finding.facts);
        return breakage && breakage->verdict.hasPattern() ? verdictSubject(breakage->verdict) : QString();
    }

    void addFact(const QString &name, const QString &markdown)
    {
        if (!markdown.isEmpty())
            m_draft.facts.append(u"**%1:** %2"_s.arg(name, markdown));
    }

    void addKnown(const std::optional<KnownAs> &known)
    {
        if (!known || m_draft.known)
            return;
        m_draft.known = known;
        addFact(Tr::tr("Status"), markdownLink({knownText(known), ownAddress(m_project, known->issue.issue)}));
    }

    void addSuspects(const Finding &finding)
    {
        if (!bisectCommand(finding, {}).isEmpty())
            m_unsettled = finding;
        addFact(Tr::tr("Note"), culpritCaveat(finding));
        for (const Suspect &suspect :
             finding.suspects | std::views::take(finding.likelySuspect() ? 1 : mostSuspectsListed))
            addFact(
                suspect.isLikely ? Tr::tr("Likely commit") : Tr::tr("Suspect"),
                sentences({markdownLink(commitAnchor(m_project, suspect.commit)),
                           suspect.pullRequest ? markdownLink(pullAnchor(m_project, *suspect.pullRequest)) : QString(),
                           markdownText(shortened(suspect.title, 80)),
                           suspect.author.isEmpty() ? QString()
                                                    : Tr::tr("by %1").arg(markdownText(shortened(suspect.author, 40))),
                           suspect.lead ? Tr::tr("(%1)").arg(markdownText(reasonText(suspect))) : QString()}));
        if (finding.suspects.size() != 1 && finding.confirmed && !finding.lastGood.isEmpty()
            && finding.lastGood != finding.firstBad)
            addFact(Tr::tr("Commits"),
                    Tr::tr("after %1, up to %2")
                        .arg(markdownLink(commitAnchor(m_project, finding.lastGood)),
                             markdownLink(commitAnchor(m_project, finding.firstBad))));
    }

    void addDeprecation(const Deprecation &item)
    {
        QStringList places;
        for (const FileLine &mention : item.mentions)
            places.append(locationOf(mention));
        addFact(markdownText(shortened(item.subject, 100)),
                sentences({markdownText(fixText(item)), codeList(places, 10)}));
    }

    void addFindingWithError(std::span<const Finding> findings, Time seen)
    {
        const auto found = std::ranges::find_if(findings, [&](const Finding &finding) {
            if (!m_draft.error || !finding.error || finding.kind() == Finding::Kind::Fixed
                || (finding.kind() == Finding::Kind::Broken && finding.when > seen))
                return false;
            const auto isIt = [this](const QString &test) {
                return areKeysOfOneTest(testKey(test), testKey(m_draft.error->test));
            };
            return m_draft.error->key.isEmpty() ? std::ranges::any_of(finding.tests, isIt)
                                                : finding.error->key == m_draft.error->key;
        });
        if (found == findings.end())
            return;
        const bool isBreakage = found->kind() == Finding::Kind::Broken;
        addFact(isBreakage ? Tr::tr("%1 on %2").arg(findingKindText(*found), markdownText(found->branch))
                           : findingKindText(*found),
                markdownText(isBreakage ? sinceText(*found) : findingText(*found).headline));
        addKnown(found->known);
        addSuspects(*found);
    }

    Done addBreakageOf(const ScopePtr &scope)
    {
        return m_index.findings(scope).map(
            [this](const std::vector<Finding> &findings) { addFindingWithError(findings, Time::max()); });
    }

    Done addEvidence(const ExplainedRun &run, const Execution *job)
    {
        addFact(Tr::tr("Seen in"),
                dotted({markdownLink({shortened(run.label(), 80), ownAddress(m_project, run.run.url)}),
                        job ? markdownLink({shortened(job->shortLabel(), 100), ownAddress(m_project, job->job.url)})
                            : QString(),
                        run.run.pullRequest ? markdownLink(pullAnchor(m_project, *run.run.pullRequest)) : QString(),
                        markdownLink(commitAnchor(m_project, run.run.commit)), dateTimeText(run.run.created)}));
        if (!job || !job->wentWrong())
            return {};
        // The job's own has the line in its log.
        const auto own = std::ranges::find_if(job->errors, [this](const JobError &each) {
            return !m_draft.error || each.key == m_draft.error->key
                || (m_draft.error->key.isEmpty() && areKeysOfOneTest(testKey(each.test), testKey(m_draft.error->test)));
        });
        if (own == job->errors.end())
            return {};

        m_draft.error = *own;
        return m_index.excerpt(job->job.log.excerpt, *own).and_then([&](const OpenedLog &opened) {
            const int start = opened.start.value_or(opened.log->lineCount());

            for (int line = std::max(0, start - linesBeforeTheError);
                 line < std::min(opened.log->lineCount(), start + linesFromTheError); ++line)
                m_draft.excerpt.append(opened.log->kind(line) == Log::Kind::Omission ? u"…"_s : opened.log->text(line));

            dropPadding(m_draft.excerpt, own->cause);
            return m_index.errorHistory(m_project.id, own->key).map([this](const ErrorHistory &history) {
                addFact(Tr::tr("This error"), history.count > 1 ? historyText(history) : QString());
            });
        });
    }

    Done addBisection(const ExplainedRunPtr &run, const Execution *job)
    {
        if (!m_unsettled || !job)
            return {};
        return reproductionFor(m_index, m_project, run, *job, m_draft.error).map([this](const QString &reproduction) {
            m_draft.sequel << bisectText()
                           << markdownBlock(
                                  {bisectCommand(*m_unsettled,
                                                 reproduction.size() > longestCommand ? QString() : reproduction)},
                                  u"sh"_s);
        });
    }

    Result<IssueDraft> finish(const std::optional<Link> &evidence)
    {
        const Result<ExplainedRunPtr> run = evidence ? m_index.run(m_project.id, evidence->run) : ExplainedRunPtr();
        return run
            .and_then([&](const ExplainedRunPtr &found) {
                const Execution *job = found && evidence->job ? found->find(*evidence->job) : nullptr;
                return found ? addEvidence(*found, job).and_then([&] { return addBisection(found, job); }) : Done();
            })
            .map([this] {
                m_draft.title = shortened(printable(m_draft.title), longestIssueTitle);
                // The end of a step that no rule could read would match many other failures.
                if (m_draft.error && !m_draft.error->isGuess)
                    m_draft.mark.rule = ruleFor(*m_draft.error);
                return std::move(m_draft);
            });
    }

    Index &m_index;
    const Project &m_project;
    IssueDraft m_draft;
    /// Its breakage, if no suspect stands out.
    std::optional<Finding> m_unsettled;
};

} // namespace

QString IssueDraft::markdown(Detail detail) const
{
    QStringList parts;
    if (detail >= Detail::Facts && !facts.isEmpty())
        parts.append(u"- "_s + facts.join(u"\n- "_s));
    QStringList lines = detail == Detail::Excerpt && !excerpt.isEmpty() ? excerpt
        : detail >= Detail::Error && error                              ? error->annotation.message.split(u'\n')
                                                                        : QStringList();
    for (QString &line : lines)
        line = shortened(line, longestDraftLine);
    if (!lines.join(QString()).isEmpty())
        parts.append(markdownBlock(lines, u"text"_s));
    if (detail >= Detail::Error)
        parts += sequel;
    return parts.join(u"\n\n"_s);
}

QString IssueDraft::issueBody(Detail detail) const
{
    if (mark.rule.texts.isEmpty() || detail == Detail::TitleOnly)
        return markdown(detail);
    return QStringList{markdown(detail),
                       Tr::tr("With the label %1, this block tells Runboard that the error is known:")
                           .arg(markdownCode(knownErrorLabel)),
                       markdownBlock(knownErrorBlockOf(mark.rule).split(u'\n'), u"json"_s)}
        .join(u"\n\n"_s);
}

QString IssueDraft::formAddress(const Project &project) const
{
    for (const Detail detail : {Detail::Excerpt, Detail::Error, Detail::Facts}) {
        if (QString address = newIssueAddress(project, title, issueBody(detail)); address.size() <= mostAddressBytes)
            return address;
    }
    IssueDraft brief = *this;
    while (!brief.facts.isEmpty()
           && newIssueAddress(project, title, brief.markdown(Detail::Facts)).size() > mostAddressBytes)
        brief.facts.removeLast();
    return newIssueAddress(project, title, brief.markdown(Detail::Facts));
}

Result<IssueDraft> draftOf(Index &index, const ScopePtr &scope, const IssueSubject &subject)
{
    return std::visit([&](const auto &each) { return DraftWriter(index, scope->project()).of(scope, each); }, subject);
}

Result<IssueDraft> draftOfFailure(Index &index, const Project &project, const Failure &failure,
                                  std::span<const Finding> findings)
{
    return DraftWriter(index, project).of(failure, findings);
}

} // namespace runboard
