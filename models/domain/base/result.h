#pragma once

#include "models/domain/base/timestamps.h"

#include <QString>

#include <tl/expected.hpp>

#include <optional>

namespace runboard {

/// An expected failure. The message is for the user: it names the cause and what to do, and holds no secret.
struct Error
{
    enum class Kind {
        BadInput,
        Offline,
        Unauthorized,
        Forbidden,
        NotFound,
        RateLimited,
        /// Held back by us, to leave quota to the user's other tools.
        Deferred,
        Server,
        /// The server stayed silent, or gave up on a request that was too heavy.
        Timeout,
        BadResponse,
        /// A host other than the API's, such as the one that serves logs, cannot be reached.
        OtherHostOffline,
        Storage,
        /// Another process is doing the same work.
        Busy,
        Cancelled,
    };

    Kind kind;
    QString message;
    std::optional<Time> retryAt;

    /// The same request may well work in a moment.
    bool isTransient() const { return kind == Kind::Server || kind == Kind::Timeout || kind == Kind::BadResponse; }
    /// It says nothing about other requests, so they may go on.
    bool isLocal() const { return isTransient() || isFinal() || kind == Kind::OtherHostOffline; }
    /// The server has refused this one thing, and would again.
    bool isFinal() const { return kind == Kind::Forbidden || kind == Kind::NotFound; }
};

template <typename T>
using Result = tl::expected<T, Error>;
using Done = Result<void>;

inline tl::unexpected<Error> failure(Error error)
{
    return tl::unexpected<Error>(std::move(error));
}

inline tl::unexpected<Error> failure(Error::Kind kind, QString message = {})
{
    return failure(Error{kind, std::move(message)});
}

} // namespace runboard
