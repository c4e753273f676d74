#pragma once

#include "models/analysis/errors/testnames.h"
#include "models/analysis/runs/explainedrun.h"

namespace runboard {

/// Those of its shown errors that each name a cause.
std::vector<const JobError *> readableErrors(const Execution &job);

/// What a finding follows from run to run and from shard to shard: the failing test's key, or else the error's key.
inline QString symptomOf(const JobError &error)
{
    return error.test.isEmpty() ? error.key : testKey(error.test);
}

/// Those of its readable errors, then the other tests that failed.
QStringList symptomsOf(const Execution &job);
/// The key of the error by which a job has this symptom. Empty if that is not known.
QString causeOf(const Execution &job, const QString &symptom);

/// The same code would fail in the same way again.
inline bool isDeterministic(const JobError &error)
{
    return !error.isGuess && (error.errorClass == ErrorClass::Build || error.errorClass == ErrorClass::Lint);
}

} // namespace runboard
