#include "app/cli/waitview.h"

#include "app/cli/console.h"
#include "models/platform/terminal.h"
#include "models/topics/changes/pulltext.h"
#include "models/topics/problems/failuretext.h"
#include "models/topics/projects/statetext.h"
#include "views/reports/jsonreport.h"
#include "views/reports/textreport.h"
#include <utility>

namespace runboard {

namespace {

constexpr qsizetype longestWorkflowName = 24;
/// A block that is taller than the terminal could not be drawn over.
constexpr qsizetype mostHeatmapLines = 12;
constexpr size_t mostFailuresExplained = 10;

QString progressText(const ChangeAnswer &answer)
{
    const PullSummary &change = answer.change;
    return change.checks.empty() ? Tr::tr("Nothing has started yet") : checksText(change);
}

/// Its shape tells as much as its colour.
QString heatCell(const PullCheck &check)
{
    static const bool hasColour = qEnvironmentVariableIsEmpty("NO_COLOR");
    Mark mark = markOf(check.outcome());
    if (check.blame().value_or(Blame::New) != Blame::New)
        mark = {Glyph::Triangle, Tone::Warning};
    // In the order of `Tone`.
    constexpr std::array colours{39, 90, 36, 32, 33, 31};
    return hasColour ? u"\x1b[%1m%2\x1b[0m"_s.arg(QString::number(colours.at(size_t(mark.tone))), glyphText(mark.glyph))
                     : glyphText(mark.glyph);
}

/// A row for each workflow, wrapped.
QStringList heatmapLines(std::span<const PullCheck> checks, qsizetype width)
{
    std::map<QString, std::map<QString, QString>> byWorkflow;
    qsizetype nameWidth = 0;
    for (const PullCheck &each : checks) {
        const QString workflow = shortened(printable(each.check.maker), longestWorkflowName);
        byWorkflow[workflow][each.check.name] += heatCell(each);
        nameWidth = std::max(nameWidth, workflow.size());
    }
    // Some terminals draw these shapes two columns wide.
    const qsizetype perLine = std::max<qsizetype>(1, (width - nameWidth - 4) / 2);
    QStringList lines;
    for (const auto &[workflow, cells] : byWorkflow) {
        for (qsizetype place = 0; const auto &[name, cell] : cells) {
            if (place % perLine == 0)
                lines.append(u"  "_s + (place == 0 ? workflow : QString()).leftJustified(nameWidth));
            lines.last() += u' ' + cell;
            ++place;
        }
    }
    return lines.mid(0, mostHeatmapLines);
}

} // namespace

WaitView::WaitView(Index &index, bool isJson)
    : m_index(index)
    , m_isJson(isJson)
    , m_stream(isJson ? stderr : stdout)
    , m_isLive(isTerminal(m_stream) && qEnvironmentVariable("TERM") != u"dumb")
{
}

void WaitView::show(const ChangeAnswer &answer)
{
    const PullRequest &change = answer.change.pull;
    printOnce(Tr::tr("Following %1 of %2.")
                  .arg(change.isPush()
                           ? changeTitle(change)
                           : Tr::tr("#%1 at %2").arg(QString::number(change.number), shortHash(change.head)),
                       answer.scope->project().name));
    for (const Failure &failure : answer.failures)
        printOnce(Tr::tr("%1: %2").arg(failure.badge.text, shortened(failure.text(), 200)));
    for (const QString &note : answer.notes)
        printOnce(note);

    if (m_isLive)
        drawHeatmap(answer);
    else if (const QString progress = progressText(answer); std::exchange(m_progress, progress) != progress)
        print(dotted({progress, timeLeftText(answer.change, *answer.scope)}) + u'\n');
}

void WaitView::remark(const QString &text)
{
    printOnce(text);
}

Done WaitView::finish(const ChangeAnswer &answer)
{
    if (m_isJson)
        return console::write(jsonBytes(answer.members()));

    Document document;
    return addFailureCards(document, m_index, answer.scope->project(), answer.failures, answer.change.pull.baseBranch,
                           mostFailuresExplained)
        .and_then([&] {
            const QByteArray verdict = printable(answer.summary().text()).toUtf8();
            return console::write('\n'
                                  + (answer.failures.empty() ? QByteArray() : textReport(document).trimmed() + "\n\n")
                                  + verdict + '\n');
        });
}

void WaitView::printOnce(const QString &line)
{
    if (m_printed.contains(line))
        return;
    m_printed.insert(line);
    eraseHeatmap();
    print(printable(line) + u'\n');
}

void WaitView::print(const QString &text)
{
    std::fputs(text.toUtf8().constData(), m_stream);
    std::fflush(m_stream);
}

void WaitView::eraseHeatmap()
{
    if (const qsizetype lines = std::exchange(m_heatmapLines, 0); lines > 0)
        print(u"\r\x1b[%1A\x1b[J"_s.arg(lines));
}

void WaitView::drawHeatmap(const ChangeAnswer &answer)
{
    const qsizetype width = std::max(20, terminalWidth(m_stream) - 1);
    const QStringList awaited = gapSentences(answer.change.ruling, {Gap::Kind::Unfinished, Gap::Kind::NoResult});
    const QStringList lines =
        heatmapLines(answer.change.checks, width) << shortened(
            printable(dotted({progressText(answer), timeLeftText(answer.change, *answer.scope), awaited.value(0)})),
            width);
    eraseHeatmap();
    print(lines.join(u'\n') + u'\n');
    m_heatmapLines = lines.size();
}

} // namespace runboard
