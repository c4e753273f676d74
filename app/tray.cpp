#include "app/tray.h"

#include "models/domain/text.h"
#include "views/theme/painting.h"
#include "views/widgets/controls.h"

namespace runboard {
namespace {

constexpr size_t mostBuildsOfAProject = 5;

// In the order of the enum.
constexpr std::array standingWords{
    QT_TRANSLATE_NOOP("Runboard", "Runboard: broken"), QT_TRANSLATE_NOOP("Runboard", "Runboard: not known"),
    QT_TRANSLATE_NOOP("Runboard", "Runboard: running"), QT_TRANSLATE_NOOP("Runboard", "Runboard: passing")};

/// In a square from 0 to 32.
void paintStanding(QPainter &painter, Standing standing)
{
    const Theme &theme = Theme::light();
    const QRectF box(2, 2, 28, 28);
    const QRectF inner(8, 8, 16, 16);
    painter.setPen(Qt::NoPen);
    switch (standing) {
    case Standing::Broken:
        drawBox(painter, box, theme[Tone::Bad].solid, {}, 4);
        return drawGlyph(painter, inner.adjusted(-2, -2, 2, 2), Glyph::Cross, theme.onSolid);
    case Standing::Unknown:
        painter.setBrush(theme[Tone::Warning].solid);
        painter.drawPolygon(QPolygonF({{16, 0}, {32, 16}, {16, 32}, {0, 16}}));
        return drawGlyph(painter, inner, Glyph::Question, theme.onSolid);
    case Standing::Running:
        painter.setBrush(Theme::dark()[Tone::Accent].solid);
        return painter.drawPolygon(QPolygonF({{5, 2}, {30, 16}, {5, 30}}));
    case Standing::Passing:
        painter.setBrush(theme[Tone::Good].solid);
        painter.drawEllipse(box);
        return drawGlyph(painter, inner, Glyph::Check, theme.onSolid);
    }
}

} // namespace

QIcon standingIcon(Standing standing)
{
    QIcon icon;
    for (const int side : {16, 22, 32, 64}) {
        QPixmap pixmap(side, side);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(side / 32.0, side / 32.0);
        paintStanding(painter, standing);
        painter.end();
        icon.addPixmap(pixmap);
    }
    return icon;
}

Tray::Tray(Workspace &workspace, Settings &settings)
    : m_workspace(workspace)
    , m_settings(settings)
{
    m_menu.addSeparator();
    m_menu.addAction(Tr::tr("Open"), this, &Tray::openRequested);
    m_menu.addAction(Tr::tr("Sync now"), this, [this] { m_workspace.sync().syncAll(); });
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
    connect(&workspace, &Workspace::projectsChanged, this, &Tray::refresh);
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
    const Time now = m_workspace.now();
    std::vector<Line> lines;
    for (const ProjectState &state : m_workspace.projects()) {
        const ProjectId id = state.project.id;
        lines.push_back({Tr::tr("%1: %2").arg(state.project.name, state.text(now)), id, {}, standingOf(state, now)});
        for (const RunningBuild &build :
             std::span(state.running).first(std::min(state.running.size(), mostBuildsOfAProject)))
            lines.push_back({u"    "_s + buildText(build, now), id, build.run, Standing::Running});
    }
    return lines;
}

void Tray::refresh()
{
    m_pause->setChecked(m_settings.isPaused());
    if (const Standing standing = standingOf(m_workspace.projects(), m_workspace.now());
        std::exchange(m_standing, standing) != standing) {
        m_icon.setIcon(standingIcon(standing));
        // Some trays read it as markup, so it holds no server's text.
        m_icon.setToolTip(Tr::tr(standingWords.at(size_t(standing))));
    }
    if (const std::vector<Line> lines = currentLines(); std::exchange(m_lines, lines) == lines)
        return;
    qDeleteAll(std::exchange(m_lineActions, {}));
    for (const Line &line : m_lines) {
        auto *action =
            new QAction(standingIcon(line.standing), withoutMnemonics(shortened(printable(line.text), 90)), &m_menu);
        connect(action, &QAction::triggered, this, [this, line] { emit projectRequested(line.project, line.run); });
        m_lineActions.append(action);
    }
    m_menu.insertActions(m_menu.actions().first(), m_lineActions);
}

} // namespace runboard
