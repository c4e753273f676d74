#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "views/widgets/panels/jobpanel.h"

namespace runboard {

/// A job's panel that also says whether its error has been seen before.
class RememberingJobPanel : public JobPanel
{
public:
    RememberingJobPanel(Place place, Queries &queries)
        : JobPanel(place)
        , m_queries(queries)
    {
    }

    void showJob(ProjectId project, const ExplainedRunPtr &run, const Execution &job, const PassCounts &history);

private:
    Queries &m_queries;
    Request m_asking;
    /// The latest answer and its error's key, so that a refresh does not blank it.
    std::pair<QString, QString> m_known;
};

} // namespace runboard
