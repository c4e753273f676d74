#pragma once

#include "models/formats/workflowfile.h"

#include <QMap>

namespace runboard {

/// A job that a workflow file promises.
struct DeclaredJob
{
    /// With `unknownText` where only the run can tell.
    QString name;
    /// The key of its job; for a reusable workflow, the caller's.
    QString group;
    /// The keys from the caller down: jobs that share them make one matrix.
    QString family;
    /// The groups that it waits for.
    QStringList needs;
    /// The values that are worth an axis of a heatmap, and all that identify it.
    Leaves axes;
    Leaves allValues;
    /// The file cannot settle its values, so they are read from its name. These may be their keys.
    bool isOpenEnded = false;
    QStringList openKeys;
    /// It has `continue-on-error`, whatever the event.
    bool mayFail = false;
    /// The families that it waits for inside the workflow that is called.
    QStringList innerNeeds;
};

/// Why a workflow's file could not be read.
struct FileProblem
{
    QString path;
    QString cause;

    bool operator==(const FileProblem &) const = default;
};

struct FileLine
{
    QString path;
    int line = 0;
    QString text;
};

/// The lines that use `word`, outside comments. `files` are texts by path.
std::vector<FileLine> linesUsing(const QString &word, const QMap<QString, QString> &files);

/// How a service names the jobs of a matrix.
enum class MatrixNaming : quint8 {
    /// GitHub's: the values that identify it, in the file's order.
    InFileOrder,
    /// Gitea's: all its values, in the alphabetical order of their axes.
    ByAxisName,
};

/// What a workflow's file, and those that it calls, say about its jobs.
class WorkflowDefinition
{
public:
    /// `files` are texts by path.
    WorkflowDefinition(const QString &path, QMap<QString, QString> files,
                       MatrixNaming naming = MatrixNaming::InFileOrder);

    /// Where several jobs could have this name, only what they agree on.
    std::optional<DeclaredJob> match(const QString &jobName) const;
    const std::optional<FileProblem> &problem() const { return m_problem; }

private:
    std::vector<DeclaredJob> declare(const QString &path, const Leaves &inputs, int depth);
    void declareCallees(const WorkflowJob &job, const DeclaredJob &caller, const Leaves &inputs, int depth,
                        std::vector<DeclaredJob> &jobs);

    QMap<QString, QString> m_files;
    MatrixNaming m_naming;
    QHash<QString, std::vector<WorkflowJob>> m_parsed;
    std::vector<DeclaredJob> m_jobs;
    QMultiHash<QString, size_t> m_byExactName;
    std::optional<FileProblem> m_problem;
    int m_declared = 0;
};

} // namespace runboard
