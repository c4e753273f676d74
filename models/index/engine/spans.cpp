#include "models/index/engine/spans.h"

#include "models/domain/projects/watched.h"

namespace runboard::indexing {

namespace {

constexpr qint64 allLabels = -1;
constexpr int daysInALongSpan = 32;

/// The local day and the long span that a time is in.
std::array<TimeRange, 2> spansAround(Time time)
{
    const QDate day = toLocal(time).date();
    const auto range = [](QDate first, int days) {
        return TimeRange{toTime(first.startOfDay()), toTime(first.addDays(days).startOfDay())};
    };
    return {range(day, 1), range(day.addDays(-(day.toJulianDay() % daysInALongSpan)), daysInALongSpan)};
}

struct Span
{
    qint64 id = 0;
    RunSelection runs;
};

/// A span comes after the smaller ones in it.
std::vector<Span> readySpans(IndexedProject &project, Time since, size_t most)
{
    Query rows(project.sql(), R"(
        SELECT id, workflow, label, start, finish FROM spans INDEXED BY spans_stale
        WHERE project = ?1 AND start >= ?2 AND stale AND NOT EXISTS (
            SELECT 1 FROM runs INDEXED BY runs_stale
            WHERE project = ?1 AND created >= start AND created < finish AND workflow = spans.workflow AND stale)
        ORDER BY start DESC, finish LIMIT ?3)");
    std::vector<Span> spans;
    for (rows.with(project.id(), since, most); rows.nextRow();) {
        Span &span = spans.emplace_back(Span{rows.integer(), {{project.textOf(rows.integer())}}});
        if (const qint64 label = rows.integer(); label != allLabels)
            span.runs.label = project.textOf(label);
        span.runs.created = {rows.time(), rows.time()};
    }
    return spans;
}

template <typename... Tally>
void addUp(IndexedProject &project, const Span &span, std::type_identity<std::tuple<Tally...>> /*kinds*/)
{
    TallyReader reader(project, span.runs);
    Query save(project.sql(), "INSERT OR REPLACE INTO digests VALUES (?, ?)");
    (save.run(firstDigestId<Tally>(Owner::Span) + span.id, project.packed(reader.sum<Tally>())), ...);
    Query(project.sql(), "UPDATE spans SET stale = 0 WHERE id = ?").run(span.id);
}

} // namespace

void markSpansStale(IndexedProject &project, const std::vector<RunPlace> &places)
{
    struct Touched
    {
        std::array<TimeRange, 2> spans;
        Time first = Time::max();
        Time last = Time::min();
    };
    std::map<std::tuple<QString, std::optional<QString>, Time>, Touched> days;
    std::array<TimeRange, 2> around{};
    for (const RunPlace &place : places) {
        if (!around[0].contains(place.created))
            around = spansAround(place.created);
        for (const std::optional<QString> &label : {std::optional<QString>(), std::optional(place.label)}) {
            Touched &day = days[{place.workflowId, label, around[0].from}];
            day = {around, std::min(day.first, place.created), std::max(day.last, place.created)};
        }
    }

    Query insert(project.sql(),
                 "INSERT OR IGNORE INTO spans (project, workflow, label, start, finish) VALUES (?, ?, ?, ?, ?)");
    Query mark(
        project.sql(),
        "UPDATE spans SET stale = 1 WHERE project = ? AND workflow = ? AND label = ? AND finish > ? AND finish <= ? AND start <= ? AND NOT stale");
    for (const auto &[key, day] : days) {
        const auto &[workflowId, label, start] = key;
        const qint64 workflow = project.idOf(workflowId);
        const qint64 labelId = label ? project.idOf(*label) : allLabels;
        mark.run(project.id(), workflow, labelId, day.first, day.last + Days(daysInALongSpan + 1), day.last);
        if (label && !isWatchedBranch(project.project(), workflowId, *label))
            continue;
        for (const TimeRange &span : day.spans)
            insert.run(project.id(), workflow, labelId, span.from, span.to);
    }
}

bool addUpSpans(IndexedProject &project, Time since, size_t most)
{
    constexpr size_t spansInATransaction = 8;
    for (size_t done = 0; !readySpans(project, since, 1).empty(); done += spansInATransaction) {
        if (done >= most)
            return true;
        project.write([&] {
            for (const Span &span : readySpans(project, since, spansInATransaction))
                addUp(project, span, std::type_identity<Tallies>());
        });
    }
    return false;
}

TallyReader::TallyReader(IndexedProject &project, const RunSelection &selection)
    : m_project(project)
    , m_selection(selection)
    , m_label(selection.label ? project.find(*selection.label) : allLabels)
    , m_latestSpan(project.sql(), R"(
        SELECT id, start, finish FROM spans INDEXED BY spans_by_finish
        WHERE project = ?1 AND workflow = ?2 AND label = ?3 AND finish > ?4 AND finish <= ?5 AND start >= ?4 AND NOT stale
        ORDER BY finish DESC, start LIMIT 1)")
    , m_runs(project.sql(),
             std::string("SELECT id FROM runs INDEXED BY ")
                 + (selection.label ? "runs_by_label WHERE label = ?3 AND" : "runs_by_workflow WHERE")
                 + " project = ?1 AND workflow = ?2 AND created >= ?4 AND created < ?5 ORDER BY " + newestFirst)
{
    for (const QString &id : selection.workflowIds)
        m_workflows.push_back(project.find(id));
}

TallyReader::Pieces TallyReader::piecesOf(TimeRange range)
{
    const RunSelection wanted = m_selection.within(range);
    Pieces pieces;
    if (wanted.rows) {
        for (const RunRow &row : rowsOf(m_project, wanted))
            pieces.emplace_back(Owner::Run, row.id);
        return pieces;
    }
    for (const qint64 workflow : m_workflows) {
        TimeRange rest = wanted.created;
        while (m_latestSpan.with(m_project.id(), workflow, m_label, rest.from, rest.to).nextRow()) {
            const qint64 id = m_latestSpan.integer();
            const TimeRange span{m_latestSpan.time(), m_latestSpan.time()};
            addRuns(workflow, {span.to, rest.to}, pieces);
            pieces.emplace_back(Owner::Span, id);
            rest.to = span.from;
        }
        addRuns(workflow, rest, pieces);
    }
    return pieces;
}

void TallyReader::addRuns(qint64 workflow, TimeRange range, Pieces &pieces)
{
    if (range.from >= range.to)
        return;
    for (m_runs.with(m_project.id(), workflow, m_label, range.from, range.to); m_runs.nextRow();)
        pieces.emplace_back(Owner::Run, m_runs.integer());
}

} // namespace runboard::indexing
