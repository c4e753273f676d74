#include "views/widgets/controls/labels.h"

#include "models/items/roles.h"
#include "views/drawing/painting.h"
#include <QHelpEvent>
#include <QSizePolicy>
#include <QToolTip>

namespace runboard {

int MeasuredLabel::heightForWidth(int width) const
{
    if (auto now = std::tuple(text(), font(), contentsMargins()); now != m_measured) {
        m_measured = std::move(now);
        m_heights.clear();
    }
    if (!m_heights.contains(width))
        m_heights.insert(width, measureHeight(width));
    return m_heights.value(width);
}

Label::Label(const QString &text, Tone tone, Fit fit)
    : m_tone(tone)
    , m_fit(fit)
{
    setTextFormat(Qt::PlainText);
    setWordWrap(fit == Fit::Wrap);
    setText(text);
}

void Label::setTone(Tone tone)
{
    m_tone = tone;
    update();
}

Label *Label::strong(double scale)
{
    setFont(fonts::strong(font(), scale));
    return this;
}

QSize Label::minimumSizeHint() const
{
    return m_fit == Fit::Whole ? QLabel::minimumSizeHint() : QSize(0, fontMetrics().height());
}

int Label::wrappingAt(int width) const
{
    const bool wordsFit = fontMetrics().boundingRect(0, 0, width, 0, Qt::TextWordWrap, text()).width() <= width;
    return wordsFit ? Qt::TextWordWrap : Qt::TextWrapAnywhere;
}

int Label::measureHeight(int width) const
{
    if (!wordWrap() || wrappingAt(width) == Qt::TextWordWrap)
        return MeasuredLabel::measureHeight(width);
    return fontMetrics().boundingRect(0, 0, width, 0, Qt::TextWrapAnywhere, text()).height();
}

bool Label::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip || m_fit != Fit::Elide || !toolTip().isEmpty()
        || sizeHint().width() <= width())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent *>(event)->globalPos(), plainToolTip(text()), this);
    return true;
}

void Label::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setPen(Theme::of(palette())[m_tone].text);
    const QString shown = m_fit == Fit::Elide ? elided(font(), printable(text()), contentsRect().width() + 1) : text();
    painter.drawText(contentsRect(), int(alignment()) | (wordWrap() ? wrappingAt(contentsRect().width()) : 0), shown);
}

SummaryLabel::SummaryLabel()
{
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setMinimumWidth(1);
}

void SummaryLabel::setSummary(const Summary &summary)
{
    m_summary = summary;
    setAccessibleName(summary.text());
    setText(u"<span style='font-weight:600'>%1</span> <span style='color:%2'>%3</span>"_s.arg(
        summary.headline.toHtmlEscaped(), palette().color(QPalette::PlaceholderText).name(),
        summary.detail.toHtmlEscaped()));
}

void SummaryLabel::changeEvent(QEvent *event)
{
    QLabel::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        setSummary(m_summary);
}

Badge::Badge()
{
    setTextFormat(Qt::PlainText);
    setFont(fonts::strong(font(), 0.9));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void Badge::setBadge(Mark mark, const QString &text)
{
    m_mark = mark;
    setText(text);
    updateGeometry();
    update();
}

QSize Badge::sizeHint() const
{
    const int glyph = m_mark.glyph == Glyph::None ? 0 : glyphSize(fontMetrics()) + 5;
    return {glyph + fontMetrics().horizontalAdvance(text()) + 2 * cellPadding + 2, fontMetrics().height() + 7};
}

void Badge::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    drawPill(painter, rect(), m_mark, text(), Theme::of(palette()));
}

} // namespace runboard
