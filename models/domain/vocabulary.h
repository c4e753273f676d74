#pragma once

#include "models/domain/abilities.h"

#include <QMap>
#include <QUrl>

namespace runboard {

/// How to read one service's words. The store keeps only the words, so a better reading improves old history.
/// This base class is that of an unknown service.
class Vocabulary
{
public:
    virtual ~Vocabulary() = default;

    virtual Outcome outcomeOf(const QString & /*rawStatus*/) const { return Outcome::Unknown; }
    virtual Trigger triggerOf(const QString & /*event*/) const { return Trigger::Other; }
    /// The service's own housekeeping, which tests nothing whatever its event.
    virtual bool isChore(const QString & /*workflowPath*/) const { return false; }
    virtual std::optional<Cause> causeOf(const QString & /*rawStop*/) const { return std::nullopt; }
    /// Whether a job with this runner, which may be empty, was for one of GitHub's own.
    virtual bool isHostedRunner(const QUrl & /*server*/, const QString & /*runner*/) const { return false; }
    /// `hints` are a project's `SyncMarks::hints`.
    virtual Abilities abilities(const QMap<QString, QString> & /*hints*/) const { return {}; }
};

/// Finds a service's by `Project::provider`.
using Vocabularies = const Vocabulary &(*)(const QString &provider);

} // namespace runboard
