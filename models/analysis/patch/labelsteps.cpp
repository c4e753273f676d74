#include "models/analysis/patch/labelsteps.h"

#include "models/analysis/patch/actionsteps.h"
#include "models/analysis/patch/matrixuses.h"
#include "models/formats/workflowfile.h"
#include <QDir>
#include <QRegularExpression>
#include <set>

namespace runboard {

using namespace Qt::StringLiterals;

namespace {

using LabelReason = DeprecationPatch::Reason;

/// "config.os" for a value of a job's matrix, whether it is crossed, included or excluded. Otherwise empty.
QString matrixKeyAt(const QStringList &path)
{
    if (path.size() < 6 || path[2] != u"strategy" || path[3] != u"matrix")
        return {};
    QStringList keys = path.mid(6);
    if (path[4] != u"include" && path[4] != u"exclude")
        keys.prepend(path[4]);
    return keys.join(u'.');
}

/// A name or a cache key may change with the label, as nothing else refers to it.
bool isOnlyAName(const QStringList &path)
{
    const QString key = path.value(path.size() - 1);
    const QString parent = path.value(path.size() - 2);
    if (parent == u"with")
        return key == u"key" || key == u"restore-keys";
    return (key == u"name" && (path.size() == 3 || isListPlace(parent))) || key == u"concurrency"
        || parent == u"concurrency";
}

/// The values of one job, and what they say about its runner.
struct JobValues
{
    std::vector<const YamlScalar *> scalars;
    QStringList labels;

    /// The matrix key that `runs-on` consists of, if it does.
    QString runnerKey() const
    {
        static const QRegularExpression reference(uR"(\A\$\{\{\s*matrix\.([\w.-]+)\s*\}\}\z)"_s);
        return labels.size() == 1 ? reference.match(labels.first()).captured(1) : QString();
    }

    bool isRunnerChosenBy(const YamlScalar &scalar) const
    {
        if (scalar.path.value(2) == u"runs-on")
            return labels.size() == 1 && scalar.path.last() != u"group";
        return !runnerKey().isEmpty() && matrixKeyAt(scalar.path).compare(runnerKey(), Qt::CaseInsensitive) == 0;
    }
};

class LabelPlanner
{
public:
    LabelPlanner(const Deprecation &item, const PatchedFile &file, std::span<const PatchedFile> all)
        : m_item(item)
        , m_file(file)
        , m_all(all)
        , m_word(uR"((?<![\w.-])%1(?![\w.-]))"_s.arg(QRegularExpression::escape(item.key)),
                 QRegularExpression::CaseInsensitiveOption)
        , m_image(imagePatternOf(item.key).isEmpty()
                      ? QRegularExpression::escape(item.key)
                      : QRegularExpression::escape(item.key) + u'|' + imagePatternOf(item.key),
                  QRegularExpression::CaseInsensitiveOption)
    {
        for (const YamlScalar &scalar : file.outline.scalars) {
            if (scalar.path.value(0) != u"jobs")
                continue;
            JobValues &job = m_jobs[scalar.path.value(1)];
            job.scalars.push_back(&scalar);
            if (scalar.path.value(2) == u"runs-on")
                job.labels.append(scalar.value);
        }
    }

    std::vector<PatchStep> plan(const QStringList &requiredChecks) &&
    {
        for (const YamlScalar &scalar : m_file.outline.scalars) {
            if (scalar.value.contains(m_word) && (isRunnerLabel(scalar) || mayNameARunner(scalar)))
                m_steps.push_back(
                    {scalar, m_item.facts,
                     isRunnerLabel(scalar) ? obstacleToJob(scalar.path[1], requiredChecks) : whyNoLabel(scalar)});
        }
        spreadObstacles();
        if (const std::optional<PatchedFile> patched = m_file.after(m_steps)) {
            compareMatrices(*patched);
            spreadObstacles();
        }
        return std::move(m_steps);
    }

private:
    const JobValues &jobOf(const YamlScalar &scalar)
    {
        return m_jobs[scalar.path.value(0) == u"jobs" ? scalar.path.value(1) : QString()];
    }

    bool isRunnerLabel(const YamlScalar &scalar)
    {
        return scalar.value.compare(m_item.key, Qt::CaseInsensitive) == 0 && jobOf(scalar).isRunnerChosenBy(scalar);
    }

    static bool mayNameARunner(const YamlScalar &scalar)
    {
        return !isOnlyAName(scalar.path) && scalar.path.value(2) != u"container" && scalar.path.value(2) != u"services";
    }

