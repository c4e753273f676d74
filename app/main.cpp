#include "app/cli/commands.h"
#include "app/cli/completion.h"
#include "app/cli/console.h"
#include "app/cli/coveragecommand.h"
#include "app/cli/help.h"
#include "app/desktop/desktop.h"
#include "models/domain/base/text.h"
#include "models/monitor/syncenvironment.h"
#include "models/net/network.h"
#include "models/providers/registry.h"
#include "views/reports/report.h"

#include "app/cli/mcpserver.h"
#include "app/cli/watchcommand.h"
#include "models/platform/display.h"
#include "models/platform/terminal.h"
#include <QApplication>
#include <QLoggingCategory>
#include <QTemporaryDir>

using namespace runboard;

namespace {

ExitStatus runProgram(const Options &options, int &argc, char **argv)
{
    const bool opensWindow = options.command == Options::Command::Window;
    if (opensWindow && !hasDisplay()) {
        if (options.screenshot.isEmpty())
            return console::fail(
                {Error::Kind::BadInput,
                 Tr::tr(
                     "There is no display to open the window on. “runboard report” needs none; see runboard --help.")});
        drawWithoutDisplay();
    }

    std::unique_ptr<QCoreApplication> application;
    if (opensWindow) {
        application = std::make_unique<QApplication>(argc, argv);
    } else if (options.command == Options::Command::Report && needsFonts(options.format)) {
        drawWithoutDisplay();
        // Qt would warn of a missing runtime folder, monitor or scaling mode, which a report has no use for.
        QLoggingCategory::setFilterRules(u"default.warning=false\nqt.qpa.*.warning=false"_s);
        application = std::make_unique<QGuiApplication>(argc, argv);
    } else {
        application = std::make_unique<QCoreApplication>(argc, argv);
    }
    QCoreApplication::setApplicationName(u"Runboard"_s);
    installTranslations();

    if (options.command == Options::Command::Coverage)
        return runCoverageCommand(options);

    Network network;
    Keychain keychain;
    Tokens tokens(keychain, QProcessEnvironment::systemEnvironment());
    const DataDirectory directory(
        options.dataDirectory.isEmpty() ? DataDirectory::defaultPath() : options.dataDirectory, vocabularyOf);
    // Before any setting is written. A folder that cannot be made is reported when the store is opened.
    if (!options.demo)
        std::ignore = directory.prepare();
    network.hosts().keepIn(directory.settingsFile());
    tokens.followPolicies(network.hosts());
    if (opensWindow)
        return Desktop(options, syncEnvironment(directory, network), tokens).run();
    if (options.command == Options::Command::Mcp)
        return runMcpServer(syncEnvironment(directory, network), tokens);
    if (options.command == Options::Command::Watch)
        return runWatchCommand(options, syncEnvironment(directory, network), tokens);
    if (!options.demo) {
        const ExitStatus status = Commands(options, syncEnvironment(directory, network), tokens).run();
        if (const QString notice = directory.takeDamageNotice(); !notice.isEmpty())
            console::say(notice);
        return status;
    }
    const QTemporaryDir scratch;
    return Commands(options, syncEnvironment(DataDirectory(scratch.path(), vocabularyOf), network), tokens).run();
}

} // namespace

int main(int argc, char **argv)
{
    prepareProcess();
    QStringList arguments;
    for (const char *argument : std::span(argv, size_t(argc)))
        arguments.append(QString::fromLocal8Bit(argument));

    if (arguments.value(1) == completionRequest) {
        const QCoreApplication application(argc, argv);
        return int(complete(arguments.mid(2)));
    }

    const Result<Options> options = parseOptions(arguments);
    if (!options)
        return int(console::fail(options.error()));
    if (options->command == Options::Command::Help)
        return int(console::finish(console::write(helpText(commandCalled(options->subject)).toUtf8() + '\n')));
    if (options->command == Options::Command::Version)
        return int(console::finish(console::write("Runboard " RUNBOARD_VERSION "\n")));
    return int(runProgram(*options, argc, argv));
}
