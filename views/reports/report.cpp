#include "views/reports/report.h"

#include "models/domain/text.h"
#include "views/reports/csvreport.h"
#include "views/reports/htmlreport.h"
#include "views/reports/jsonreport.h"
#include "views/reports/markdownreport.h"
#include "views/reports/pdfreport.h"
#include "views/reports/textreport.h"

#include <QFileInfo>

namespace runboard {

QStringList reportFormats()
{
    return u"text json html pdf markdown csv"_s.split(u' ');
}

QString formatOfFile(const QString &path)
{
    static const QHash<QString, QString> aliases{
        {u"txt"_s, u"text"_s}, {u"htm"_s, u"html"_s}, {u"md"_s, u"markdown"_s}};
    const QString suffix = QFileInfo(path).suffix().toLower();
    return reportFormats().contains(suffix) ? suffix : aliases.value(suffix);
}

bool needsFonts(const QString &format)
{
    return format == u"html" || format == u"pdf";
}

QByteArray reportIn(const QString &format, std::span<const BoardPtr> boards)
{
    if (format == u"json")
        return jsonReport(boards);
    if (format == u"csv")
        return csvReport(boards);
    if (format == u"markdown")
        return markdownReport(documentOf(boards));
    if (!needsFonts(format))
        return textReport(boards);
    const QFont font({u"Inter"_s, u"DejaVu Sans"_s});
    return format == u"html" ? htmlReport(documentOf(boards), font) : pdfReport(documentOf(boards), font);
}

} // namespace runboard
