#include "models/domain/base/text.h"

#include <QCollator>
#include <QLocale>
#include <QRegularExpression>

#include <QTranslator>
#include <algorithm>

namespace runboard {

void installTranslations()
{
    auto *english = new QTranslator(QCoreApplication::instance());
    if (english->load(u":/translations/runboard_en.qm"_s))
        QCoreApplication::installTranslator(english);
}

QString firstLine(const QString &text)
{
    return text.trimmed().section(u'\n', 0, 0).trimmed();
}

QString printable(const QString &text)
{
    static const QRegularExpression escapes(uR"(\x1b\[[0-?]*[ -/]*[@-~])"_s);
    static const QRegularExpression controls(uR"([\p{Cc}\x{2028}-\x{202e}\x{2066}-\x{2069}]+)"_s);
    if (std::ranges::all_of(text, [](QChar each) { return each >= u' ' && each <= u'~'; }))
        return text;
    return QString(text).remove(escapes).replace(controls, u" "_s);
}

QString withoutInvisible(QString text)
{
    static const QRegularExpression invisible(uR"([\p{Cf}\x{e0000}-\x{e01ef}])"_s);
    return text.remove(invisible);
}

QStringList printableLines(const QString &text)
{
    QStringList lines = text.split(u'\n');
    for (QString &line : lines)
        line = printable(line);
    return lines;
}

QString shortened(const QString &text, qsizetype length)
{
    return text.size() > length ? text.left(length - 1) + u'…' : text;
}

QString listOf(const QStringList &items, qsizetype most)
{
    if (items.size() <= 1)
        return items.value(0);
    if (items.size() <= most)
        return Tr::tr("%1 and %2").arg(items.first(items.size() - 1).join(u", "), items.last());
    return Tr::tr("%1 and %2 more").arg(items.first(most).join(u", "), numberText(items.size() - most));
}

QString dotted(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(u" · ");
}

QString sentences(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(u' ');
}

QString shortHash(const QString &commit)
{
    return commit.left(7);
}

QString numberText(qint64 number)
{
    return QLocale().toString(number);
}

QString percentText(double share)
{
    // Rounding must not turn "one failure in 300" into a spotless 100%.
    const int rounded = qRound(share * 100);
    return Tr::tr("%1%").arg(share > 0 && share < 1 ? std::clamp(rounded, 1, 99) : rounded);
}

bool naturalLess(const QString &left, const QString &right)
{
    // A fixed locale: the C locale has no numeric mode, and reports should not change with the reader's language.
    thread_local const QCollator collator = [] {
        QCollator numeric{QLocale(QLocale::English)};
        numeric.setNumericMode(true);
        return numeric;
    }();
    const int order = collator.compare(left, right);
    return order != 0 ? order < 0 : left < right;
}

} // namespace runboard
