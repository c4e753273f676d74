#include "models/analysis/messages/messagetext.h"

#include "models/domain/base/text.h"

#include <QLocale>
#include <QRegularExpression>

namespace runboard {
namespace {

/// GitHub's own limit for an annotation. It also bounds the time that patterns can take.
constexpr qsizetype longestMessage = 4096;

QRegularExpression anyCase(const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

QRegularExpression workingFolder()
{
    return anyCase(
        uR"((/(home|users)/runner/work|/__w|\b[a-z]:/a|(\b[a-z]:)?[\w/.-]*/_work)/(?!_temp)[^/\s]+/[^/\s]+/)"_s);
}

} // namespace

QString withoutDecoration(QString text)
{
    static const QRegularExpression codes(uR"(\x1b\[[0-9;]*m|\r|\x{feff})"_s);
    static const QRegularExpression prefix(uR"(^(##\[\w+\]|(Error|Warning|Notice): ))"_s);
    text.truncate(longestMessage);
    text = text.remove(codes).trimmed().remove(prefix);
    if (text.count(u'"') == 2 && text.startsWith(u'"') && text.endsWith(u'"'))
        return text.sliced(1, text.size() - 2);
    return text;
}

QString masked(QString text)
{
    struct Mask
    {
        /// The text must have one of these characters, which spares most texts most patterns.
        QStringView needs;
        QRegularExpression pattern;
        QString replacement;
    };
    constexpr QStringView digit = u"0123456789";
    // Plain numbers stay: "expected 4, got 5" and "exit code 137" are what tells errors apart.
    static const std::array<Mask, 13> masks{{
        {u"\\", anyCase(uR"(\\+)"_s), u"/"_s},
        {u"‘’`", anyCase(u"[‘’`]"_s), u"'"_s},
        {u"/", workingFolder(), {}},
        {u"/", anyCase(uR"((\b[a-z]:)?[\w/.~-]*/(tmp|temp|_temp|var/folders)/[^\s'":,)]*)"_s), u"<temp>"_s},
        {u"-", anyCase(uR"(\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b)"_s), u"<id>"_s},
        // Kubernetes makes the names of pods from an alphabet without vowels.
        {u"-",
         QRegularExpression(
             uR"((?<=\w)(-[b-df-hj-np-tv-xz2-9]{8,10})?-(?(1)|(?=[a-z]{0,4}\d)(?!\d{5}))[b-df-hj-np-tv-xz2-9]{5}(?![\w-]))"_s),
         u"-<id>"_s},
        {digit,
         anyCase(
             uR"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d([.,]\d+)?)?(Z|[+-]\d\d:?\d\d)?|(?<![\w:])\d\d?:\d\d:\d\d([.,]\d+)?|\d{8}[-_T]?\d{6,})"_s),
         u"<time>"_s},
        {digit,
         anyCase(
             uR"(((?<=\[)< )?\b(\d+(\.\d+)? ?(ns|us|µs|ms|(milli)?seconds?|secs?|s|minutes?|mins?|m|hours?|h))+\b)"_s),
         u"<duration>"_s},
        {digit, anyCase(uR"(\b0x[0-9a-f]{6,}\b|(?<=\+)0x[0-9a-f]+\b|\b(?=[a-f]*\d)[0-9a-f]{7,}\b)"_s), u"<id>"_s},
        {digit,
         anyCase(
             uR"((\b(pid|id|port|process|thread|worker|run|job|request|seed|node|GitHub Actions)[ :=#]+|localhost:|==)\d+)"_s),
         u"\\1<id>"_s},
        {digit, anyCase(uR"(\b\d{1,3}(\.\d{1,3}){3}:\d+|(?<=\[IP: )[\da-f.:]+)"_s), u"<address>"_s},
        {digit, anyCase(uR"(\b\d+(\.\d+)? ?[kmg]i?b\b)"_s), u"<size>"_s},
        {digit, QRegularExpression(uR"(\b\d+(?= +(Killed|Aborted|Segmentation fault|Terminated)))"_s), u"<n>"_s},
    }};
    for (const auto &[needs, pattern, replacement] : masks) {
        if (std::ranges::find_first_of(std::as_const(text), needs) != text.cend())
            text.replace(pattern, replacement);
    }
    return text.simplified();
}

QString asLiteralPattern(QString text)
{
    static const QRegularExpression special(uR"(([\\^$.|?*+()\[\]{}]))"_s);
    return text.replace(special, u"\\\\1"_s);
}

QString withoutCounts(QString text)
{
    static const QRegularExpression numbers = anyCase(
        uR"((?:\b(?:code|status|signal|errno|error|http)[ :=]+\(?\d+|(?<![\d.])\d+\.\d+\.\d+(?!\.\d)|\w(?:[=<>~]=|@\^?)\d[\d.]*)(*SKIP)(*FAIL)|(?<![\w.])-?\d[\d.]*(?:,\d{3})*(?:e[-+]?\d+)?(?!\w))"_s);
    return text.replace(numbers, u"<n>"_s);
}

QString inRepository(QString path)
{
    static const QRegularExpression folder = workingFolder();
    return path.replace(u'\\', u'/').remove(folder);
}

std::optional<QDate> latestDateIn(const QString &text)
{
    static const QRegularExpression dates(
        uR"(https?://\S+|(?<iso>\d{4}-\d\d-\d\d)|)"
        uR"((?|\b(?<month>[A-Z][a-z]{2})[a-z]*\.? (?<day>\d\d?)(?:st|nd|rd|th)?),? (?<year>\d{4})|)"
        uR"(\b(?<dayFirst>\d\d?)(?:st|nd|rd|th)? (?<monthSecond>[A-Z][a-z]{2})[a-z]*,? (?<yearThird>\d{4}))"_s);
    std::optional<QDate> latest;
    for (const QRegularExpressionMatch &match : dates.globalMatch(text)) {
        const QString written = u"%1%2 %3%4 %5%6"_s.arg(match.captured(u"day"), match.captured(u"dayFirst"),
                                                        match.captured(u"month"), match.captured(u"monthSecond"),
                                                        match.captured(u"year"), match.captured(u"yearThird"));
        const QDate date = match.hasCaptured(u"iso") ? QDate::fromString(match.captured(u"iso"), Qt::ISODate)
                                                     : QLocale::c().toDate(written, u"d MMM yyyy"_s);
        if (date.isValid() && (!latest || date > *latest))
            latest = date;
    }
    return latest;
}

QString adviceIn(const QString &text)
{
    static const QRegularExpression advice = anyCase(
        uR"((?:^|[.,:] |\n)((?:please (?:update|upgrade|migrate|use|switch|check)|consider|use|migrate|upgrade|switch)\b.*?)(?:\.(?:\s|$)|: |\n|$| \[-W| {2}))"_s);
    QString sentence = advice.match(text).captured(1);
    if (sentence.isEmpty())
        return sentence;
    sentence[0] = sentence[0].toUpper();
    return sentence + u'.';
}

QString statusesIn(const QString &text)
{
    static const QRegularExpression status(
        uR"((?|(?i:\b(?:exit(?:ed|ing)?|returned|responded)(?: with)?|\w+(?:error|exception):?(?= [(\[]?[1-5]\d\d\b(?! /))|\bhttp/[\d.]+|\bstatus_?code[ =:]*|\bresponse) [(\[]?(\d{1,3})\b(?![.:]\d)|\b([1-5]\d\d):? \(?(?:Client Error|Server Error|Bad |Unauthorized|Forbidden|Not Found|Too Many|Internal Server|Service Unavailable|Gateway)))"_s);
    QStringList codes;
    for (const QRegularExpressionMatch &match : status.globalMatch(text))
        codes.append(match.captured(1));
    return codes.join(u' ');
}

std::pair<QString, QString> wordsAndNumbersOf(const QString &text)
{
    static const QRegularExpression place(
        uR"((?<=\w\.\w|\w\.\w\w|\w\.\w{3}|\w\.\w{4})(:\[?\d+([:,]\d+)*\]?|\(\d+(,\d+)*\))|\b[Ll]ine:? \d+|\b[Gg]oroutine \d+|(?<=') \(\d+\)(?= panicked)|\[ *\d+%\]|\[gw\d+\]| ?─+|^\d+(:\d+ |\) | - |/\d+ Test +#\d+))"_s);
    static const QRegularExpression number(uR"((?<![\w.])-?\d[\d.]*(?:,\d{3})*(?:e[-+]?\d+)?(?!\w))"_s);
    QString words = QString(text).remove(place);
    QStringList numbers;
    for (const QRegularExpressionMatch &match : number.globalMatch(words))
        numbers.append(match.captured());
    return {words.replace(number, u"<n>"_s), numbers.join(u' ')};
}

QString lastingPath(const QString &path)
{
    static const QRegularExpression checkout(
        uR"(^(\.\.?/)+|^(\w:)?/(.*?/)?(workspace/[^/]+|builds/([\w-]+/\d+/)?[^/]+/[^/]+|(tmp|[Tt]emp)/[^/]+|home/circleci/[^/]+)/)"_s);
    return masked(inRepository(path).remove(checkout));
}

} // namespace runboard
