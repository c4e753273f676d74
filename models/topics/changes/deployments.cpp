#include "models/topics/changes/deployments.h"

#include "models/topics/changes/pulltext.h"
#include "models/topics/output/columns.h"
#include "models/topics/problems/failures.h"
#include "models/topics/projects/scopetext.h"

namespace runboard {

namespace {

Columns<Deployed> deploymentColumns()
{
    using Item = const Deployed &;
    const auto outcomeCell = [](Item each) {
        return each.deployment.status
            ? Cell::outcome(each.deployment.outcome())
            : Cell{.text = Tr::tr("not fetched"), .mark = markOf(Outcome::Unknown), .tone = Tone::Quiet};
    };
    const auto environmentCell = [](Item each) {
        const Deployment &deployment = each.deployment;
        return Cell{.text = deployment.environment,
                    .note = dotted({shortHash(deployment.commit),
                                    deployment.ref == deployment.commit ? QString() : deployment.ref,
                                    deployment.creator, deployment.description})};
    };
    const auto pullCell = [](Item each) {
        if (!each.pull)
            return Cell();
        const bool isEarlier =
            each.deployment.commit != each.pull->head && each.deployment.commit != each.pull->mergeCommit;
        return Cell{.text = u"#%1"_s.arg(each.pull->number),
                    .value = each.pull->number,
                    .note = isEarlier ? Tr::tr("earlier commit") : pullStateText(*each.pull).toLower()};
    };
    return {
        {.key = "id", .value = [](Item each) { return each.deployment.id; }},
        {.key = "environment",
         .value = [](Item each) { return each.deployment.environment; },
         .title = Tr::tr("Environment"),
         .fit = Fit::Wide,
         .cell = environmentCell},
        {.key = "outcome",
         .value = [](Item each) { return outcomeKey(each.deployment.outcome()); },
         .title = Tr::tr("Outcome"),
         .fit = Fit::Badge,
         .cell = outcomeCell},
        {.key = "commit", .value = [](Item each) { return each.deployment.commit; }},
        {.key = "ref", .value = [](Item each) { return each.deployment.ref; }},
        {.key = "creator", .value = [](Item each) { return each.deployment.creator; }},
        {.key = "pull_request",
         .value = [](Item each) { return each.pull ? Value(each.pull->number) : Value(); },
         .title = Tr::tr("Pull request"),
         .cell = pullCell},
        {.key = "created",
         .value = [](Item each) { return each.deployment.created; },
         .title = Tr::tr("Deployed"),
         .fit = Fit::Number},
        {.key = "url", .value = [](Item each) { return each.deployment.url; }},
    };
}

Place placeOfDeployment(const Deployed &each)
{
    Place place = each.pull ? Place::ofPull(each.pull->number) : Place();
    place.url = each.deployment.url;
    return place;
}

Columns<PullCheck> checkColumns(const QString &baseBranch)
{
    using Item = const PullCheck &;
    // In the order of the enum.
    static constexpr std::array kinds{"job", "app", "status"};
    const auto nameCell = [](Item each) {
        return Cell{.text = each.shortName.isEmpty() ? each.check.name : each.shortName,
                    .note = dotted({each.isRequired ? Tr::tr("required") : QString(), each.check.maker,
                                    each.link ? QString() : each.check.description}),
                    .toolTip = each.check.name + u'\n' + each.check.description,
                    .style = each.isRequired ? CellStyle::Strong : CellStyle::Plain};
    };
    return {
        {.key = "name",
         .value = [](Item each) { return each.check.name; },
         .title = Tr::tr("Check"),
         .fit = Fit::Wide,
         .cell = nameCell},
        {.key = "outcome",
         .value = [](Item each) { return outcomeKey(each.outcome()); },
         .title = Tr::tr("Outcome"),
         .fit = Fit::Badge,
         .cell = [](Item each) { return Cell::outcome(each.outcome()); }},
        {.key = "blame",
         .value = [](Item each) { return each.blame() ? blameKey(*each.blame()) : QString(); },
         .title = Tr::tr("Why"),
         .cell = [baseBranch](Item each) { return each.blame() ? blameCell(each, baseBranch) : Cell(); }},
        {.key = "probable", .value = &PullCheck::isProbable},
        {.key = "required", .value = &PullCheck::isRequired},
        {.key = "kind", .value = [](Item each) { return QString::fromLatin1(kinds.at(size_t(each.check.kind))); }},
        {.key = "by", .value = [](Item each) { return each.check.maker; }},
        {.key = "description", .value = [](Item each) { return each.check.description; }},
        {.key = "url", .value = [](Item each) { return each.check.url; }},
    };
}

} // namespace

Table deploymentTable(std::span<const Deployed> deployments, const ScopePtr &scope)
{
    return tableOf<Deployed>(
        {deploymentColumns(), [](const Deployed &each) { return each.deployment.id; }, placeOfDeployment}, deployments,
        scope);
}

Table checkTable(std::span<const PullCheck> checks, const QString &baseBranch, const ScopePtr &scope)
{
    return tableOf<PullCheck>({checkColumns(baseBranch),
                               [](const PullCheck &each) { return each.check.maker + u'\n' + each.check.name; },
                               [](const PullCheck &each) { return Place{.run = each.link, .url = each.check.url}; }},
                              checks, scope);
}

Members checkMembers(const PullCheck &check)
{
    static const Columns<PullCheck> columns = checkColumns({});
    return membersOf(columns, check);
}

Result<Answer> deploymentsAnswer(Index &index, const Question &question)
{
    const ScopePtr &scope = question.scope();
    const Result<BranchChecks> tip = index.branchChecks(scope);
    return tip.and_then([&](const BranchChecks &) { return index.environments(scope, question.most); })
        .map([&](const std::vector<Environment> &environments) {
            TableBuilder<Deployed> rows(
                {deploymentColumns(), [](const Deployed &each) { return each.deployment.environment; }},
                question.scopes);
            std::vector<Deployed> all;
            for (const Environment &environment : environments) {
                std::ranges::copy(environment.history, std::back_inserter(all));
                rows.add(environment.history.front(), scope).detail =
                    [environment, scope](Index &, size_t most) -> Result<DetailPtr> {
                    Detail detail{{environment.name}, scope};
                    detail.addTable(Tr::tr("%Ln deployments", nullptr, int(environment.history.size())),
                                    deploymentTable(environment.history, scope), most);
                    return detail.shared();
                };
            }
            std::vector<PullCheck> checks;
            std::ranges::transform(tip->checks, std::back_inserter(checks),
                                   [](const Check &check) { return PullCheck{check}; });

            const QStringList notes = pullNotes(*scope);
            Answer answer{.table = std::move(rows.table),
                          .ifEmpty = notes.isEmpty() ? Outcome::Skipped : Outcome::Unknown,
                          .members = {{"deployments", objectsOf(deploymentColumns(), all)},
                                      {"branch_checks", Value::listOf(checks, checkMembers)}}};
            if (environments.empty())
                answer.summary = {Tr::tr("No deployments are known"), sentences(notes)};
            answer.more.addTable(Tr::tr("Checks of other services on %1").arg(tip->branch),
                                 checkTable(checks, {}, scope), question.most);
            return answer;
        });
}

} // namespace runboard
