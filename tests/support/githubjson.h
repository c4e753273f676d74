#pragma once

#include "models/domain/runs/run.h"

#include <nlohmann/json.hpp>

/// Domain values as GitHub would send them.
namespace runboard::test::wire {

using Value = nlohmann::json;

inline constexpr int repositoryId = 77;

Value text(const QString &text);
Value run(const Run &run);
Value job(const Job &job);
Value restAnnotation(const Annotation &annotation);
Value checkRunNode(const Job &job);

} // namespace runboard::test::wire
