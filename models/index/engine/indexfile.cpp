#include "models/index/engine/indexfile.h"

#include "models/domain/base/text.h"
#include "models/index/engine/buildstamp.h"
#include "models/index/engine/digests.h"
#include "models/store/processlock.h"
#include "models/store/schema.h"

#include "models/store/sqlitefile.h"
#include <QDir>
#include <SQLiteCpp/Transaction.h>
#include <set>
#include <sqlite3.h>

namespace runboard::indexing {

namespace {

/// Short, so that waiting for another process can be cancelled.
constexpr int indexBusyMilliseconds = 200;

// A column marked "text" holds an id from `texts`. There are no migrations: a change of code rebuilds the file.
constexpr auto indexSchema = R"sql(
CREATE TABLE projects (
    project INTEGER PRIMARY KEY,
    identity TEXT NOT NULL,             -- a store that was started anew uses the same ids again
    context INTEGER NOT NULL DEFAULT 0, -- IndexedProject::context()
    run_revision INTEGER NOT NULL DEFAULT -1,
    record_revision INTEGER NOT NULL DEFAULT -1,
    run_count INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE texts (id INTEGER PRIMARY KEY AUTOINCREMENT, project INTEGER NOT NULL, hash INTEGER NOT NULL, text TEXT NOT NULL);
CREATE INDEX texts_by_hash ON texts (project, hash);

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    project INTEGER NOT NULL,
    remote_id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    created INTEGER NOT NULL,
    number INTEGER NOT NULL,
    workflow INTEGER NOT NULL,          -- text: its id
    label INTEGER NOT NULL,             -- text: Run::branchLabel()
    branch INTEGER NOT NULL,            -- text
    tested INTEGER NOT NULL,            -- text: Run::testedBranch()
    trigger INTEGER NOT NULL,
    inherits INTEGER NOT NULL,          -- a follower or a merge-queue run
    status INTEGER NOT NULL,            -- the Outcome that the service gave
    pull INTEGER,
    commit_start TEXT NOT NULL,
    heading TEXT NOT NULL,              -- case-folded, for searching
    -- The other columns and the run's digests come from its jobs, and mean nothing while it is stale.
    stale INTEGER NOT NULL DEFAULT 1,
    outcome INTEGER,
    duration INTEGER,
    has_jobs INTEGER,
    has_tests INTEGER,
    watched INTEGER,
    job_names INTEGER,                     -- text: its jobs' names
    layout INTEGER,                     -- Explainer::layoutStamp()
    supersedable_until INTEGER,
    failures TEXT,                      -- case-folded, for searching
    UNIQUE (project, remote_id)
);
CREATE INDEX runs_by_time ON runs (project, created, number, workflow, label, outcome, duration, revision, trigger);
CREATE INDEX runs_by_workflow ON runs (project, workflow, created, number);
CREATE INDEX runs_by_label ON runs (project, workflow, label, created, number);
CREATE INDEX runs_by_tested ON runs (project, workflow, tested, created, number, status) WHERE tested > 0;
CREATE INDEX runs_stale ON runs (project, created, number, workflow) WHERE stale;
CREATE INDEX runs_with_tests ON runs (project, workflow, created) WHERE has_tests;
CREATE INDEX runs_inheriting ON runs (project, created) WHERE inherits;
CREATE INDEX runs_supersedable ON runs (project, supersedable_until) WHERE supersedable_until IS NOT NULL;

-- A day or 32 days of one workflow, whose tallies are added up in advance. Spans only save time: one that is missing
-- or stale, or was cut for another time zone, is made up for by smaller ones and by single runs.
CREATE TABLE spans (
    id INTEGER PRIMARY KEY,
    project INTEGER NOT NULL,
    workflow INTEGER NOT NULL,          -- text
    label INTEGER NOT NULL,             -- text, or -1 for all branches
    start INTEGER NOT NULL,
    finish INTEGER NOT NULL,
    stale INTEGER NOT NULL DEFAULT 1
);
CREATE UNIQUE INDEX spans_by_finish ON spans (project, workflow, label, finish DESC, start);
CREATE INDEX spans_stale ON spans (project, start) WHERE stale;

-- Of a run or a span; see digests.h.
CREATE TABLE digests (id INTEGER PRIMARY KEY, value BLOB NOT NULL);

-- A BranchState, or with no workflow the recent coverage. It is deleted when what it rests on changes.
CREATE TABLE conclusions (
    project INTEGER NOT NULL,
    workflow TEXT NOT NULL,
    branch TEXT NOT NULL,
    value BLOB NOT NULL,
    UNIQUE (project, workflow, branch)
);

-- The stretches of time in which it must be worked out again which branch each inheriting run counts for.
CREATE TABLE untraced (project INTEGER NOT NULL, stretch INTEGER NOT NULL, PRIMARY KEY (project, stretch)) WITHOUT ROWID;

-- The Explanation in each excerpt of the store.
CREATE TABLE explanations (project INTEGER NOT NULL, excerpt INTEGER NOT NULL, value BLOB NOT NULL, UNIQUE (project, excerpt));

-- A row for each separate error of each job that went wrong, or one row if it has none. They go with their run's digests.
CREATE TABLE failures (
    id INTEGER PRIMARY KEY,
    project INTEGER NOT NULL,
    run INTEGER NOT NULL,
    job INTEGER NOT NULL,
    created INTEGER NOT NULL,
    workflow INTEGER NOT NULL,          -- text
    label INTEGER NOT NULL,             -- text
    error INTEGER NOT NULL,             -- its key, or 0
    role INTEGER NOT NULL,              -- FailureRole
    unread INTEGER NOT NULL,
    document INTEGER,
    circumstances BLOB,
    value BLOB                          -- an ErrorOccurrence
);
CREATE INDEX failures_by_run ON failures (run);
CREATE INDEX failures_by_time ON failures (project, created, workflow, label, run, error, role);
CREATE INDEX failures_by_error ON failures (error, project, created, workflow, label, run);
CREATE INDEX failures_by_document ON failures (document, project, created, workflow, label, run, error, role);
CREATE INDEX failures_unread ON failures (project, created, workflow, label, run) WHERE unread;

-- The text of a failure's errors and excerpt. SQLite before 3.43 cannot delete from a contentless table, so ids are
-- never reused, and words that no failure refers to stay until the file is rebuilt.
CREATE TABLE documents (id INTEGER PRIMARY KEY AUTOINCREMENT, project INTEGER NOT NULL, hash INTEGER NOT NULL, UNIQUE (project, hash));
CREATE VIRTUAL TABLE words USING fts5 (text, content = '', columnsize = 0);

CREATE TABLE pulls (
    project INTEGER NOT NULL,
    number INTEGER NOT NULL,
    open INTEGER NOT NULL,
    inspected INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    subject TEXT NOT NULL,              -- store::pullSubject()
    label TEXT NOT NULL,
    base_branch TEXT NOT NULL,
    head TEXT NOT NULL,
    merge_commit TEXT NOT NULL,
    author TEXT NOT NULL,
    value BLOB NOT NULL,                -- without its checks and coverage
    merged INTEGER,
    PRIMARY KEY (project, number)
);
CREATE INDEX pulls_by_update ON pulls (project, open, updated, number, inspected);
CREATE INDEX pulls_by_subject ON pulls (project, subject);
CREATE INDEX pulls_by_merge_time ON pulls (project, merged);
CREATE INDEX pulls_by_head ON pulls (project, head);
CREATE INDEX pulls_by_merge ON pulls (project, merge_commit);

CREATE TABLE deployments (
    project INTEGER NOT NULL,
    target TEXT NOT NULL,               -- deploymentTarget()
    remote_id TEXT NOT NULL,
    PRIMARY KEY (project, target, remote_id)
) WITHOUT ROWID;
)sql";

} // namespace

