#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "models/platform/terminal.h"
#include "models/providers/address.h"
#include "models/providers/codecov/codecov.h"
#include "models/providers/recognition.h"
#include "models/providers/registry.h"
#include "models/providers/sample/sampleservice.h"
#include "models/sync/scheduler.h"
#include "models/topics/projects/scopetext.h"
#include "models/topics/projects/statetext.h"
#include "views/reports/report.h"
#include "views/reports/textreport.h"
#include <QElapsedTimer>
#include <QEventLoop>

namespace runboard {
namespace {

constexpr Days defaultReportPeriod(28);

void sayOf(const Project &project, const QString &message)
{
    console::say(project.name + u": "_s + message);
}

QString noProjectsHint()
{
    return Tr::tr("There are no projects yet. Add one with: runboard add owner/repo");
}

} // namespace

Commands::Commands(Options options, const SyncEnvironment &environment, Tokens &tokens)
    : m_options(std::move(options))
    , m_environment(environment)
    , m_tokens(tokens)
    , m_index(environment.directory)
{
    const auto progressed = [sinceSaid = QElapsedTimer()](const IndexProgress &progress) mutable {
        if (!sinceSaid.isValid() || progress.done == 0) {
            sinceSaid.start();
        } else if (sinceSaid.hasExpired(2000)) {
            sinceSaid.start();
            console::say(progress.text());
        }
    };
    m_index.setObserver({.progressed = progressed});
}

ExitStatus Commands::run()
{
    if (const Done ready = m_options.demo ? fillSample() : Done(); !ready)
        return console::fail(ready.error());

    switch (m_options.command) {
    case Options::Command::Add:
        return console::finish(add());
    case Options::Command::Remove:
        return remove();
    case Options::Command::Sync:
        return sync();
    case Options::Command::Status:
        return status();

    case Options::Command::Why:
        return console::finish(why().and_then([](const QByteArray &text) { return console::write(text); }));
    case Options::Command::Wait:
        return wait();
    case Options::Command::Rerun:
        return console::finish(rerun());
    case Options::Command::Log:
        return console::finish(log().and_then([](const QByteArray &text) { return console::write(text); }));
    case Options::Command::Fix:
        return console::finish(fix());
    case Options::Command::Export:
        return console::finish(exportHistory());
    case Options::Command::Import:
        return console::finish(importHistory());
    case Options::Command::Report:
        return console::finish(report());
    default:
        return console::finish(list());
    }
}

Result<QByteArray> Commands::answer(const std::stop_token &stop)
{
    m_stop = stop;
    if (m_options.command == Options::Command::Why)
        return why();
    if (m_options.command == Options::Command::Log)
        return log();
    QByteArray text;
    return namedScopes()
        .and_then([&](const std::vector<ScopePtr> &scopes) {
            for (const ScopePtr &scope : scopes) {
                const std::optional<Time> synced = scope->project().marks.syncedAt;
                text +=
                    Tr::tr("%1 was last synced: %2.")
                        .arg(printable(scope->project().name), synced ? ageText(*synced, scope->now) : Tr::tr("never"))
                        .toUtf8()
                    + "\n\n";
            }
            return writeReportTo([&](const QByteArray &bytes) { text += bytes; });
        })
        .map([&] { return text; });
}

Done Commands::list()
{
    return m_index.projects().and_then([this](const std::vector<Project> &projects) -> Done {
        if (projects.empty())
            console::say(noProjectsHint());
        QList<QStringList> rows;
        for (const Project &project : projects) {
            const Result<ProjectState> state = m_index.state(project.id);
            if (!state)
                return failure(state.error());
            const auto &synced = project.marks.syncedAt;
            rows.append({project.name, hostAndPort(project.server), Tr::tr("%Ln runs", nullptr, int(state->storedRuns)),
                         synced ? Tr::tr("synced %1").arg(ageText(*synced, m_environment.clock())) : QString(),
                         project.archived ? Tr::tr("archived; %1").arg(stateText(*state, m_environment.clock()))
                                          : stateText(*state, m_environment.clock())});
        }
        return console::write((textTable(rows) << QString()).join(u'\n').toUtf8());
    });
}

ExitStatus Commands::remove()
{
    const Result<std::vector<Project>> projects = namedProjects();
    if (!projects)
        return console::fail(projects.error());
    const Project &project = projects->front();
    if (!m_options.yes && console::canAsk()) {
        const Result<HistorySize> size = m_index.sizeOf(project.id);
        if (!size)
            return console::fail(size.error());
        const QString question = Tr::tr("Remove %1? This deletes %Ln runs and %2, which its server may no longer have.",
                                        nullptr, int(size->runs))
                                     .arg(project.name, Tr::tr("%Ln jobs", nullptr, int(size->jobs)));
        if (!console::confirm(question)) {
            console::say(Tr::tr("Nothing was removed."));
            return ExitStatus::CheckFailed;
        }
    }
    return console::finish(
        m_index.remove(project.id).map([&] { console::say(Tr::tr("Removed %1 and its history.").arg(project.name)); }));
}

ExitStatus Commands::sync()
{
    const Result<std::vector<Project>> projects = namedProjects();
    if (!projects)
        return console::fail(projects.error());
    if (projects->empty())
        console::say(noProjectsHint());
    struct Entry
    {
        Project project;
        ProjectSync sync;
        SyncRound round;
    };
    std::map<ProjectId, Entry> entries;
    Scheduler scheduler(Scheduler::Mode::Once);
    const auto enlist = [&](const Project &project) {
        if (project.replaced && !m_options.subject.isEmpty())
            sayOf(project, Tr::tr("It was deleted, so there is nothing to sync. Its history is kept."));
        if (project.replaced || entries.contains(project.id))
            return;
        const auto progressed = [name = project.name](const SyncProgress &progress) {
            console::showProgress(name + u": "_s + progress.text(),
                                  progress.total > 0 ? std::optional(double(progress.done) / double(progress.total))
                                                     : std::nullopt);
        };
        ProjectSync sync(m_environment, tokenFor(project), {}, {.progressed = progressed});
        sync.setCoverageToken(codecov::chosenServer(project.preferences.coverage),
                              tokenFor(project, &Tokens::findForCoverage));
        entries.emplace(project.id, Entry{project, sync, {{.since = m_options.since}}});
        scheduler.add(project);
    };
    std::ranges::for_each(*projects, enlist);

    ExitStatus worst = ExitStatus::Done;
    while (const std::optional<Scheduler::Turn> turn = scheduler.next(m_environment.clock())) {
        auto &[project, sync, round] = entries.at(turn->project);
        round.share = turn->share;
        sync.takeTurn(project.id, round);
        scheduler.finish(project.id, round.report, m_environment.clock());
        if (!round.report.hasMore)
            worst = std::max(worst, sayHowItWent(project, round.report));
        if (round.report.successor) {
            for (const Project &other : m_index.projects().value_or(std::vector<Project>())) {
                if (other.id == round.report.successor)
                    enlist(other);
            }
        }
    }
    return worst;
}

ExitStatus Commands::sayHowItWent(const Project &project, const SyncReport &report)
{
    const auto say = [&](const QString &message) { sayOf(project, message); };
    std::ranges::for_each(report.notes, say);
    if (report.successor && report.problems.empty())
        return ExitStatus::Done;

    for (const Error &problem : report.problems)
        say(problem.message);
    if (report.anonymous && report.quota) {
        say(Tr::tr(
                "Without a token the server allows %1 requests an hour. A token raises that, and fetches annotations in bulk. %2")
                .arg(numberText(report.quota->limit), findService(project.provider)->tokenAdvice(project.server)));
    }
    for (const Project &synced : m_index.projects().value_or(std::vector<Project>())) {
        if (synced.id == project.id && !synced.marks.refusal.isEmpty())
            say(Tr::tr("Annotations are missing: %1").arg(synced.marks.refusal));
    }
    const Time now = m_environment.clock();
    const Result<ScopePtr> scope =
        m_index.complete(project.id).and_then([&] { return m_index.scope(project.id, {.since = now - 24h}, now); });
    std::ranges::for_each(scope ? pullNotes(**scope) + coverageNotes(**scope) : QStringList{scope.error().message},
                          say);
    if (report.problems.empty()) {
        say(Tr::tr("Up to date."));
        return ExitStatus::Done;
    }
    const bool namesTime =
        std::ranges::any_of(report.problems, [](const Error &problem) { return problem.retryAt.has_value(); });
    say(namesTime ? Tr::tr("Incomplete. What arrived is kept.")
                  : Tr::tr("Incomplete. What arrived is kept; sync again to fetch the rest."));
    return ExitStatus::Incomplete;
}

ExitStatus Commands::status()
{
    if (int(!m_options.branch.isEmpty()) + int(m_options.pullRequest.has_value()) + int(!m_options.commit.isEmpty())
        > 1)
        return console::finish(
            failure(Error::Kind::BadInput, Tr::tr("Give only one of --branch, --pull and --commit.")));
    const Result<std::vector<ScopePtr>> scopes = namedScopes();
    if (!scopes)
        return console::fail(scopes.error());
    std::vector<ProjectStatus> projects;
    std::optional<Error> mismatch;
    std::set<Outcome> outcomes;
    for (const ScopePtr &scope : *scopes) {
        const Result<ProjectStatus> found = statusOf(scope);
        // A commit need only be in one of the projects.
        if (!found && found.error().kind != Error::Kind::BadInput)
            return console::fail(found.error());
        if (!found) {
            mismatch = found.error();
            continue;
        }
        projects.push_back(*found);
        if (!scope->project().replaced || scopes->size() == 1)
            outcomes.insert(found->outcome());
    }
    if (projects.empty() && mismatch)
        return console::fail(*mismatch);
    if (const Done written = console::write(m_options.format == u"json" ? statusJson(projects) : statusText(projects));
        !written)
        return console::fail(written.error());
    if (outcomes.contains(Outcome::Failed))
        return ExitStatus::CheckFailed;
    return outcomes == std::set{Outcome::Passed} ? ExitStatus::Done : ExitStatus::Incomplete;
}

Result<ProjectStatus> Commands::statusOf(const ScopePtr &scope)
{
    if (m_options.pullRequest || !m_options.commit.isEmpty())
        return m_index.readiness(scope, {m_options.commit, m_options.pullRequest}).map([&](const Readiness &readiness) {
            return ProjectStatus{scope, readiness.breakages, readiness};
        });
    return m_index.findings(scope).and_then([&](const std::vector<Finding> &findings) -> Result<ProjectStatus> {
        if (m_options.branch.isEmpty())
            return ProjectStatus{scope, findings};
        return m_index.readiness(scope, {}).map([&](const Readiness &readiness) {
            return ProjectStatus{scope, readiness.withOthers(findings), readiness};
        });
    });
}

Done Commands::report()
{
    if (m_options.format == u"pdf" && m_options.output.isEmpty() && isTerminal(stdout))
        return failure(Error::Kind::BadInput, Tr::tr("A PDF is not for a terminal. Name a file with --output."));
    if (m_options.digest && (m_options.runNumber || m_options.pullRequest))
        return failure(Error::Kind::BadInput,
                       Tr::tr("The digest is about a period, and so takes neither --run nor --pull."));
    return writeWholeFile([this](const Output &output) { return writeReportTo(output); }, m_options.output);
}

Done Commands::writeReportTo(const Output &output)
{
    ReportChoice choice{m_options.digest ? ReportChoice::Part::Digest : ReportChoice::Part::Whole};
    if (m_options.topic)
        choice = {ReportChoice::Part::OneTopic, *m_options.topic, m_options.search.trimmed(), !m_options.since};
    return namedScopes().and_then([&](const std::vector<ScopePtr> &scopes) {
        return writeReport(m_options.format, m_index, scopes, output, choice);
    });
}

Result<std::vector<ScopePtr>> Commands::namedScopes()
{
    const Result<std::vector<Project>> projects = namedProjects();
    if (!projects)
        return failure(projects.error());
    if (projects->empty())
        console::say(noProjectsHint());

    // A workflow or a run need only be in one of the projects.
    std::vector<ScopePtr> scopes;
    std::optional<Error> mismatch;
    for (const Project &project : *projects) {
        const Result<ScopePtr> scope = scopeFor(project);
        if (scope)
            scopes.push_back(*scope);
        else if (scope.error().kind == Error::Kind::BadInput)
            mismatch = scope.error();
        else
            return failure(scope.error());
    }
    if (scopes.empty() && mismatch)
        return failure(*mismatch);
    return scopes;
}

Result<ScopePtr> Commands::scopeFor(const Project &project)
{
    const Time now = m_environment.clock();
    Filter filter{.branch = m_options.branch,
                  .since = m_options.since,
                  .runNumber = m_options.runNumber,
                  .pullRequest = m_options.pullRequest,
                  .until = m_options.until};
    if (!filter.since && !filter.runNumber && !filter.pullRequest)
        filter.since = std::min(now, filter.until.value_or(now)) - defaultReportPeriod;

    Result<ScopePtr> scope =
        m_index.workflows(project.id)
            .and_then([&](const std::vector<Workflow> &known) { return workflowIds(known, m_options.workflows); })
            .and_then([&](const QStringList &ids) {
                filter.workflowIds = ids;
                return m_index.scope(project.id, filter, now);
            });
    if (scope && filter.runNumber && (*scope)->runCount() == 0)
        return failure(
            Error::Kind::BadInput,
            Tr::tr("No stored run with the number %1 matches. Sync with an earlier --since to fetch older runs.")
                .arg(*filter.runNumber));
    if (scope && filter.pullRequest && !(*scope)->codeHost.hasPulls)
        return failure(Error::Kind::BadInput,
                       Tr::tr("No stored pull request with the number %1 matches.").arg(*filter.pullRequest));
    return scope;
}

Done Commands::fillSample()
{
    const ProjectSync sync(m_environment, {}, {});
    return sync.add(SampleService::project()).and_then([&](const Project &project) -> Done {
        const SyncReport report = sync.sync(project.id, {});
        return report.problems.empty() ? Done() : failure(report.problems.front());
    });
}

Result<std::vector<Project>> Commands::namedProjects()
{
    Result<std::vector<Project>> all = m_index.projects();
    if (!all || (m_options.subject.isEmpty() && m_options.command != Options::Command::Remove))
        return all;

    QString typed = m_options.subject.trimmed();
    if (typed.endsWith(u'/'))
        typed.chop(1);
    const Result<Address> address = parseAddress(m_options.subject, m_tokens.environment());
    std::vector<Project> matches;
    QStringList names;
    QStringList addresses;
    for (const Project &project : *all) {
        names.append(project.name);
        if (QStringList{project.name, project.name.section(u'/', -1)}.contains(typed, Qt::CaseInsensitive)
            || (address && isNamedBy(project, *address))) {
            matches.push_back(project);
            addresses.append(project.url.toString());
        }
    }
    // A project that was made again has the address of the one before it, until a sync renames that.
    if (!matches.empty()
        && std::ranges::all_of(matches, [&](const Project &each) { return isSameProject(each, matches.back()); }))
        return std::vector{matches.back()};
    if (!matches.empty())
        return failure(Error::Kind::BadInput,
                       Tr::tr("That could mean %1. Give the whole address.").arg(listOf(addresses, 10)));
    const QString hint = names.isEmpty()
        ? noProjectsHint()
        : Tr::tr("You have %1; add another with: runboard add URL").arg(listOf(names, 10));
    return failure(Error::Kind::BadInput,
                   address ? Tr::tr("%1 is not among your projects. %2").arg(address->project.name, hint)
                           : Tr::tr("That is not among your projects. %1").arg(hint));
}

Token Commands::tokenFor(const Project &project, decltype(&Tokens::find) find)
{
    // A subcommand runs no other event loop, and the keychain answers only through one.
    std::optional<Token> found;
    QEventLoop loop;
    (m_tokens.*find)(project, &loop, [&](const Token &token) {
        found = token;
        loop.quit();
    });
    if (!found)
        loop.exec();
    return *found;
}

} // namespace runboard
