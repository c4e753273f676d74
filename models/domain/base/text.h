#pragma once

#include <QCoreApplication>
#include <QString>
#include <QStringList>

namespace runboard {

using namespace Qt::StringLiterals;

/// The one translation context, so that free functions can translate too.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(Runboard)
};

/// Loads the English plural forms, without which Qt would print "1 jobs". Call it once the application exists.
void installTranslations();

/// The first line that has any text, without its outer spaces.
QString firstLine(const QString &text);

/// One line without escape sequences, control characters or direction overrides: safe for a terminal or a cell.
QString printable(const QString &text);

/// Without characters that nobody sees, such as zero-width spaces and tags.
QString withoutInvisible(QString text);
/// The same for each of its lines.
QStringList printableLines(const QString &text);

/// At most `length` characters, the last an ellipsis if it was cut.
QString shortened(const QString &text, qsizetype length);

/// "a, b, c and 4 more".
QString listOf(const QStringList &items, qsizetype most = 3);

/// "a · b", leaving out what is empty.
QString dotted(QStringList parts);

/// Joined by spaces, leaving out what is empty.
QString sentences(QStringList parts);
/// A commit as git abbreviates it.
QString shortHash(const QString &commit);

QString numberText(qint64 number);
QString percentText(double share);

/// Orders "gcc-9" before "gcc-10".
bool naturalLess(const QString &left, const QString &right);

/// A sentence, and what follows it.
struct Summary
{
    QString headline;
    QString detail;

    QString text() const { return detail.isEmpty() ? headline : headline + u' ' + detail; }
    /// For a headline that has no full stop.
    QString asSentences() const { return headline + QStringLiteral(". ") + detail; }
};

} // namespace runboard
