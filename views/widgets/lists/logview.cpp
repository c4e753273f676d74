#include "views/widgets/lists/logview.h"

#include "models/domain/base/text.h"
#include "models/formats/ansi.h"
#include "views/drawing/painting.h"
#include <QClipboard>
#include <QFontMetricsF>
#include <QFrame>
#include <QGuiApplication>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QItemSelectionRange>
#include <QKeySequence>
#include <QPointF>
#include <QScrollBar>
#include <QSizeF>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>

namespace runboard {
namespace {

/// In characters: the line's number, and the fold's arrow.
constexpr int gutterWidth = 10;

QColor inkOf(const StyledSpan &span, Log::Kind kind, const Theme &theme)
{
    // In the order of the ANSI colours, and of the kinds.
    constexpr std::array byColour{Tone::Quiet,  Tone::Bad,    Tone::Good,   Tone::Warning,
                                  Tone::Accent, Tone::Accent, Tone::Accent, Tone::Plain};
    constexpr std::array byKind{Tone::Plain, Tone::Plain, Tone::Accent, Tone::Warning, Tone::Bad};
    if (span.colour == StyledSpan::Colour::Magenta || span.colour == StyledSpan::Colour::Cyan)
        return blend(theme[Tone::Accent].text,
                     theme[span.colour == StyledSpan::Colour::Cyan ? Tone::Good : Tone::Bad].text, 0.5);
    return theme[span.colour ? byColour.at(size_t(*span.colour)) : byKind.at(size_t(kind))].text;
}

} // namespace

class LogView::LineDelegate : public QStyledItemDelegate
{
public:
    explicit LineDelegate(LogView *view)
        : QStyledItemDelegate(view)
        , m_view(*view)
    {
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const LogModel &model = m_view.m_model;
        const Theme &theme = Theme::of(option.palette);
        const QFontMetricsF metrics(option.font);
        const double character = metrics.horizontalAdvance(u'0');
        const int line = model.lineAt(index.row());
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        QRectF room = option.rect;
        if (selected || model.isError(index.row()))
            painter->fillRect(room, theme[model.isError(index.row()) ? Tone::Bad : Tone::Accent].tint);
        if (selected)
            painter->fillRect(QRectF(room.topLeft(), QSizeF(3, room.height())), theme[Tone::Accent].solid);

        painter->setFont(option.font);
        painter->setPen(theme[Tone::Quiet].text);
        painter->drawText(QRectF(room.topLeft(), QSizeF((gutterWidth - 3) * character, room.height())),
                          Qt::AlignRight | Qt::AlignVCenter,
                          model.log()->kind(line) == Log::Kind::Omission ? QString()
                                                                         : QString::number(model.log()->number(line)));
        const QPointF marker(room.left() + (gutterWidth - 1.5) * character, room.center().y());
        if (const LogModel::Fold fold = model.foldAt(index.row()); fold != LogModel::Fold::None)
            drawChevron(*painter, marker, fold == LogModel::Fold::Open ? Qt::DownArrow : Qt::RightArrow,
                        theme[Tone::Quiet].text);
        else if (model.isError(index.row()))
            drawGlyph(*painter, QRectF(marker - QPointF(5, 5), QSizeF(10, 10)), Glyph::Cross, theme[Tone::Bad].text);
        room.setLeft(room.left() + gutterWidth * character);

        const QString &wanted = m_view.m_highlight;
        const QString plain = wanted.isEmpty() ? QString() : model.log()->text(line);
        for (qsizetype at = 0; !wanted.isEmpty() && (at = plain.indexOf(wanted, at, Qt::CaseInsensitive)) >= 0;
             at += wanted.size()) {
            painter->fillRect(QRectF(room.left() + metrics.horizontalAdvance(plain.first(at)), room.top(),
                                     metrics.horizontalAdvance(wanted), room.height()),
                              blend(theme[Tone::Warning].tint, theme[Tone::Warning].solid, 0.3));
        }

        const Log::Kind kind = model.log()->kind(line);
        for (const StyledSpan &span : styledSpans(index.data().toString())) {
            QFont font = option.font;
            font.setBold(span.bold || kind == Log::Kind::Group);
            painter->setFont(font);
            painter->setPen(inkOf(span, kind, theme));
            painter->drawText(room, Qt::AlignVCenter, span.text);
            room.setLeft(room.left() + QFontMetricsF(font).horizontalAdvance(span.text));
        }
    }

private:
    const LogView &m_view;
};

LogView::LogView()
{
    setAccessibleName(Tr::tr("Log"));
    setFont(fonts::code(font()));
    QTableView::setModel(&m_model);
    setItemDelegate(new LineDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    horizontalHeader()->hide();
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 3);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex &index) { m_model.toggle(index.row()); });
}

void LogView::setLog(const std::shared_ptr<const Log> &log, const std::vector<int> &errors)
{
    m_model.setLog(log, errors);
    fitColumn();
}

void LogView::showLine(int line)
{
    const QModelIndex index = m_model.reveal(line);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    scrollTo(index, PositionAtCenter);
    horizontalScrollBar()->setValue(0);
}

int LogView::currentLine() const
{
    return currentIndex().isValid() ? m_model.lineAt(currentIndex().row()) : -1;
}

void LogView::setHighlight(const QString &text)
{
    m_highlight = text;
    viewport()->update();
}

void LogView::fitColumn()
{
    const auto characters = double(m_model.log() ? m_model.log()->widestLine() + gutterWidth + 1 : 0);
    setColumnWidth(0, std::max(viewport()->width(), qCeil(characters * QFontMetricsF(font()).horizontalAdvance(u'0'))));
}

void LogView::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    fitColumn();
}

void LogView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy)) {
        QStringList text;
        for (const QItemSelectionRange &range : selectionModel()->selection()) {
            for (int row = range.top(); row <= range.bottom(); ++row)
                text.append(m_model.log()->text(m_model.lineAt(row)));
        }
        QGuiApplication::clipboard()->setText(text.join(u'\n'));
    } else if (event->key() == Qt::Key_Return && currentIndex().isValid()) {
        m_model.toggle(currentIndex().row());
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace runboard
