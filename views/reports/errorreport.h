#pragma once

#include "models/domain/wholefile.h"
#include "models/index/index.h"
#include "views/reports/jsonwriter.h"

namespace runboard {

/// The members `unread_logs` and `errors` of a project's object.
void writeErrorsJson(reportjson::JsonWriter &writer, const ErrorList &list);

/// The section of a text report.
QStringList errorsText(const ErrorList &list, const ErrorChoice &choice, const Scope &scope);

/// As `runboard errors` prints them: text, json or csv.
[[nodiscard]] Done writeErrors(const QString &format, Index &index, const std::vector<ScopePtr> &scopes,
                               const ErrorChoice &choice, const Output &output);

} // namespace runboard
