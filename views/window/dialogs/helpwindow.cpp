#include "views/window/dialogs/helpwindow.h"

#include "models/domain/base/text.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"
#include <QFile>
#include <QFrame>
#include <QIODevice>
#include <QKeySequence>
#include <QPalette>
#include <QRegularExpression>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBlockFormat>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextFrame>
#include <QTextTable>
#include <QTextTableCellFormat>
#include <QTextTableFormat>

namespace runboard {

namespace {

QUrl manualRoot()
{
    return QUrl(u"qrc:/manual/"_s);
}

/// As GitHub makes a link's fragment of a heading.
QString fragmentOf(const QString &heading)
{
    static const QRegularExpression punctuation(uR"([^\w -])"_s);
    return heading.toLower().remove(punctuation).replace(u' ', u'-');
}

/// Qt's Markdown leaves no room around headings, and draws heavy tables.
void loosen(QTextDocument &document, const QPalette &palette)
{
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        format.setLineHeight(125, QTextBlockFormat::ProportionalHeight);
        if (format.headingLevel() > 0) {
            format.setTopMargin(20);
            format.setBottomMargin(6);
        }
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame *frame : document.rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorder(0);
            format.setCellSpacing(0);
            format.setCellPadding(5);
            format.setBottomMargin(10);
            table->setFormat(format);
            for (int cell = 0; cell < table->rows() * table->columns(); ++cell) {
                QTextTableCellFormat shade;
                shade.setBackground(cell / table->columns() % 2 == 0 ? palette.window() : palette.base());
                table->cellAt(cell / table->columns(), cell % table->columns()).setFormat(shade);
            }
        }
    }
}

} // namespace

HelpWindow::HelpWindow(QWidget *parent)
    : QDialog(parent)
    , m_back(linkButton(Tr::tr("‹ Back")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Runboard manual"));
    m_text->setAccessibleName(Tr::tr("Manual"));
    m_text->setOpenLinks(false);
    m_text->setFrameShape(QFrame::NoFrame);
    QPushButton *contents = linkButton(Tr::tr("Contents"));
    QLineEdit *search = textField(Tr::tr("Find on this page"));
    for (QPushButton *button : {m_back, contents})
        button->setAutoDefault(false);
    setLayout(column({row({m_back, contents, stretch, search}), {new Card(column({m_text})), 1}}));
    layout()->setContentsMargins(16, 12, 16, 16);
    resize(QSize(fontMetrics().averageCharWidth() * 120, parent->height()).boundedTo(parent->size()));

    connect(m_text, &QTextBrowser::anchorClicked, this, &HelpWindow::follow);
    connect(contents, &QPushButton::clicked, this, [this] { showTopic(u"README.md#manual"_s); });
    connect(search, &QLineEdit::returnPressed, this, [this, search] { findNext(search->text()); });
    new QShortcut(QKeySequence::Find, this, [search] { search->setFocus(); });
    connect(m_back, &QPushButton::clicked, this, [this] {
        m_visited.removeLast();
        follow(m_visited.takeLast());
    });
}

bool HelpWindow::showTopic(const QString &topic)
{
    show();
    raise();
    return follow(manualRoot().resolved(QUrl(topic)));
}

bool HelpWindow::follow(const QUrl &link)
{
    const QUrl address = m_visited.value(m_visited.size() - 1).resolved(link);
    if (!manualRoot().isParentOf(address)) {
        openInBrowser(address.toString());
        return false;
    }
    m_visited.append(address);
    m_back->setEnabled(m_visited.size() > 1);
    return display(address);
}

bool HelpWindow::display(const QUrl &address)
{
    // The pictures show the window, which the reader has beside the text.
    static const QRegularExpression picture(uR"(!\[[^\]]*\]\([^)]*\))"_s);
    QFile file(u':' + address.path());
    if (!file.open(QIODevice::ReadOnly))
        return false;
    m_text->setMarkdown(QString::fromUtf8(file.readAll()).remove(picture));
    QTextDocument &document = *m_text->document();
    loosen(document, palette());
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && fragmentOf(block.text()) == address.fragment()) {
            m_text->setTextCursor(QTextCursor(block));
            // Asking for the size finishes the layout, which the scroll bar's range waits for.
            std::ignore = document.size();
            m_text->verticalScrollBar()->setValue(int(document.documentLayout()->blockBoundingRect(block).top()));
            return true;
        }
    }
    return !address.hasFragment();
}

void HelpWindow::findNext(const QString &text)
{
    if (m_text->find(text))
        return;
    m_text->moveCursor(QTextCursor::Start);
    m_text->find(text);
}

} // namespace runboard
