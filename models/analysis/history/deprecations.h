#pragma once

#include "models/analysis/history/deprecationtally.h"
#include "models/analysis/history/occurrences.h"
#include "models/analysis/matrix/workflowdefinition.h"
#include "models/analysis/messages/deprecationtable.h"
#include "models/analysis/messages/message.h"
#include "models/analysis/runs/mentions.h"
#include "models/domain/projects/project.h"

#include <functional>

namespace runboard {

/// "path:line".
QString locationOf(const FileLine &mention);

/// One deprecated thing to deal with: an action, a runner image, a command, an input or a symbol.
struct Deprecation
{
    QString key;
    QString subject;
    /// The latest message about it; absent for a runner label that nothing has warned of yet.
    std::optional<Message> example;
    /// With the deadline from the table, or else from the message.
    DeprecationFacts facts;
    std::vector<FileLine> mentions;
    Occurrences seen;
    /// While it is open, only the jobs that still have it.
    std::vector<JobMention> places;
    QStringList workflows;
    /// The latest runs still have it.
    bool open = true;
    bool wasOnWatchedBranch = false;
    ProjectId project{};

    /// It is part of the CI service, unlike what a compiler warns of.
    bool isOfTheService() const { return !example || !example->predicate.isEmpty(); }
    /// Actions on one old runtime share a topic.
    QString topic() const { return example && !example->runtime.isEmpty() ? example->runtime : subject; }
    /// "path:line" of its first mention.
    QString location() const;
    bool isOverdue(QDate today) const { return facts.deadline && *facts.deadline < today; }
};

/// Where any of some deprecations is used. A job that has several counts once.
struct DeprecationReach
{
    int jobs = 0;
    QStringList workflows;
};

DeprecationReach reachOf(std::span<const Deprecation> items);
/// Open ones first, the nearest deadline first.
void sortByDeadline(std::vector<Deprecation> &items);

/// The texts, by path, of the workflow files that explain a run.
using FilesOfRun = std::function<QMap<QString, QString>(const RunHeader &)>;

/// Sorted by deadline.
std::vector<Deprecation> listDeprecations(const DeprecationTally &tally, const std::vector<Workflow> &workflows,
                                          const FilesOfRun &filesOf);

} // namespace runboard
