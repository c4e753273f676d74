#pragma once

#include "models/domain/base/wholefile.h"
#include "models/topics/report.h"

namespace runboard {

/// UTF-8 with a byte order mark, without which Excel takes it for another encoding.
[[nodiscard]] Done writeCsv(const CsvReport &report, const Output &output);

} // namespace runboard
