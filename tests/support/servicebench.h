#pragma once

#include "tests/support/fakeci.h"
#include "tests/support/sandbox.h"

namespace runboard::test {

/// One project on a `FakeCi`, with the real client, sync and store. A test class derives from it.
class ServiceBench
{
protected:
    void reset();
    void serve(const QString &provider, std::vector<Run> runs);
    /// It goes before earlier answers.
    void answer(const QString &pattern, HttpReply reply);
    /// Backticks stand for quotes, NOON for that time in milliseconds, and ORIGIN for the server's.
    void answer(const QString &pattern, QByteArray body);

    QString origin() const;
    QStringList requests(const QString &part);
    ProjectSync syncer();

    /// `page` is below the project's address.
    Result<Project> add(const QString &page = {});
    /// Adds the project on first use, and fails the test on any problem.
    SnapshotPtr synced(const QString &page = {});
    /// A new one for the stored project, as a later turn of a sync has it: with its hints, and not described.
    std::unique_ptr<Provider> connected();
    Done act(Action action, const RunId &run, std::optional<JobId> job = {});

    /// "a=passed b=failed", of the latest attempt.
    static QString jobsOf(const ExplainedRunPtr &run);

    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<FakeCi> m_server;
    QString m_provider;
    std::optional<ProjectId> m_project;
};

} // namespace runboard::test
