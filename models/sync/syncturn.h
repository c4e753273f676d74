#pragma once

#include "models/sync/codehost/codehostsync.h"
#include "models/sync/detailfetcher.h"
#include "models/sync/runlister.h"

namespace runboard {

/// What one turn of a project fetches, and in which order.
class SyncTurn
{
public:
    /// `credential` is the fingerprint of the token.
    SyncTurn(SyncPass &pass, QString credential, const std::stop_token &stop);

    /// The project has just been described.
    void takeLatest();
    void takeBackfill();

private:
    bool listWhatIsNew();
    void listHistory();
    /// The runs whose jobs the state of a watched branch depends on.
    void fetchUnreadResults(size_t most);
    void fetchWorstJobs(const Call &call);
    void syncReviews(const Call &call);
    bool isSweepDue() const;
    bool inBackground() const { return m_round.request.mode == SyncRequest::Mode::Background; }
    /// Most runs are left until they are opened.
    bool isSaving() const { return inBackground() && m_pass.isFrugal(); }
    codehost::Terms codeHostTerms() const { return {m_round.request.thorough, m_pass.isFrugal(), inBackground()}; }
    void report(bool hasMore);

    SyncPass &m_pass;
    SyncRound &m_round;
    QString m_credential;
    RunLister m_lister;
    DetailFetcher m_details;
    std::atomic<int> m_cost = 0;
    Call m_prompt;
    Call m_later;
};

} // namespace runboard
