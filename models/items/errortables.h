#pragma once

#include "models/analysis/history/errorgroups.h"
#include "models/items/celltable.h"

namespace runboard::tables {

enum ErrorColumn {
    ErrorClassColumn,
    ErrorTextColumn,
    ErrorSpreadColumn,
    ErrorJobsColumn,
    ErrorFirstSeenColumn,
    ErrorLastSeenColumn
};

QList<KeyedTreeModel::Column> errorColumns();
/// Their keys are the errors'.
CellTable::Entries errorEntries(const ErrorList &list, const QStringList &projectsInView, Time now);

QList<KeyedTreeModel::Column> occurrenceColumns();
QString occurrenceKey(const ErrorOccurrence &occurrence);
/// `projectNames` is empty for a single project.
CellTable::Entries occurrenceEntries(const ErrorDetail &detail, const std::map<ProjectId, QString> &projectNames,
                                     Time now);

} // namespace runboard::tables
