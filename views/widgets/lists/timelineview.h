#pragma once

#include "models/items/timelinemodel.h"
#include "views/widgets/lists/itemtree.h"

namespace runboard {

/// Jobs and their steps along a time axis: a thin line while queued, a bar while running.
class TimelineView : public ItemTree
{
public:
    explicit TimelineView(TimelineModel *model);

    void showRow(const QModelIndex &ofTheModel);

protected:
    void updateGeometries() override;
    void resizeEvent(QResizeEvent *event) override;
};

} // namespace runboard
