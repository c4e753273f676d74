#pragma once

#include "models/domain/base/wholefile.h"
#include "models/index/index.h"
#include "views/reports/jsonwriter.h"

namespace runboard {

/// One part of the report by itself, as `runboard errors` prints it.
struct ReportPart
{
    /// The members of a project's object, its CSV rows, or its lines of text.
    struct Writers
    {
        std::function<void(reportjson::JsonWriter &)> json;
        std::function<void(const Output &)> csv;
        std::function<QStringList()> text;
    };

    QByteArray csvColumns;
    std::function<Result<Writers>(const ScopePtr &)> ask;
};

/// `format` is text, json or csv.
[[nodiscard]] Done writePart(const QString &format, const ReportPart &part, const std::vector<ScopePtr> &scopes,
                             const Output &output);

} // namespace runboard
