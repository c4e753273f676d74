#pragma once

#include "models/domain/runs/abilities.h"
#include "models/formats/log.h"
#include "models/formats/workflowfile.h"

namespace runboard {

/// The step in which a job failed, as far as its log and its workflow file tell.
struct FailingStep
{
    /// Empty for an action, and where it is not known whole.
    QString script;
    /// Below the top of the repository; empty for the top.
    QString folder;
    /// What the workflow sets, without secrets.
    Leaves environment;
    Leaves matrix;
    /// The names of the steps with a script that come before it.
    QStringList earlierSteps;

    /// Its folder, and below that wherever its script goes.
    QString workingFolder() const;
};

/// `workflow` is the text of the run's file, and may be empty. Where several steps have failed, it is the one that has
/// `errorLine`, or else the first.
FailingStep failingStepOf(const Run &run, const Job &job, const Log &excerpt, const QString &workflow,
                          const Abilities &abilities, std::optional<int> errorLine = std::nullopt);

} // namespace runboard
