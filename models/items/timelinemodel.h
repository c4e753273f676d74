#pragma once

#include "models/items/keyedtree.h"

namespace runboard {

/// When a job or a step waited and ran, counted from the start of its attempt.
struct TimeSpan
{
    Seconds queued{};
    Seconds started{};
    Seconds ended{};
    Tone tone = Tone::Quiet;
};

/// The jobs of one attempt, the worst first, each opening to its steps.
class TimelineModel : public KeyedTreeModel
{
public:
    enum Columns { NameColumn, DurationColumn, SpanColumn };
    enum Roles { SpanRole = FirstOwnRole };

    explicit TimelineModel(QObject *parent = nullptr);

    void setRun(const ExplainedRunPtr &run, int attempt, Time now);
    /// From the start of the attempt to the end of its last job.
    Seconds length() const { return m_length; }
    QModelIndex indexOf(JobId job) const;

    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

private:
    struct Entry
    {
        Cell name;
        std::optional<Seconds> duration;
        std::optional<TimeSpan> span;
    };

    Cell cell(const std::any &value, int column) const override;

    Seconds m_length{};
};

} // namespace runboard
