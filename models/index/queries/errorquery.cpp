#include "models/index/queries/errorquery.h"

#include "models/index/engine/digester.h"
#include "models/index/engine/failures.h"
#include "models/index/queries/scopequery.h"
#include "models/store/projects.h"

#include "models/index/queries/knownquery.h"
#include <QRegularExpression>
#include <cmath>

namespace runboard::indexing {

namespace {

/// The condition that a failure has these words. Each is quoted, so nothing that the user types is syntax.
std::string hasWords(const QString &search)
{
    constexpr qsizetype mostWords = 30;
    constexpr qsizetype shortestPrefix = 3;
    static const QRegularExpression letter(uR"([\p{L}\p{N}])"_s);
    QStringList words = printable(search).simplified().split(u' ').filter(letter).mid(0, mostWords);
    if (words.isEmpty())
        return "document IN (0)";
    const bool endsInPrefix = words.last().size() >= shortestPrefix;
    for (QString &word : words)
        word = u'"' + word.replace(u'"', u' ') + u'"';
    const QString query = u"NEAR(%1%2, %3)"_s.arg(words.join(u' '), endsInPrefix ? u"*"_s : QString(),
                                                  QString::number(10 + 2 * words.size()));
    return "document IN (SELECT rowid FROM words(" + sqlText(query) + "))";
}

std::string clausesOfError(IndexedProject &project, const RunSelection &selection, const std::string &condition)
{
    return failureClauses(project, selection, "failures_by_error") + " AND error = ? AND " + condition
        + " ORDER BY created DESC LIMIT ?";
}

/// When the oldest failure was whose errors are not known yet.
std::optional<Time> firstUnknown(IndexedProject &project)
{
    const RunSelection all = followedRuns(project);
    std::optional<Time> first;
    for (const std::string &clauses : {failureClauses(project, all, "failures_unread") + " AND unread",
                                       all.clauses(project, "runs_stale") + " AND stale"}) {
        if (Query row(project.sql(), "SELECT created " + clauses + " ORDER BY created LIMIT 1"); row.nextRow())
            first = std::min(first.value_or(Time::max()), row.time());
    }
    for (const Run &run : must(project.storedRuns().runs({.subset = RunQuery::Subset::Unfinished}))) {
        if (run.fetchState == FetchState::JobsDue && isFailure(run.status.outcome)
            && project.project().follows(run.workflowId))
            first = std::min(first.value_or(Time::max()), run.created);
    }
    return first;
}

void addHistory(ErrorHistory &history, IndexedProject &project, qint64 key, std::optional<Time> unknownFrom)
{
    Query row(
        project.sql(),
        "SELECT count(*), min(created) FROM failures INDEXED BY failures_by_error WHERE error = ? AND project = ?");
    row.with(key, project.id()).nextRow();
    history.count += int(row.integer());
    history.firstSeen = std::min(history.firstSeen, row.optionalTime().value_or(Time::max()));
    history.mayBeEarlier = history.mayBeEarlier || (unknownFrom && *unknownFrom < history.firstSeen);
}

} // namespace

ErrorListBuilder::ErrorListBuilder(ErrorChoice choice, TimeRange range)
    : m_choice(std::move(choice))
    , m_list{.range = range}
{
}

void ErrorListBuilder::count(IndexedProject &project, const RunSelection &selection)
{
    Query unread(project.sql(),
                 "SELECT count(*) " + failureClauses(project, selection, "failures_unread") + " AND unread");
    unread.nextRow();
    // A query may be run again, so nothing is kept until all has been read.
    ErrorList list = m_list;
    list.unreadLogs += int(unread.integer());
    std::unordered_map<qint64, Count> counts;
    const qint64 length = std::max<qint64>(1, (list.range.to - list.range.from).count());
    std::string clauses = failureClauses(project, selection, "failures_by_time");
    if (!m_choice.key.isEmpty())
        clauses = failureClauses(project, selection, "failures_by_error")
            + " AND error = " + std::to_string(errorNumber(m_choice.key));
    else if (!m_choice.search.isEmpty())
        clauses = failureClauses(project, selection, "failures_by_document") + " AND " + hasWords(m_choice.search);
    Query rows(project.sql(), "SELECT role, error, run, created " + clauses);
    const Time today = std::chrono::floor<Days>(list.range.to);
    std::vector<std::pair<Count *, qint64>> runs;
    while (rows.nextRow()) {
        const qint64 role = rows.integer();
        list.failedJobs += int(role != FurtherError && role != Uncounted);
        list.unexplainedJobs += int(role == Unexplained);
        if (role > FurtherError)
            continue;
        if (role != FurtherError)
            ++list.jobsByClass[ErrorClass(role)];
        Count &count = counts[rows.integer()];
        if (const std::pair run(&count, rows.integer()); runs.empty() || runs.back() != run)
            runs.push_back(run);
        const Time created = rows.time();
        ++count.seen.jobCount;
        count.weight += std::exp2(double((created - today).count()) / double(Seconds(Days(4)).count()));
        count.seen.firstSeen = std::min(count.seen.firstSeen, created);
        count.seen.lastSeen = std::max(count.seen.lastSeen, created);
        ++count.spread[size_t(std::clamp<qint64>(
            (created - list.range.from).count() * std::ssize(count.spread) / length, 0, std::ssize(count.spread) - 1))];
    }
    std::ranges::sort(runs);
    for (const auto &[count, run] : std::span(runs.begin(), std::ranges::unique(runs).begin()))
        ++count->seen.runCount;

    m_list = std::move(list);
    for (const auto &[key, own] : counts) {
        Count &all = m_counts[key];
        all.seen.addOlder(own.seen);
        all.weight += own.weight;
        std::ranges::transform(all.spread, own.spread, all.spread.begin(), std::plus());
    }
}

void ErrorListBuilder::rank()
{
    std::vector<const std::pair<const qint64, Count> *> order;
    order.reserve(m_counts.size());
    for (const auto &entry : m_counts)
        order.push_back(&entry);
    const auto listed = order.begin() + std::ptrdiff_t(std::min(order.size(), m_choice.most));
    std::ranges::partial_sort(order, listed, std::greater(), [](const auto *entry) {
        return std::tuple(float(entry->second.weight), entry->second.seen.lastSeen, entry->first);
    });
    m_list.errorCount = int(order.size());
    for (const auto *entry : std::span(order.begin(), listed)) {
        const auto &[key, count] = *entry;
        m_list.groups.push_back({.seen = count.seen, .spread = {count.spread.begin(), count.spread.end()}});
        m_listed.push_back({key});
    }
}

void ErrorListBuilder::describe(IndexedProject &project, const RunSelection &selection)
{
    const std::optional<Time> unknownFrom = firstUnknown(project);
    Query latest(project.sql(), "SELECT created, circumstances, value " + clausesOfError(project, selection, "true"));
    Query elsewhere(
        project.sql(),
        "SELECT project FROM projects WHERE EXISTS (SELECT 1 FROM failures WHERE error = ? AND project = projects.project)");
    IndexedKnownIssues known(project, m_list.range.to);
    std::vector<ErrorGroup> groups = m_list.groups;
    std::vector<Listed> listed = m_listed;
    for (auto group = groups.begin(); auto &[key, exampleTime, projects, exampleWorkflow] : listed) {
        project.stopIfCancelled();
        addHistory(group->history, project, key, unknownFrom);
        for (elsewhere.with(key); elsewhere.nextRow();)
            projects.insert(ProjectId(elsewhere.integer()));
        for (latest.with(key, ErrorGroup::mostCompared); latest.nextRow();) {
            const Time created = latest.time();
            const auto circumstances = project.unpacked<Circumstances>(latest.bytes());
            if (exampleTime)
                group->shared.keepWhatIsIn(circumstances);
            else
                group->shared = circumstances;
            // Only a fault of the machine is one error in many tests.
            const bool isLatest = !exampleTime || created > *exampleTime;
            if (!isLatest && group->example.errorClass != ErrorClass::Infrastructure)
                continue;
            const auto occurrence = project.unpacked<ErrorOccurrence>(latest.bytes());
            const JobError &error = occurrence.error;
            if (!error.test.isEmpty() && !group->tests.contains(error.test))
                group->tests.append(error.test);
            if (isLatest) {
                group->example = error;
                group->known = known.ofError(key);
                exampleTime = created;
                exampleWorkflow = occurrence.job.run.workflow;
            }
        }
        ++group;
    }
    m_list.groups = std::move(groups);
    m_listed = std::move(listed);
}

ErrorList ErrorListBuilder::finish(const std::vector<Project> &all) &&
{
    for (size_t index = 0; index < m_listed.size(); ++index) {
        if (QString &workflow = m_list.groups[index].shared.workflow; !workflow.isEmpty())
            workflow = m_listed[index].exampleWorkflow;
        for (const Project &project : all) {
            if (m_listed[index].projects.contains(project.id))
                m_list.groups[index].projects.append(project.name);
        }
    }
    std::ranges::stable_partition(m_list.groups, [](const ErrorGroup &group) { return !holds(group.known); });
    // Those that say it themselves go before those whose excerpts do.
    const QStringList words = m_choice.search.simplified().split(u' ');
    std::ranges::stable_partition(m_list.groups, [&](const ErrorGroup &group) {
        const QString text = group.example.headline();
        return std::ranges::all_of(words,
                                   [&](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
    });
    return std::move(m_list);
}

RunSelection errorSelection(IndexedProject &project, const Scope &scope, const ErrorChoice &choice)
{
    RunSelection selection = runsInView(project, scope);
    if (choice.allHistory)
        selection.created = {Time::min(), Time::max()};
    return selection;
}

std::vector<ErrorOccurrence> occurrencesOf(IndexedProject &project, const RunSelection &selection,
                                           const ErrorChoice &choice)
{
    std::vector<ErrorOccurrence> found;
    Query rows(
        project.sql(),
        "SELECT value "
            + clausesOfError(project, selection, choice.search.isEmpty() ? "true" : '+' + hasWords(choice.search)));
    for (rows.with(errorNumber(choice.key), choice.most); rows.nextRow();)
        found.push_back(project.unpacked<ErrorOccurrence>(rows.bytes()));
    return found;
}

ErrorHistory historyOf(IndexedProject &project, const QString &key)
{
    ErrorHistory history;
    project.read([&] { addHistory(history, project, errorNumber(key), firstUnknown(project)); });
    return history;
}

UnreadLogs unreadLogsOf(IndexedProject &project, Time since, size_t most)
{
    const RunSelection selection = followedRuns(project).within({since, Time::max()});
    digestRuns(project, selection);
    UnreadLogs logs;
    project.read([&] {
        Query rows(project.sql(),
                   "SELECT remote_id, job, count(*) OVER () FROM (SELECT run, job "
                       + failureClauses(project, selection, "failures_unread") + R"( AND unread)
            JOIN runs ON runs.id = run WHERE watched OR ?
            ORDER BY watched AND NOT EXISTS (
                SELECT 1 FROM runs AS later INDEXED BY runs_by_tested WHERE later.project = runs.project
                AND later.workflow = runs.workflow AND later.tested = runs.tested AND later.tested > 0 AND later.created > runs.created) DESC,
                created + watched * 7 * 86400 DESC, job
            LIMIT ?)");
        logs = {};
        for (rows.with(project.project().preferences.downloads == Downloads::All, most); rows.nextRow();) {
            logs.next.push_back({{rows.text()}, JobId(rows.integer())});
            logs.count = rows.integer();
        }
    });
    return logs;
}

} // namespace runboard::indexing
