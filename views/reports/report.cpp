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

Done writeReport(const QString &format, Index &index, const std::vector<ScopePtr> &scopes, const Output &output)
{
    if (format == u"json")
        return writeJsonReport(index, scopes, output);
    if (format == u"csv")
        return writeCsvReport(index, scopes, output);

    std::vector<ProjectReport> reports;
    for (const ScopePtr &scope : scopes) {
        Result<ProjectReport> report = index.report(scope);
        if (!report)
            return failure(report.error());
        reports.push_back(std::move(*report));
    }
    if (format == u"markdown") {
        output(markdownReport(documentOf(reports)));
    } else if (needsFonts(format)) {
        const QFont font({u"Inter"_s, u"DejaVu Sans"_s});
        output(format == u"html" ? htmlReport(documentOf(reports), font) : pdfReport(documentOf(reports), font));
    } else {
        output(textReport(reports));
    }
    return {};
}

} // namespace runboard
