#pragma once

#include "views/reports/partreport.h"

namespace runboard {

/// The members `unread_logs` and `errors` of a project's object.
void writeErrorsJson(reportjson::JsonWriter &writer, const ErrorList &list);

/// The section of a text report.
QStringList errorsText(const ErrorList &list, const ErrorChoice &choice, const Scope &scope);

ReportPart errorsPart(Index &index, const ErrorChoice &choice);

} // namespace runboard
