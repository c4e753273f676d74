#include "models/analysis/matrix/workflowdefinition.h"

#include "models/domain/base/text.h"
#include "models/formats/nametemplate.h"

#include <QRegularExpression>

#include <ranges>

namespace runboard {
namespace {

constexpr int maxCallDepth = 10;
constexpr int maxDeclaredJobs = 20'000;

QString cutAsGitHubDoes(const QString &name)
{
    return name.size() > 100 && !name.contains(unknownText) ? name.first(97) + u"..."_s : name;
}

QHash<QString, QString> contextOf(const Combination &combination, const Leaves &inputs)
{
    QHash<QString, QString> context;
    const auto add = [&](const QString &root, const Leaves &leaves) {
        for (const auto &[path, value] : std::views::reverse(leaves))
            context.insert(root + path.toLower(), fillTemplate(value, {}, {}).text);
    };
    add(u"inputs."_s, inputs);
    add(u"matrix."_s, combination.values + combination.extras);
    return context;
}

QString generatedName(const QString &base, const Leaves &values)
{
    QStringList shown;
    for (const auto &[path, value] : values) {
        if (!value.isEmpty())
            shown.append(fillTemplate(value, {}, {}).text);
    }
    return cutAsGitHubDoes(shown.isEmpty() ? base : u"%1 (%2)"_s.arg(base, shown.join(u", ")));
}

/// Each value is written as Go prints it: "map[a:1 b:2]" for a map, and "[1 2]" for a list.
QString nameByAxisName(const QString &base, const Combination &combination)
{
    std::map<QString, std::map<QString, QString>> byAxis;
    for (const auto &[path, value] : combination.values + combination.extras)
        byAxis[topKeyOf(path)].emplace(path.sliced(topKeyOf(path).size()), fillTemplate(value, {}, {}).text);

    QStringList shown;
    for (const auto &[axis, members] : byAxis) {
        QStringList parts;
        bool isNested = false;
        for (const auto &[member, value] : members) {
            parts.append(member.startsWith(u'.') ? member.sliced(1) + u':' + value : value);
            isNested = isNested || member.count(u'.') + member.count(u'[') > 1;
        }
        const QString &firstMember = members.begin()->first;
        if (isNested)
            shown.append(unknownText);
        else if (firstMember.isEmpty())
            shown.append(parts.first());
        else
            shown.append((firstMember.startsWith(u'.') ? u"map[%1]"_s : u"[%1]"_s).arg(parts.join(u' ')));
    }
    return shown.isEmpty() ? base : u"%1 (%2)"_s.arg(base, shown.join(u", "));
}

/// A hand-written name shows what its author takes to be the axes; the other values are mere settings.
Leaves axesOf(const WorkflowJob &job, const Combination &combination, const QStringList &namedPaths)
{
    const auto isNamed = [&](const QString &path) { return namedPaths.contains(u"matrix."_s + path.toLower()); };
    Leaves axes = combination.values;
    axes.removeIf([&](const auto &leaf) {
        const QString key = topKeyOf(leaf.first);
        const bool keyIsNamed = std::ranges::any_of(combination.values, [&](const auto &other) {
            return topKeyOf(other.first) == key && isNamed(other.first);
        });
        return !namedPaths.isEmpty() && !isNamed(leaf.first) && (keyIsNamed || !job.matrixKeys.contains(key));
    });
    return axes;
}

/// The names that it may have. GitHub's rule is not known for every case, so there can be two.
std::vector<DeclaredJob> declarationsOf(const WorkflowJob &job, const Combination &combination,
                                        const QHash<QString, QString> &context, MatrixNaming naming)
{
    const FilledTemplate filled =
        fillTemplate(job.name, context, job.hasDynamicMatrix ? QStringList() : QStringList{u"matrix"_s});
    const QString written = filled.text.trimmed();
    const QString base = written.isEmpty() ? job.key : written;
    const DeclaredJob declared{{},
                               job.key,
                               job.key,
                               job.needs,
                               axesOf(job, combination, written.isEmpty() ? QStringList() : filled.paths),
                               combination.values,
                               job.hasDynamicMatrix,
                               job.matrixKeys,
                               fillTemplate(job.continueOnError, context, {}).text == u"true"};

    QStringList names;
    if (filled.paths.isEmpty() || written.isEmpty()) {
        if (job.hasDynamicMatrix)
            names.append(u"%1 (%2"_s.arg(base, unknownText));
        else
            names.append(naming == MatrixNaming::ByAxisName ? nameByAxisName(base, combination)
                                                            : generatedName(base, combination.values));
    }
    if (job.name.contains(u"${{") && !written.isEmpty())
        names += {written, cutAsGitHubDoes(written)};
    names.removeDuplicates();

    std::vector<DeclaredJob> jobs(size_t(names.size()), declared);
    for (size_t index = 0; index < jobs.size(); ++index)
        jobs[index].name = names[qsizetype(index)];
    return jobs;
}

bool fitsPattern(const QString &name, const QString &pattern)
{
    const QStringList pieces = pattern.split(unknownText);
    if (!name.startsWith(pieces.first()))
        return false;
    qsizetype at = pieces.first().size();
    for (const QString &piece : pieces.sliced(1, pieces.size() - 2)) {
        at = name.indexOf(piece, at);
        if (at < 0)
            return false;
        at += piece.size();
    }
    return QStringView(name).sliced(at).endsWith(pieces.last());
}

} // namespace

WorkflowDefinition::WorkflowDefinition(const QString &path, QMap<QString, QString> files, MatrixNaming naming)
    : m_files(std::move(files))
    , m_naming(naming)
{
    for (const auto [file, text] : m_files.asKeyValueRange()) {
        const Result<std::vector<WorkflowJob>> jobs = parseWorkflowFile(text);
        if (jobs)
            m_parsed.insert(file, *jobs);
        else
            m_problem = {file, jobs.error().message};
    }
    m_jobs = declare(path, {}, 0);
    m_parsed.clear();
    for (size_t index = 0; index < m_jobs.size(); ++index)
        m_byExactName.insert(m_jobs[index].name, index);
}

std::vector<DeclaredJob> WorkflowDefinition::declare(const QString &path, const Leaves &inputs, int depth)
{
    std::vector<DeclaredJob> jobs;
    for (const WorkflowJob &job : m_parsed.value(path)) {
        for (const Combination &combination : job.combinations) {
            if (++m_declared > maxDeclaredJobs)
                return jobs;
            const QHash<QString, QString> context = contextOf(combination, inputs);
            Leaves passedOn = job.inputs;
            for (auto &[name, value] : passedOn)
                value = fillTemplate(value, context, {}).text;
            for (const DeclaredJob &declared : declarationsOf(job, combination, context, m_naming)) {
                if (job.uses.isEmpty())
                    jobs.push_back(declared);
                else
                    declareCallees(job, declared, passedOn, depth, jobs);
            }
        }
    }
    return jobs;
}

void WorkflowDefinition::declareCallees(const WorkflowJob &job, const DeclaredJob &caller, const Leaves &inputs,
                                        int depth, std::vector<DeclaredJob> &jobs)
{
    std::vector<DeclaredJob> callees =
        depth < maxCallDepth ? declare(job.localCallee(), inputs, depth + 1) : std::vector<DeclaredJob>();
    // For a workflow in another repository, and for whatever the file did not foresee.
    callees.push_back({.name = unknownText, .isOpenEnded = true});
    for (const DeclaredJob &callee : callees) {
        DeclaredJob &joined = jobs.emplace_back(caller);
        joined.name += u" / "_s + callee.name;
        joined.family += u" / "_s + callee.family;
        joined.isOpenEnded = caller.isOpenEnded || callee.isOpenEnded;
        joined.openKeys += callee.openKeys;
        joined.mayFail = callee.mayFail;
        for (const QString &family : callee.needs + callee.innerNeeds)
            joined.innerNeeds.append(caller.family + u" / "_s + family);
        joined.allValues += callee.allValues;
        for (auto axis : callee.axes) {
            if (std::ranges::count(joined.axes, axis.first, &Leaves::value_type::first) > 0)
                axis.first.prepend(callee.group + u'.');
            joined.axes.append(axis);
        }
    }
}

std::optional<DeclaredJob> WorkflowDefinition::match(const QString &jobName) const
{
    const QString name = jobName.trimmed();
    QList<size_t> candidates = m_byExactName.values(name);
    // Of the patterns that fit, those that spell out the most.
    for (qsizetype most = candidates.isEmpty() ? 0 : name.size() + 1, index = 0; index < std::ssize(m_jobs); ++index) {
        const QString &pattern = m_jobs[size_t(index)].name;
        const qsizetype spelled = pattern.size() - pattern.count(unknownText);
        if (spelled < most || spelled == pattern.size() || !fitsPattern(name, pattern))
            continue;
        if (std::exchange(most, spelled) < spelled)
            candidates.clear();
        candidates.append(size_t(index));
    }
    if (candidates.isEmpty())
        return std::nullopt;

    DeclaredJob job = m_jobs[std::ranges::min(candidates)];
    for (const size_t index : std::as_const(candidates)) {
        job.axes.removeIf([&](const auto &leaf) { return !m_jobs[index].axes.contains(leaf); });
        job.allValues.removeIf([&](const auto &leaf) { return !m_jobs[index].allValues.contains(leaf); });
        job.mayFail = job.mayFail && m_jobs[index].mayFail;
    }
    const auto isExpression = [](const auto &leaf) { return leaf.second.contains(u"${{"); };
    job.isOpenEnded = job.isOpenEnded || std::ranges::any_of(job.axes, isExpression);
    job.allValues.removeIf(isExpression);
    return job;
}

std::vector<FileLine> linesUsing(const QString &word, const QMap<QString, QString> &files)
{
    const QRegularExpression use(uR"(^[^#]*(?<![\w./-])%1(?![\w.-]))"_s.arg(QRegularExpression::escape(word)),
                                 QRegularExpression::CaseInsensitiveOption);
    std::vector<FileLine> found;
    for (const auto [path, text] : files.asKeyValueRange()) {
        for (int number = 0; const QString &line : text.split(u'\n')) {
            ++number;
            if (line.contains(word, Qt::CaseInsensitive) && use.match(line).hasMatch())
                found.push_back({path, number, line.trimmed()});
        }
    }
    return found;
}

} // namespace runboard
