#pragma once

#include "models/index/index.h"
#include "models/topics/output/document.h"
#include <QByteArrayList>

namespace runboard {

/// What a report is of.
struct ReportChoice
{
    enum class Part : quint8 { Whole, Digest, OneTopic };

    Part part = Part::Whole;
    /// These are for `OneTopic`.
    Tab tab = Tab::Errors;
    QString search;
    bool searchesAllHistory = false;
};

/// For people. A scope that is filtered to a run or a pull request gives a report on just that.
[[nodiscard]] Result<Document> reportDocument(Index &index, const std::vector<ScopePtr> &scopes,
                                              const ReportChoice &choice);

/// For programs, in the format that docs/command-line.md describes. Keys are only ever added. The projects are read as
/// they are written.
Value reportValue(Index &index, const std::vector<ScopePtr> &scopes, const ReportChoice &choice);

struct CsvReport
{
    QByteArrayList names;
    Value::Stream rows;
};
CsvReport reportCsv(Index &index, const std::vector<ScopePtr> &scopes, const ReportChoice &choice);

} // namespace runboard
