#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "models/monitor/currentpatch.h"
#include "models/platform/terminal.h"
#include "models/topics/problems/patchtext.h"
#include "models/topics/summaries/whyreport.h"

namespace runboard {

Done Commands::why()
{
    if (int(!m_options.branch.isEmpty()) + int(m_options.pullRequest.has_value()) + int(m_options.runNumber.has_value())
        > 1)
        return failure(Error::Kind::BadInput, Tr::tr("Give only one of --branch, --run and --pull."));
    return namedScopes()
        .and_then([this](const std::vector<ScopePtr> &scopes) { return whyReport(m_index, scopes); })
        .and_then([](const QByteArray &markdown) { return console::write(markdown); });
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
