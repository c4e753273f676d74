#include "views/reports/partreport.h"

#include "models/domain/base/text.h"
#include "models/wording/scopetext.h"
#include "views/reports/csvcells.h"

namespace runboard {

Done writePart(const QString &format, const ReportPart &part, const std::vector<ScopePtr> &scopes, const Output &output)
{
    using namespace reportjson;
    JsonWriter writer(output);
    if (format == u"json") {
        writer.beginObject();
        writer.write(1, "format");
        writer.beginArray("projects");
    } else if (format == u"csv") {
        output(csvStart + part.csvColumns + "\r\n");
    }
    for (const ScopePtr &scope : scopes) {
        const Result<ReportPart::Writers> own = part.ask(scope);
        if (!own)
            return failure(own.error());
        if (format == u"json") {
            writer.beginObject();
            writer.writeMembers({{"name", json(scope->project().name)},
                                 {"provider", json(scope->project().provider)},
                                 {"notes", json(allNotes(*scope))}});
            own->json(writer);
            writer.end();
        } else if (format == u"csv") {
            own->csv(output);
        } else {
            QStringList lines{projectHeadline(*scope)};
            for (const QString &gap : gapNotes(*scope))
                lines.append(Tr::tr("Note: %1").arg(printable(gap)));
            output((lines << own->text() << QString() << QString()).join(u'\n').toUtf8());
        }
    }
    if (format == u"json") {
        writer.end();
        writer.end();
    }
    return {};
}

} // namespace runboard
