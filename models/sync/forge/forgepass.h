#pragma once

#include "models/providers/forge.h"
#include "models/store/forgerecords.h"
#include "models/sync/syncpass.h"

namespace runboard {

/// What the fetchers of pull requests, deployments and coverage share during one sync.
struct ForgePass
{
    SyncPass &pass;
    Forge &forge;
    /// The user asked for this sync, so what was refused is worth another try.
    bool thorough = false;
    /// How many things may be fetched where each costs requests of its own.
    size_t oneByOneLimit = 20;
    /// Up to date with the store, but for the marks, which are saved at the end.
    ForgeData data;
    /// Newest first, without jobs.
    std::vector<Run> runs;

    [[nodiscard]] bool load();

    template <typename Record>
    bool save(const std::vector<Record> &records)
    {
        return pass.checkSaved(store::saveRecords(pass.database, pass.project.id, records))
            && pass.check(store::refresh(pass.database, pass.project, data));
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
    /// Where the stored runs begin.
    Time horizon() const { return runs.empty() ? pass.now : runs.back().created; }
};

} // namespace runboard
