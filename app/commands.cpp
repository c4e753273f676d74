#include "app/commands.h"

#include "app/console.h"
#include "models/domain/text.h"
#include "models/net/http.h"
#include "models/net/network.h"
#include "models/providers/address.h"
#include "models/providers/codecov/codecov.h"
#include "models/providers/recognition.h"
#include "models/providers/sample/sampleservice.h"
#include "models/sync/scheduler.h"
#include "views/reports/report.h"
#include "views/reports/textreport.h"
#include "views/reports/texttable.h"

#include <QEventLoop>

#include <unistd.h>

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
    , m_archive(environment.directory)
{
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
    case Options::Command::Report:
        return console::finish(report());
    default:
        return console::finish(list());
    }
}

Result<Address> Commands::recognised(const QUrl &page)
{
    HostPolicies &hosts = m_environment.network.hosts();
    HostPolicy wanted = hosts.of(page);
    for (const auto &[given, kept] :
         {std::pair(m_options.caFile, &wanted.caFile), std::pair(m_options.proxy, &wanted.proxy)}) {
        if (!given.isEmpty())
            *kept = given == u"system" ? QString() : given;
    }
    if (m_options.allowsPlainHttp && !isConfidential(page)) {
        console::say(plainHttpWarning(page));
        wanted.trustsPlainHttp = true;
    }
    return keepPolicy(hosts, page, wanted).and_then([&] {
        return recognise(page, m_options.provider, m_tokens.environment(), m_environment.network);
    });
}

Done Commands::add()
{
    const Result<Address> named =
        pageOfAddress(m_options.subject, m_tokens.environment()).and_then([this](const QUrl &page) {
            return recognised(page);
        });
    return named.and_then([this](const Address &address) {
        const Token token = tokenFor(address.project);
        return ProjectSync(m_environment, token, {})
            .add(address.project, m_options.workflows)
            .map_error([&](Error error) {
                if (address.isGuess && error.isLocal())
                    error.message = Tr::tr("%1 If the server is not %2, name its service with --provider.")
                                        .arg(error.message, findService(address.project.provider)->displayName());
                return error;
            })
            .and_then([this](const Project &project) {
                return applyCoverageOptions(project.id).map([&] { return project; });
            })
            .map([&](const Project &project) {
                if (!isSameProject(project, address.project) && !address.project.name.startsWith(project.name + u'/'))
                    console::say(Tr::tr("%1 is now called %2.").arg(address.project.name, project.name));
                console::say((project.archived
                                  ? Tr::tr("Added %1, which is archived. Fetch its runs with: runboard sync")
                                  : Tr::tr("Added %1. Fetch its runs with: runboard sync"))
                                 .arg(project.name));
                console::say(
                    token.isPresent()
                        ? Tr::tr("Using the token from %1.").arg(token.origin)
                        : Tr::tr("No token found. %1").arg(findService(project.provider)->tokenAdvice(project.server)));
            });
    });
}

Done Commands::applyCoverageOptions(ProjectId id)
{
    return m_archive.editPreferences(id, [this](Preferences &preferences) {
        CoverageSettings &settings = preferences.coverage;
        if (!m_options.coverageArtifacts.isEmpty())
            settings.artifactNames = m_options.coverageArtifacts;
        settings.artifactMegabytes = m_options.coverageMegabytes.value_or(settings.artifactMegabytes);
        if (m_options.codecov) {
            settings.codecov = *m_options.codecov;
            settings.codecovServer = m_options.codecovServer;
        }
    });
}

