#include "models/formats/xmlrepair.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>
#include <QStringDecoder>

namespace runboard {
namespace {

QString decodedXml(const QByteArray &bytes)
{
    static const QRegularExpression latin1(uR"(<\?xml[^>]*encoding=.(?i:iso-8859-1|latin1))"_s);
    const bool isLatin1 = QString::fromLatin1(bytes.left(200)).contains(latin1);
    return QStringDecoder(QStringConverter::encodingForData(bytes, u'<')
                              .value_or(isLatin1 ? QStringConverter::Latin1 : QStringConverter::Utf8))(bytes);
}

bool isXmlCharacter(uint code)
{
    return code == '\t' || code == '\n' || code == '\r' || (code >= 0x20 && code < 0xd800)
        || (code >= 0xe000 && code < 0xfffe) || (code >= 0x10000 && code <= 0x10ffff);
}

/// In CDATA an ampersand is plain text, so those sections are skipped.
QString withLegalReferences(const QString &text)
{
    static const QRegularExpression ampersand(
        uR"((?s:<!\[CDATA\[.*?(?:\]\]>|\z))(*SKIP)(*FAIL)|&(?!(?:lt|gt|amp|quot|apos);)(?:#(x?)([0-9a-fA-F]+);)?)"_s);
    QString legal;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : ampersand.globalMatch(text)) {
        legal += QStringView(text).sliced(done, match.capturedStart() - done);
        if (match.capturedView(2).isEmpty())
            legal += u"&amp;";
        else if (isXmlCharacter(match.capturedView(2).toUInt(nullptr, match.capturedView(1).isEmpty() ? 10 : 16)))
            legal += match.capturedView();
        done = match.capturedEnd();
    }
    return legal += QStringView(text).sliced(done);
}

} // namespace

QByteArray repairedXml(const QByteArray &bytes)
{
    static const QRegularExpression declaration(uR"(\A\s*\K<\?xml[^>]*>)"_s);
    static const QRegularExpression colour(uR"((?:\x1b|&#0*27;|&#x0*1[bB];)\[[0-9;]*[A-Za-z])"_s);
    static const QRegularExpression control(uR"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]+)"_s);
    return withLegalReferences(decodedXml(bytes).remove(declaration).remove(colour).remove(control)).toUtf8();
}

} // namespace runboard
