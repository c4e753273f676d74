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
    bool isOnPath = false;
    /// A job that is off the critical path is drawn faint, unless something went wrong with it.
    bool isFaint = false;
};

/// The jobs of one attempt, the failed ones first and then the critical path, each opening to its steps.
class TimelineModel : public KeyedTreeModel
{
public:
    enum Columns { NameColumn, DurationColumn, SlackColumn, SpanColumn };
    enum Roles { SpanRole = FirstOwnRole };

    explicit TimelineModel(QObject *parent = nullptr);

    /// With `pathShares`, by job name, it stands for many runs: the path comes first, and says how often it is that.
    void setRun(const ExplainedRunPtr &run, int attempt, Time now, const QHash<QString, double> &pathShares = {});
    QString pathNote() const { return m_pathNote; }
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
        Cell slack;
    };

    Cell cell(const std::any &value, int column) const override;

    Seconds m_length{};
    QString m_pathNote;
};

} // namespace runboard
