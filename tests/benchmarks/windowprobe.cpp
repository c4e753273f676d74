#include "app/desktop/desktop.h"
#include "models/domain/base/text.h"
#include "models/monitor/notifier.h"
#include "models/monitor/syncenvironment.h"
#include "models/net/network.h"
#include "models/providers/registry.h"
#include "tests/benchmarks/benchmarks.h"
#include "views/widgets/lists/workflowstrips.h"

#include <QApplication>
#include <QFile>
#include <QLabel>

#include "models/topics/topics.h"
#include <ctime>
#include <malloc.h>

namespace runboard::bench {
namespace {

constexpr int pollCount = 1000;
constexpr Seconds pollInterval = 90s;

double statusMegabytes(const QString &field)
{
    QFile status(u"/proc/self/status"_s);
    const QString text = status.open(QIODevice::ReadOnly) ? QString::fromLatin1(status.readAll()) : QString();
    return text.section(field, 1).section(u"kB"_s, 0, 0).toDouble() * 1024 / 1e6;
}

double heapMegabytes()
{
    const auto heap = mallinfo2();
    return double(heap.uordblks + heap.hblkhd) / 1e6;
}

double processorSecondsOf(const std::function<void()> &work)
{
    const std::clock_t start = std::clock();
    work();
    return double(std::clock() - start) / CLOCKS_PER_SEC;
}

void printFigure(const QString &name, double value, const char *unit)
{
    std::printf("  %-44s %8.*f %s\n", qPrintable(name), value < 10 ? 3 : 0, value, unit);
}

/// The longest time for which the GUI thread handled no event while `work` waited.
double longestStallOf(const std::function<void()> &work)
{
    QElapsedTimer sinceBeat;
    qint64 longest = 0;
    QTimer beat;
    beat.setTimerType(Qt::PreciseTimer);
    QObject::connect(&beat, &QTimer::timeout, &beat, [&] { longest = std::max(longest, sinceBeat.restart()); });
    sinceBeat.start();
    beat.start(1ms);
    work();
    return double(longest);
}

/// Ends the process once the Overview is painted with its workflows' runs, which come together with its findings.
class OverviewWatcher : public QObject
{

    bool eventFilter(QObject *watched, QEvent *event) override
    {
        const auto *strips =
            event->type() == QEvent::Paint ? dynamic_cast<WorkflowStrips *>(watched->parent()) : nullptr;
        if (strips && strips->model()->rowCount() > 0)
            QTimer::singleShot(0, this, [] { std::_Exit(0); });
        return false;
    }
};

/// The real window, with a clock that can be put forward.
class Probe
{
public:
    Probe(const DataDirectory &directory, Network &network, Tokens &tokens)
        : m_settings(directory.settingsFile())
        , m_monitor(syncEnvironment(directory, network, [this] { return systemTime() + m_leap.load(); }), tokens)
    {
        m_window.resize(1440, 880);
        m_window.show();
    }

    void changePagesAndFilters()
    {
        settle();
        const double stall = longestStallOf([this] {
            measureChanges(u"28 days"_s, Days(28));
            printFigure(u"from 28 days to all history"_s, timeToShow([this] { select({.period = std::nullopt}); }),
                        "ms");
            measureChanges(u"all history"_s, std::nullopt);
        });
        printFigure(u"longest stall in those changes"_s, stall, "ms");
        printFigure(u"memory at its peak"_s, statusMegabytes(u"VmHWM:"_s), "MB");
    }

