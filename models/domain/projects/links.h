#pragma once

#include "models/domain/projects/project.h"

namespace runboard {

/// Some words, and where they lead.
struct Anchor
{
    QString text;
    QString url;
};

/// `address`, encoded so that no markup can end inside it, if it is a page of the project's own service. Else empty.
QString ownAddress(const Project &project, const QString &address);
/// These lead nowhere on a service without such pages.
Anchor projectAnchor(const Project &project);
Anchor commitAnchor(const Project &project, const QString &commit);
Anchor pullAnchor(const Project &project, qint64 number);
/// The service's form for a new issue, filled in. Empty if it has none.
QString newIssueAddress(const Project &project, const QString &title, const QString &body);
/// If `address` is that of an issue in the project's own tracker.
std::optional<qint64> issueNumberOf(const Project &project, const QString &address);

} // namespace runboard
