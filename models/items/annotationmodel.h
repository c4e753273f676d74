#pragma once

#include "models/analysis/history/annotationgroups.h"
#include "models/items/keyedtree.h"

namespace runboard {

/// Annotation groups, each opening to the jobs that said it.
class AnnotationModel : public KeyedTreeModel
{
public:
    enum Columns { KindColumn, MessageColumn, CountColumn, JobsColumn, RunsColumn, FirstSeenColumn, LastSeenColumn };

    explicit AnnotationModel(QObject *parent = nullptr);

    void setGroups(std::vector<AnnotationGroup> groups, Time now);

private:
    Cell cell(const std::any &value, int column) const override;
    Cell groupCell(const AnnotationGroup &group, int column) const;

    Time m_now;
};

} // namespace runboard
