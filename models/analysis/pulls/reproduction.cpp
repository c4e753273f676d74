#include "models/analysis/pulls/reproduction.h"

#include "models/analysis/messages/messagetext.h"
#include "models/domain/base/text.h"
#include <QDir>
#include <QFile>
#include <QIODevice>
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <ranges>
#include <yaml-cpp/yaml.h>

namespace runboard {

namespace {

/// A row of the table.
struct RunnerRule
{
    std::optional<QRegularExpression> test;
    std::optional<QRegularExpression> keeps;
    std::optional<QRegularExpression> carries;
    QString evidence;
    QString otherwise;
    QStringList adds;
};

using SlotValues = std::function<QString(const QString &)>;

std::vector<RunnerRule> readRunnerRules()
{
    QFile file(u":/rules/runners.yml"_s);
    std::vector<RunnerRule> rules;
    for (const YAML::Node &row :
         YAML::Load(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string())) {
        const auto text = [&](const char *key) {
            return QString::fromStdString(row[key].as<std::string>(std::string()));
        };
        const auto pattern = [&](const char *key) {
            return row[key] ? std::optional(QRegularExpression(text(key), QRegularExpression::MultilineOption))
                            : std::nullopt;
        };
        rules.push_back({pattern("test"), pattern("keeps"), pattern("carries"), text("evidence"), text("otherwise"),
                         text("adds").split(u' ')});
    }
    return rules;
}

/// Absent if a slot has no value, or one that a program would take for an option.
std::optional<QString> withSlotsFilled(const QString &text, const SlotValues &valueOf)
{
    static const QRegularExpression slot(uR"(\{(\w+)(:pattern)?(\|([^}]*))?\})"_s);
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : slot.globalMatch(text)) {
        QString value = valueOf(match.captured(1));
        if (value.startsWith(u'-') || value.startsWith(u'@') || (value.isEmpty() && !match.hasCaptured(3)))
            return std::nullopt;
        if (match.hasCaptured(2))
            value = asLiteralPattern(value);
        filled += text.sliced(done, match.capturedStart() - done) + (value.isEmpty() ? match.captured(4) : value);
        done = match.capturedEnd();
    }
    return filled + text.sliced(done);
}

bool hasLineLike(const Log &log, const QRegularExpression &pattern)
{
    return std::ranges::any_of(std::views::iota(0, log.lineCount()),
                               [&](int line) { return log.text(line).contains(pattern); });
}

/// What a script does before `end` that its later commands depend on.
QStringList preparationsIn(const QString &script, qsizetype end)
{
    static const QRegularExpression preparation(
        uR"((?:^|&& |; )((?:export|cd|source|\.) [^\n;&|]*[^\s;&|\\])(?=$| &&|;))"_s,
        QRegularExpression::MultilineOption);
    static const QRegularExpression assignments(uR"((?:^|&& |; )((?:\w+=[\w./:,-]* )+)[^\n;&|]*\z)"_s,
                                                QRegularExpression::MultilineOption);
    QStringList lines;
    for (const QRegularExpressionMatch &match : preparation.globalMatch(script.first(end)))
        lines.append(match.captured(1));
    if (const QRegularExpressionMatch match = assignments.match(script.first(end)); match.hasMatch())
        lines.append(u"export "_s + match.captured(1).trimmed());
    return lines;
}

QString narrowedBy(const RunnerRule &rule, const QString &script, const QString &test, const QString &path,
                   const Log &excerpt)
{
    const QRegularExpressionMatch named = rule.test ? rule.test->match(test) : QRegularExpressionMatch();
    const QRegularExpressionMatch kept = rule.keeps ? rule.keeps->match(script) : QRegularExpressionMatch();
    if ((rule.test ? !named.hasMatch() : !test.isEmpty()) || (!kept.hasMatch() && rule.otherwise.isEmpty()))
        return {};
    const SlotValues valueOf = [&](const QString &name) { return name == u"path" ? path : named.captured(name); };
    const std::optional<QString> evidence = withSlotsFilled(rule.evidence, valueOf);
    if (!evidence || (!evidence->isEmpty() && !hasLineLike(excerpt, QRegularExpression(*evidence))))
        return {};

    QStringList words{kept.hasMatch() ? kept.captured() : rule.otherwise};
    for (const QString &argument : rule.adds) {
        const std::optional<QString> word = withSlotsFilled(argument, valueOf);
        if (!word)
            return {};
        if (!word->isEmpty())
            words.append(shellWord(*word));
    }
    if (rule.carries) {
        const QString rest = kept.hasMatch() ? QString(script.sliced(kept.capturedEnd()))
                                                   .replace(u"\\\n"_s, u" "_s)
                                                   .section(QRegularExpression(u"[\n;&|<>]"_s), 0, 0)
                                             : script;
        for (const QRegularExpressionMatch &option : rule.carries->globalMatch(rest))
            words.append(option.captured().trimmed());
    }
    return (preparationsIn(script, kept.hasMatch() ? kept.capturedStart() : 0) << words.join(u' ')).join(u" && ");
}

QString narrowed(const FailingStep &step, const QStringList &testNames, const QString &path, const Log &excerpt)
{
    static const std::vector<RunnerRule> rules = readRunnerRules();
    const QString fromItsFolder =
        path.isEmpty() ? path : QDir(QDir::cleanPath(u"/"_s + step.workingFolder())).relativeFilePath(u"/"_s + path);
    for (const RunnerRule &rule : rules) {
        for (const QString &test : testNames.isEmpty() ? QStringList{QString()} : testNames) {
            if (QString command = narrowedBy(rule, step.script, printable(test), fromItsFolder, excerpt);
                !command.isEmpty())
                return command;
        }
    }
    return {};
}

} // namespace

QString shellWord(const QString &text)
{
    static const QRegularExpression plain(uR"(\A[A-Za-z0-9_./:,+@%-][A-Za-z0-9_./:,+@%=-]*\z)"_s);
    return plain.match(text).hasMatch() ? text : u'\'' + QString(text).replace(u'\'', uR"('\'')"_s) + u'\'';
}

QString reproductionOf(const FailingStep &step, const QStringList &testNames, const QString &path, const Log &excerpt)
{
    QString command = narrowed(step, testNames, path, excerpt);
    if (command.isEmpty())
        command = step.script;
    if (command.isEmpty())
        return {};

    static const QRegularExpression name(uR"(\A[A-Za-z_]\w*\z)"_s);
    static const QRegularExpression compound(uR"([\n;&|$`])"_s);
    QStringList variables;
    for (const auto &[variable, value] : step.environment) {
        if (name.match(variable).hasMatch())
            variables.append(variable + u'=' + shellWord(printable(value)));
    }
    QStringList parts;
    if (!step.folder.isEmpty() && step.folder != u".")
        parts.append(u"cd "_s + shellWord(step.folder.startsWith(u'-') ? u"./"_s + step.folder : step.folder));
    if (command.contains(compound) && !variables.isEmpty())
        parts << u"export "_s + variables.join(u' ') << command;
    else
        parts << sentences(variables << command);
    return printableLines(withoutInvisible(parts.join(command.contains(u'\n') ? u"\n"_s : u" && "_s))).join(u'\n');
}

} // namespace runboard
