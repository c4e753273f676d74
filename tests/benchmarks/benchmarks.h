#pragma once

#include <QElapsedTimer>

#include <functional>

namespace runboard::bench {

void logs();
void coverageFiles();

inline double millisecondsOf(const std::function<void()> &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

} // namespace runboard::bench
