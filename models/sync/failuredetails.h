#pragma once

#include "models/formats/log.h"
#include "models/sync/pass/syncpass.h"

/// What is fetched only to explain a failure: its log.
namespace runboard::failuredetails {

struct FetchedLog
{
    std::shared_ptr<const Log> log;
    Job job;
    /// Why it is only the excerpt, if it is.
    std::optional<Error> problem;
};

/// From the cache or the server, without its secrets.
[[nodiscard]] Result<QByteArray> logBytes(const SyncPass &pass, const Run &run, const Job &job, const Call &call);
/// The same, of which only the prints are cached.
[[nodiscard]] Result<LinePrints> printsOfLog(const SyncPass &pass, const Run &run, const Job &job, const Call &call);

/// For a log that the user opens, which is then cached. It gives the stored excerpt if the log cannot be had.
[[nodiscard]] Result<FetchedLog> fetchLog(SyncPass &pass, const Link &job, const Call &call);

} // namespace runboard::failuredetails
