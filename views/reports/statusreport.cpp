#include "views/reports/statusreport.h"

#include "models/domain/base/text.h"
#include "models/wording/findingtext.h"
#include "models/wording/gaptext.h"
#include "models/wording/readinesstext.h"
#include "models/wording/scopetext.h"
#include "models/wording/statetext.h"
#include "views/reports/codehostjson.h"
#include "views/reports/findingjson.h"
#include "views/reports/texttable.h"

namespace runboard {

namespace {

QStringList linesOf(std::span<const Finding> findings)
{
    constexpr qsizetype kindWidth = 14;
    QStringList lines;
    for (const Finding &finding : findings) {
        const Summary words = findingText(finding);
        lines.append(findingKindText(finding).leftJustified(kindWidth)
                     + (finding.muted ? Tr::tr("%1 (muted)").arg(words.headline) : words.headline));
        if (!words.detail.isEmpty())
            lines.append(QString(kindWidth, u' ') + words.detail);
    }
    return lines;
}

QStringList readinessLines(const Readiness &readiness)
{
    QList<QStringList> rows;
    for (const WorkflowResult &result : readiness.results)
        rows.append({outcomeText(result.outcome), result.name, resultText(result)});
    return QStringList{readinessText(readiness).text()} + textTable(rows, u"  "_s);
}

reportjson::JsonValue projectStatusJson(const ProjectStatus &status)
{
    using namespace reportjson;
    const Scope &scope = *status.scope;
    const Readiness readiness = status.readiness.value_or(Readiness());
    const auto resultJson = [](const WorkflowResult &result) {
        return JsonValue{{"workflow", json(result.name)},
                         {"outcome", json(outcomeKey(result.outcome))},
                         {"run", result.run ? json(result.run->run.id.value) : JsonValue()},
                         {"commit", result.run ? json(result.run->run.commit) : JsonValue()}};
    };
    return {{"name", json(scope.project().name)},
            {"provider", json(scope.project().provider)},
            {"outcome", json(outcomeKey(status.outcome()))},
            {"gaps", json(gapSentences(status.ruling()))},
            {"summary", json(status.readiness ? readinessText(readiness).text() : stateText(scope.state, scope.now))},
            {"notes", json(allNotes(scope))},
            {"findings", jsonArray(status.findings, findingJson)},
            {"branch", json(readiness.branch)},
            {"commit", json(readiness.commit)},
            {"results", jsonArray(readiness.results, resultJson)},
            {"pull_request", readiness.pull ? pullJson(*readiness.pull) : JsonValue()}};
}

} // namespace

QStringList headingLines(const Scope &scope)
{
    QStringList lines{projectHeadline(scope), scopeText(scope)};
    if (scope.runCount() == 0 && scope.state.storedRuns > 0)
        lines.append(Tr::tr("%Ln other runs are stored. An earlier --since, or fewer filters, will show more.", nullptr,
                            int(scope.state.storedRuns)));
    for (const QString &note : allNotes(scope))
        lines.append(Tr::tr("Note: %1").arg(printable(note)));
    return lines;
}

QStringList findingLines(const Scope &scope, const std::vector<Finding> &findings)
{
    QStringList lines = QStringList{findingsCaveat(scope, !findings.empty())} + linesOf(findings)
        << unjudgedText(scope.judged());
    lines.removeAll(QString());
    return QStringList{QString()} + lines;
}

QByteArray statusText(std::span<const ProjectStatus> projects)
{
    QStringList lines;
    for (const auto &[scope, findings, readiness] : projects) {
        if (!readiness || !readiness->branch.isEmpty())
            lines << headingLines(*scope) << findingLines(*scope, findings) << QString();
        else
            lines << printable(scope->project().name) << linesOf(findings) << QString();
        if (readiness)
            lines << readinessLines(*readiness) << QString();
    }
    return lines.join(u'\n').toUtf8();
}

QByteArray statusJson(std::span<const ProjectStatus> projects)
{
    const reportjson::JsonValue document{{"format", 1},
                                         {"projects", reportjson::jsonArray(projects, projectStatusJson)}};
    return QByteArray::fromStdString(document.dump(1)) + '\n';
}

} // namespace runboard
