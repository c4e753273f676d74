#include "models/sync/workflowfetcher.h"

#include "models/domain/base/text.h"
#include "models/formats/workflowfile.h"
#include "models/store/workflowfiles.h"

namespace runboard {
namespace {

/// Older versions of one workflow, in one pass. It bounds the cost of names that differ in every run.
constexpr int mostVersions = 10;
constexpr qsizetype mostCalledFiles = 50;

struct PendingFiles
{
    WorkflowFiles files;
    QString commit;
    QStringList awaited;
    bool failed = false;
};

void receive(PendingFiles &pending, const QString &path, const QString &text)
{
    pending.files.texts.insert(path, text);
    for (const WorkflowJob &job : parseWorkflowFile(text).value_or(std::vector<WorkflowJob>())) {
        const QString callee = job.localCallee();
        if (!callee.isEmpty() && !pending.files.texts.contains(callee)
            && pending.files.texts.size() < mostCalledFiles) {
            pending.files.texts.insert(callee, {});
            pending.awaited.append(callee);
        }
    }
}

} // namespace

void fetchWorkflowFiles(SyncPass &pass, const std::vector<JobNames> &jobNameSets, const Call &call)
{
    Result<std::vector<WorkflowFiles>> known = store::workflowFiles(pass.database, pass.project.id);
    if (pass.isHalted() || !pass.check(known))
        return;
    std::vector<PendingFiles> pending;
    QHash<QString, int> versions;
    for (const JobNames &roster : jobNameSets) {
        const auto covers = [&](const WorkflowFiles &files) {
            // A later commit, or a better token, may have the file that was missing.
            const bool isWorthAnotherTry = files.texts.contains(roster.path) && files.texts[roster.path].isEmpty()
                && roster.created > files.runCreated + Days(1);
            return files.covers(roster.workflowId, roster.jobNames) && !isWorthAnotherTry;
        };
        if (roster.path.isEmpty() || roster.jobNames.isEmpty() || std::ranges::any_of(*known, covers)
            || ++versions[roster.workflowId] > mostVersions)
            continue;
        known->push_back({roster.workflowId, roster.jobNames, roster.created});
        pending.push_back({known->back(), roster.commit, {roster.path}});
    }

    // A round for each level of reusable workflows.
    for (;;) {
        std::vector<FileAtCommit> wanted;
        std::vector<PendingFiles *> askers;
        for (PendingFiles &each : pending) {
            for (const QString &path : std::exchange(each.awaited, {})) {
                wanted.push_back({path, each.commit});
                askers.push_back(&each);
            }
        }
        if (wanted.empty())
            break;
        const std::vector<Result<QString>> texts = pass.provider.files(wanted, call);
        for (size_t index = 0; index < wanted.size(); ++index) {
            // Without the file, names still give axes, so one that cannot be had is not asked for again that day.
            const Result<QString> &text = texts[index];
            if (text || text.error().isFinal())
                receive(*askers[index], wanted[index].path, text.value_or(QString()));
            else
                askers[index]->failed = !pass.check(text, Tr::tr("a workflow file"));
        }
    }
    for (const PendingFiles &each : pending) {
        if (!each.failed)
            pass.checkSaved(
                store::saveWorkflowFiles(pass.database, pass.project.id, each.files).map([] { return true; }));
    }
}

} // namespace runboard
