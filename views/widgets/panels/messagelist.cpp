#include "views/widgets/panels/messagelist.h"

#include "models/analysis/history/deprecations.h"
#include "models/analysis/messages/messagetext.h"
#include "models/domain/base/text.h"
#include "views/drawing/theme.h"
#include <QFrame>
#include <QSizePolicy>

namespace runboard {

MessageList::MessageList()
{
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(Tr::tr("Annotations of the job"));
    setTabChangesFocus(true);
    document()->setDocumentMargin(0);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    setMinimumHeight(fontMetrics().height() * 2);
}

void MessageList::setMessages(std::vector<MessagePtr> messages, const QString &afterword)
{
    const auto annotationOf = &Message::annotation;
    if (std::ranges::equal(messages, m_messages, {}, annotationOf, annotationOf) && afterword == m_afterword)
        return;
    m_messages = std::move(messages);
    m_afterword = afterword;
    rebuild();
}

void MessageList::changeEvent(QEvent *event)
{
    QTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        rebuild();
}

void MessageList::rebuild()
{
    const Theme &theme = Theme::of(palette());
    const auto lines = [](const QString &text) {
        return printableLines(withoutDecoration(text)).join(u'\n').toHtmlEscaped().replace(u'\n', u"<br>"_s);
    };
    const auto box = [&](const QColor &fill, const QColor &ink, const QString &content) {
        return u"<table width='100%' cellpadding='7' cellspacing='0' bgcolor='%1' style='margin:4px 0 2px 0'><tr><td style='color:%2'>%3</td></tr></table>"_s
            .arg(fill.name(), ink.name(), content);
    };

    const QFont code = fonts::code(font());
    QString html;
    for (const MessagePtr &message : m_messages) {
        const Annotation &annotation = message->annotation;
        const QString heading = QStringList{locationOf(message->annotation),
                                            annotation.fromLog ? Tr::tr("(from the log)") : annotation.title}
                                    .join(u' ')
                                    .trimmed();
        QString content =
            annotation.message.isEmpty() && heading.isEmpty() ? Tr::tr("(no message)") : lines(annotation.message);
        if (!heading.isEmpty())
            content.prepend(u"<b>%1</b><br>"_s.arg(lines(heading)));
        const bool isError = markOf(*message).tone == Tone::Bad;
        content = u"<span style='font-family:\"%1\"; font-size:%2pt; white-space:pre-wrap'>%3</span>"_s.arg(
            isError ? code.family() : font().family(), QString::number(code.pointSizeF()), content);
        html += box(isError ? theme[Tone::Bad].tint : theme.hover, theme[isError ? Tone::Plain : Tone::Quiet].text,
                    content);
        if (message == m_messages.front() && !m_afterword.isEmpty())
            html += u"<p style='color:%1; margin:2px 0 8px 0'>%2</p>"_s.arg(theme[Tone::Quiet].text.name(),
                                                                            lines(m_afterword));
    }
    if (m_messages.empty())
        html = u"<p style='color:%1'>%2</p>"_s.arg(theme[Tone::Quiet].text.name(), lines(m_afterword));
    setHtml(html);
}

} // namespace runboard
