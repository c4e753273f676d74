#include "models/formats/workflowfile.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <span>

namespace runboard {
namespace {

// Aliases let a small file describe a huge tree, so the work is bounded and not just the file.
constexpr int maxValueDepth = 16;
constexpr int maxNodesRead = 50'000;
/// A long text counts as one value for each so many characters, and so many comparisons count as one.
constexpr qsizetype workInAValue = 256;
/// Before `exclude`. GitHub allows 256 after it.
constexpr size_t maxCombinations = 4096;

/// As GitHub prints it: an unquoted 3.10 is the number 3.1.
QString scalarText(const YAML::Node &node)
{
    if (!node || !node.IsScalar())
        return {};
    static const QRegularExpression number(uR"(\A[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\z)"_s);
    static const QRegularExpression boolean(uR"(\A(True|TRUE|False|FALSE)\z)"_s);
    const QString text = QString::fromStdString(node.Scalar());
    const bool isPlain = node.Tag() == "?";
    if (isPlain && number.match(text).hasMatch())
        return QString::number(text.toDouble(), 'g', 15);
    return isPlain && boolean.match(text).hasMatch() ? text.toLower() : text;
}

YAML::Node child(const YAML::Node &node, const char *key)
{
    return node && node.IsMap() && node[key] ? node[key] : YAML::Node();
}

QString problemAt(const YAML::Exception &exception)
{
    return Tr::tr("line %1: %2").arg(QString::number(exception.mark.line + 1), QString::fromStdString(exception.msg));
}

bool sameValue(const QString &left, const QString &right)
{
    return left.compare(right, Qt::CaseInsensitive) == 0;
}

bool hasAll(const Leaves &values, const Leaves &wanted)
{
    return std::ranges::all_of(wanted, [&](const auto &leaf) {
        return std::ranges::any_of(values, [&](const auto &own) {
            return sameValue(own.first, leaf.first) && sameValue(own.second, leaf.second);
        });
    });
}

/// What a workflow, a job or a step sets for a step, over what was set before.
void addSurroundings(const YAML::Node &level, WorkflowStep &step)
{
    constexpr qsizetype mostVariables = 100;
    for (const YAML::Node &owner : {child(child(level, "defaults"), "run"), level}) {
        if (const QString folder = scalarText(child(owner, "working-directory")); !folder.isEmpty())
            step.folder = folder;
    }
    const YAML::Node variables = child(level, "env");
    for (auto variable = variables.begin();
         variables.IsMap() && variable != variables.end() && step.environment.size() < mostVariables; ++variable) {
        const QString name = scalarText(variable->first);
        step.environment.removeIf([&](const auto &each) { return each.first == name; });
        step.environment.append({name, scalarText(variable->second)});
    }
}

class JobReader
{
public:
    WorkflowJob read(const QString &key, const YAML::Node &node);
    bool isExhausted() const { return m_nodesRead + m_work / workInAValue > maxNodesRead; }

private:
    Leaves flatten(const YAML::Node &node, const QString &path = {}, int depth = 0);
    bool expand(const YAML::Node &matrix, WorkflowJob &job);
    void include(const Leaves &entry, size_t crossed, WorkflowJob &job);
    void charge(qsizetype work) { m_work += work; }

