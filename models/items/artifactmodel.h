#pragma once

#include "models/items/keyedtree.h"

namespace runboard {

class ArtifactModel : public KeyedTreeModel
{
public:
    enum Columns { NameColumn, SizeColumn, ExpiryColumn };

    explicit ArtifactModel(QObject *parent = nullptr);

    void setArtifacts(const std::vector<Artifact> &artifacts);
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

private:
    Cell cell(const std::any &value, int column) const override;
};

} // namespace runboard
