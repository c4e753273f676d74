#pragma once

#include "models/analysis/runs/testresults.h"
#include "models/items/keyedtree.h"

namespace runboard {

/// Tests that failed, each opening to the cells in which it did.
class TestModel : public KeyedTreeModel
{
public:
    enum Columns { TestColumn, MessageColumn, ResultColumn };

    explicit TestModel(QObject *parent = nullptr);

    void setResults(const TestResults &results, const RunId &run);
    /// In full.
    QString messageAt(const QModelIndex &index) const;

private:
    Cell cell(const std::any &value, int column) const override;
};

} // namespace runboard
