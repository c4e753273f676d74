#include "models/topics/changes/ownchanges.h"

#include "models/analysis/judge/waitstate.h"
#include "models/topics/changes/pulls.h"
#include "models/topics/changes/pulltext.h"
#include "models/topics/output/columns.h"
#include <utility>

namespace runboard {

namespace {

constexpr size_t mostOwnPulls = 50;
constexpr Days mergedListedFor(7);

OwnGroup groupOfOwn(const PullSummary &summary)
{
    const PullRequest &pull = summary.pull;
    if (!pull.isOpen())
        return OwnGroup::Merged;
    if (summary.waitState() == WaitState::HasNewFailure
        || pull.inspection.review == Inspection::Review::ChangesRequested
        || (pull.isInspected() && pull.inspection.conflicts.value_or(false)))
        return OwnGroup::NeedsYou;
    return summary.isHeldUp() ? OwnGroup::Waiting : OwnGroup::Ready;
}

QString ownGroupText(OwnGroup group)
{
    // In the order of the enum.
    constexpr std::array words{QT_TRANSLATE_NOOP("Runboard", "Needs you"), QT_TRANSLATE_NOOP("Runboard", "Waiting"),
                               QT_TRANSLATE_NOOP("Runboard", "Ready"),
                               QT_TRANSLATE_NOOP("Runboard", "Merged this week")};
    return Tr::tr(words.at(size_t(group)));
}

Done addOwnChanges(std::vector<OwnChange> &changes, Index &index, const ScopePtr &scope)
{
    const QString &viewer = scope->codeHost.marks.viewer;
    if (viewer.isEmpty())
        return {};
    const auto add = [&](const std::vector<PullSummary> &summaries) {
        for (const PullSummary &each : summaries) {
            if (each.pull.isOpen()
                || (each.pull.state == PullRequest::State::Merged && each.pull.closed > scope->now - mergedListedFor))
                changes.push_back({each, scope, groupOfOwn(each)});
        }
    };
    return index.pulls(scope, {.most = mostOwnPulls, .author = viewer})
        .map([&](const PullList &list) { add(list.pulls); })
        .and_then([&] { return index.pushes(scope, viewer); })
        .map(add);
}

Listing<OwnChange> ownListing()
{
    const auto titleCell = [](const OwnChange &each) {
        const PullSummary &summary = each.summary;
        const std::optional<Coverage> patch = summary.coverage ? summary.coverage->diff.patch : std::nullopt;
        return Cell::lines({summary.pull.isPush() ? Tr::tr("%1 (no pull request)").arg(summary.pull.branch)
                                                  : changeTitle(summary.pull),
                            dotted({holdUpsText(summary).headline.chopped(1), timeLeftText(summary, *each.scope),
                                    patch ? Tr::tr("patch coverage %1").arg(patch->percent.text()) : QString()})});
    };
    return {{{.title = Tr::tr("State"),
              .fit = Fit::Badge,
              .cell = [](const OwnChange &each) { return pullStateCell(each.summary); }},
             {.title = Tr::tr("Change"), .fit = Fit::Wide, .cell = titleCell}},
            [](const OwnChange &each) {
                return each.summary.pull.isPush() ? each.summary.pull.branch
                                                  : QString::number(each.summary.pull.number);
            },
            [](const OwnChange &each) { return Place{.url = each.summary.pull.url}; },
            [](Index &index, const ScopePtr &scope, const OwnChange &each, size_t most) {
                return pullDetail(index, scope, each.summary, most);
            }};
}

} // namespace

Result<std::vector<OwnChange>> ownChanges(Index &index, Time now)
{
    const Result<std::vector<Project>> projects = index.projects();
    if (!projects)
        return failure(projects.error());
    std::vector<OwnChange> changes;
    for (const Project &project : *projects) {
        const Done added =
            index.scope(project.id, {.since = now - mergedListedFor}, now).and_then([&](const ScopePtr &scope) {
                return addOwnChanges(changes, index, scope);
            });
        if (!added)
            return failure(added.error());
    }
    std::ranges::stable_sort(changes, {}, [](const OwnChange &each) {
        return std::pair(each.group, -epochSeconds(each.summary.pull.updated));
    });
    return changes;
}

Result<Answer> ownChangesAnswer(Index &index, const Question &question)
{
    return ownChanges(index, question.scope()->now).map([&](const std::vector<OwnChange> &changes) {
        if (changes.empty() && question.scope()->codeHost.marks.viewer.isEmpty())
            return Answer{{Tr::tr("It is not known who you are"),
                           Tr::tr("The service says that only to those who have a token.")}};
        if (changes.empty())
            return Answer{.summary = {Tr::tr("You have no open pull request, and no push of the last week")},
                          .ifEmpty = Outcome::Skipped};

        std::vector<ScopePtr> scopes;
        for (const OwnChange &change : changes) {
            if (std::ranges::count(scopes, change.scope) == 0)
                scopes.push_back(change.scope);
        }
        if (scopes.front()->project().id != question.scope()->project().id)
            scopes.push_back(question.scope());
        TableBuilder<OwnChange> rows(ownListing(), scopes);
        for (std::optional<OwnGroup> group; const OwnChange &change : changes) {
            if (std::exchange(group, change.group) != change.group)
                rows.table.addHeading(ownGroupText(change.group));
            rows.add(change, change.scope);
        }
        return Answer{.table = std::move(rows.table)};
    });
}

} // namespace runboard
