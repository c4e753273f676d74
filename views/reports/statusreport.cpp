#include "views/reports/statusreport.h"

#include "models/topics/changes/pulls.h"
#include "models/topics/problems/findings.h"
#include "models/topics/problems/findingtext.h"
#include "models/topics/projects/scopetext.h"
#include "models/topics/projects/statetext.h"
#include "models/topics/summaries/overview.h"
#include "models/topics/summaries/readinesstext.h"
#include "views/reports/jsonreport.h"
#include "views/reports/textreport.h"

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

QStringList branchLines(const Scope &scope, const std::vector<Finding> &findings)
{
    QStringList lines = QStringList{findingsCaveat(scope, !findings.empty())} + linesOf(findings)
        << unjudgedText(scope.judged());
    lines.removeAll(QString());
    return QStringList{projectHeadline(scope), scopeText(scope)} + headingNotes(scope, true) << QString() << lines;
}

Members statusMembers(const ProjectStatus &status)
{
    const Scope &scope = *status.scope;
    const Readiness readiness = status.readiness.value_or(Readiness());
    return {
        {"name", scope.project().name},
        {"provider", scope.project().provider},
        {"outcome", outcomeKey(status.outcome())},
        {"gaps", gapSentences(status.ruling())},
        {"summary", status.readiness ? readinessText(readiness).text() : stateText(scope.state, scope.now)},
        {"notes", allNotes(scope)},
        {"findings", findingsValue(status.findings)},
        {"branch", readiness.branch},
        {"commit", readiness.commit},
        {"results", resultsValue(readiness)},
        {"pull_request", readiness.pull ? pullMembers(*readiness.pull) : Value()},
    };
}

} // namespace

QByteArray statusText(std::span<const ProjectStatus> projects)
{
    QStringList lines;
    for (const auto &[scope, findings, readiness] : projects) {
        if (!readiness || !readiness->branch.isEmpty())
            lines << branchLines(*scope, findings) << QString();
        else
            lines << printable(scope->project().name) << linesOf(findings) << QString();
        if (readiness)
            lines << readinessLines(*readiness) << QString();
    }
    return lines.join(u'\n').toUtf8();
}

QByteArray statusJson(std::span<const ProjectStatus> projects)
{
    return jsonBytes(Members{{"format", 1}, {"projects", Value::listOf(projects, statusMembers)}});
}

} // namespace runboard
