#include "models/domain/base/text.h"
#include "tests/benchmarks/benchmarks.h"
#include "tests/support/busyproject.h"
#include "tests/support/fixtures.h"
#include "views/widgets/charts/heatmapview.h"

#include <QApplication>
#include <QScrollBar>

namespace runboard::bench {

/// Scrolls the history of 300 jobs over 5,000 runs.
void heatmap()
{
    constexpr int rows = 300;
    constexpr int columns = 5000;
    constexpr int frameCount = 400;
    std::vector<ExplainedRunPtr> runs;
    for (const Run &run : test::BusyProject{200, test::noon}.runs(1, 200))
        runs.push_back(test::explained(run));
    HeatGrid grid;
    for (int column = 0; column < columns; ++column)
        grid.columns.push_back({QString::number(column), {dayText(QDate(2026, 1, 1).addDays(column / 30))}});
    for (int row = 0; row < rows; ++row) {
        grid.rows.push_back({QString::number(row), {u"ubuntu-24.04 · gcc-14 · %1"_s.arg(row)}});
        for (int column = 0; column < columns; ++column) {
            const ExplainedRun &run = *runs[size_t(column + row / 50) % runs.size()];
            grid.cells.push_back({row, column, {&run, &run.executions[size_t(row % 50)]}});
        }
    }

    HeatmapView view(HeatmapView::Kind::History, {});
    view.resize(1440, 880);
    view.show();
    view.setGrid(std::move(grid));
    std::printf("A heatmap of 300 x 5,000 that fills a window of 1440 x 880; a frame, p95\n");
    const auto scroll = [&](const char *name, const std::function<int(int)> &position) {
        std::vector<double> frames;
        frames.reserve(frameCount);
        for (int frame = 0; frame < frameCount; ++frame) {
            frames.push_back(millisecondsOf([&] {
                view.horizontalScrollBar()->setValue(position(frame));
                view.verticalScrollBar()->setValue(position(frame) % view.verticalScrollBar()->maximum());
                QApplication::processEvents();
            }));
        }
        std::printf("  %-44s %8.1f ms\n", name, rankOf(frames, 95));
    };
    scroll("by a notch of the wheel", [](int frame) { return frame * 60; });
    scroll("by dragging, with every cell new",
           [&](int frame) { return frame * 3001 % view.horizontalScrollBar()->maximum(); });
}

} // namespace runboard::bench
