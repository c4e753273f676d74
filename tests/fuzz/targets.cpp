#include "tests/fuzz/targets.h"

#include "models/analysis/errors/excerpt.h"
#include "models/analysis/errors/testnames.h"
#include "models/analysis/matrix/joblayouts.h"
#include "models/analysis/messages/message.h"
#include "models/analysis/patch/deprecationpatch.h"
#include "models/analysis/pulls/reproduction.h"
#include "models/analysis/pulls/sourceplace.h"
#include "models/formats/ansi.h"
#include "models/formats/coverage/coveragewords.h"
#include "models/formats/coverage/readers.h"
#include "models/formats/secrets.h"
#include "models/formats/tests/testfiles.h"
#include "models/formats/unifieddiff.h"
#include "models/providers/gitea/gitealogs.h"

namespace runboard::fuzz {

using namespace Qt::StringLiterals;

namespace {

bool jobNames(const QByteArray &bytes)
{
    const JobLayout layout = layoutOf(QString::fromUtf8(bytes).split(u'\n'), nullptr);
    return std::ranges::all_of(layout.matrices(), [](const Matrix &matrix) {
        return std::ranges::all_of(matrix.entries,
                                   [&](const auto &entry) { return entry.values.size() == matrix.axes.size(); });
    });
}

bool messages(const QByteArray &bytes)
{
    const QString headline = headlineOf(interpret({Annotation::Level::Failure, QString::fromUtf8(bytes)}).annotation);
    return !headline.isEmpty() && !headline.contains(u'\n') && !headline.contains(u'\x1b');
}

bool readsSoundly(Done (*read)(const QByteArray &, ReportBuilder &), const QByteArray &bytes)
{
    ReportBuilder builder;
    const Result<CoverageReport> report = read(bytes, builder).and_then([&] { return builder.finish(); });
    if (!report)
        return !report.error().message.isEmpty();
    return std::ranges::all_of(*report, [](const auto &file) {
        const CoveredLines &lines = file.second;
        return !lines.empty() && lines.front().number > 0
            && std::ranges::adjacent_find(lines, std::greater_equal(), &CoveredLine::number) == lines.end();
    });
}

bool diff(const QByteArray &bytes)
{
    const Result<Diff> whole = parseDiff(bytes);
    const Result<std::vector<DiffLine>> hunks = parseHunks(QString::fromUtf8(bytes));
    return (whole || !whole.error().message.isEmpty()) && (hunks || !hunks.error().message.isEmpty());
}

bool jobLog(const QByteArray &bytes)
{
    const Log log(bytes);
    for (int line = 0; line < log.lineCount(); ++line) {
        for (const StyledSpan &span : styledSpans(log.styledText(line))) {
            if (span.text.contains(u'\x1b'))
                return false;
        }
    }
    const auto isInside = [&](int line) { return line >= 0 && line < log.lineCount(); };
    const auto fits = [&](const Log::Group &group) {
        return isInside(group.first) && group.first <= group.end && group.end <= log.lineCount();
    };
    const LogReading reading = readLog(log, Time());
    const Log excerpt(excerptOf(log));
    const QList<JobError> errors = reading.explanation.errors + explanationIn(excerpt).errors;
    for (const JobError &error : errors) {
        const std::optional<SourcePlace> place =
            placeOf(error, errors, OpenedLog::atError(excerptOf(log), error), {}, {});
        const QString command = reproductionOf(failingStepOf({}, {}, excerpt, {}, {}), {error.test}, {}, excerpt);
        if (command.contains(u'\x1b') || (place && place->path.startsWith(u'/')))
            return false;
    }
    const auto isShort = [](const JobError &error) { return error.annotation.message.size() <= JobError::longestText; };
    return std::ranges::all_of(reading.errorLines, isInside) && std::ranges::all_of(reading.evidence, isInside)
        && std::ranges::all_of(log.groups(), fits) && errors.size() <= 2 * Explanation::mostErrors
        && std::ranges::all_of(errors, isShort) && !log.runnerImage().contains(u'\n');
}

bool testFile(const QByteArray &bytes)
{
    const Result<std::vector<TestCase>> tests = parseTestFile(bytes);
    if (!tests)
        return !tests.error().message.isEmpty();
    return std::ranges::all_of(*tests, [](const TestCase &test) {
        return testKey(test.name).size() <= test.name.size() && !causeInTestMessage(test.message).contains(u'\n');
    });
}

bool comment(const QByteArray &bytes)
{
    const std::optional<CoverageDiff> figures = parseCodecovComment(QString::fromUtf8(bytes));
    return !figures || figures->head || figures->patch || figures->base || figures->statedChange;
}

bool secrets(const QByteArray &bytes)
{
    const QByteArray masked = withoutSecrets(bytes);
    // A mask counts as part of a private key, so after one a second pass may mask more lines.
    const bool isComplete = bytes.contains("PRIVATE KEY") || withoutSecrets(masked) == masked;
    return masked.count('\n') == bytes.count('\n') && isComplete;
}

bool giteaLog(const QByteArray &bytes)
{
    const QByteArray marked = gitea::withGitHubMarkers(bytes, [](const QString &) {
        return std::vector<WorkflowStep>{{.titles = {u"lint"_s}, .mayFail = true}, {.titles = {u"make ${{ a }}"_s}}};
    });
    return marked.count('\n') >= bytes.count('\n');
}

bool workflow(const QByteArray &bytes)
{
    const QString text = QString::fromUtf8(bytes);
    for (const WorkflowJob &job : parseWorkflowFile(text).value_or(std::vector<WorkflowJob>())) {
        if (std::ranges::any_of(parseSteps(text, job.key),
                                [](const WorkflowStep &step) { return step.titles.contains(QString()); }))
            return false;
    }
    std::vector<Deprecation> items;
    for (const QString &subject : {u"ubuntu-20.04"_s, u"actions/checkout@v3"_s, u"actions/upload-artifact@v3"_s})
        items.push_back({.key = subject, .subject = subject, .facts = deprecationFacts(subject, {})});
    const DeprecationPatch patch = DeprecationPatch::of(items, {.files = {{u"ci.yml"_s, bytes}}});
    return (patch.values > 0) == !patch.diff.isEmpty() && (patch.diff.isEmpty() || parseDiff(patch.diff));
}

} // namespace

const QMap<QByteArray, Target> &targets()
{
    static const QMap<QByteArray, Target> all{
        {"jobnames", jobNames},
        {"messages", messages},
        {"lcov", [](const QByteArray &bytes) { return readsSoundly(readLcov, bytes); }},
        {"goprofile", [](const QByteArray &bytes) { return readsSoundly(readGoProfile, bytes); }},
        {"diff", diff},
        {"log", jobLog},
        {"comment", comment},
        {"testfile", testFile},
        {"secrets", secrets},
        {"gitealog", giteaLog},
        {"workflow", workflow},
    };
    return all;
}

} // namespace runboard::fuzz
