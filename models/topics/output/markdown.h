#pragma once

#include "models/domain/projects/links.h"

namespace runboard {

/// One line in which no service finds a mention, an address or an emoji. A word joiner, which is not seen, breaks each
/// up.
QString withoutMentions(const QString &text);

/// One line that GitHub shows as it is: no markup, no link, and no mention of a person or an issue.
QString markdownText(const QString &text);

/// One line, as code.
QString markdownCode(const QString &text);
/// In a fence that none of them can end.
QString markdownBlock(const QStringList &lines, const QString &language);
/// Plain text if it leads nowhere.
QString markdownLink(const Anchor &anchor);
/// Those that lead somewhere, with dots between them.
QString markdownLinks(const QList<Anchor> &anchors);

/// The same as the next, for cells that are Markdown already.
QStringList tableOfMarkdown(const QList<QStringList> &rows, qsizetype firstNumber);
/// The first row is the header, and every cell is plain text. The columns from `firstNumber` on are set to the right.
QStringList markdownTable(QList<QStringList> rows, qsizetype firstNumber = std::numeric_limits<qsizetype>::max());

} // namespace runboard
