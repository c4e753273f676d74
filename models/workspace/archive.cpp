#include "models/workspace/archive.h"

#include "models/analysis/notices.h"
#include "models/domain/text.h"
#include "models/store/forgerecords.h"

namespace runboard {

Archive::Archive(DataDirectory directory, std::shared_ptr<Catalog> catalog)
    : m_directory(std::move(directory))
    , m_catalog(std::move(catalog))
{
}

Result<std::vector<Project>> Archive::projects()
{
    return database().and_then([](Database *open) { return store::projects(*open); });
}

Result<std::vector<ProjectState>> Archive::states()
{
    return statesBy(&ProjectReader::state);
}

Result<std::vector<ProjectState>> Archive::firstStates()
{
    return statesBy(&ProjectReader::firstState);
}

Result<std::vector<ProjectState>> Archive::statesBy(Result<ProjectState> (ProjectReader::*read)())
{
    const Result<std::vector<Project>> all = projects();
    if (!all)
        return failure(all.error());
    std::vector<ProjectState> states;
    for (const Project &project : *all) {
        Result<ProjectState> state =
            reader(project.id).and_then([read](ProjectReader *open) { return (open->*read)(); });
        if (!state)
            return failure(state.error());
        states.push_back(std::move(*state));
    }
    return states;
}

Result<std::vector<Workflow>> Archive::workflows(ProjectId id)
{
    return database().and_then([id](Database *open) { return store::workflows(*open, id); });
}

Result<BoardPtr> Archive::board(ProjectId id, const Filter &filter, Time now)
{
    return reader(id).and_then([&](ProjectReader *open) { return open->board(filter, now); });
}

Result<BoardPtr> Archive::firstLook(const ProjectState &state, const Filter &filter, Time now)
{
    return reader(state.project.id).and_then([&](ProjectReader *open) { return open->firstLook(state, filter, now); });
}

Result<RunPtr> Archive::run(ProjectId id, const RunId &run)
{
    return reader(id).and_then([&](ProjectReader *open) { return open->run(run); });
}

Result<std::vector<BoardPtr>> Archive::compared(std::vector<BoardPtr> boards)
{
    for (BoardPtr &board : boards) {
        if (!board->period() || board->runs.empty() || board->filter.runNumber || board->filter.pullRequest)
            continue;
        const Result<PeriodComparison> comparison =
            reader(board->project().id).and_then([&](ProjectReader *open) { return open->comparisonFor(*board); });
        if (!comparison)
            return failure(comparison.error());
        auto copy = std::make_shared<Board>(*board);
        copy->comparison = *comparison;
        board = std::move(copy);
    }
    return boards;
}

Result<std::vector<Destination>> Archive::destinations(const QString &text, std::optional<ProjectId> preferred,
                                                       Time now)
{
    return projects().and_then([&](const std::vector<Project> &all) -> Result<std::vector<Destination>> {
        std::vector<Destination> found;
        for (const Project &project : all) {
            const auto own =
                reader(project.id).and_then([&](ProjectReader *open) { return open->destinations(text, now); });
            if (!own)
                return failure(own.error());
            found.insert(found.end(), own->begin(), own->end());
        }
        std::ranges::stable_sort(found, {}, [&](const Destination &each) {
            return std::tuple(!each.isExact, each.kind, each.project != preferred);
        });
        return found;
    });
}

Result<std::vector<Notice>> Archive::pastNotices()
{
    return projects().and_then([this](const std::vector<Project> &all) -> Result<std::vector<Notice>> {
        std::vector<Notice> notices;
        for (const Project &project : all) {
            const Result<NoticeLedger> ledger = store::noticeLedger(*m_database, project.id);
            if (!ledger)
                return failure(ledger.error());
            notices.insert(notices.end(), ledger->history.begin(), ledger->history.end());
        }
        std::ranges::stable_sort(notices, std::greater(), &Notice::time);
        return notices;
    });
}

Result<std::vector<Notice>> Archive::takeNotices(ProjectId id, Time now, const std::optional<Notice> &extra)
{
    return board(id, {.since = now - noticeHorizon}, now).and_then([&](const BoardPtr &recent) {
        return store::noticeLedger(*m_database, id).and_then([&](NoticeLedger ledger) {
            std::vector<Notice> notices = runboard::takeNotices(*recent, ledger);
            if (extra) {
                notices.push_back(*extra);
                ledger.history.insert(ledger.history.begin(), *extra);
            }
            return store::saveRecords(*m_database, id, std::vector{ledger}).map([&](bool) { return notices; });
        });
    });
}

Done Archive::chooseWorkflows(ProjectId id, const QStringList &workflowIds)
{
    return database().and_then([&](Database *open) { return store::chooseWorkflows(*open, id, workflowIds); });
}

Done Archive::editPreferences(ProjectId id, const std::function<void(Preferences &)> &edit)
{
    return database().and_then([&](Database *open) { return store::editPreferences(*open, id, edit); });
}

Result<store::HistorySize> Archive::sizeOf(ProjectId id)
{
    return database().and_then([id](Database *open) { return store::sizeOf(*open, id); });
}

Done Archive::remove(ProjectId id)
{
    m_readers.erase(id);
    m_catalog->clear();
    return database().and_then([&](Database *open) { return m_directory.removeProject(*open, id); });
}

Result<Database *> Archive::database()
{
    if (m_database && !m_database->isReplaced())
        return &*m_database;
    if (m_database)
        m_catalog->clear();
    m_readers.clear();
    m_database.reset();
    return m_directory.openStore().map([this](Database opened) { return &m_database.emplace(std::move(opened)); });
}

Result<ProjectReader *> Archive::reader(ProjectId id)
{
    return database().and_then([&](Database *open) -> Result<ProjectReader *> {
        if (const auto known = m_readers.find(id); known != m_readers.end())
            return &known->second;
        return store::project(*open, id).map([&](const Project &project) {
            return &m_readers.try_emplace(id, *open, project, m_catalog).first->second;
        });
    });
}

bool isNamedBy(const Project &stored, const Address &address)
{
    const Service *service = findService(stored.provider);
    const QString page =
        QString::fromLatin1(address.page.toEncoded(QUrl::RemoveQuery | QUrl::RemoveFragment)).remove(u".git"_s) + u'/';
    return isSameProject(stored, address.project)
        || (service && page.startsWith(service->pageOf(stored) + u'/', Qt::CaseInsensitive));
}

bool isSameProject(const Project &stored, const Project &located)
{
    return stored.server == located.server && stored.name.compare(located.name, Qt::CaseInsensitive) == 0;
}

} // namespace runboard
