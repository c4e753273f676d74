#include "models/analysis/errors/errorfinder.h"

#include "models/analysis/errors/logreading.h"
#include "models/analysis/messages/messagetext.h"
#include "models/domain/base/text.h"

#include <ranges>

namespace runboard {

namespace {

/// The log has a line for each annotation that a step has made.
bool repeats(const JobError &inLog, const Annotation &annotation)
{
    const QString said = firstLine(withoutDecoration(annotation.message)).simplified().left(200);
    return !said.isEmpty() && inLog.annotation.message.simplified().contains(said);
}

} // namespace

ExplanationPtr ErrorFinder::inLogOf(const Job &job) const
{
    return m_excerpts && job.log.excerpt > 0 ? m_excerpts(job.log.excerpt) : nullptr;
}

const JobError &ErrorFinder::errorFor(const MessagePtr &message)
{
    const auto [entry, isNew] = m_ofMessages.try_emplace(message);
    JobError &error = entry->second;
    if (!isNew)
        return error;
    error = errorIn(message->annotation);
    if (message->cause == Cause::Timeout)
        error.errorClass = ErrorClass::Timeout;
    else if (message->cause || message->kind == MessageKind::Infrastructure)
        error.errorClass = ErrorClass::Infrastructure;
    return error;
}

QList<JobError> ErrorFinder::errorsOf(std::span<const MessagePtr> messages, const ExplanationPtr &ofLog)
{
    constexpr size_t mostAnnotationsRead = 10;

    // The service's word on the runner comes first, and the mere end of a step last.
    enum Place : quint8 { Service, Log, Annotations, Guess };
    std::vector<std::pair<Place, JobError>> found;
    if (ofLog) {
        for (const JobError &error : ofLog->errors)
            found.emplace_back(error.isGuess ? Guess : Log, error);
    }

    for (const MessagePtr &message :
         messages | std::views::filter(&Message::isError) | std::views::take(mostAnnotationsRead)) {
        JobError error = errorFor(message);
        const bool isOfService = message->cause || message->kind == MessageKind::Infrastructure;
        const auto same = std::ranges::find_if(found, [&](const auto &each) {
            return each.second.annotation.fromLog && repeats(each.second, message->annotation);
        });
        if (same == found.end()) {
            found.emplace_back(isOfService ? Service : Annotations, std::move(error));
        } else if (same->second.test.isEmpty()) {
            // Under the annotation's key it is one error, whether or not the log has been read.
            if (!isOfService && same->second.errorClass != ErrorClass::Other)
                error.errorClass = same->second.errorClass;
            *same = {isOfService ? Service : std::min(same->first, Annotations), std::move(error)};
        }
    }

    std::ranges::stable_sort(found, {}, &std::pair<Place, JobError>::first);
    QList<JobError> errors;
    for (auto &[place, error] : found) {
        if (errors.size() == Explanation::mostErrors || std::ranges::count(errors, error.key, &JobError::key) > 0)
            continue;
        error.isSeparate = errors.isEmpty() || (error.isSeparate && !error.test.isEmpty());
        errors.append(std::move(error));
    }
    return errors;
}

FailureSet ErrorFinder::failuresOf(const Job &job, std::span<const MessagePtr> messages, const ExplanationPtr &ofLog)
{
    FailureSet failures = ofLog ? ofLog->failures : FailureSet();
    // A service keeps only the first few annotations, so without the log there may always be more.
    if (job.hadRunner && job.log.state != StoredLog::State::Read)
        failures.addGap(Gap::Kind::UnreadLog);

    std::map<QString, JobError> annotated;
    for (const MessagePtr &message : messages | std::views::filter(&Message::isError)) {
        const JobError &error = errorFor(message);
        const auto [known, isNew] = annotated.try_emplace(error.key + error.wording + error.numbers, error);
        known->second.times += int(!isNew && known->second.annotation.line != error.annotation.line);
        known->second.isSeparate = true;
    }
    for (JobError &error : std::views::values(annotated))
        failures.add(std::move(error));
    return failures;
}

} // namespace runboard
