#pragma once

#include "models/analysis/history/deprecations.h"
#include "models/items/keyedtree.h"

namespace runboard {

/// The to-do list: open items, then those that are done, each opening to the lines and the jobs that use it.
class DeprecationModel : public KeyedTreeModel
{
public:
    enum Columns { SubjectColumn, FixColumn, UsedByColumn, DeadlineColumn, CopyColumn };
    enum Roles { SnippetRole = FirstOwnRole, ProjectRole };

    explicit DeprecationModel(QObject *parent = nullptr);

    /// `projectNames` are for items of several projects.
    void setItems(std::vector<Deprecation> items, Time now, std::map<ProjectId, QString> projectNames = {});
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

private:
    Cell cell(const std::any &value, int column) const override;
    Cell itemCell(const Deprecation &item, int column) const;
    Cell deadlineCell(const Deprecation &item) const;

    Time m_now;
    std::map<ProjectId, QString> m_projectNames;
};

} // namespace runboard