    PatchObstacle whyNoLabel(const YamlScalar &scalar)
    {
        const bool isAmongLabels = scalar.path.value(2) == u"runs-on" ? jobOf(scalar).labels.size() > 1
                                                                      : !jobOf(scalar).runnerKey().isEmpty()
                && matrixKeyAt(scalar.path).startsWith(jobOf(scalar).runnerKey() + u".["_s);
        return {isAmongLabels ? LabelReason::OwnRunner : LabelReason::NotAValue};
    }

    std::optional<PatchObstacle> obstacleToJob(const QString &name, const QStringList &requiredChecks)
    {
        const auto [known, isNew] = m_jobObstacles.try_emplace(name);
        std::optional<PatchObstacle> &obstacle = known->second;
        if (!isNew)
            return obstacle;

        const JobValues &job = m_jobs[name];
        const QStringList required = job.runnerKey().isEmpty() ? QStringList() : requiredChecks.filter(m_word);
        if (m_item.facts.replacement.isEmpty())
            obstacle = {LabelReason::NoReplacement};
        else if (!m_item.facts.note.isEmpty())
            obstacle = {LabelReason::OtherMachine};
        else if (!required.isEmpty())
            obstacle = {LabelReason::RequiredCheck, required.first()};
        else if (const QString place = dependentPlace(job); !place.isEmpty())
            obstacle = {LabelReason::NamedElsewhere, place};
        return obstacle;
    }

    /// The first value of the job, or of a composite action that it runs, that would no longer mean what it does.
    QString dependentPlace(const JobValues &job)
    {
        const MatrixChange change{job.runnerKey(), m_item.key, m_item.facts.replacement};
        std::vector<std::pair<const PatchedFile *, const YamlScalar *>> values;
        values.reserve(job.scalars.size());
        for (const YamlScalar *scalar : job.scalars)
            values.emplace_back(&m_file, scalar);

        QSet<const PatchedFile *> actions;
        for (size_t index = 0; index < values.size(); ++index) {
            const auto [file, scalar] = values[index];
            if (file == &m_file && job.isRunnerChosenBy(*scalar))
                continue;
            if (dependsOnLabel(*file, *scalar, change))
                return file->placeOf(*scalar);
            if (!isUsesValue(scalar->path) || !(scalar->value.startsWith(u"./") || scalar->value.startsWith(u"$/")))
                continue;

            const PatchedFile *action = actionAt(scalar->value.sliced(2));
            if (!action && !change.key.isEmpty())
                return file->placeOf(*scalar);
            if (action && !actions.contains(action)) {
                actions.insert(action);
                for (const YamlScalar &own : action->outline.scalars)
                    values.emplace_back(action, &own);
            }
        }
        return {};
    }

    const PatchedFile *actionAt(const QString &folder) const
    {
        const QString stem = QDir::cleanPath(u"./"_s + folder + u"/action"_s);
        const auto found = std::ranges::find_if(m_all, [&](const PatchedFile &file) {
            return file.path == stem + u".yml"_s || file.path == stem + u".yaml"_s;
        });
        return found == m_all.end() ? nullptr : &*found;
    }

    bool dependsOnLabel(const PatchedFile &file, const YamlScalar &scalar, const MatrixChange &change)
    {
        const MatrixUse use = change.key.isEmpty() ? MatrixUse::Unaffected
                                                   : matrixUseIn(scalar.value, scalar.path.endsWith(u"if"_s), change);
        if (use == MatrixUse::Inserted)
            return !isOnlyAName(scalar.path) && (!isNameOfUpload(file, scalar) || isNamedInAnyFile());
        return use == MatrixUse::Affected
            || (mayNameARunner(scalar) && !isUsesValue(scalar.path) && scalar.value.contains(m_image));
    }

    static bool isNameOfUpload(const PatchedFile &file, const YamlScalar &scalar)
    {
        const qsizetype with = scalar.path.size() - 2;
        if (with < 1 || scalar.path.sliced(with) != QStringList{u"with"_s, u"name"_s})
            return false;
        const auto uses =
            std::ranges::find(file.outline.scalars, scalar.path.first(with) << u"uses"_s, &YamlScalar::path);
        return uses != file.outline.scalars.end() && uses->value.startsWith(u"actions/upload-artifact@");
    }