void throwDamaged()
{
    throw SQLite::Exception("the index is inconsistent", SQLITE_CORRUPT);
}

IndexFile::IndexFile(const DataDirectory &directory)
    : m_path(directory.indexFile())
{
    QDir().mkpath(QFileInfo(m_path).path());
    connect();
    if (isOfThisBuild())
        return;

    ProcessLock creating(m_path + u".lock"_s);
    creating.tryLock(30s);
    connect();
    if (isOfThisBuild())
        return;
    m_sql.reset();
    must(directory.discardIndex());
    connect();
    // Many digests take 1 to 3 KB, and would leave a quarter of the default 4 KB pages unused.
    m_sql->exec("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL");
    m_sql->exec("BEGIN IMMEDIATE;" + std::string(indexSchema)
                + "PRAGMA user_version = " + std::to_string(buildStamp()));
    SqliteFile(*m_sql).startGeneration();
    m_generation = SqliteFile(*m_sql).generation();
    m_sql->exec("COMMIT");
}

void IndexFile::connect()
{
    m_sql.emplace(m_path.toStdString(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX,
                  indexBusyMilliseconds);
    m_sql->exec("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4194304");
    m_generation = SqliteFile(*m_sql).generation();
}

bool IndexFile::isOfThisBuild()
{
    return schema::versionOf(*m_sql) == buildStamp() && !isReplaced();
}

bool IndexFile::isReplaced()
{
    return SqliteFile(*m_sql).hasMoved() || SqliteFile(*m_sql).generation() != m_generation;
}

bool IndexFile::isInTransaction()
{
    return sqlite3_get_autocommit(m_sql->getHandle()) == 0;
}

bool IndexFile::isWriting()
{
    return sqlite3_txn_state(m_sql->getHandle(), nullptr) == SQLITE_TXN_WRITE;
}

void IndexFile::forget(ProjectId project)
{
    deleteDigests(*m_sql, project);
    for (const char *table : {"projects", "texts", "runs", "spans", "conclusions", "untraced", "explanations",
                              "failures", "documents", "pulls", "deployments"})
        Query(*m_sql, "DELETE FROM " + std::string(table) + " WHERE project = ?").run(project);
}

} // namespace runboard::indexing
