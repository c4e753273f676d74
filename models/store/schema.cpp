#include "models/store/schema.h"

#include "models/store/codehostrecords.h"
#include "models/store/excerpts.h"
#include "models/store/inventedrows.h"
#include "models/store/sqlconnection.h"

#include "models/store/masking.h"
#include <array>

namespace runboard::schema {
namespace {

// Entry n takes a store from version n to n + 1. A released entry never changes: add another.
// Times are seconds since 1970, UTC. A column marked "text" holds an id from `texts`, or 0 for the empty text.
constexpr std::array migrations{
    R"sql(
CREATE TABLE projects (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    provider TEXT NOT NULL,
    server TEXT NOT NULL,
    remote_id TEXT NOT NULL,
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    default_branch TEXT NOT NULL,
    archived INTEGER NOT NULL,
    chosen_workflows TEXT NOT NULL DEFAULT '', -- one a line
    synced_at INTEGER,
    swept_at INTEGER,
    listed_from INTEGER,
    credential TEXT NOT NULL DEFAULT '',
    refusal TEXT NOT NULL DEFAULT '',
    problems TEXT NOT NULL DEFAULT '', -- one a line
    UNIQUE (provider, server, remote_id)
);

CREATE TABLE workflows (
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    remote_id TEXT NOT NULL,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    active INTEGER NOT NULL,
    PRIMARY KEY (project, remote_id)
) WITHOUT ROWID;

-- Indexed by hash, as an index on the text would store it twice. Ids are never reused, so readers may cache them.
CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    hash INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX texts_by_hash ON texts (project, hash);

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    remote_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    workflow_id INTEGER NOT NULL, -- text
    workflow INTEGER NOT NULL, -- text
    workflow_path INTEGER NOT NULL, -- text
    title INTEGER NOT NULL, -- text
    event INTEGER NOT NULL, -- text
    status INTEGER NOT NULL, -- text
    live INTEGER NOT NULL,
    branch INTEGER NOT NULL, -- text
    fork INTEGER NOT NULL, -- text
    commit_id INTEGER NOT NULL, -- text
    pull_request INTEGER,
    actor INTEGER NOT NULL, -- text
    created INTEGER NOT NULL,
    started INTEGER,
    updated INTEGER NOT NULL,
    url INTEGER NOT NULL, -- text, with {run} for remote_id
    handle TEXT NOT NULL,
    details INTEGER NOT NULL DEFAULT 0,
    artifacts_known INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    UNIQUE (project, remote_id)
);
CREATE INDEX runs_by_time ON runs (project, created);
CREATE INDEX runs_by_workflow ON runs (project, workflow_id, created);
CREATE INDEX runs_unfinished ON runs (project, created) WHERE details < 2 OR live;

-- A run's jobs lie together. Steps and annotations are only read with their job, so they are packed into its row.
CREATE TABLE jobs (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    remote_id INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    name INTEGER NOT NULL, -- text
    status INTEGER NOT NULL, -- text
    created INTEGER,
    started INTEGER,
    completed INTEGER,
    had_runner INTEGER NOT NULL,
    is_report INTEGER NOT NULL,
    labels INTEGER NOT NULL, -- text
    runner INTEGER NOT NULL, -- text
    url INTEGER NOT NULL, -- text, with {run} and {job} for the remote ids
    annotations BLOB, -- see packing.h; null until fetched
    steps BLOB NOT NULL, -- see packing.h
    PRIMARY KEY (run, remote_id)
) WITHOUT ROWID;

CREATE TABLE artifacts (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    remote_id TEXT NOT NULL,
    name INTEGER NOT NULL, -- text
    bytes INTEGER NOT NULL,
    expired INTEGER NOT NULL,
    expires INTEGER,
    url TEXT NOT NULL,
    PRIMARY KEY (run, remote_id)
) WITHOUT ROWID;
)sql",
    R"sql(
ALTER TABLE projects ADD COLUMN attempt_failed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE projects ADD COLUMN can_write INTEGER;
ALTER TABLE projects ADD COLUMN preferences BLOB; -- see preferences.h
ALTER TABLE workflows ADD COLUMN lapsed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN log_errors BLOB; -- packed like annotations; null until its log is read

CREATE TABLE workflow_files (
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    workflow_id TEXT NOT NULL,
    job_names INTEGER NOT NULL, -- text: those of the run that it was fetched for
    path TEXT NOT NULL,
    run_created INTEGER NOT NULL,
    content INTEGER NOT NULL, -- text
    PRIMARY KEY (project, workflow_id, job_names, path)
) WITHOUT ROWID;
)sql",
    R"sql(
-- A record that changes is written anew with a higher revision, so a reader takes only what it has not seen.
CREATE TABLE records (
    revision INTEGER PRIMARY KEY AUTOINCREMENT,
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    kind INTEGER NOT NULL,
    key TEXT NOT NULL,
    value BLOB NOT NULL, -- see recordformat.h
    UNIQUE (project, kind, key)
);

CREATE TABLE coverage_artifacts (
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    remote_id TEXT NOT NULL,
    name TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    leg TEXT NOT NULL,
    run TEXT NOT NULL,
    commit_id TEXT NOT NULL,
    created INTEGER NOT NULL,
    state INTEGER NOT NULL DEFAULT 0,
    reports INTEGER NOT NULL DEFAULT 0,
    problem TEXT NOT NULL DEFAULT '',
    untotalled INTEGER NOT NULL DEFAULT 0,
    files BLOB, -- ids from coverage_files
    UNIQUE (project, remote_id)
);
CREATE INDEX coverage_artifacts_by_state ON coverage_artifacts (project, state, leg, created);
CREATE INDEX coverage_artifacts_by_commit ON coverage_artifacts (project, commit_id);
CREATE INDEX coverage_artifacts_untotalled ON coverage_artifacts (project) WHERE untotalled;

