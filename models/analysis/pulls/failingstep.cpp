#include "models/analysis/pulls/failingstep.h"

#include "models/analysis/errors/logsteps.h"
#include "models/analysis/matrix/workflowdefinition.h"
#include "models/formats/nametemplate.h"
#include <QDir>
#include <QRegularExpressionMatch>
#include <ranges>
#include <span>

namespace runboard {

namespace {

/// What the runner printed before the step's output.
struct EchoedStep
{
    QString firstLine;
    /// Empty unless the log has all of it.
    QString script;
    QHash<QString, QString> environment;
};

EchoedStep echoOf(const LogStep &failed, const Log &log)
{
    const std::vector<int> lines = commandLinesOf(failed, log);
    if (lines.empty())
        return {};
    if (log.kind(lines.front()) != Log::Kind::Group)
        return {.script = log.text(lines.front()).sliced(2).contains(u"# collapsed multi-line")
                    ? QString()
                    : log.text(lines.front()).sliced(2)};

    EchoedStep step{log.text(lines.front()).mid(4)};
    QStringList script;
    // A log that was cut off can leave the group open.
    const Log::Group *echo = log.groupAt(lines.front());
    bool isWhole = echo && lines.back() + 1 == echo->end;
    bool isPastScript = false;
    static const QRegularExpression variable(uR"(^  (\w+): (.*))"_s);
    for (const int line : std::span(lines).subspan(1)) {
        const QString text = log.text(line);
        if (text.startsWith(u"shell: ") || text == u"env:" || text == u"with:") {
            isWhole = !script.contains(QString(unknownText)) && (isWhole || text != u"with:");
            isPastScript = true;
        } else if (!isPastScript) {
            script.append(log.kind(line) == Log::Kind::Omission || text.size() >= BlockReader::longestLine
                              ? QString(unknownText)
                              : text);
        } else if (const QRegularExpressionMatch match = variable.match(text); match.hasMatch()) {
            step.environment.insert(match.captured(1), match.captured(2));
        }
    }
    step.script = isWhole && !script.contains(QString(unknownText)) ? script.join(u'\n').trimmed() : QString();
    return step;
}

bool isUsable(const QString &text)
{
    return !text.contains(unknownText) && !text.contains(u"***");
}

} // namespace

QString FailingStep::workingFolder() const
{
    static const QRegularExpression move(uR"((?:(?:^|&& |; )(?:cd|pushd)|\b(?:make|ninja) -C) +([\w.][\w./-]*))"_s,
                                         QRegularExpression::MultilineOption);
    QStringList parts{u"."_s, folder};
    for (const QRegularExpressionMatch &match : move.globalMatch(script))
        parts.append(match.captured(1));
    return QDir::cleanPath(parts.join(u'/'));
}

FailingStep failingStepOf(const Run &run, const Job &job, const Log &excerpt, const QString &workflow,
                          const Abilities &abilities, std::optional<int> errorLine)
{
    BlockReader reader(excerpt);
    std::vector<LogStep> logged = stepsOf(excerpt, reader, std::nullopt);
    std::erase_if(logged, [](const LogStep &step) { return !step.hasFailed; });
    const auto own = std::ranges::find_if(logged, [&](const LogStep &step) {
        return errorLine >= step.heading.value_or(step.first) && errorLine < step.end;
    });
    const bool isLater = own != logged.end() && own != logged.begin();
    const EchoedStep echoed = echoOf(isLater ? *own : logged.front(), excerpt);
    FailingStep failing{echoed.script};
    const MatrixNaming naming = abilities.sortsMatrixValues ? MatrixNaming::ByAxisName : MatrixNaming::InFileOrder;
    const std::optional<DeclaredJob> declared =
        WorkflowDefinition(run.workflowPath, {{run.workflowPath, workflow}}, naming).match(job.name);
    if (!declared)
        return failing;

    failing.matrix = declared->allValues;
    QHash<QString, QString> values;
    for (const auto &[axis, value] : declared->allValues)
        values.insert(u"matrix."_s + axis.toLower(), value);
    const auto filled = [&](const QString &text) { return fillTemplate(text, values, {}).text.trimmed(); };

    const auto failed =
        std::ranges::find_if(job.steps, [](const Step &step) { return isFailure(step.status.outcome); });
    const QString name = isLater || failed == job.steps.end() ? QString() : failed->name;
    const std::vector<WorkflowStep> steps = parseSteps(workflow, declared->group);
    const auto isIt = [&](const WorkflowStep &step) {
        return std::ranges::any_of(step.titles, [&](const QString &title) {
            return filled(title) == name || u"Run "_s + filled(title) == name || filled(title) == echoed.firstLine;
        });
    };
    // Of two steps that look alike, either could be the one.
    if (std::ranges::count_if(steps, isIt) != 1)
        return failing;

    const auto step = std::ranges::find_if(steps, isIt);
    for (const WorkflowStep &earlier : std::ranges::subrange(steps.begin(), step)) {
        if (!earlier.script.isEmpty())
            failing.earlierSteps.append(filled(earlier.titles.first()).replace(unknownText, u'…'));
    }
    for (const auto &[variable, text] : step->environment) {
        const QString value =
            isUsable(filled(text)) ? filled(text) : echoed.environment.value(variable, QString(unknownText));
        if (isUsable(value) && !text.contains(u"secrets.") && !text.contains(u"github.token")) {
            failing.environment.append({variable, value});
            values.insert(u"env."_s + variable.toLower(), value);
        }
    }
    if (isUsable(filled(step->script)))
        failing.script = filled(step->script);
    if (isUsable(filled(step->folder)))
        failing.folder = filled(step->folder);
    return failing;
}

} // namespace runboard
