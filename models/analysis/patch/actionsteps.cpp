#include "models/analysis/patch/actionsteps.h"

#include <QRegularExpression>

namespace runboard {

using namespace Qt::StringLiterals;

namespace {

/// "github/codeql-action/init@v3" is the repository, the action in it, and the version.
struct ActionName
{
    QString repository;
    QString action;
    QString version;

    explicit ActionName(const QString &uses)
        : repository(uses.section(u'@', 0, 0).section(u'/', 0, 1).toLower())
        , action(uses.section(u'@', 0, 0))
        , version(uses.section(u'@', 1))
    {
    }
};

std::optional<PatchObstacle> obstacleToRelease(const ActionUse &use, const DeprecationFacts &facts)
{
    using enum DeprecationPatch::Reason;
    static const QRegularExpression hash(u"^[0-9a-f]{7,40}$"_s);
    static const QRegularExpression release(uR"(^v\d+(\.\d+)*$)"_s);
    if (use.version.contains(hash))
        return PatchObstacle{PinnedByHash};
    if (facts.replacement.isEmpty())
        return PatchObstacle{NoReplacement};
    if (!use.version.contains(release))
        return PatchObstacle{FollowsABranch};
    if (const QString change = breakingChangeFor(use); !change.isEmpty())
        return PatchObstacle{OtherInputs, change};
    return std::nullopt;
}

} // namespace

bool isUsesValue(const QStringList &path)
{
    const qsizetype owner = path.value(0) == u"jobs" ? 2 : 1;
    const bool isOfStep = path.size() == owner + 3 && path[owner] == u"steps";
    return (isOfStep || (owner == 2 && path.size() == 3)) && path.last() == u"uses";
}

std::vector<PatchStep> actionSteps(const Deprecation &item, const PatchedFile &file, bool isLocked)
{
    QHash<QStringList, QStringList> inputsByStep;
    for (const YamlScalar &scalar : file.outline.scalars) {
        if (const qsizetype with = scalar.path.size() - 2; with > 0 && scalar.path[with] == u"with")
            inputsByStep[scalar.path.first(with)].append(scalar.path.last());
    }

    const ActionName deprecated(item.key);
    const QString text = QString::fromUtf8(file.bytes);
    std::vector<PatchStep> steps;
    QSet<QString> actions;
    for (const YamlScalar &scalar : file.outline.scalars) {
        const ActionName used(scalar.value);
        if (!isUsesValue(scalar.path) || used.repository != deprecated.repository
            || (!deprecated.version.isEmpty() && used.version != deprecated.version))
            continue;
        const DeprecationFacts facts = deprecationFacts(scalar.value, item.example ? item.example->runtime : QString());
        const ActionUse use{used.repository, used.version,
                            inputsByStep.value(scalar.path.first(scalar.path.size() - 1)), text};
        PatchStep &step = steps.emplace_back(PatchStep{scalar, facts, obstacleToRelease(use, facts)});
        if (isLocked && !step.obstacle)
            step.obstacle = {DeprecationPatch::Reason::Locked};
        actions.insert(used.action);
    }

    // Several actions of one repository move together, as CodeQL's must.
    const auto held = std::ranges::find_if(steps, [](const PatchStep &step) { return step.obstacle.has_value(); });
    if (actions.size() > 1 && held != steps.end()) {
        for (PatchStep &step : steps)
            step.obstacle = step.obstacle.value_or(
                PatchObstacle{DeprecationPatch::Reason::MovesWithAnother, file.placeOf(held->scalar)});
    }
    return steps;
}

} // namespace runboard
