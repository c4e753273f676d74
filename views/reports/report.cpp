#include "views/reports/report.h"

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

Done writeReport(const QString &format, Index &index, const std::vector<ScopePtr> &scopes, const Output &output,
                 const ReportChoice &choice)
{
    const bool isData = format == u"json" || format == u"csv";
    if (isData && choice.part == ReportChoice::Part::Digest)
        return failure(Error::Kind::BadInput,
                       Tr::tr("The digest is for people: write it as text, HTML, PDF or Markdown."));
    if (isData)
        return format == u"json" ? writeJson(reportValue(index, scopes, choice), output)
                                 : writeCsv(reportCsv(index, scopes, choice), output);
    return reportDocument(index, scopes, choice).map([&](const Document &document) {
        if (needsFonts(format)) {
            const QFont font({u"Inter"_s, u"DejaVu Sans"_s});
            output(format == u"html" ? htmlReport(document, font) : pdfReport(document, font));
        } else {
            output(format == u"markdown" ? markdownReport(document) : textReport(document));
        }
    });
}

} // namespace runboard
