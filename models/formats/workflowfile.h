#pragma once

#include "models/domain/base/result.h"

#include <QList>
#include <QStringList>

#include <vector>

namespace runboard {

/// Values by path, in the file's order: "os", "config.compiler", "target[0]".
using Leaves = QList<std::pair<QString, QString>>;

/// One job that a matrix makes.
struct Combination
{
    /// What identifies it, and so goes into a generated name.
    Leaves values;
    /// What `include` added to it.
    Leaves extras;
};

struct WorkflowJob
{
    QString key;
    QString name;
    QStringList needs;
    /// The reusable workflow that it calls, and its inputs.
    QString uses;
    Leaves inputs;

    /// The matrix's own keys, without `include` and `exclude`.
    QStringList matrixKeys;
    /// Only the run knows its values, or there are too many to list.
    bool hasDynamicMatrix = false;
    /// One empty combination if it has no matrix.
    std::vector<Combination> combinations;
    /// "true", or an expression.
    QString continueOnError;

    /// The path of what it calls, if that is in the same repository.
    QString localCallee() const
    {
        return uses.startsWith(u"./") || uses.startsWith(u"$/") ? uses.sliced(2) : QString();
    }
};

struct WorkflowStep
{
    /// What a log may call it: its name, its action, and the first line of its script.
    QStringList titles;
    /// Its `continue-on-error` is true, or an expression.
    bool mayFail = false;
    /// As the file has them, with their expressions. The last two include the defaults of its job and its workflow.
    QString script;
    QString folder;
    Leaves environment;
};

/// What starts a workflow that follows others.
struct FollowRule
{
    /// Their names; empty if they are not known.
    QStringList workflows;
    /// Patterns for the branch of the run that is followed; empty for any.
    QStringList branches;
};

inline constexpr qsizetype maxWorkflowFileBytes = 1 << 20;

/// The jobs of a GitHub Actions workflow, with their matrices expanded.
[[nodiscard]] Result<std::vector<WorkflowJob>> parseWorkflowFile(const QString &yaml);

/// Empty for a file that lacks the job, or cannot be read.
std::vector<WorkflowStep> parseSteps(const QString &yaml, const QString &jobKey);

/// Why no service would run this file, in words that can follow a colon. Empty if nothing is wrong.
QString workflowFileProblem(const QString &yaml);

/// From `on.workflow_run`. Empty for a file that has none, or cannot be read.
FollowRule parseFollowRule(const QString &yaml);

/// "config" for "config.compiler".
QString topKeyOf(const QString &path);

} // namespace runboard
