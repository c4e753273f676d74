#include "views/widgets/charts/runglance.h"

#include "models/items/roles.h"
#include "models/topics/jobs/runtext.h"
#include "views/drawing/heatcolours.h"
#include "views/drawing/painting.h"
#include <QAbstractButton>
#include <QPaintEvent>
#include <QSizePolicy>
#include <utility>

namespace runboard {

namespace {

constexpr int tilePadding = 7;
constexpr int dotsHeight = 44;
constexpr int largestDot = 11;
constexpr int widestTitle = 210;
constexpr int widestDots = 220;

auto calmOf(const Execution *job)
{
    return std::tuple(!isFailure(job->outcome), !job->passedOnRetry, job->outcome);
}

const Execution *worstOf(const std::vector<const Execution *> &jobs)
{
    return std::ranges::min(jobs, {}, calmOf);
}

} // namespace

class GlanceTile : public QAbstractButton
{
public:
    GlanceTile()
    {
        setCheckable(true);
        setCursor(Qt::PointingHandCursor);
        setFont(fonts::strong(font(), 0.88));
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }

    /// As in the full heatmap where that fits, and else in their order.
    void setJobs(const QString &title, const ExplainedRunPtr &run, const JobSet &set)
    {
        m_jobs = set.jobs;
        m_dots.clear();
        const HeatGrid grid = set.matrix ? pivotGrid(run, set, arrange(*set.matrix), 1) : HeatGrid();
        if (!grid.cells.empty() && grid.labels.isEmpty() && int(grid.rows.size()) * largestDot <= 2 * dotsHeight) {
            m_pitch = std::min(largestDot, dotsHeight / int(grid.rows.size()));
            for (const HeatGrid::Cell &cell : grid.cells)
                m_dots.emplace_back(QPoint(cell.column, cell.row), markOf(*cell.ref.job));
        } else {
            m_pitch = largestDot;
            while (m_pitch > 3 && std::ssize(m_jobs) > qsizetype(dotsHeight / m_pitch) * (widestDots / m_pitch))
                --m_pitch;
            const int columns = std::max(8, (int(m_jobs.size()) - 1) / (dotsHeight / m_pitch) + 1);
            for (int place = 0; const Execution *job : m_jobs) {
                m_dots.emplace_back(QPoint(place % columns, place / columns), markOf(*job));
                ++place;
            }
        }
        const auto failed = int(std::ranges::count_if(m_jobs, isFailure, &Execution::outcome));
        m_title = printable(title);
        setAccessibleName(
            Tr::tr("%1: %2 of %n jobs failed", nullptr, int(m_jobs.size())).arg(m_title, numberText(failed)));
        setToolTip(plainToolTip(accessibleName()));
        updateGeometry();
        update();
    }

    const std::vector<const Execution *> &jobs() const { return m_jobs; }

    QSize sizeHint() const override
    {
        int width = std::min(widestTitle, textWidth(font(), m_title) + 2);
        for (const auto &[place, mark] : m_dots)
            width = std::max(width, (place.x() + 1) * m_pitch);
        return {width + 2 * tilePadding, fontMetrics().height() + dotsHeight + 2 * tilePadding};
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        const Theme &theme = Theme::of(palette());
        QPainter painter(this);
        drawBox(painter, rect(), hasFocus() ? theme.hover : theme.card,
                isChecked() ? theme[Tone::Accent].solid : theme.border, 6);
        const QRect room = rect().adjusted(tilePadding, tilePadding - 2, -tilePadding, 0);
        painter.setPen(theme[Tone::Plain].text);
        painter.drawText(room, Qt::AlignTop, elided(font(), m_title, room.width(), Qt::ElideMiddle));
        const QPoint origin = room.topLeft() + QPoint(0, fontMetrics().height() + 3);
        for (const auto &[place, mark] : m_dots)
            drawBox(painter, QRect(origin + place * m_pitch, QSize(m_pitch - 1, m_pitch - 1)),
                    heatColours({mark}, theme).fill, {}, 2);
    }

private:
    QString m_title;
    std::vector<const Execution *> m_jobs;
    std::vector<std::pair<QPoint, Mark>> m_dots;
    int m_pitch = largestDot;
};

RunGlance::RunGlance()
    : m_row(new QHBoxLayout(this))
{
    m_row->setContentsMargins({});
    m_row->setSpacing(6);
    m_row->addStretch();
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void RunGlance::setRun(const ExplainedRunPtr &run)
{
    if (std::exchange(m_run, run) == run)
        return;
    m_job = nullptr;
    m_sets = jobSets(*run, run->shownAttempt);
    std::ranges::stable_sort(m_sets, {}, [](const JobSet &set) {
        return std::pair(-std::ranges::count_if(set.jobs, isFailure, &Execution::outcome),
                         !worstOf(set.jobs)->passedOnRetry);
    });
    setVisible(m_sets.size() > 1);
    layOutTiles();
}

void RunGlance::showJob(const Execution *job)
{
    m_job = job;
    for (GlanceTile *tile : m_tiles)
        tile->setChecked(std::ranges::count(tile->jobs(), job) > 0);
}

void RunGlance::resizeEvent(QResizeEvent *event)
{
    QWidget::resizeEvent(event);
    layOutTiles();
}

GlanceTile &RunGlance::tileAt(size_t place)
{
    if (place == m_tiles.size()) {
        GlanceTile *tile = m_tiles.emplace_back(new GlanceTile);
        m_row->insertWidget(int(place), tile);
        connect(tile, &GlanceTile::clicked, this,
                [this, tile] { emit linkChosen({m_run->run.id, worstOf(tile->jobs())->job.id}); });
    }
    return *m_tiles[place];
}

void RunGlance::layOutTiles()
{
    size_t count = 0;
    for (int room = width(); count < m_sets.size();) {
        GlanceTile &tile = tileAt(count);
        tile.setJobs(jobSetName(m_sets[count]), m_run, m_sets[count]);
        room -= tile.sizeHint().width() + m_row->spacing();
        if (room >= (count + 1 < m_sets.size() ? widestDots + 2 * tilePadding : 0)) {
            ++count;
            continue;
        }
        JobSet rest;
        for (const JobSet &set : std::span(m_sets).subspan(count))
            rest.jobs.insert(rest.jobs.end(), set.jobs.begin(), set.jobs.end());
        const auto failed = int(std::ranges::count_if(rest.jobs, isFailure, &Execution::outcome));
        const QString more = Tr::tr("%n more jobs", nullptr, int(rest.jobs.size()));
        tile.setJobs(failed > 0 ? Tr::tr("%1, %2 failing").arg(more, numberText(failed))
                                : Tr::tr("%1, none failing").arg(more),
                     m_run, rest);
        ++count;
        break;
    }
    for (size_t place = 0; place < m_tiles.size(); ++place)
        m_tiles[place]->setVisible(place < count);
    showJob(m_job);
}

} // namespace runboard
