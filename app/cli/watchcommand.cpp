#include "app/cli/watchcommand.h"

#include "app/cli/console.h"
#include "models/domain/base/text.h"
#include "models/monitor/notifier.h"
#include "models/monitor/webhook.h"
#include "models/platform/terminal.h"

#include <QCoreApplication>
#include <QEventLoop>

namespace runboard {

namespace {

/// Another command may have added or removed one.
constexpr auto projectsListedEvery = 30s;

Token webhookAddress(Tokens &tokens)
{
    std::optional<Token> found;
    QEventLoop loop;
    tokens.findWebhook(&loop, [&](const Token &address) {
        found = address;
        loop.quit();
    });
    if (!found)
        loop.exec();
    return *found;
}

Done postOnce(const QString &what, const Webhook &webhook, const SyncEnvironment &environment)
{
    Index index(environment.directory);
    return (what == u"test" ? webhook.postTest({}) : webhook.postDigest(index, environment.clock(), {})).map([] {
        console::say(Tr::tr("Posted."));
    });
}

/// A fault that lasts is told once.
void reportFaults(Monitor &monitor)
{
    QObject::connect(&monitor, &Monitor::storeSetAside, &monitor, console::say);
    QObject::connect(&monitor.poller(), &Poller::synced, &monitor,
                     [&monitor, told = std::map<ProjectId, QString>()](ProjectId id, const SyncReport &report) mutable {
                         const ProjectState *state = monitor.project(id);
                         const QString problem = report.problems.empty() ? QString() : report.problems.front().message;
                         if (state && std::exchange(told[id], problem) != problem)
                             console::say(Tr::tr("%1: %2").arg(
                                 state->project.name, problem.isEmpty() ? Tr::tr("Syncing works again.") : problem));
                     });
}

} // namespace

ExitStatus runWatchCommand(const Options &options, const SyncEnvironment &environment, Tokens &tokens)
{
    const Token address = webhookAddress(tokens);
    const Result<Webhook> webhook = address.isPresent()
        ? Webhook::at(address.secret, environment.network)
        : failure(
              Error::Kind::BadInput,
              Tr::tr(
                  "There is no webhook. Set RUNBOARD_WEBHOOK to its address, or enter it in the window's settings."));
    if (!options.post.isEmpty())
        return console::finish(
            webhook.and_then([&](const Webhook &valid) { return postOnce(options.post, valid, environment); }));
    if (address.isPresent() && !webhook)
        return console::fail(webhook.error());
    const Result<std::vector<Project>> projects = Index(environment.directory).projects();
    if (!projects)
        return console::fail(projects.error());

    Settings settings(environment.directory.settingsFile());
    Monitor monitor(environment, tokens);
    Notifier notifier(monitor, settings, NoticeChannel::Terminal);
    onStopSignal(&monitor, [] { QCoreApplication::exit(); });
    reportFaults(monitor);
    QObject::connect(&notifier, &Notifier::noticed, &monitor, [](const Notice &notice) {
        std::ignore = console::write(
            printable(dotted({isoText(notice.time), notice.title, notice.body, notice.url})).toUtf8() + '\n');
    });
    QObject::connect(&notifier.poster(), &WebhookPoster::failed, &monitor, [](const Error &error) {
        console::say(Tr::tr("%1 The notifications are kept, and posting is tried again.").arg(error.message));
    });
    QTimer listing;
    listing.start(projectsListedEvery);
    QObject::connect(&listing, &QTimer::timeout, &monitor, [&] {
        settings.reload();
        monitor.refresh({});
    });

    console::say(sentences({Tr::tr("Watching %n projects.", nullptr, int(projects->size())),
                            webhook ? Tr::tr("Notifications go to the webhook from %1.").arg(address.origin)
                                    : Tr::tr("No webhook is set.")}));
    QCoreApplication::exec();
    return ExitStatus::Done;
}

} // namespace runboard
