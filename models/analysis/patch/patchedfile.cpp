#include "models/analysis/patch/patchedfile.h"

#include <map>
#include <ranges>

namespace runboard {

std::optional<PatchedFile> PatchedFile::after(std::span<const PatchStep> steps) const
{
    std::map<int, const PatchStep *> byNode;
    for (const PatchStep &step : steps) {
        if (!step.obstacle)
            byNode.emplace(step.scalar.node, &step);
    }
    QByteArray edited = bytes;
    for (const auto &[node, step] : std::views::reverse(byNode)) {
        if (!step->scalar.offset)
            return std::nullopt;
        edited.replace(*step->scalar.offset, step->scalar.value.toUtf8().size(), step->facts.replacement.toUtf8());
    }

    const auto isAsMeant = [&](const YamlScalar &was, const YamlScalar &is) {
        const auto step = byNode.find(was.node);
        return is.path == was.path && is.value == (step == byNode.end() ? was.value : step->second->facts.replacement);
    };
    Result<YamlOutline> parsed = outlineOfYaml(edited);
    if (!parsed || parsed->anchors != outline.anchors
        || !std::ranges::equal(outline.scalars, parsed->scalars, isAsMeant))
        return std::nullopt;
    return PatchedFile{path, edited, std::move(*parsed)};
}

} // namespace runboard
