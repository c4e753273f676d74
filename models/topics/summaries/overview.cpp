#include "models/topics/summaries/overview.h"

#include "models/analysis/findings/findings.h"
#include "models/topics/changes/deployments.h"
#include "models/topics/changes/pulls.h"
#include "models/topics/problems/findings.h"
#include "models/topics/problems/problems.h"
#include "models/topics/projects/scopetext.h"
#include "models/topics/projects/statetext.h"
#include "models/topics/summaries/overviewtext.h"
#include "models/topics/summaries/readinesstext.h"
#include <utility>

namespace runboard {

namespace {

/// The sections of the Overview's list, in their order.
enum class AttentionSection : quint8 { New, FromBefore, Fixed, ComesAndGoes, Unlisted };

struct AttentionItem
{
    const Finding *finding;
    ScopePtr scope;
    AttentionSection section;
    bool isShown = false;
};

AttentionSection sectionOf(const Finding &finding, ProblemGroup group, const Scope &scope)
{
    if (group == ProblemGroup::NeedsAttention)
        return isFromBefore(finding, scope) ? AttentionSection::FromBefore : AttentionSection::New;
    if (group == ProblemGroup::Over)
        return AttentionSection::Fixed;
    return group == ProblemGroup::ComesAndGoes && finding.confirmed ? AttentionSection::ComesAndGoes
                                                                    : AttentionSection::Unlisted;
}

QString sectionText(AttentionSection section, const Scope &scope)
{
    const QString day = scope.period() ? dayText(toLocal(scope.period()->from).date()) : QString();
    switch (section) {
    case AttentionSection::New:
        return day.isEmpty() ? Tr::tr("Needs attention") : Tr::tr("Needs attention · new since %1").arg(day);
    case AttentionSection::FromBefore:
        return Tr::tr("Needs attention · from before");
    case AttentionSection::Fixed:
        return day.isEmpty() ? Tr::tr("Over") : Tr::tr("Over · since %1").arg(day);
    default:
        return problemGroupText(ProblemGroup::ComesAndGoes);
    }
}

/// `items` are ranked.
void chooseShown(std::vector<AttentionItem> &items)
{
    constexpr qsizetype mostUrgentRows = 7;
    constexpr qsizetype mostRowsWithOthers = 5;
    const auto isUrgent = [](const AttentionItem &item) { return item.section <= AttentionSection::FromBefore; };
    const auto show = [&](qsizetype most, const auto &wants) {
        for (qsizetype shown = std::ranges::count(items, true, &AttentionItem::isShown); AttentionItem & item : items) {
            if (shown < most && !item.isShown && wants(item)) {
                item.isShown = true;
                ++shown;
            }
        }
    };
    std::set<ScopePtr> red;
    show(std::ssize(items), [&](const AttentionItem &item) {
        return isUrgent(item) && item.finding->kind() == Finding::Kind::Broken && red.insert(item.scope).second;
    });
    show(mostUrgentRows, [](const AttentionItem &item) { return item.section == AttentionSection::New; });
    show(mostUrgentRows, isUrgent);
    std::set<AttentionSection> represented;
    show(mostUrgentRows, [&](const AttentionItem &item) {
        return !isUrgent(item) && item.section != AttentionSection::Unlisted && represented.insert(item.section).second;
    });
    show(mostRowsWithOthers, [](const AttentionItem &item) { return item.section != AttentionSection::Unlisted; });
}

Columns<WorkflowResult> resultColumns()
{
    using Item = const WorkflowResult &;
    const auto resultCell = [](Item result) {
        return Cell{.text = dotted({result.run ? result.run->run.label() : result.name, outcomeText(result.outcome)}),
                    .mark = markOf(result.outcome),
                    .tone = result.isOfEarlierCommit && !isFailure(result.outcome) ? Tone::Quiet : Tone::Plain,
                    .note = resultText(result)};
    };
    return {
        {.key = "workflow",
         .value = &WorkflowResult::name,
         .title = Tr::tr("Workflow"),
         .fit = Fit::Wide,
         .cell = resultCell},
        {.key = "outcome", .value = [](Item result) { return outcomeKey(result.outcome); }},
        {.key = "run", .value = [](Item result) { return result.run ? result.run->run.id.value : QString(); }},
        {.key = "commit", .value = [](Item result) { return result.run ? result.run->run.commit : QString(); }},
        {.value = [](Item result) { return result.run ? Value(result.run->run.created) : Value(); },
         .title = Tr::tr("Started"),
         .fit = Fit::Number},
    };
}

} // namespace

Attention attentionOf(std::span<const ProjectFindings> projects,
                      const std::function<bool(const Scope &, const Finding &)> &isUnseen)
{
    Attention attention;
    std::vector<AttentionItem> items;
    std::vector<ScopePtr> scopes;
    for (const auto &[scope, findings] : projects) {
        scopes.push_back(scope);
        const std::vector<ProblemGroup> groups = groupsOf(findings);
        for (size_t place = 0; place < groups.size(); ++place)
            items.push_back({&findings[place], scope, sectionOf(findings[place], groups[place], *scope)});
    }
    std::ranges::stable_sort(items, [now = scopes.front()->now](const AttentionItem &left, const AttentionItem &right) {
        return ranksBefore(*left.finding, *right.finding, now);
    });
    chooseShown(items);
    std::ranges::stable_sort(items, {}, &AttentionItem::section);

    TableBuilder<ListedFinding> rows(findingListing(), scopes);
    std::optional<AttentionSection> section;
    for (const AttentionItem &item : items) {
        if (!item.isShown) {
            ++(item.section <= AttentionSection::FromBefore ? attention.unlistedUrgent : attention.unlistedOthers);
            continue;
        }
        if (std::exchange(section, item.section) != item.section)
            rows.table.addHeading(sectionText(item.section, *scopes.front()));
        rows.add({*item.finding, false, isUnseen(*item.scope, *item.finding)}, item.scope);
    }
    attention.table = std::move(rows.table);
    return attention;
}

QString unlistedText(const Attention &attention)
{
    const QString rest =
        dotted({attention.unlistedUrgent > 0 ? Tr::tr("%Ln more need attention", nullptr, attention.unlistedUrgent)
                                             : QString(),
                attention.unlistedOthers > 0 ? Tr::tr("%Ln others", nullptr, attention.unlistedOthers) : QString()});
    return rest.isEmpty() ? Tr::tr("All problems") : Tr::tr("All problems: %1").arg(rest);
}

std::optional<AllClear> allClearOf(std::span<const ProjectFindings> projects)
{
    QStringList doubts;
    bool hasProblems = false;
    bool hasMuted = false;
    bool hasResults = true;
    for (const auto &[scope, findings] : projects) {
        const bool lacksOnlyResults = scope->judged().health(scope->now).weightiestGap() == Gap::Kind::NoResult;
        const QString doubt = sentences(
            QStringList{lacksOnlyResults ? QString() : doubtText(scope->judged(), scope->now)} + gapNotes(*scope));
        if (!doubt.isEmpty())
            doubts.append(projects.size() > 1 ? Tr::tr("%1: %2").arg(scope->project().name, doubt) : doubt);
        hasProblems |= std::ranges::any_of(findings, [](const Finding &each) { return !each.muted && !each.isOver(); });
        hasMuted |= std::ranges::any_of(findings, &Finding::muted);
        hasResults &= scope->judged().evidence().hasResult || scope->project().archived;
    }

    // For one project the strip above the page names what is missing; for all, only this does.
    if (hasProblems && (projects.size() == 1 || doubts.isEmpty()))
        return std::nullopt;
    if (!doubts.isEmpty())
        return AllClear{
            Outcome::Unknown,
            Tr::tr("Incomplete"),
            {hasProblems ? QString() : Tr::tr("Nothing found in what is stored."), printable(doubts.join(u' '))}};
    if (projects.size() == 1 && projects.front().scope->state.storedRuns == 0)
        return AllClear{
            Outcome::Skipped,
            Tr::tr("No runs"),
            {Tr::tr("The project has no workflow runs."), Tr::tr("Below is what other services have reported.")}};
    if (hasMuted)
        return AllClear{Outcome::Skipped, Tr::tr("Quiet"), {Tr::tr("Nothing but what you have muted.")}};
    if (!hasResults)
        return AllClear{Outcome::Skipped,
                        Tr::tr("Quiet"),
                        {projects.size() > 1
                             ? Tr::tr("Nothing is broken, but not every project has a result on a watched branch.")
                             : Tr::tr("No run on a watched branch has passed or failed yet.")}};
    if (std::ranges::any_of(projects, [](const ProjectFindings &each) { return each.scope->judged().isBroken(); }))
        return AllClear{
            Outcome::Skipped, Tr::tr("Quiet"), {Tr::tr("What fails is in a workflow that is not in view.")}};
    return AllClear{Outcome::Passed,
                    Tr::tr("Healthy"),
                    {Tr::tr("Nothing needs attention."), Tr::tr("No job is broken, flaky, slower or overdue.")}};
}

QString stripKey(const WorkflowStrip &strip)
{
    return QString::number(qint64(strip.project)) + u'/' + strip.id;
}

Table workflowTable(std::span<const WorkflowStrip> strips, Time now)
{
    using Strip = const WorkflowStrip &;
    const Columns<WorkflowStrip> columns{
        {.title = Tr::tr("Workflow"),
         .cell =
             [](Strip strip) {
                 return Cell{.text = strip.name, .mark = markOf(strip.outcome), .note = stripNote(strip)};
             }},
        {.title = Tr::tr("Latest runs, newest on the right"),
         .fit = Fit::Wide,
         .cell = [](Strip strip) { return Cell{.value = int(strip.outcome)}; }},
        {.title = Tr::tr("Pass rate"),
         .fit = Fit::Number,
         .cell = [](Strip strip) { return Cell::passRate(strip.results); }},
        {.title = Tr::tr("Median"),
         .fit = Fit::Number,
         .cell = [](Strip strip) { return Cell::duration(strip.median); }},
        {.title = Tr::tr("Last run"),
         .fit = Fit::Number,
         .cell = [now](Strip strip) { return Cell::age(strip.runs.back().run.created, now); }},
    };
    return tableOf<WorkflowStrip>({columns, stripKey}, strips);
}

Value resultsValue(const Readiness &readiness)
{
    return objectsOf(resultColumns(), readiness.results);
}

Document readinessDocument(const Readiness &readiness, const ScopePtr &scope)
{
    // Its breakages need not be among the branch's present ones, so they lead to their errors.
    Listing<ListedFinding> listing = findingListing();
    listing.place = [](const Finding &finding) {
        return finding.error && !finding.error->key.isEmpty() ? Place::ofError(finding.error->key)
                                                              : Place::ofRun(*finding.evidence);
    };
    std::vector<ListedFinding> breakages;
    std::ranges::transform(readiness.breakages, std::back_inserter(breakages),
                           [](const Finding &finding) { return ListedFinding{finding}; });
    const auto placeOfResult = [](const WorkflowResult &result) {
        return result.run ? Place::ofRun({result.run->run.id}) : Place();
    };
    Document document;
    document.addTable(Tr::tr("What blocks it"), tableOf(listing, breakages, scope));
    document.addTable(
        Tr::tr("Results on the commit"),
        tableOf<WorkflowResult>({resultColumns(), &WorkflowResult::name, placeOfResult}, readiness.results, scope));
    return document;
}

Document codeHostDocument(const Overview &overview, const ScopePtr &scope)
{
    constexpr size_t mostRows = 12;
    std::vector<Deployed> latest;
    std::ranges::transform(overview.environments, std::back_inserter(latest),
                           [](const Environment &environment) { return environment.history.front(); });
    std::vector<PullCheck> checks;
    std::ranges::transform(overview.tip.checks, std::back_inserter(checks),
                           [](const Check &check) { return PullCheck{check}; });
    Document document;
    document.addTable(Tr::tr("Latest pull requests"), pullTable(overview.pulls, scope));
    document.addTable(Tr::tr("Deployments"), deploymentTable(latest, scope), mostRows);
    document.addTable(Tr::tr("Checks of other services on %1").arg(overview.tip.branch), checkTable(checks, {}, scope),
                      mostRows);
    return document;
}

Result<Answer> overviewAnswer(Index &index, const Question &question)
{
    if (question.purpose != Question::Purpose::Paper || question.scope()->runCount() == 0)
        return Answer();
    return index.overview(question.scopes).map([](const Overview &overview) {
        const HeadlineFigures figures = headlineFigures(overview);
        const auto titled = [](const QString &title, const HeadlineFigure &each) {
            return block::Figure{dotted({title, each.subject}), each.value, each.remark};
        };
        Answer answer;
        answer.more.blocks.emplace_back(block::Figures{
            titled(Tr::tr("Pass rate"), figures.passRate), titled(Tr::tr("Run time, median"), figures.runTime),
            titled(Tr::tr("Runner time lost"), figures.timeLost),
            figures.coverage ? titled(Tr::tr("Coverage"), *figures.coverage)
                             : titled(Tr::tr("Queue time, median"), figures.queueTime)});
        return answer;
    });
}

} // namespace runboard
