#pragma once

#include "models/domain/base/result.h"

namespace runboard::store {

/// Long work on the store throws its failure, which becomes a `Result` again at the edge of its layer.
struct Failure
{
    Error error;
};

template <typename Value>
Value must(Result<Value> result)
{
    if (!result)
        throw Failure{std::move(result.error())};
    if constexpr (!std::is_void_v<Value>)
        return std::move(*result);
}

} // namespace runboard::store
