#pragma once

#include "app/cli/options.h"
#include "models/index/index.h"
#include "models/monitor/tokens.h"
#include "models/sync/projectsync.h"
#include "views/reports/statusreport.h"

namespace runboard {

/// The subcommands. They need no display, and they wait for their work.
class Commands
{
public:
    Commands(Options options, const SyncEnvironment &environment, Tokens &tokens);

    ExitStatus run();

private:
    /// Applies the options for its host first.
    Result<Address> recognised(const QUrl &page);
    Done add();
    Done addOne(const Address &address, const Token &token);
    Done addAllOf(const Project &owner, const Token &token);
    Done applyPreferences(ProjectId id);
    Done list();
    ExitStatus remove();
    ExitStatus sync();
    ExitStatus sayHowItWent(const Project &project, const SyncReport &report);
    ExitStatus status();
    Result<ProjectStatus> statusOf(const ScopePtr &scope);
    Done report();

    Done why();
    Done fix();
    Done exportHistory();
    Done importHistory();
    Result<std::vector<ScopePtr>> namedScopes();
    Result<ScopePtr> scopeFor(const Project &project);

    Done fillSample();
    /// The one that the command names, or else all.
    Result<std::vector<Project>> namedProjects();
    Token tokenFor(const Project &project, decltype(&Tokens::find) find = &Tokens::find);

    Options m_options;
    SyncEnvironment m_environment;
    Tokens &m_tokens;
    Index m_index;
};

} // namespace runboard
