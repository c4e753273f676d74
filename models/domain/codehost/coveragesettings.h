#pragma once

#include "models/domain/base/result.h"

#include <QStringList>
#include <QUrl>

namespace runboard {

/// The user's say in where a project's coverage comes from.
struct CoverageSettings
{
    /// The numbers are stored.
    enum class Codecov : quint8 { WhenUsed = 0, Always = 1, Never = 2 };

    static constexpr int mostMegabytes = 256;
    static QStringList usualArtifactNames();

    /// Wildcards, in any letter case. Absent for the usual ones.
    std::optional<QStringList> artifactNames;
    int artifactMegabytes = 50;
    Codecov codecov = Codecov::WhenUsed;
    /// Of a self-hosted Codecov.
    QUrl codecovServer;
    /// In percentage points: a smaller drop is no finding.
    double smallestDrop = 0.5;

    QStringList names() const { return artifactNames.value_or(usualArtifactNames()); }
    bool wants(const QString &artifactName) const;
    qint64 artifactBytes() const { return qint64(artifactMegabytes) << 20; }
};

/// A Codecov server from any of its pages, as typed. Nothing gives an empty address.
[[nodiscard]] Result<QUrl> parseCodecovServer(const QString &typed);

} // namespace runboard