-- One row for each state that a source file's coverage has had, whichever reports share it.
CREATE TABLE coverage_files (
    id INTEGER PRIMARY KEY,
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    digest BLOB NOT NULL,
    path TEXT NOT NULL,
    lines BLOB NOT NULL,
    UNIQUE (project, digest)
);
)sql",
    R"sql(
-- A run that changes gets the highest revision of its project, so a reader takes only what it has not seen.
CREATE INDEX runs_by_revision ON runs (project, revision);
CREATE INDEX runs_by_branch ON runs (project, branch, workflow_id, created);
CREATE INDEX records_by_revision ON records (project, revision);
)sql",
    R"sql(
ALTER TABLE projects ADD COLUMN replaced INTEGER NOT NULL DEFAULT 0;
ALTER TABLE projects ADD COLUMN sync_state BLOB; -- see syncstate.h
)sql",
    R"sql(
ALTER TABLE jobs ADD COLUMN carried_to INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN stop INTEGER NOT NULL DEFAULT 0; -- text
ALTER TABLE jobs ADD COLUMN stopped_by INTEGER NOT NULL DEFAULT 0; -- text
CREATE INDEX runs_by_commit ON runs (project, commit_id);
CREATE INDEX runs_by_pull ON runs (project, pull_request) WHERE pull_request IS NOT NULL;
CREATE INDEX runs_by_update ON runs (project, updated);

-- What records are looked up by: see RecordQuery.
ALTER TABLE records ADD COLUMN time INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN subject TEXT NOT NULL DEFAULT '';
ALTER TABLE records ADD COLUMN commit_id TEXT NOT NULL DEFAULT '';
ALTER TABLE records ADD COLUMN pending INTEGER NOT NULL DEFAULT 0;
CREATE INDEX records_by_time ON records (project, kind, time);
CREATE INDEX records_by_subject ON records (project, kind, subject, time);
CREATE INDEX records_by_commit ON records (project, kind, commit_id, time);
CREATE INDEX records_pending ON records (project, kind, time) WHERE pending;
)sql",
    R"sql(
-- This takes the place of jobs.log_errors, which is null from here on. Ids are never reused, so readers may cache by them.
CREATE TABLE excerpts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    job INTEGER NOT NULL,
    started INTEGER, -- on some services a job that runs again keeps its id
    state INTEGER NOT NULL, -- StoredLog::State
    text BLOB NOT NULL, -- a log, by qCompress; empty if nothing is kept
    UNIQUE (run, job)
);
)sql",
    R"sql(
CREATE TABLE test_names (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    name TEXT NOT NULL,
    UNIQUE (project, name)
);

-- One row for each set of tests that a report has run, whichever reports share it.
CREATE TABLE test_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    hash INTEGER NOT NULL,
    tests BLOB NOT NULL -- see testpacking.h
);
CREATE INDEX test_lists_by_hash ON test_lists (project, hash);

-- A test of its list has passed unless it is among its troubles. An artifact with no report has a row with no tests.
CREATE TABLE test_reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    artifact TEXT NOT NULL,
    name INTEGER NOT NULL, -- text
    path INTEGER NOT NULL, -- text
    created INTEGER,
    attempt INTEGER NOT NULL,
    job INTEGER,
    list INTEGER NOT NULL,
    tests INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    errors INTEGER NOT NULL,
    flaky INTEGER NOT NULL,
    skipped INTEGER NOT NULL,
    problem TEXT NOT NULL,
    troubles BLOB, -- see testpacking.h
    durations BLOB -- see testpacking.h
);
CREATE INDEX test_reports_by_run ON test_reports (run);
CREATE INDEX test_reports_troubled ON test_reports (run) WHERE troubles IS NOT NULL;

CREATE TABLE test_scans (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    updated INTEGER NOT NULL, -- the run's, as one that changes is due again
    state INTEGER NOT NULL -- TestScan
);
)sql",
    R"sql(
ALTER TABLE jobs ADD COLUMN stage INTEGER NOT NULL DEFAULT 0; -- text
ALTER TABLE jobs ADD COLUMN needs INTEGER NOT NULL DEFAULT 0; -- text: names, one a line
)sql",
    // Format 10 has the same tables. Its texts are masked, and it has records of the commits between two runs.
    "",
    // So has format 11. It has a survey of checks, and its excerpts say if they lack failures.
    "",
};

} // namespace

int currentVersion()
{
    return int(migrations.size());
}

int versionOf(SqlConnection &sql)
{
    return sql.execAndGet("PRAGMA user_version").getInt();
}

void migrate(SqlConnection &sql, int toVersion)
{
    for (int version = versionOf(sql); version < toVersion; ++version) {
        sql.exec(migrations.at(size_t(version)));
        if (version + 1 == 6) {
            replaceInventedRows(sql);
            store::reindexRecords(sql);
        }
        if (version + 1 == 7)
            store::convertErrorLines(sql);
        if (version + 1 == 10)
            store::maskStoredSecrets(sql);
        if (version + 1 == 11)
            store::markCutExcerpts(sql);
        sql.exec("PRAGMA user_version = " + std::to_string(version + 1));
    }
}

} // namespace runboard::schema
