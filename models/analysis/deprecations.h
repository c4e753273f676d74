#pragma once

#include "models/analysis/occurrences.h"
#include "models/domain/project.h"

namespace runboard {

/// One deprecated thing to deal with: an action, a runner image, a command, an input or a symbol.
struct Deprecation
{
    QString key;
    QString subject;
    /// "runs on Node.js 16"; empty for what is not part of the CI service.
    QString predicate;
    QString runtime;
    /// The latest message about it; null for a runner label that nothing has warned of yet.
    const Message *example = nullptr;
    std::optional<QDate> deadline;
    bool monthOnly = false;

    QString fix;
    QString replacement;
    /// What to paste: the workflow's line with the replacement in it, where both are known.
    QString snippet;
    std::vector<WorkflowDefinition::Mention> mentions;

    Occurrences seen;
    /// While it is open, only the jobs that still have it.
    std::vector<Occurrences::Place> places;
    QStringList workflows;
    /// The latest runs still have it.
    bool open = true;

    /// The predicate, or else the message.
    QString problem() const;
    /// "path:line" of its first mention.
    QString location() const;
    QString deadlineText() const;
    bool isOverdue(QDate today) const { return deadline && *deadline < today; }
};

/// Open ones first, the nearest deadline first. `runs` are newest first.
std::vector<Deprecation> listDeprecations(std::span<const RunPtr> runs, const Project &project,
                                          const std::vector<Workflow> &workflows);

} // namespace runboard
