#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "models/monitor/currentpatch.h"
#include "models/platform/terminal.h"
#include "models/topics/problems/patchtext.h"
#include "models/topics/summaries/whyreport.h"
#include "views/reports/jsonreport.h"

namespace runboard {

Result<QByteArray> Commands::why()
{
    const int choices = int(!m_options.branch.isEmpty()) + int(m_options.pullRequest.has_value())
        + int(m_options.runNumber.has_value()) + int(!m_options.commit.isEmpty());
    if (choices > 1)
        return failure(Error::Kind::BadInput, Tr::tr("Give only one of --branch, --run, --pull and --commit."));
    const bool isJson = m_options.format == u"json";
    const auto write = [&](const ChangeAnswer &answer) {
        return isJson ? Result<QByteArray>(jsonBytes(answer.members())) : whyReport(m_index, answer);
    };

    if (!m_options.demo && (!m_options.commit.isEmpty() || (namesClone() && (choices == 0 || m_options.pullRequest))))
        return follow().and_then(
            [&](const std::unique_ptr<CommitFollower> &follower) { return write(*follower->answer()); });
    if (isJson || m_options.pullRequest || !m_options.commit.isEmpty())
        return storedChange().and_then(write);
    return namedScopes().and_then([this](const std::vector<ScopePtr> &scopes) { return whyReport(m_index, scopes); });
}

Result<ChangeAnswer> Commands::storedChange()
{
    return namedScopes().and_then([this](const std::vector<ScopePtr> &scopes) -> Result<ChangeAnswer> {
        if (scopes.size() != 1)
            return failure(Error::Kind::BadInput, Tr::tr("That is about one commit, so name one project."));
        const ScopePtr &scope = scopes.front();
        const Result<QString> commit = m_options.runNumber
            ? m_index.runs(scope, {}, 1).map([](const RunList &list) { return list.runs.at(0).run.commit; })
            : m_index.readiness(scope, {m_options.commit, m_options.pullRequest}).map(&Readiness::commit);
        if (commit && commit->isEmpty())
            return failure(Error::Kind::BadInput, Tr::tr("No run of that branch is stored."));
        return commit.and_then([&](const QString &found) {
            return answerOnChange(m_index, scope->project().id, found, nullptr, scope->now, m_options.pullRequest);
        });
    });
}

Done Commands::fix()
{
    const Result<std::vector<ScopePtr>> scopes = namedScopes();
    const Result<std::vector<Deprecation>> items =
        scopes.and_then([this](const std::vector<ScopePtr> &all) { return m_index.deprecations(all); });
    if (!items)
        return failure(items.error());
    std::vector<Project> affected;
    QStringList names;
    for (const ScopePtr &scope : *scopes) {
        if (std::ranges::any_of(
                *items, [&](const Deprecation &item) { return item.open && item.project == scope->project().id; }))
            names.append(affected.emplace_back(scope->project()).name);
    }
    if (affected.size() > 1)
        return failure(Error::Kind::BadInput,
                       Tr::tr("A patch is for one repository. Name one of those that have deprecations: %1.")
                           .arg(listOf(names, 20)));

    const auto make = [&](SyncPass &pass, const Call &call) { return currentPatch(pass, *items, call); };
    const Result<DeprecationPatch> patch = affected.empty()
        ? DeprecationPatch()
        : ProjectSync(m_environment, tokenFor(affected.front()), {}).perform(affected.front().id, make);
    return patch.and_then([this](const DeprecationPatch &made) {
        const bool isForATerminal = m_options.output.isEmpty() && isTerminal(stdout);
        return console::write(isForATerminal ? printableLines(QString::fromUtf8(made.diff)).join(u'\n').toUtf8()
                                             : made.diff,
                              m_options.output)
            .map([&] { std::ranges::for_each(leftoverLines(made) + QStringList{patchText(made)}, console::say); });
    });
}

} // namespace runboard
