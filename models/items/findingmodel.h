#pragma once

#include "models/analysis/findings/finding.h"
#include "models/domain/projects/project.h"
#include "models/items/keyedtree.h"

namespace runboard {

class FindingModel : public KeyedTreeModel
{
public:
    enum Columns { KindColumn, TextColumn, NewColumn, RecentColumn, OpenColumn, HandOnColumn, MuteColumn };

    struct Item
    {
        ProjectId project{};
        /// Empty unless several projects are on show.
        QString projectName;
        Finding finding;
        bool isNew = false;
        /// For paper, where there is no button to show it.
        bool saysMuted = false;
    };

    explicit FindingModel(QObject *parent = nullptr);

    void setItems(const std::vector<Item> &items);
    const Item &itemAt(const QModelIndex &index) const;

private:
    Cell cell(const std::any &value, int column) const override;
};

} // namespace runboard
