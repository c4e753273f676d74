#include "views/reports/errorreport.h"

#include "models/domain/base/text.h"
#include "models/wording/errortext.h"
#include "models/wording/knowntext.h"
#include "views/reports/csvcells.h"
#include "views/reports/findingjson.h"
#include "views/reports/texttable.h"

namespace runboard {

namespace {

using namespace reportjson;

JsonValue errorJson(const ErrorGroup &group)
{
    const JobError &error = group.example;
    JsonValue object{
        {"key", json(error.key)},
        {"text", json(error.headline())},
        {"class", json(errorClassKey(error.errorClass))},
        {"tests", json(group.tests)},
        {"count", group.seen.jobCount},
        {"runs", group.seen.runCount},
        {"first_seen", json(group.history.firstSeen)},
        {"may_be_earlier", group.history.mayBeEarlier},
        {"last_seen", json(group.seen.lastSeen)},
        {"shared",
         {{"workflow", json(group.shared.workflow)},
          {"job", json(group.shared.job)},
          {"branch", json(group.shared.branch)},
          {"runner", json(group.shared.runner)},
          {"axes", leavesJson(group.shared.axes)}}},
    };
    addKnownJson(object, group.known);
    return object;
}

QByteArray errorCsvRow(const Project &project, const ErrorGroup &group)
{
    const JobError &error = group.example;
    return QStringList{csvText(project.name),
                       csvText(error.key),
                       errorClassKey(error.errorClass),
                       csvText(error.headline()),
                       csvText(group.tests.join(u", "_s)),
                       QString::number(group.seen.jobCount),
                       QString::number(group.seen.runCount),
                       csvTime(group.history.firstSeen),
                       csvTime(group.seen.lastSeen)}
               .join(u',')
               .toUtf8()
        + "\r\n";
}

} // namespace

void writeErrorsJson(JsonWriter &writer, const ErrorList &list)
{
    writer.write(list.unreadLogs, "unread_logs");
    writer.beginArray("errors");
    for (const ErrorGroup &group : list.groups)
        writer.write(errorJson(group));
    writer.end();
}

QStringList errorsText(const ErrorList &list, const ErrorChoice &choice, const Scope &scope)
{
    QStringList lines{QString(), Tr::tr("Errors"),
                      u"  "_s + errorsSummary(list, choice, {scope.project()}).text().trimmed()};
    const std::span listed = std::span(list.groups).first(std::min(list.groups.size(), ProjectReport::mostListed));
    QList<QStringList> rows;
    for (const ErrorGroup &group : listed) {
        rows.append({errorClassText(group.example.errorClass), Tr::tr("%Ln jobs", nullptr, group.seen.jobCount),
                     shortened(group.example.headline(), 200)});
        rows.append({{},
                     {},
                     sentences({group.known ? knownText(group.known) + u'.' : QString(), sharedText(group),
                                Tr::tr("Last seen %1; %2.")
                                    .arg(ageText(group.seen.lastSeen, scope.now), historyText(group.history))})});
    }
    lines += textTable(rows, u"  "_s);
    if (const qsizetype more = list.errorCount - std::ssize(listed); more > 0)
        lines.append(Tr::tr("  and %1 more; --format json lists all").arg(numberText(more)));
    return lines;
}

ReportPart errorsPart(Index &index, const ErrorChoice &choice)
{
    return {"project,key,class,error,tests,count,runs,first_seen_utc,last_seen_utc",
            [&index, choice](const ScopePtr &scope) {
                return index.errors({scope}, choice).map([&](ErrorList found) {
                    const auto list = std::make_shared<const ErrorList>(std::move(found));
                    const auto writeRows = [list, scope](const Output &output) {
                        for (const ErrorGroup &group : list->groups)
                            output(errorCsvRow(scope->project(), group));
                    };
                    return ReportPart::Writers{[list](JsonWriter &writer) { writeErrorsJson(writer, *list); },
                                               writeRows,
                                               [list, choice, scope] { return errorsText(*list, choice, *scope); }};
                });
            }};
}

} // namespace runboard