    void idleInTheTray()
    {
        settle();
        m_window.hide();
        const auto polls = [this](int count) {
            for (; count > 0; --count)
                poll();
        };
        polls(50);
        const std::pair before(statusMegabytes(u"VmRSS:"_s), heapMegabytes());
        const double polling = processorSecondsOf([&] { polls(pollCount); });
        std::printf("  %-44s %8.0f MB, then %.0f MB; of that, heap in use %.1f MB, then %.1f MB\n",
                    "memory before and after 1,000 polls", before.first, statusMegabytes(u"VmRSS:"_s), before.second,
                    heapMegabytes());
        // The scheduler takes the clock's leap for a night's sleep, and catches up first.
        constexpr Seconds rest = 16s;
        const auto wait = [rest] {
            QEventLoop loop;
            QTimer::singleShot(rest, &loop, &QEventLoop::quit);
            loop.exec();
        };
        wait();
        settle();
        const double resting = processorSecondsOf(wait);
        printFigure(u"idle, polling every 90 s"_s,
                    100 * (polling / pollCount / double(pollInterval.count()) + resting / double(rest.count())),
                    "% of a core");
    }

    /// The server has new runs.
    void watchASync(const QString &page)
    {
        m_window.goTo(*placeNamed(page));
        waitUntil([this] { return showsItsAnswer(m_window); });
        QApplication::processEvents();
        printFigure(u"longest stall in a sync of 100 runs, on "_s + page, longestStallOf([this] { settle(); }), "ms");
    }

private:
    void settle()
    {
        waitUntil([this] { return m_session.isLoaded() && m_session.isSettled() && m_monitor.queries().isIdle(); });
    }

    void poll()
    {
        m_leap = m_leap.load() + pollInterval;
        QEventLoop loop;
        QTimer check;
        QObject::connect(&check, &QTimer::timeout, &loop, [&] {
            if (m_session.isSettled())
                loop.quit();
        });
        check.start(10ms);
        m_monitor.poller().poll(*m_session.selection().project);
        loop.exec();
    }

    void select(Selection selection)
    {
        selection.project = m_session.selection().project;
        m_session.select(selection);
    }

    /// Until the page has its answer and the window is painted.
    double timeToShow(const std::function<void()> &change)
    {
        const double time = millisecondsOf([&] {
            change();
            waitUntil([this] { return !m_session.isSelecting() && showsItsAnswer(m_window); });
            QApplication::processEvents();
        });
        settle();
        return time;
    }

    void measureChanges(const QString &name, std::optional<Days> period)
    {
        std::printf("  %s: the page, then the slowest of three filters\n", qPrintable(name));
        for (size_t index = 1; index <= topics().size(); ++index) {
            const size_t page = index % topics().size();
            const double opening = timeToShow([&] { m_window.goTo({.tab = Tab(page)}); });
            double filtering = 0;
            for (const Selection &selection :
                 {Selection{.workflowId = u"1"_s, .period = period}, Selection{.branch = u"main"_s, .period = period},
                  Selection{.period = period}})
                filtering = std::max(filtering, timeToShow([&] { select(selection); }));
            std::printf("    %-42s %8.0f ms %5.0f ms\n", qPrintable(topics().at(page).name), opening, filtering);
        }
    }

    const Appearance m_appearance{Appearance::Scheme::Light};
    std::atomic<Seconds> m_leap{};
    Settings m_settings;
    Monitor m_monitor;
    Session m_session{m_monitor};
    Notifier m_notifier{m_monitor, m_settings};
    MainWindow m_window{m_session};
};

} // namespace

void probe(const QStringList &arguments)
{
    const QString &what = arguments.at(1);
    const DataDirectory directory(arguments.at(2), vocabularyOf);
    Network network;
    Keychain keychain;
    Tokens tokens(keychain, QProcessEnvironment::systemEnvironment());
    if (what == u"start") {
        OverviewWatcher watcher;
        qApp->installEventFilter(&watcher);
        Desktop({.size = QSize(1440, 880)}, syncEnvironment(directory, network), tokens).run();
    } else if (what == u"pages") {
        Probe(directory, network, tokens).changePagesAndFilters();
    } else if (what == u"polls") {
        Probe(directory, network, tokens).idleInTheTray();
    } else {
        Probe(directory, network, tokens).watchASync(what);
    }
}

} // namespace runboard::bench
