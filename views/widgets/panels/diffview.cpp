#include "views/widgets/panels/diffview.h"

#include "models/domain/base/text.h"
#include "models/topics/coverage/difftable.h"
#include "views/drawing/theme.h"
#include <QFrame>
#include <QSizePolicy>
#include <QTextBlockFormat>
#include <QTextCharFormat>
#include <QTextCursor>

namespace runboard {
namespace {

constexpr int mostDiffLinesShown = 5000;
constexpr qsizetype longestDiffLineShown = 400;

void appendDiffLine(QTextCursor &cursor, const MarkedLine &marked, const Theme &theme)
{
    const auto &[line, state] = marked;
    const Tone tone = !state       ? Tone::Quiet
        : state == LineState::Hit  ? Tone::Good
        : state == LineState::Miss ? Tone::Bad
                                   : Tone::Warning;
    QTextBlockFormat block;
    if (line.isAdded())
        block.setBackground(state ? theme[tone].tint : theme.hover);
    cursor.insertBlock(block);

    QTextCharFormat format;
    format.setForeground(theme[tone].text);
    cursor.insertText((line.newNumber ? QString::number(*line.newNumber) : QString()).rightJustified(5) + u' '
                          + (state ? lineStateText(state) : QString()).leftJustified(8),
                      format);
    format.setForeground(theme[line.newNumber ? Tone::Plain : Tone::Quiet].text);
    const QString sign = line.isAdded() ? u"+ "_s : line.isRemoved() ? u"− "_s : u"  "_s;
    cursor.insertText(sign + printable(shortened(line.text, longestDiffLineShown).replace(u'\t', u"    "_s)), format);
}

} // namespace

DiffView::DiffView()
{
    setAccessibleName(Tr::tr("Diff"));
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTabChangesFocus(true);
    setLineWrapMode(NoWrap);
    setFrameShape(QFrame::NoFrame);
    setFont(fonts::code(font()));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
}

void DiffView::showFiles(const ComparisonPtr &comparison, const QString &path)
{
    m_comparison = comparison;
    m_path = path;
    rebuild();
}

void DiffView::changeEvent(QEvent *event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        rebuild();
}

void DiffView::rebuild()
{
    clear();
    if (!m_comparison)
        return;
    const Theme &theme = Theme::of(palette());
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    const auto say = [&](const QString &text, Tone tone) {
        QTextCharFormat format;
        format.setForeground(theme[tone].text);
        format.setFontWeight(tone == Tone::Plain ? QFont::Bold : QFont::Normal);
        if (!cursor.atStart())
            cursor.insertBlock(QTextBlockFormat());
        cursor.insertText(printable(text), format);
    };

    int shown = 0;
    for (const FileComparison &file : m_comparison->files) {
        const bool isChosen =
            m_path.isEmpty() || file.path == m_path || (m_path.endsWith(u'/') && file.path.startsWith(m_path));
        if (!isChosen || file.diff.empty() || shown >= mostDiffLinesShown)
            continue;
        say(file.path, Tone::Plain);
        for (const MarkedLine &line : file.diff) {
            if (++shown <= mostDiffLinesShown)
                appendDiffLine(cursor, line, theme);
        }
        say({}, Tone::Quiet);
    }
    if (shown >= mostDiffLinesShown)
        say(Tr::tr("Only the first %L1 lines are shown.").arg(mostDiffLinesShown), Tone::Quiet);
    if (shown == 0)
        say(m_comparison->hasDiff ? Tr::tr("The diff changes no tracked file here.")
                                  : Tr::tr("There is no diff to show."),
            Tone::Quiet);
    cursor.endEditBlock();
    moveCursor(QTextCursor::Start);
}

} // namespace runboard
