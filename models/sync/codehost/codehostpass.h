#pragma once

#include "models/domain/codehost/codehostdata.h"
#include "models/providers/common/codehost.h"
#include "models/store/codehostrecords.h"
#include "models/sync/pass/syncpass.h"

namespace runboard {

/// What the fetchers of pull requests, deployments and coverage share during one sync.
struct CodeHostPass
{
    SyncPass &pass;
    CodeHost &codeHost;
    /// The user asked for this sync, so what was refused is worth another try.
    bool thorough = false;
    /// How many things may be fetched where each costs requests of its own.
    size_t oneByOneLimit = 20;
    /// Up to date with what this pass saves, but for the marks, which are saved at the end.
    CodeHostData data;
    /// The latest few hundred, newest first and without jobs.
    std::vector<Run> runs;
    /// Where the stored runs begin.
    Time horizon;

    [[nodiscard]] bool load();
    /// These two read the store if need be. Null if it has none.
    const PullRequest *pull(qint64 number);
    const CommitCoverage *coverage(CoverageSource source, const QString &commit);
    /// Null unless the source has a figure for it.
    const CommitCoverage *coverageOf(CoverageSource source, const QString &commit);

    template <typename Record>
    bool save(const std::vector<Record> &records)
    {
        if (!pass.checkSaved(store::saveRecords(pass.database, pass.project.id, records)))
            return false;
        for (const Record &record : records)
            keep(record);
        return true;
    }

    /// The value of `fetch()`, unless that fails or `part` was refused before. A refusal is remembered, as asking again
    /// would cost quota on every poll.
    template <typename Fetch>
    auto attempt(const std::string &part, const QString &subject, Fetch fetch)
    {
        std::optional<typename std::invoke_result_t<Fetch>::value_type> value;
        if (!mayAsk(part))
            return value;
        auto result = fetch();
        if (result) {
            data.marks.refusals.erase(part);
            value = std::move(*result);
        } else {
            noteFailure(part, subject, result.error());
        }
        return value;
    }

    bool mayAsk(const std::string &part) const;
    void noteFailure(const std::string &part, const QString &subject, const Error &error);
    void saveMarks();

private:
    template <typename Record>
    bool read(const store::RecordQuery &query);
    void keep(const PullRequest &pull);
    void keep(const Deployment &deployment);
    void keep(const BranchChecks &tip);
    void keep(const CommitCoverage &entry);
    void keep(const CodeHostMarks &marks);
    void keep(const CheckSurvey &survey);
};

} // namespace runboard
