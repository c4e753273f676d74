#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/waitview.h"
#include "models/monitor/commitfollower.h"
#include "models/monitor/diagnosis.h"
#include "models/providers/address.h"
#include "models/providers/clone.h"
#include "models/providers/recognition.h"
#include <QDir>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <ranges>

namespace runboard {

namespace {

constexpr int linesAroundAMatch = 2;

QString ownerIn(const QString &address, const QProcessEnvironment &environment)
{
    return parseAddress(address, environment)
        .map([](const Address &located) { return located.project.name.section(u'/', 0, 0); })
        .value_or(QString());
}

/// With their numbers, unless it is the whole log.
QByteArray logLines(const Log &log, const Options &options)
{
    const auto [first, last] = options.lines.value_or(std::pair(1, INT_MAX));
    std::set<int> near;
    for (int line = 0; line < log.lineCount() && !options.search.isEmpty(); ++line) {
        if (log.text(line).contains(options.search, Qt::CaseInsensitive))
            std::ranges::copy(std::views::iota(line - linesAroundAMatch, line + linesAroundAMatch + 1),
                              std::inserter(near, near.end()));
    }
    const bool isPart = options.lines || !options.search.isEmpty();
    QByteArray text;
    for (int line = 0; line < log.lineCount(); ++line) {
        const int number = log.number(line);
        if (number >= first && number <= last && (options.search.isEmpty() || near.contains(line)))
            text += (isPart ? QByteArray::number(number) + ": " : QByteArray()) + log.text(line).toUtf8() + '\n';
    }
    return text;
}

} // namespace

bool Commands::namesClone() const
{
    const QString &subject = m_options.subject;
    return (subject.startsWith(u'.') || QDir::isAbsolutePath(subject) || QDir(subject).exists(u".git"_s))
        && !subject.isEmpty() && QDir(subject).exists();
}

Result<Project> Commands::projectAt(const QString &address)
{
    const QScopedValueRollback named(m_options.subject, address);
    if (const Result<std::vector<Project>> known = namedProjects();
        known || known.error().kind != Error::Kind::BadInput || !address.contains(u'/'))
        return known.map([](const std::vector<Project> &projects) { return projects.front(); });

    return pageOfAddress(address, m_tokens.environment())
        .and_then([this](const QUrl &page) { return recognised(page); })
        .and_then([this](const Address &located) -> Result<Project> {
            if (located.isOwner)
                return failure(Error::Kind::BadInput, Tr::tr("That address names an owner, and not a repository."));
            return ProjectSync(m_environment, tokenFor(located.project), m_stop).add(located.project);
        })
        .map([](const Project &project) {
            console::say(Tr::tr("Added %1.").arg(project.name));
            return project;
        });
}

Result<Project> Commands::soleProject()
{
    if (m_options.demo)
        return m_index.projects().map([](const std::vector<Project> &projects) { return projects.front(); });
    if (!m_options.subject.isEmpty() && !namesClone())
        return m_options.mayAddAddress
            ? projectAt(m_options.subject)
            : namedProjects().map([](const std::vector<Project> &projects) { return projects.front(); });
    const Result<QString> address =
        Clone::at(m_options.subject.isEmpty() ? u"."_s : m_options.subject).and_then(&Clone::baseAddress);
    if (address)
        return projectAt(*address);
    const Result<std::vector<Project>> all = m_index.projects();
    return m_options.subject.isEmpty() && all && all->size() == 1 ? Result<Project>(all->front())
                                                                  : failure(address.error());
}

Result<ChangeAddress> Commands::changeIn(const Project &project, const std::optional<Clone> &clone)
{
    if (m_options.pullRequest)
        return ChangeAddress{.pull = m_options.pullRequest};
    if (m_options.runNumber) {
        return scopeFor(project)
            .and_then([this](const ScopePtr &scope) { return m_index.runs(scope, {}, 1); })
            .map([](const RunList &list) { return ChangeAddress{list.runs.at(0).run.commit}; });
    }
    if (clone) {
        return clone->changeAt(m_options.commit.isEmpty() ? u"HEAD"_s : m_options.commit)
            .map([&](ChangeAddress change) {
                change.owner = ownerIn(clone->pushAddress(), m_tokens.environment());
                return change;
            });
    }
    if (m_options.commit.isEmpty())
        return failure(Error::Kind::BadInput,
                       Tr::tr("This folder is no clone of %1, so give --commit or --pull.").arg(project.name));
    if (m_options.commit.contains(QRegularExpression(uR"(^[0-9a-fA-F]{40,64}$)"_s)))
        return ChangeAddress{m_options.commit.toLower()};
    return scopeFor(project)
        .and_then([this](const ScopePtr &scope) { return m_index.readiness(scope, {m_options.commit}); })
        .map([](const Readiness &readiness) { return ChangeAddress{readiness.commit}; });
}

Result<std::unique_ptr<CommitFollower>> Commands::followIn(const Project &project, const std::optional<Clone> &clone)
{
    if (clone && clone->folder() != project.preferences.clone) {
        if (const Done kept = m_index.editPreferences(
                project.id, [&](Preferences &preferences) { preferences.clone = clone->folder(); });
            !kept)
            return failure(kept.error());
    }
    return changeIn(project, clone)
        .and_then([&](const ChangeAddress &address) -> Result<std::unique_ptr<CommitFollower>> {
            auto follower =
                std::make_unique<CommitFollower>(m_environment, tokenFor(project), project.id, address, m_stop);
            const Done looked = follower->look();
            // Only a wait has the time to try again.
            if (!looked
                && (m_options.command != Options::Command::Wait
                    || console::statusOf(looked.error()) != ExitStatus::Incomplete))
                return failure(looked.error());
            if (!looked)
                console::say(looked.error().message);
            if (looked && clone && !follower->isKnownToService() && !clone->isPushed(address.commit))
                return failure(Error::Kind::BadInput,
                               Tr::tr("The commit %1 has not been pushed.").arg(shortHash(address.commit)));
            return follower;
        });
}

Result<std::unique_ptr<CommitFollower>> Commands::follow()
{
    if (int(m_options.pullRequest.has_value()) + int(m_options.runNumber.has_value()) + int(!m_options.commit.isEmpty())
        > 1)
        return failure(Error::Kind::BadInput, Tr::tr("Name the commit in only one way."));
    const Result<Project> project = soleProject();
    if (!project)
        return failure(project.error());

    const Result<Clone> here = Clone::at(namesClone() ? m_options.subject : u"."_s);
    const auto isOfIt = [&](const QString &address) {
        return parseAddress(address, m_tokens.environment())
            .map([&](const Address &located) { return isNamedBy(*project, located); })
            .value_or(false);
    };
    const bool isImplied = m_options.subject.isEmpty() || namesClone();
    const bool isItsClone =
        here && (isImplied || isOfIt(here->baseAddress().value_or(QString())) || isOfIt(here->pushAddress()));
    const std::optional<Clone> clone = isItsClone ? std::optional(*here) : std::nullopt;
    Result<std::unique_ptr<CommitFollower>> follower = followIn(*project, clone);

    // A push to a fork that has no pull request runs in the fork.
    const ChangeAnswer *answer = follower ? (*follower)->answer() : nullptr;
    if (!answer || !clone || !isImplied || !answer->change.pull.isPush() || (*follower)->isKnownToService())
        return follower;
    const QString fork = clone->pushAddress();
    if (fork.isEmpty() || fork == clone->baseAddress().value_or(QString()) || isOfIt(fork))
        return follower;
    return projectAt(fork).and_then([&](const Project &own) { return followIn(own, clone); });
}

ExitStatus Commands::wait()
{
    using Clock = std::chrono::steady_clock;
    const Clock::time_point deadline = Clock::now() + m_options.timeout;
    const Result<std::unique_ptr<CommitFollower>> started = follow();
    if (!started)
        return console::fail(started.error());

    CommitFollower &follower = **started;
    WaitView view(m_index, m_options.format == u"json");
    for (;;) {
        if (follower.answer())
            view.show(*follower.answer());
        if (m_options.flaky && follower.answer()
            && (m_options.untilAllEnd || follower.answer()->change.count(Blame::New) == 0)) {
            const Result<QStringList> again = follower.rerunFlakes();
            if (!again || !again->isEmpty())
                view.remark(again ? Tr::tr("Running again: %1.").arg(listOf(*again)) : again.error().message);
        }
        if (follower.state(m_options.untilAllEnd) != WaitState::Pending || Clock::now() >= deadline)
            break;
        follower.fetchHistory();
        std::this_thread::sleep_until(std::min<Clock::time_point>(deadline, Clock::now() + follower.pause()));
        const Done looked = follower.look();
        if (!looked && console::statusOf(looked.error()) != ExitStatus::Incomplete)
            return console::fail(looked.error());
        if (!looked)
            view.remark(Tr::tr("%1 Trying again.").arg(looked.error().message));
    }

    if (!follower.answer())
        return console::fail({Error::Kind::Offline, Tr::tr("The time ran out before the service answered.")});
    ChangeAnswer answer = *follower.answer();
    WaitState state = follower.state(m_options.untilAllEnd);
    if (state == WaitState::Pending) {
        answer.notes.append(Tr::tr("The time ran out."));
        state = follower.state(false);
    }
    if (const Done written = view.finish(answer); !written)
        return console::fail(written.error());
    // In the order of the enum.
    constexpr std::array statuses{ExitStatus::Incomplete, ExitStatus::Done, ExitStatus::CheckFailed,
                                  ExitStatus::Excused, ExitStatus::Incomplete};
    return statuses.at(size_t(state));
}

Done Commands::rerun()
{
    if (m_options.flaky == m_options.failed)
        return failure(Error::Kind::BadInput, Tr::tr("Give either --flaky or --failed."));
    return follow().and_then([this](const std::unique_ptr<CommitFollower> &follower) {
        if (m_options.runNumber)
            follower->keepToRun(*m_options.runNumber);
        const int flakes = follower->answer()->change.count(Blame::Flaky);
        return (m_options.flaky ? follower->rerunFlakes() : follower->rerunFailures())
            .and_then([&](const QStringList &names) -> Done {
                if (names.isEmpty() && m_options.flaky && flakes > 0)
                    return failure(
                        Error::Kind::Busy,
                        Tr::tr(
                            "The service runs a job again only once its run has ended. “runboard wait --rerun-flaky” waits for that."));
                if (names.isEmpty() && m_options.flaky)
                    std::ranges::for_each(follower->answer()->notes, console::say);
                console::say(names.isEmpty() ? Tr::tr("There is no such job, so nothing runs again.")
                                             : Tr::tr("Running again: %1.").arg(listOf(names, 10)));
                return {};
            });
    });
}

Result<QByteArray> Commands::log()
{
    if (!m_options.job)
        return failure(
            Error::Kind::BadInput,
            Tr::tr("Name the job with --job. “runboard why --format json” gives the ids of the failed ones."));
    const auto job = JobId(*m_options.job);
    return soleProject()
        .and_then([&](const Project &project) {
            return m_index.runOfJob(project.id, job)
                .and_then([&](const std::optional<RunId> &run) -> Result<OpenedLog> {
                    if (!run)
                        return failure(
                            Error::Kind::BadInput,
                            Tr::tr("%1 has no stored job with the id %2.").arg(project.name).arg(*m_options.job));
                    return ProjectSync(m_environment, tokenFor(project), m_stop)
                        .perform(project.id,
                                 [&](SyncPass &pass, const Call &call) { return openLog(pass, {*run, job}, call); });
                });
        })
        .map([this](const OpenedLog &opened) {
            const QByteArray caveat = opened.whyAbridged.isEmpty()
                ? QByteArray()
                : Tr::tr("Only an excerpt is left. %1").arg(printable(opened.whyAbridged)).toUtf8() + '\n';
            return caveat + logLines(*opened.log, m_options);
        });
}

} // namespace runboard
