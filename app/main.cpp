#include "app/commands.h"
#include "app/console.h"
#include "app/coveragecommand.h"
#include "app/desktop.h"
#include "app/linux/heap.h"
#include "models/domain/text.h"
#include "models/net/network.h"
#include "views/reports/report.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QTemporaryDir>

using namespace runboard;

namespace {

bool hasDisplay()
{
#ifdef Q_OS_LINUX
    return !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                qEnvironmentVariableIsEmpty);
#else
    return true;
#endif
}

ExitStatus runProgram(const Options &options, int &argc, char **argv)
{
    const bool opensWindow = options.command == Options::Command::Window;
    if (opensWindow && !hasDisplay()) {
        if (options.screenshot.isEmpty())
            return console::fail(
                {Error::Kind::BadInput,
                 Tr::tr(
                     "There is no display to open the window on. “runboard report” needs none; see runboard --help.")});
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }

    std::unique_ptr<QCoreApplication> application;
    if (opensWindow) {
        application = std::make_unique<QApplication>(argc, argv);
    } else if (options.command == Options::Command::Report && needsFonts(options.format)) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Qt would warn of a missing runtime folder, which a report has no use for.
        QLoggingCategory::setFilterRules(u"default.warning=false"_s);
        application = std::make_unique<QGuiApplication>(argc, argv);
    } else {
        application = std::make_unique<QCoreApplication>(argc, argv);
    }
    QCoreApplication::setApplicationName(u"Runboard"_s);
    EnglishPlurals plurals;
    QCoreApplication::installTranslator(&plurals);

    if (options.command == Options::Command::Coverage)
        return runCoverageCommand(options);

    Network network;
    Keychain keychain;
    Tokens tokens(keychain, QProcessEnvironment::systemEnvironment());
    const DataDirectory directory(options.dataDirectory.isEmpty() ? DataDirectory::defaultPath()
                                                                  : options.dataDirectory);
    // Before any setting is written. A folder that cannot be made is reported when the store is opened.
    if (!options.demo)
        std::ignore = directory.prepare();
    network.hosts().keepIn(directory.settingsFile());
    tokens.followPolicies(network.hosts());
    if (opensWindow)
        return Desktop(options, {directory, network}, tokens).run();
    if (!options.demo) {
        const ExitStatus status = Commands(options, {directory, network}, tokens).run();
        if (const QString notice = directory.takeDamageNotice(); !notice.isEmpty())
            console::say(notice);
        return status;
    }
    const QTemporaryDir scratch;
    return Commands(options, {DataDirectory(scratch.path()), network}, tokens).run();
}

} // namespace

int main(int argc, char **argv)
{
    keepHeapCompact();
    QStringList arguments;
    for (const char *argument : std::span(argv, size_t(argc)))
        arguments.append(QString::fromLocal8Bit(argument));

    const Result<Options> options = parseOptions(arguments);
    if (!options)
        return int(console::fail(options.error()));
    if (options->command == Options::Command::Help)
        return int(console::finish(console::write(helpText().toUtf8() + '\n')));
    if (options->command == Options::Command::Version)
        return int(console::finish(console::write("Runboard " RUNBOARD_VERSION "\n")));
    return int(runProgram(*options, argc, argv));
}
