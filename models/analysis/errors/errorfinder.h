#pragma once

#include "models/analysis/errors/joberror.h"
#include "models/analysis/messages/message.h"

#include <functional>
#include <map>
#include <span>

namespace runboard {

/// Joins what a failed job's annotations and its log say into one explanation.
class ErrorFinder
{
public:
    /// Gives what a stored excerpt says, or null.
    using Excerpts = std::function<ExplanationPtr(qint64)>;

    void setExcerpts(Excerpts excerpts) { m_excerpts = std::move(excerpts); }

    /// Null if its log has not been read.
    ExplanationPtr inLogOf(const Job &job) const;
    /// `messages` are its annotations, the most telling first. `ofLog` may be null.
    QList<JobError> errorsOf(std::span<const MessagePtr> messages, const ExplanationPtr &ofLog);
    /// All that its log and its annotations name.
    FailureSet failuresOf(const Job &job, std::span<const MessagePtr> messages, const ExplanationPtr &ofLog);

private:
    const JobError &errorFor(const MessagePtr &message);

    Excerpts m_excerpts;
    std::map<MessagePtr, JobError> m_ofMessages;
};

} // namespace runboard
