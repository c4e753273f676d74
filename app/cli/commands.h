#pragma once

#include "app/cli/options.h"
#include "models/domain/base/wholefile.h"
#include "models/index/index.h"
#include "models/monitor/commitfollower.h"
#include "models/monitor/tokens.h"
#include "models/providers/clone.h"
#include "models/sync/projectsync.h"
#include "views/reports/statusreport.h"

namespace runboard {

/// The subcommands. They need no display, and they wait for their work.
class Commands
{
public:
    Commands(Options options, const SyncEnvironment &environment, Tokens &tokens);

    ExitStatus run();

    /// What `why`, `log` or a report would print, for an assistant. `stop` ends its requests.
    [[nodiscard]] Result<QByteArray> answer(const std::stop_token &stop);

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

    Done writeReportTo(const Output &output);
    Result<QByteArray> why();
    Result<ChangeAnswer> storedChange();
    ExitStatus wait();
    Done rerun();
    Result<QByteArray> log();
    Done fix();
    Done exportHistory();
    Done importHistory();
    /// The subject is a clone's folder.
    bool namesClone() const;
    /// The one that a clone, a name or an address stands for. It is added if it is new.
    Result<Project> projectAt(const QString &address);
    Result<Project> soleProject();
    Result<ChangeAddress> changeIn(const Project &project, const std::optional<Clone> &clone);
    /// It has had its first look at the commit that the command names.
    Result<std::unique_ptr<CommitFollower>> follow();
    Result<std::unique_ptr<CommitFollower>> followIn(const Project &project, const std::optional<Clone> &clone);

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
    std::stop_token m_stop;
};

} // namespace runboard
