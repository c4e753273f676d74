#pragma once

#include "models/domain/notice.h"
#include "models/index/projectreader.h"
#include "models/providers/service.h"
#include "models/store/datadirectory.h"
#include "models/store/projects.h"

namespace runboard {

/// The store as its readers see it. It opens on first use, and belongs to one thread.
class Archive
{
public:
    explicit Archive(DataDirectory directory, std::shared_ptr<Catalog> catalog = std::make_shared<Catalog>());

    const DataDirectory &directory() const { return m_directory; }

    [[nodiscard]] Result<std::vector<Project>> projects();
    [[nodiscard]] Result<std::vector<ProjectState>> states();
    [[nodiscard]] Result<std::vector<Workflow>> workflows(ProjectId id);
    [[nodiscard]] Result<BoardPtr> board(ProjectId id, const Filter &filter, Time now);
    /// From the latest few runs only, to tell what is broken while the rest is on its way.
    [[nodiscard]] Result<std::vector<ProjectState>> firstStates();
    [[nodiscard]] Result<BoardPtr> firstLook(const ProjectState &state, const Filter &filter, Time now);
    [[nodiscard]] Result<RunPtr> run(ProjectId id, const RunId &run);
    /// The same boards, with a `comparison` in those that have a period.
    [[nodiscard]] Result<std::vector<BoardPtr>> compared(std::vector<BoardPtr> boards);
    /// The projects, runs, jobs and pull requests that `text` could mean: the best first, and `preferred`'s before
    /// others'.
    [[nodiscard]] Result<std::vector<Destination>> destinations(const QString &text, std::optional<ProjectId> preferred,
                                                                Time now);

    /// Of all projects, newest first.
    [[nodiscard]] Result<std::vector<Notice>> pastNotices();

    /// What is news, and `extra` if given. They are stored as told before they are returned, so none comes twice.
    [[nodiscard]] Result<std::vector<Notice>> takeNotices(ProjectId id, Time now,
                                                          const std::optional<Notice> &extra = {});
    [[nodiscard]] Done chooseWorkflows(ProjectId id, const QStringList &workflowIds);
    [[nodiscard]] Done editPreferences(ProjectId id, const std::function<void(Preferences &)> &edit);
    [[nodiscard]] Result<store::HistorySize> sizeOf(ProjectId id);
    [[nodiscard]] Done remove(ProjectId id);

private:
    Result<std::vector<ProjectState>> statesBy(Result<ProjectState> (ProjectReader::*read)());
    Result<Database *> database();
    Result<ProjectReader *> reader(ProjectId id);

    DataDirectory m_directory;
    std::shared_ptr<Catalog> m_catalog;
    std::optional<Database> m_database;
    std::map<ProjectId, ProjectReader> m_readers;
};

/// Whether an address names this stored project.
bool isSameProject(const Project &stored, const Project &located);
/// Also where the address is one of its pages, whatever service that was taken for.
bool isNamedBy(const Project &stored, const Address &address);

} // namespace runboard
