#include "app/desktop/tray.h"

#include "models/domain/base/text.h"
#include "models/topics/projects/statetext.h"
#include "views/drawing/painting.h"
#include "views/drawing/theme.h"
#include "views/widgets/controls/controls.h"

namespace runboard {
namespace {

constexpr size_t mostBuildsOfAProject = 5;

// In the order of the enum.
constexpr std::array healthWords{
    QT_TRANSLATE_NOOP("Runboard", "Runboard: broken"), QT_TRANSLATE_NOOP("Runboard", "Runboard: not known"),
    QT_TRANSLATE_NOOP("Runboard", "Runboard: running"), QT_TRANSLATE_NOOP("Runboard", "Runboard: passing")};

/// In a square from 0 to 32.
void paintHealth(QPainter &painter, BranchHealth health)
{
    const Theme &theme = Theme::light();
    const QRectF box(2, 2, 28, 28);
    const QRectF inner(8, 8, 16, 16);
    painter.setPen(Qt::NoPen);
    switch (health) {
    case BranchHealth::Broken:
        drawBox(painter, box, theme[Tone::Bad].solid, {}, 4);
        return drawGlyph(painter, inner.adjusted(-2, -2, 2, 2), Glyph::Cross, theme.onSolid);
    case BranchHealth::Unknown:
        painter.setBrush(theme[Tone::Warning].solid);
        painter.drawPolygon(QPolygonF({{16, 0}, {32, 16}, {16, 32}, {0, 16}}));
        return drawGlyph(painter, inner, Glyph::Question, theme.onSolid);
    case BranchHealth::Running:
        painter.setBrush(Theme::dark()[Tone::Accent].solid);
        return painter.drawPolygon(QPolygonF({{5, 2}, {30, 16}, {5, 30}}));
    case BranchHealth::Passing:
        painter.setBrush(theme[Tone::Good].solid);
        painter.drawEllipse(box);
        return drawGlyph(painter, inner, Glyph::Check, theme.onSolid);
    }
}

} // namespace

QIcon healthIcon(BranchHealth health)
{
    QIcon icon;
    for (const int side : {16, 22, 32, 64}) {
        QPixmap pixmap(side, side);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(side / 32.0, side / 32.0);
        paintHealth(painter, health);
        painter.end();
        icon.addPixmap(pixmap);
    }
    return icon;
}

Tray::Tray(Monitor &monitor, Settings &settings)
    : m_monitor(monitor)
    , m_settings(settings)
{
    m_menu.addSeparator();
    m_menu.addAction(Tr::tr("Open"), this, &Tray::openRequested);
    m_menu.addAction(Tr::tr("Sync now"), this, [this] { m_monitor.poller().syncAll(); });
    m_pause = m_menu.addAction(Tr::tr("Pause notifications"), this, [this](bool paused) {
        m_settings.setPaused(paused);
        emit pauseChanged();
    });
    m_pause->setCheckable(true);
    m_menu.addAction(Tr::tr("Quit"), this, &Tray::quitRequested);
    refresh();
    m_icon.setContextMenu(&m_menu);
    m_icon.show();
    m_ageing.setTimerType(Qt::VeryCoarseTimer);
    m_ageing.start(1min);

    connect(&m_ageing, &QTimer::timeout, this, &Tray::refresh);
    connect(&monitor, &Monitor::projectsChanged, this, &Tray::refresh);
    connect(&m_icon, &QSystemTrayIcon::messageClicked, this, [this] { emit messageClicked(m_lastMessage); });
    connect(&m_icon, &QSystemTrayIcon::activated, this, [this](QSystemTrayIcon::ActivationReason reason) {
        if (reason == QSystemTrayIcon::Trigger)
            emit openRequested();
    });
}

void Tray::showMessage(const Notice &notice)
{
    m_lastMessage = notice;
    // It may end in Qt's plain balloon or in a service that reads markup, so neither escaping nor a tag will do.
    m_icon.showMessage(notice.title, QString(notice.body).replace(u'<', u'‹'), QSystemTrayIcon::NoIcon);
}

std::vector<Tray::Line> Tray::currentLines() const
{
    const Time now = m_monitor.now();
    std::vector<Line> lines;
    for (const ProjectState &state : m_monitor.projects()) {
        const ProjectId id = state.project.id;
        lines.push_back(
            {Tr::tr("%1: %2").arg(state.project.name, stateText(state, now)), id, {}, healthOf(state, now)});
        for (const RunningBuild &build :
             std::span(state.running).first(std::min(state.running.size(), mostBuildsOfAProject)))
            lines.push_back({u"    "_s + buildText(build, now), id, build.run, BranchHealth::Running});
    }
    return lines;
}

void Tray::refresh()
{
    m_pause->setChecked(m_settings.isPaused());
    if (const BranchHealth health = healthOf(m_monitor.projects(), m_monitor.now());
        std::exchange(m_health, health) != health) {
        m_icon.setIcon(healthIcon(health));
        // Some trays read it as markup, so it holds no server's text.
        m_icon.setToolTip(Tr::tr(healthWords.at(size_t(health))));
    }
    if (const std::vector<Line> lines = currentLines(); std::exchange(m_lines, lines) == lines)
        return;
    qDeleteAll(std::exchange(m_lineActions, {}));
    for (const Line &line : m_lines) {
        auto *action =
            new QAction(healthIcon(line.health), withoutMnemonics(shortened(printable(line.text), 90)), &m_menu);
        connect(action, &QAction::triggered, this, [this, line] { emit projectRequested(line.project, line.run); });
        m_lineActions.append(action);
    }
    m_menu.insertActions(m_menu.actions().first(), m_lineActions);
}

} // namespace runboard
