#include "views/window/pages/run/rememberingjobpanel.h"

#include "models/domain/base/text.h"
#include "models/wording/errortext.h"

namespace runboard {

void RememberingJobPanel::showJob(ProjectId project, const ExplainedRunPtr &run, const Execution &job,
                                  const PassCounts &history)
{
    setJob(run, job, history);
    m_asking.cancel();
    if (!job.error() || !isFailure(job.outcome))
        return;
    const QString key = job.error()->key;
    if (m_known.first == key)
        setErrorHistory(m_known.second);
    m_asking.start(m_queries.ask(&Index::errorHistory, project, key), [this, key](const Result<ErrorHistory> &seen) {
        m_known = {key, seen ? Tr::tr("This error: %1.").arg(historyText(*seen)) : QString()};
        setErrorHistory(m_known.second);
    });
}

} // namespace runboard
