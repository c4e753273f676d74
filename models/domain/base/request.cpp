#include "models/domain/base/request.h"

#include <atomic>

namespace runboard {

namespace {

std::atomic<int> pendingAnswers = 0;

} // namespace

std::shared_ptr<void> detail::countAnswer()
{
    ++pendingAnswers;
    return {nullptr, [](void *) { --pendingAnswers; }};
}

bool areAnswersPending()
{
    return pendingAnswers > 0;
}

void Request::cancel()
{
    if (!m_watcher)
        return;
    m_watcher->cancel();
    delete m_watcher;
}

} // namespace runboard