    qsizetype m_nodesRead = 0;
    qsizetype m_work = 0;
};

Leaves JobReader::flatten(const YAML::Node &node, const QString &path, int depth)
{
    m_nodesRead += depth > maxValueDepth ? maxNodesRead : 1;
    if (isExhausted())
        return {};
    charge(path.size() + (node.IsScalar() ? qsizetype(node.Scalar().size()) : 0));
    if (!node.IsMap() && !node.IsSequence())
        return path.isEmpty() ? Leaves() : Leaves{{path, scalarText(node)}};
    Leaves leaves;
    for (int index = 0; const auto &item : node) {
        if (node.IsSequence())
            leaves += flatten(item, u"%1[%2]"_s.arg(path, QString::number(index++)), depth + 1);
        else
            leaves += flatten(item.second, (path.isEmpty() ? path : path + u'.') + scalarText(item.first), depth + 1);
    }
    return leaves;
}

bool JobReader::expand(const YAML::Node &matrix, WorkflowJob &job)
{
    bool isLiteral = matrix.IsMap();
    if (isLiteral) {
        for (const auto &item : matrix) {
            isLiteral = isLiteral && item.second.IsSequence();
            const QString key = scalarText(item.first);
            charge(key.size() + job.matrixKeys.size());
            if (isExhausted())
                return false;
            if (key != u"include" && key != u"exclude")
                job.matrixKeys.append(key);
        }
    }
    if (!isLiteral)
        return false;

    job.combinations.resize(job.matrixKeys.isEmpty() ? 0 : 1);
    for (const QString &key : std::as_const(job.matrixKeys)) {
        std::vector<Leaves> values;
        for (const auto &value : matrix[key.toStdString()])
            values.push_back(flatten(value, key));
        if (job.combinations.size() * values.size() > maxCombinations)
            return false;
        std::vector<Combination> crossed;
        for (const Combination &combination : job.combinations) {
            for (const Leaves &value : values) {
                charge(4 * (combination.values.size() + value.size()));
                if (isExhausted())
                    return false;
                crossed.push_back({combination.values + value});
            }
        }
        job.combinations = std::move(crossed);
    }
    for (const auto &entry : child(matrix, "exclude")) {
        const Leaves filter = flatten(entry);
        charge(std::ssize(job.combinations));
        if (isExhausted())
            return false;
        std::erase_if(job.combinations, [&](const Combination &each) { return hasAll(each.values, filter); });
    }
    const size_t crossed = job.combinations.size();
    for (const auto &entry : child(matrix, "include"))
        include(flatten(entry), crossed, job);
    m_nodesRead += std::ssize(job.combinations);
    return true;
}

void JobReader::include(const Leaves &entry, size_t crossed, WorkflowJob &job)
{
    Leaves own;
    Leaves added;
    for (const auto &leaf : entry)
        (job.matrixKeys.contains(topKeyOf(leaf.first), Qt::CaseInsensitive) ? own : added).append(leaf);
    bool matched = false;
    for (Combination &combination : std::span(job.combinations).first(crossed)) {
        if (isExhausted())
            return;
        charge(1 + 4 * (added.size() + combination.extras.size()));
        if (hasAll(combination.values, own)) {
            // In front, as a later entry overrides an earlier one.
            combination.extras = added + combination.extras;
            matched = true;
        }
    }
    if (!matched)
        job.combinations.push_back({own + added});
}

WorkflowJob JobReader::read(const QString &key, const YAML::Node &node)
{
    WorkflowJob job{.key = key,
                    .name = scalarText(child(node, "name")),
                    .uses = scalarText(child(node, "uses")),
                    .inputs = flatten(child(node, "with")),
                    .continueOnError = scalarText(child(node, "continue-on-error"))};
    for (const auto &[path, needed] : flatten(child(node, "needs"), u"needs"_s)) {
        if (!needed.isEmpty())
            job.needs.append(needed);
    }
    charge(job.continueOnError.size() + job.name.size() + job.uses.size() + key.size());
    const YAML::Node strategy = child(node, "strategy");
    const YAML::Node matrix = strategy.IsScalar() ? strategy : child(strategy, "matrix");
    job.hasDynamicMatrix = !matrix.IsNull() && !expand(matrix, job);
    if (job.hasDynamicMatrix || job.combinations.empty())
        job.combinations = {Combination()};
    return job;
}

} // namespace

Result<std::vector<WorkflowJob>> parseWorkflowFile(const QString &yaml)
{
    if (yaml.size() > maxWorkflowFileBytes)
        return failure(Error::Kind::BadInput, Tr::tr("it is past the limit of 1 MB"));
    try {
        JobReader reader;
        std::vector<WorkflowJob> jobs;
        const YAML::Node listed = child(YAML::Load(yaml.toStdString()), "jobs");
        if (listed.IsMap()) {
            for (const auto &item : listed) {
                jobs.push_back(reader.read(scalarText(item.first), item.second));
                if (reader.isExhausted())
                    return failure(Error::Kind::BadInput,
                                   Tr::tr("its matrices are past the limit of %1 values, or of %2 levels")
                                       .arg(numberText(maxNodesRead))
                                       .arg(maxValueDepth));
            }
        }
        return jobs;
    } catch (const YAML::DeepRecursion &exception) {
        return failure(Error::Kind::BadInput, Tr::tr("it is past the limit of %1 levels").arg(exception.depth()));
    } catch (const YAML::Exception &exception) {
        return failure(Error::Kind::BadInput, problemAt(exception));
    }
}

std::vector<WorkflowStep> parseSteps(const QString &yaml, const QString &jobKey)
{
    constexpr size_t mostSteps = 1000;
    try {
        const YAML::Node file = yaml.size() > maxWorkflowFileBytes ? YAML::Node() : YAML::Load(yaml.toStdString());
        std::vector<WorkflowStep> steps;
        const YAML::Node job = child(child(file, "jobs"), qUtf8Printable(jobKey));
        for (const YAML::Node &step : child(job, "steps")) {
            const QString mayFail = scalarText(child(step, "continue-on-error"));
            QStringList titles{scalarText(child(step, "name")), scalarText(child(step, "uses")),
                               firstLine(scalarText(child(step, "run")))};
            titles.removeAll(QString());
            steps.push_back({titles, !mayFail.isEmpty() && mayFail != u"false", scalarText(child(step, "run"))});
            for (const YAML::Node &level : {file, job, step})
                addSurroundings(level, steps.back());
            if (steps.size() == mostSteps)
                break;
        }
        return steps;
    } catch (const YAML::Exception &) {
        return {};
    }
}

QString workflowFileProblem(const QString &yaml)
{
    // One that is past our limits may be fine by the service's.
    if (yaml.size() > maxWorkflowFileBytes)
        return {};
    try {
        const YAML::Node file = YAML::Load(yaml.toStdString());
        const YAML::Node jobs = child(file, "jobs");
        if (child(file, "on").IsNull())
            return Tr::tr("it has no “on”");
        if (!jobs.IsMap() || jobs.size() == 0)
            return Tr::tr("it has no jobs");
        for (const auto &job : jobs) {
            if (!child(job.second, "steps").IsSequence() && !child(job.second, "uses").IsScalar())
                return Tr::tr("the job “%1” has no list of steps").arg(scalarText(job.first));
        }
    } catch (const YAML::Exception &exception) {
        return problemAt(exception);
    }
    const std::vector<WorkflowJob> jobs = parseWorkflowFile(yaml).value_or(std::vector<WorkflowJob>());
    for (const WorkflowJob &job : jobs) {
        for (const QString &needed : job.needs) {
            if (std::ranges::count(jobs, needed, &WorkflowJob::key) == 0)
                return Tr::tr("the job “%1” needs “%2”, which it does not have").arg(job.key, needed);
        }
    }
    return {};
}

FollowRule parseFollowRule(const QString &yaml)
{
    const auto texts = [](const YAML::Node &node) {
        QStringList found{scalarText(node)};
        if (node.IsSequence()) {
            for (const auto &item : node)
                found.append(scalarText(item));
        }
        found.removeAll(QString());
        return found;
    };
    try {
        const YAML::Node file = yaml.size() > maxWorkflowFileBytes ? YAML::Node() : YAML::Load(yaml.toStdString());
        const YAML::Node rule = child(child(file, "on"), "workflow_run");
        return {texts(child(rule, "workflows")), texts(child(rule, "branches"))};
    } catch (const YAML::Exception &) {
        return {};
    }
}

QString topKeyOf(const QString &path)
{
    return path.section(u'.', 0, 0).section(u'[', 0, 0);
}

} // namespace runboard
