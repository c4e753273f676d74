#include "models/analysis/errors/excerpt.h"
#include "models/domain/base/text.h"
#include "tests/benchmarks/benchmarks.h"
#include "views/widgets/lists/logview.h"

#include <QApplication>
#include <QScrollBar>

namespace runboard::bench {
namespace {

QByteArray generatedLog(qsizetype size, const QByteArray &usual)
{
    QByteArray bytes;
    for (int line = 0; bytes.size() < size; ++line) {
        bytes += "2026-01-02T03:04:05.0000000Z ";
        if (line % 5000 == 0 || line % 5000 == 20)
            bytes += line % 5000 == 0 ? "##[group]Configure\n" : "##[endgroup]\n";
        else
            bytes += "[" + QByteArray::number(line) + "] " + usual + '\n';
    }
    return bytes + "src/last.cpp:1:2: error: at the very end\n";
}

} // namespace

/// Opens, searches and scrolls a log of 100 MB.
void logs()
{
    const QByteArray bytes = generatedLog(100'000'000, "\x1b[32mBuilding CXX object src/module/unit.cpp.o\x1b[0m");
    const QByteArray flood = generatedLog(100'000'000, "ERROR: the test failed with an exception: connection timeout");
    const double abridging = millisecondsOf([&] { excerptOf(Log(bytes)); });
    const double abridgingFlood = millisecondsOf([&] { excerptOf(Log(flood)); });

    std::shared_ptr<const Log> log;
    std::vector<int> errors;
    const double reading = millisecondsOf([&] {
        log = std::make_shared<const Log>(bytes);
        errors = readLog(*log).errorLines;
    });
    std::optional<int> match;
    const double searching = millisecondsOf([&] { match = log->find(u"very end"_s, 0, false); });
    if (errors.size() != 1 || match != errors.front())
        qFatal("The error line was not found");

    LogView view;
    view.resize(1200, 700);
    view.show();
    const double showing = millisecondsOf([&] {
        view.setLog(log, errors);
        view.showLine(errors.front());
        QApplication::processEvents();
    });

    constexpr int frameCount = 400;
    std::vector<double> frames;
    frames.reserve(frameCount);
    QScrollBar *bar = view.verticalScrollBar();
    for (int frame = 0; frame < frameCount; ++frame) {
        frames.push_back(millisecondsOf([&] {
            bar->setValue(bar->maximum() / frameCount * frame);
            QApplication::processEvents();
        }));
    }
    std::ranges::sort(frames);
    std::printf(
        "A log of 100 MB, %d lines\n  index and find errors (thread)  %7.1f ms\n  search to the end (thread)      %7.1f ms\n"
        "  show at the error (GUI thread)  %7.1f ms\n  a full frame of scrolling, p95  %7.1f ms\n",
        log->lineCount(), reading, searching, showing, frames[frameCount * 95 / 100]);
    std::printf("  from its bytes to its excerpt   %7.1f ms\n  the same, an error on each line %7.1f ms\n", abridging,
                abridgingFlood);
}

} // namespace runboard::bench
