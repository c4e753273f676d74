#pragma once

#include "models/topics/output/document.h"
#include "views/widgets/lists/tableview.h"

namespace runboard {

/// Jobs and their steps along a time axis: a thin line while queued, a bar while running.
class TimelineView : public TableView
{
public:
    TimelineView();

    void setTimeline(const block::Timeline &timeline);

private:
    Seconds m_length{};
};

} // namespace runboard
