#include "views/widgets/panels/excerptview.h"

#include "views/drawing/theme.h"
#include <QAbstractTextDocumentLayout>
#include <QFrame>
#include <QSizeF>
#include <utility>

namespace runboard {

ExcerptView::ExcerptView()
{
    setAccessibleName(Tr::tr("Excerpt"));
    setReadOnly(true);
    setTabChangesFocus(true);
    setFrameShape(QFrame::NoFrame);
    setFont(fonts::code(font()));
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(0);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](QSizeF size) { setFixedHeight(qCeil(size.height())); });
}

void ExcerptView::setExcerpt(const block::Excerpt &excerpt)
{
    // A refresh must not take the selection away.
    if (std::exchange(m_excerpt, excerpt) != excerpt)
        rebuild();
}

void ExcerptView::changeEvent(QEvent *event)
{
    QTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        rebuild();
}

void ExcerptView::rebuild()
{
    const Theme &theme = Theme::of(palette());
    const auto band = [](const QStringList &lines, const QColor &fill, const QColor &ink) {
        if (lines.isEmpty())
            return QString();
        const QString text = printableLines(lines.join(u'\n')).join(u'\n').toHtmlEscaped();
        return u"<tr><td bgcolor='%1' style='color:%2; white-space:pre-wrap; padding:4px 8px'>%3</td></tr>"_s.arg(
            fill.name(), ink.name(), text);
    };
    const QColor &ink = theme[m_excerpt.error.isEmpty() ? Tone::Plain : Tone::Quiet].text;
    setHtml(u"<table width='100%' cellspacing='0'>"_s + band(m_excerpt.before, theme.hover, ink)
            + band(m_excerpt.error, theme[Tone::Bad].tint, theme[Tone::Plain].text)
            + band(m_excerpt.after, theme.hover, ink) + u"</table>"_s);
}

} // namespace runboard
