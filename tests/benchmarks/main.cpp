#include "models/domain/base/text.h"
#include "tests/benchmarks/benchmarks.h"
#include "tests/support/fakegithub.h"
#include "views/widgets/controls/appearance.h"
#include "views/window/pages/page.h"
#include "views/window/shell/pagestack.h"

#include <QApplication>
#include <QPointer>
#include <QProcess>
#include <QTimer>

namespace runboard::bench {

QProcessEnvironment environmentFor(const test::FakeGitHub &server)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"GH_HOST"_s, server.host());
    environment.insert(u"GH_ENTERPRISE_TOKEN"_s, QString::fromUtf8(test::FakeGitHub::token));
    return environment;
}

double timeToRun(const QString &program, const QStringList &arguments, const QProcessEnvironment &environment)
{
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::ForwardedOutputChannel);
    const double time = millisecondsOf([&] {
        process.start(program, arguments);
        process.waitForFinished(-1);
    });
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        qFatal("%s failed: %s", qPrintable(program), process.readAllStandardError().constData());
    return time;
}

bool showsItsAnswer(const QWidget &window)
{
    // Searching the window every millisecond would itself show in the figures.
    static QPointer<const PageStack> pages;
    if (!pages)
        pages = window.findChild<PageStack *>();
    const auto *page = qobject_cast<const Page *>(pages->currentWidget());
    return page && !page->isLoading();
}

void waitUntil(const std::function<bool()> &holds)
{
    QTimer tick;
    tick.start(1ms);
    while (!holds())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

} // namespace runboard::bench

using namespace runboard;

/// Runs the benchmarks that the arguments name, or all.
int main(int argc, char **argv)
{
    // Nothing of the user's desktop may be reached, and gh would leave a bus daemon behind.
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    const QApplication application(argc, argv);
    installTranslations();
    const QStringList wanted = QApplication::arguments().mid(1);
    if (wanted.value(0) == u"probe") {
        bench::probe(wanted);
        return 0;
    }

    const Appearance appearance(Appearance::Scheme::Light);
    // The first starts other programs, whose peak memory would count that of this one if it had grown.
    const QList<std::pair<QString, void (*)()>> all{{u"coverage"_s, bench::coverageFiles},
                                                    {u"logs"_s, bench::logs},
                                                    {u"sync"_s, bench::sync},
                                                    {u"push"_s, bench::push},
                                                    {u"heatmap"_s, bench::heatmap},
                                                    {u"window"_s, bench::window},
                                                    {u"projects"_s, bench::manyProjects},
                                                    {u"errors"_s, bench::errors},
                                                    {u"tests"_s, bench::tests},
                                                    {u"commands"_s, bench::commands},
                                                    {u"huge"_s, bench::hugeWindow}};
    for (const auto &[name, run] : all) {
        if (wanted.isEmpty() || wanted.contains(name))
            run();
    }
}
