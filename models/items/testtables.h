#pragma once

#include "models/analysis/tests/slowtests.h"
#include "models/analysis/tests/testdetail.h"
#include "models/analysis/tests/testresults.h"
#include "models/items/celltable.h"

namespace runboard::tables {

/// Empty for a single project.
using ProjectNames = std::map<ProjectId, QString>;

enum TestColumn {
    TestStateColumn,
    TestNameColumn,
    TestRecentColumn,
    TestRedRunsColumn,
    TestRateColumn,
    TestTimeLostColumn
};

QString testRowKey(ProjectId project, const QString &key);

QList<KeyedTreeModel::Column> testColumns();
CellTable::Entries testEntries(std::span<const TestSummary> tests, const ProjectNames &projects);

QList<KeyedTreeModel::Column> slowTestColumns();
CellTable::Entries slowTestEntries(std::span<const SlowTest> tests, const ProjectNames &projects);

enum TestRowColumn {
    ConfigurationColumn,
    ConfigurationRunsColumn,
    ConfigurationFailedColumn,
    ConfigurationDurationsColumn,
    ConfigurationMedianColumn
};

QList<KeyedTreeModel::Column> testRowColumns();
CellTable::Entries testRowEntries(const TestDetail &detail);

QList<KeyedTreeModel::Column> testFailureColumns();
CellTable::Entries testFailureEntries(const TestDetail &detail, Time now);

/// A test's key is its place among them, and that of one of its failures "test/failure".
QList<KeyedTreeModel::Column> runTestColumns();
CellTable::Entries runTestEntries(const TestResults &results, const RunId &run);

} // namespace runboard::tables
