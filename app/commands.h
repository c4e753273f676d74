#pragma once

#include "app/options.h"
#include "models/credentials/tokens.h"
#include "models/sync/projectsync.h"
#include "models/workspace/archive.h"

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
    Done applyCoverageOptions(ProjectId id);
    Done list();
    ExitStatus remove();
    ExitStatus sync();
    ExitStatus sayHowItWent(const Project &project, const SyncReport &report);
    ExitStatus status();
    Done report();
    Result<std::vector<BoardPtr>> namedBoards();
    Result<BoardPtr> boardFor(const Project &project);

    Done fillSample();
    /// The one that the command names, or else all.
    Result<std::vector<Project>> namedProjects();
    Token tokenFor(const Project &project, decltype(&Tokens::find) find = &Tokens::find);

    Options m_options;
    SyncEnvironment m_environment;
    Tokens &m_tokens;
    Archive m_archive;
};

} // namespace runboard
