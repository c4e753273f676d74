#pragma once

#include "models/analysis/patch/deprecationpatch.h"
#include "models/formats/yamlscalars.h"

namespace runboard {

/// Why a value cannot be replaced.
struct PatchObstacle
{
    DeprecationPatch::Reason reason{};
    QString detail;
};

/// One value that is deprecated, and what is to be done about it.
struct PatchStep
{
    YamlScalar scalar;
    DeprecationFacts facts;
    std::optional<PatchObstacle> obstacle;
};

/// A YAML file as it is after the replacements so far.
struct PatchedFile
{
    QString path;
    QByteArray bytes;
    YamlOutline outline;

    QString placeOf(const YamlScalar &scalar) const { return path + u':' + QString::number(scalar.line); }

    /// The file with the steps that have no obstacle carried out. Absent unless it then parses to the same anchors and
    /// the same values in the same places, but for those.
    std::optional<PatchedFile> after(std::span<const PatchStep> steps) const;
};

} // namespace runboard
