#pragma once

#include "models/providers/common/provider.h"
#include "models/providers/rest/restapi.h"

namespace runboard {

/// Before 1.26 Gitea lists a repository's runs only to its owner. Others may read each run by its id, but ids are
/// counted over the whole server. So this tries ids, starting from that of an artifact's run, until it has the run with
/// the number that the latest task names. The hints keep how far it has come.
class GiteaRunFinder
{
public:
    /// `actions` is the path of the repository's /actions.
    GiteaRunFinder(const RestApi &api, QString actions, SyncHints &hints);

    /// Finds the runs that have come since the last time. It fails if one turn is not enough for that.
    [[nodiscard]] Done catchUp(qint64 latestNumber, const Call &call);
    /// The next few runs below this id, newest first. None once the first run has been given.
    [[nodiscard]] Result<std::vector<Json>> runsBelow(qint64 id, const Call &call);

private:
    /// Those of these ids that are runs of the repository, in their order.
    Result<std::vector<Json>> runsAmong(const std::vector<qint64> &ids, const Call &call);
    Result<std::vector<Json>> tryIds(qint64 first, qint64 last, const Call &call);
    Done startFromAnArtifact(const Call &call);
    void save() const;

    const RestApi &m_api;
    QString m_actions;
    SyncHints &m_hints;
    /// Each run from `m_lowest` to `m_highest` is known: its number by its id.
    qint64 m_lowest = 0;
    qint64 m_highest = 0;
    std::map<qint64, qint64> m_numbers;
    std::map<qint64, Json> m_fetched;
    qint64 m_triesLeft;
};

} // namespace runboard