Done Commands::list()
{
    return m_archive.states().and_then([this](const std::vector<ProjectState> &states) {
        if (states.empty())
            console::say(noProjectsHint());
        QList<QStringList> rows;
        for (const ProjectState &state : states) {
            const Project &project = state.project;
            const auto &synced = project.marks.syncedAt;
            rows.append({project.name, hostAndPort(project.server),
                         Tr::tr("%Ln run(s)", nullptr, int(state.storedRuns)),
                         synced ? Tr::tr("synced %1").arg(ageText(*synced, m_environment.clock())) : QString(),
                         project.archived ? Tr::tr("archived; %1").arg(state.text(m_environment.clock()))
                                          : state.text(m_environment.clock())});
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
        const Result<store::HistorySize> size = m_archive.sizeOf(project.id);
        if (!size)
            return console::fail(size.error());
        const QString question =
            Tr::tr("Remove %1? This deletes %Ln run(s) and %2, which its server may no longer have.", nullptr,
                   int(size->runs))
                .arg(project.name, Tr::tr("%Ln job(s)", nullptr, int(size->jobs)));
        if (!console::confirm(question)) {
            console::say(Tr::tr("Nothing was removed."));
            return ExitStatus::CheckFailed;
        }
    }
    return console::finish(m_archive.remove(project.id).map([&] {
        console::say(Tr::tr("Removed %1 and its history.").arg(project.name));
    }));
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
        ProjectSync sync(m_environment, tokenFor(project), {},
                         {.progressed = [project](const SyncProgress &progress) { sayOf(project, progress.text()); }});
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
        for (const Project &other :
             round.report.successor ? m_archive.projects().value_or(std::vector<Project>()) : std::vector<Project>()) {
            if (other.id == round.report.successor)
                enlist(other);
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
    for (const Project &synced : m_archive.projects().value_or(std::vector<Project>())) {
        if (synced.id == project.id && !synced.marks.refusal.isEmpty())
            say(Tr::tr("Annotations are missing: %1").arg(synced.marks.refusal));
    }
    if (const Result<BoardPtr> board =
            m_archive.board(project.id, {.since = m_environment.clock() - 24h}, m_environment.clock()))
        std::ranges::for_each((*board)->forge.notes + (*board)->forge.coverageNotes, say);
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
    const Result<std::vector<BoardPtr>> boards = namedBoards();
    if (const Done written = boards.and_then([](const auto &all) { return console::write(statusReport(all)); });
        !written)
        return console::fail(written.error());
    std::set<Outcome> outcomes;
    for (const BoardPtr &board : *boards) {
        if (!board->project().replaced || boards->size() == 1)
            outcomes.insert(board->state.outcome(board->now));
    }
    return outcomes.contains(Outcome::Failed)   ? ExitStatus::CheckFailed
        : outcomes == std::set{Outcome::Passed} ? ExitStatus::Done
                                                : ExitStatus::Incomplete;
}

Done Commands::report()
{
    if (m_options.format == u"pdf" && m_options.output.isEmpty() && isatty(STDOUT_FILENO) != 0)
        return failure(Error::Kind::BadInput, Tr::tr("A PDF is not for a terminal. Name a file with --output."));
    return namedBoards()
        .and_then([this](const std::vector<BoardPtr> &boards) { return m_archive.compared(boards); })
        .and_then([this](const std::vector<BoardPtr> &boards) {
            return console::write(reportIn(m_options.format, boards), m_options.output);
        });
}

Result<std::vector<BoardPtr>> Commands::namedBoards()
{
    const Result<std::vector<Project>> projects = namedProjects();
    if (!projects)
        return failure(projects.error());
    if (projects->empty())
        console::say(noProjectsHint());

    // A workflow or a run need only be in one of the projects.
    std::vector<BoardPtr> boards;
    std::optional<Error> mismatch;
    for (const Project &project : *projects) {
        const Result<BoardPtr> board = boardFor(project);
        if (board)
            boards.push_back(*board);
        else if (board.error().kind == Error::Kind::BadInput)
            mismatch = board.error();
        else
            return failure(board.error());
    }
    if (boards.empty() && mismatch)
        return failure(*mismatch);
    return boards;
}

Result<BoardPtr> Commands::boardFor(const Project &project)
{
    const Time now = m_environment.clock();
    Filter filter{.branch = m_options.branch,
                  .since = m_options.since,
                  .runNumber = m_options.runNumber,
                  .pullRequest = m_options.pullRequest};
    if (!filter.since && !filter.runNumber && !filter.pullRequest)
        filter.since = now - defaultReportPeriod;

    Result<BoardPtr> board =
        m_archive.workflows(project.id)
            .and_then([&](const std::vector<Workflow> &known) { return workflowIds(known, m_options.workflows); })
            .and_then([&](const QStringList &ids) {
                filter.workflowIds = ids;
                return m_archive.board(project.id, filter, now);
            });
    if (board && filter.runNumber && (*board)->runs.empty())
        return failure(
            Error::Kind::BadInput,
            Tr::tr("No stored run with the number %1 matches. Sync with an earlier --since to fetch older runs.")
                .arg(*filter.runNumber));
    if (board && filter.pullRequest && (*board)->forge.pulls.empty())
        return failure(Error::Kind::BadInput,
                       Tr::tr("No stored pull request with the number %1 matches.").arg(*filter.pullRequest));
    return board;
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
    Result<std::vector<Project>> all = m_archive.projects();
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
