#pragma once

#include "models/analysis/history/jobstatistics.h"
#include "models/items/keyedtree.h"

namespace runboard {

/// A row a job, with its figures over the period. A row's key is its `jobKey()`.
class JobTableModel : public KeyedTreeModel
{
public:
    enum Columns {
        JobColumn,
        RunsColumn,
        PassRateColumn,
        RetriesColumn,
        MedianColumn,
        P95Column,
        QueueColumn,
        RunnerTimeColumn
    };

    explicit JobTableModel(QObject *parent = nullptr);

    void setJobs(std::vector<JobStatistics> jobs);

private:
    Cell cell(const std::any &value, int column) const override;
};

} // namespace runboard
