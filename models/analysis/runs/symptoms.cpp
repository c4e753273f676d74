#include "models/analysis/runs/symptoms.h"

namespace runboard {

std::vector<const JobError *> readableErrors(const Execution &job)
{
    std::vector<const JobError *> errors;
    for (const JobError &error : job.errors) {
        if (error.namesACause() && (&error == job.error() || error.isSeparate))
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

QString causeOf(const Execution &job, const QString &symptom)
{
    for (const QList<JobError> *errors : {&job.errors, &job.failures.found()}) {
        if (!symptom.isEmpty()) {
            for (const JobError &error : *errors) {
                if (error.namesACause() && symptomOf(error) == symptom)
                    return error.key;
            }
        }
    }
    return {};
}

} // namespace runboard