    /// Another job may fetch an artifact by a name that has the label in it, or by the same expression.
    bool isNamedInAnyFile() const
    {
        const auto namesIt = [this](const YamlScalar &scalar) {
            const bool isLabel = scalar.value.compare(m_item.key, Qt::CaseInsensitive) == 0;
            return isLabel ? scalar.path.contains(u"with")
                           : scalar.value.contains(m_image) && !isRetiringLabel(scalar.value);
        };
        const auto fetchesByMatrix = [this](const YamlScalar &scalar) {
            return scalar.path.endsWith(u"name"_s) && scalar.path.contains(u"with") && scalar.value.contains(u"matrix.")
                && !isNameOfUpload(m_file, scalar);
        };
        return std::ranges::any_of(m_file.outline.scalars, fetchesByMatrix)
            || std::ranges::any_of(
                   m_all, [&](const PatchedFile &file) { return std::ranges::any_of(file.outline.scalars, namesIt); });
    }

    /// Every job must expand to the combinations that it had, with the one label for the other, and to none twice.
    void compareMatrices(const PatchedFile &patched)
    {
        const auto before = parseWorkflowFile(QString::fromUtf8(m_file.bytes)).value_or(std::vector<WorkflowJob>());
        const auto after = parseWorkflowFile(QString::fromUtf8(patched.bytes)).value_or(std::vector<WorkflowJob>());
        std::map<QString, std::optional<LabelReason>> faults;
        for (PatchStep &step : m_steps) {
            if (step.obstacle || step.scalar.path[2] == u"runs-on")
                continue;
            const QString &name = step.scalar.path[1];
            const auto was = std::ranges::find(before, name, &WorkflowJob::key);
            const auto is = std::ranges::find(after, name, &WorkflowJob::key);
            if (!faults.contains(name))
                faults[name] = was == before.end() || is == after.end() ? LabelReason::Unproved : faultIn(*was, *is);
            if (faults[name])
                step.obstacle = {*faults[name]};
        }
    }

    std::optional<LabelReason> faultIn(const WorkflowJob &was, const WorkflowJob &is)
    {
        if (was.hasDynamicMatrix)
            return LabelReason::ComputedMatrix;
        const QString key = m_jobs[was.key].runnerKey();
        const auto withNewLabel = [&](const Combination &combination) {
            Leaves leaves = combination.values + combination.extras;
            for (auto &[path, value] : leaves) {
                if (path.compare(key, Qt::CaseInsensitive) == 0 && value.compare(m_item.key, Qt::CaseInsensitive) == 0)
                    value = m_item.facts.replacement;
            }
            return leaves;
        };
        const auto distinctIn = [](const WorkflowJob &job) {
            std::set<Leaves> distinct;
            for (Combination combination : job.combinations) {
                std::ranges::sort(combination.values);
                distinct.insert(combination.values);
            }
            return distinct.size();
        };
        if (distinctIn(is) < distinctIn(was))
            return LabelReason::AlreadyListed;
        if (!std::ranges::equal(was.combinations, is.combinations, {}, withNewLabel, withNewLabel))
            return LabelReason::Unproved;
        return std::nullopt;
    }

    /// All of a job's uses change or none, and so do all the places of a value that an alias repeats.
    void spreadObstacles()
    {
        QHash<int, qsizetype> otherPlaces;
        for (const YamlScalar &scalar : m_file.outline.scalars)
            otherPlaces[scalar.node] += qsizetype(!isRunnerLabel(scalar));

        for (bool hasSpread = true; hasSpread;) {
            std::map<QString, PatchObstacle> heldJobs;
            for (const PatchStep &step : m_steps) {
                if (step.obstacle && isRunnerLabel(step.scalar)) {
                    heldJobs.emplace(step.scalar.path[1], *step.obstacle);
                    ++otherPlaces[step.scalar.node];
                }
            }
            hasSpread = false;
            for (PatchStep &step : m_steps) {
                if (step.obstacle)
                    continue;
                if (const auto held = heldJobs.find(step.scalar.path[1]); held != heldJobs.end())
                    step.obstacle = held->second;
                else if (otherPlaces.value(step.scalar.node) > 0)
                    step.obstacle = {LabelReason::SharedByAlias};
                hasSpread = hasSpread || step.obstacle;
            }
        }
    }

    const Deprecation &m_item;
    const PatchedFile &m_file;
    std::span<const PatchedFile> m_all;
    QRegularExpression m_word;
    /// The label, or another word for its image.
    QRegularExpression m_image;
    std::map<QString, JobValues> m_jobs;
    std::map<QString, std::optional<PatchObstacle>> m_jobObstacles;
    std::vector<PatchStep> m_steps;
};

} // namespace

std::vector<PatchStep> labelSteps(const Deprecation &item, const PatchedFile &file, std::span<const PatchedFile> all,
                                  const QStringList &requiredChecks)
{
    return LabelPlanner(item, file, all).plan(requiredChecks);
}

} // namespace runboard
