#include "models/analysis/runs/symptoms.h"

namespace runboard {

std::vector<const JobError *> readableErrors(const Execution &job)
{
    std::vector<const JobError *> errors;
    for (const JobError &error : job.errors) {
        const bool isTimeLimit = error.errorClass == ErrorClass::Timeout && error.test.isEmpty();
        if (!error.isGuess && !isTimeLimit && (&error == job.error() || error.isSeparate))
            errors.push_back(&error);
    }
    return errors;
}

QStringList symptomsOf(const Execution &job)
{
    QStringList symptoms;
    for (const JobError *error : readableErrors(job))
        symptoms.append(symptomOf(*error));
    std::ranges::transform(job.failedTests, std::back_inserter(symptoms), testKey);
    symptoms.removeDuplicates();
    return symptoms;
}

} // namespace runboard
