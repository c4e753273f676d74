#include "models/providers/gitea/gitealogs.h"

#include <QRegularExpression>

namespace runboard::gitea {

using namespace Qt::StringLiterals;

namespace {

/// The runner before 1.0 marks the start of its first step and the end of each that fails, with an emoji.
constexpr QByteArrayView oldStepStart = "⭐ Run Main ";
constexpr QByteArrayView oldStepFailure = "❌  Failure - Main ";
constexpr QByteArrayView oldStepSuccess = "✅  Success - Main ";
constexpr QByteArrayView stepStart = "::group::Run ";
constexpr QByteArrayView stepFailure = "##[error]Process completed with exit code";

struct RunnerLine
{
    QByteArrayView stamp;
    QByteArrayView text;
    /// It is of a step that failed, and was allowed to.
    bool isTolerated = false;
};

std::vector<RunnerLine> runnerLinesOf(const QByteArray &log)
{
    std::vector<RunnerLine> lines;
    for (QByteArrayView rest(log); !rest.isEmpty();) {
        const qsizetype end = rest.contains('\n') ? rest.indexOf('\n') : rest.size();
        const QByteArrayView line = rest.first(end);
        const qsizetype stamp = line.size() > 20 && line[4] == '-' && line[10] == 'T' ? line.indexOf(' ') + 1 : 0;
        lines.push_back({line.first(stamp), line.sliced(stamp)});
        rest = rest.sliced(std::min(end + 1, rest.size()));
    }
    return lines;
}

bool endsAFailedStep(const RunnerLine &line)
{
    return line.text.startsWith(stepFailure) || line.text.trimmed().startsWith(oldStepFailure);
}

QString jobKeyIn(std::span<const RunnerLine> lines)
{
    constexpr size_t openingLines = 20;
    static const QRegularExpression job(uR"(^Job: (\S+)|received task \d+ of job (\S+),)"_s);
    for (const RunnerLine &line : lines.first(std::min(lines.size(), openingLines))) {
        if (const QRegularExpressionMatch match = job.match(QString::fromUtf8(line.text)); match.hasMatch())
            return match.captured(1) + match.captured(2);
    }
    return {};
}

bool isCalled(const WorkflowStep &step, const QString &title)
{
    return std::ranges::any_of(step.titles, [&](const QString &own) {
        const qsizetype expression = own.indexOf(u"${{");
        return expression < 0 ? title == own : title.startsWith(own.first(expression));
    });
}

/// The last failure is never among them: something has failed the job.
void markToleratedSteps(std::vector<RunnerLine> &lines, const StepsOfJob &stepsOfJob)
{
    qsizetype failuresLeft = std::ranges::count_if(lines, endsAFailedStep);
    if (failuresLeft < 2)
        return;
    const std::vector<WorkflowStep> steps = stepsOfJob(jobKeyIn(lines));

    // Steps may share a title, so they are matched in their order.
    auto next = steps.begin();
    bool mayFail = false;
    const auto reach = [&](QByteArrayView title) {
        const QString text = QString::fromUtf8(title).trimmed();
        const auto found =
            std::find_if(next, steps.end(), [&](const WorkflowStep &step) { return isCalled(step, text); });
        mayFail = found != steps.end() && found->mayFail;
        next = found == steps.end() ? next : found + 1;
    };
    for (auto first = lines.begin(), line = first; line != lines.end(); ++line) {
        if (line->text.startsWith(stepStart)) {
            reach(line->text.sliced(stepStart.size()));
            first = line;
        } else if (line->text.trimmed().startsWith(oldStepFailure)) {
            reach(line->text.trimmed().sliced(oldStepFailure.size()));
        }
        if (!endsAFailedStep(*line))
            continue;
        if (--failuresLeft > 0 && mayFail)
            std::for_each(first, line + 1, [](RunnerLine &each) { each.isTolerated = true; });
        first = line + 1;
    }
}

/// "::error file=a.py,line=3::text" is "##[error]a.py:3: text".
std::optional<QByteArray> markedCommand(QByteArrayView text)
{
    static const QRegularExpression command(uR"(^::(group|endgroup|error|warning|notice|debug)( .*?)?::(.*))"_s,
                                            QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression file(uR"([ ,]file=([^,]+))"_s);
    static const QRegularExpression line(uR"([ ,]line=(\d+))"_s);
    const QRegularExpressionMatch match = command.match(QString::fromLatin1(text));
    if (!match.hasMatch())
        return std::nullopt;
    QStringList place{file.match(match.captured(2)).captured(1), line.match(match.captured(2)).captured(1)};
    place.removeAll(QString());
    const QString message =
        match.captured(3).replace(u"%0D"_s, QString()).replace(u"%0A"_s, u"\n"_s).replace(u"%25"_s, u"%"_s);
    return QString(u"##[%1]"_s.arg(match.captured(1))
                   + (match.captured(2).contains(file) ? place.join(u':') + u": "_s : QString()) + message)
        .toLatin1();
}

QByteArray headingOf(QByteArrayView title)
{
    return "##[group]Run " + title.toByteArray() + "\n##[endgroup]";
}

QByteArray markedText(const RunnerLine &line)
{
    const QByteArrayView bare = line.text.trimmed();
    if (bare.startsWith(oldStepStart))
        return headingOf(bare.sliced(oldStepStart.size()));
    // These two are all that shows where the next step begins.
    if (bare.startsWith(oldStepSuccess))
        return headingOf("the steps after " + bare.sliced(oldStepSuccess.size()).toByteArray());
    if (bare.startsWith(oldStepFailure) && line.isTolerated)
        return headingOf("the steps after the allowed failure of " + bare.sliced(oldStepFailure.size()).toByteArray());
    if (bare.startsWith(oldStepFailure))
        return "##[error]" + bare.toByteArray();

    QByteArray text = (bare.startsWith("::") ? markedCommand(bare) : std::nullopt).value_or(line.text.toByteArray());
    if (constexpr QByteArrayView error = "##[error]"; line.isTolerated && text.startsWith(error))
        text.replace(0, error.size(), "##[warning]");
    return text;
}

} // namespace

QByteArray withGitHubMarkers(const QByteArray &log, const StepsOfJob &stepsOfJob)
{
    std::vector<RunnerLine> lines = runnerLinesOf(log);
    markToleratedSteps(lines, stepsOfJob);
    QByteArray marked;
    marked.reserve(log.size());
    for (const RunnerLine &line : lines)
        marked.append(line.stamp).append(markedText(line)).append('\n');
    return marked;
}

} // namespace runboard::gitea
