#pragma once

#include "models/domain/base/result.h"

#include <QElapsedTimer>
#include <QProcessEnvironment>

#include "models/domain/projects/project.h"
#include "models/store/database.h"
#include <QTemporaryDir>
#include <QWidget>
#include <functional>

namespace runboard::test {
class FakeGitHub;
struct BusyProject;
} // namespace runboard::test

namespace runboard::bench {

void logs();
void errors();
void tests();
void coverageFiles();
void sync();
void push();
void window();
void hugeWindow();
void manyProjects();
void heatmap();
void commands();

/// The part of `window()` that runs in a process of its own: "probe", what to measure, and a data directory.
void probe(const QStringList &arguments);

/// Returns how many jobs it stored.
qint64 storeHistory(Database &database, Project project, const test::BusyProject &history);
/// RUNBOARD_KEEP_STORES leaves it behind, for a profiler.
std::unique_ptr<QTemporaryDir> storeFolder();

/// Ours, with the token of this server.
QProcessEnvironment environmentFor(const test::FakeGitHub &server);
/// Shows what the program prints, and returns how long it ran, in milliseconds.
double timeToRun(const QString &program, const QStringList &arguments, const QProcessEnvironment &environment);
/// The page on show is not waiting for a query.
bool showsItsAnswer(const QWidget &window);

/// Handles events until it holds.
void waitUntil(const std::function<bool()> &holds);

inline double millisecondsOf(const std::function<void()> &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

inline double rankOf(std::vector<double> values, size_t percent)
{
    std::ranges::sort(values);
    return values[(values.size() - 1) * percent / 100];
}

/// Of nine.
inline double medianOf(const std::function<double()> &measure)
{
    std::vector<double> times(9);
    std::ranges::generate(times, measure);
    return rankOf(times, 50);
}

template <typename Value>
Value surely(Result<Value> result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().message));
    if constexpr (!std::is_void_v<Value>)
        return std::move(*result);
}

} // namespace runboard::bench
