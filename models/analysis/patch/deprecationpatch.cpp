#include "models/analysis/patch/deprecationpatch.h"

#include "models/analysis/patch/actionsteps.h"
#include "models/analysis/patch/labelsteps.h"
#include "models/formats/diffwriter.h"

namespace runboard {

namespace {

/// Holds back what no edit of this file could prove.
void holdBackUnsafeSteps(const PatchedFile &file, std::span<PatchStep> steps)
{
    using enum DeprecationPatch::Reason;
    QHash<int, int> placesNotChanged;
    for (const YamlScalar &scalar : file.outline.scalars)
        ++placesNotChanged[scalar.node];
    for (const PatchStep &step : steps)
        placesNotChanged[step.scalar.node] -= int(!step.obstacle);

    const bool isGenerated = file.path.endsWith(u".lock.yml") || file.path.endsWith(u".lock.yaml");
    for (PatchStep &step : steps) {
        if (isGenerated)
            step.obstacle = {Generated};
        else if (!step.obstacle && placesNotChanged.value(step.scalar.node) > 0)
            step.obstacle = {SharedByAlias};
    }
}

/// Carries out the steps that can be proved, all at once, and lists the others.
void carryOut(std::vector<PatchStep> steps, const Deprecation &item, PatchedFile &file, DeprecationPatch &patch)
{
    holdBackUnsafeSteps(file, steps);
    std::optional<PatchedFile> patched = file.after(steps);
    // Where an alias repeats a value, the place with the reason of its own speaks for it.
    std::ranges::stable_partition(steps, [](const PatchStep &step) {
        return step.obstacle && step.obstacle->reason != DeprecationPatch::Reason::SharedByAlias;
    });
    for (QSet<int> nodes; const PatchStep &step : steps) {
        if (nodes.contains(step.scalar.node))
            continue;
        nodes.insert(step.scalar.node);
        if (patched && !step.obstacle) {
            ++patch.values;
            continue;
        }
        const auto [reason, detail] = step.obstacle.value_or(PatchObstacle{DeprecationPatch::Reason::Unproved});
        DeprecationPatch::Leftover leftover{isRetiringLabel(item.key) ? item.key : step.scalar.value, step.facts,
                                            reason, file.placeOf(step.scalar), detail};
        const auto isSame = [&](const DeprecationPatch::Leftover &other) {
            return other.subject == leftover.subject && other.place == leftover.place;
        };
        if (std::ranges::none_of(patch.leftovers, isSame))
            patch.leftovers.push_back(std::move(leftover));
    }
    if (patched)
        file = std::move(*patched);
}

} // namespace

DeprecationPatch DeprecationPatch::of(std::span<const Deprecation> items, const Repository &repository)
{
    DeprecationPatch patch;
    std::vector<PatchedFile> originals;
    for (const auto [path, bytes] : repository.files.asKeyValueRange()) {
        if (Result<YamlOutline> outline = outlineOfYaml(bytes))
            originals.push_back({path, bytes, std::move(*outline)});
        else
            patch.unreadable.emplace_back(path, outline.error().message);
    }

    std::vector<PatchedFile> files = originals;
    for (const Deprecation &item : items) {
        if (!item.open)
            continue;
        const bool isLabel = isRetiringLabel(item.key);
        const auto stepsIn = [&](const PatchedFile &file) {
            return isLabel ? labelSteps(item, file, originals, repository.requiredChecks)
                           : actionSteps(item, file, repository.isLocked);
        };
        bool isInAFile = false;
        for (size_t index = 0; index < files.size(); ++index) {
            std::vector<PatchStep> steps = stepsIn(files[index]);
            // Another action of its repository may have taken it along.
            isInAFile = isInAFile || !steps.empty() || !stepsIn(originals[index]).empty();
            if (!steps.empty())
                carryOut(std::move(steps), item, files[index], patch);
        }
        const bool isAValue = isLabel || (item.isOfTheService() && item.key.contains(u'/'));
        if (!isInAFile)
            patch.leftovers.push_back({item.subject, item.facts, isAValue ? Reason::NotInTheFiles : Reason::NotAValue,
                                       isAValue ? QString() : item.location()});
    }

    for (size_t index = 0; index < files.size(); ++index) {
        patch.diff += diffOfChangedLines(files[index].path, originals[index].bytes, files[index].bytes);
        patch.files += int(files[index].bytes != originals[index].bytes);
    }
    return patch;
}

} // namespace runboard
