#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"
#include <QByteArrayList>

namespace runboard {

Cell errorClassCell(ErrorClass errorClass);
QByteArrayList errorCsvNames();

/// Why the jobs in view failed, a row a cause.
Result<Answer> errorsAnswer(Index &index, const Question &question);

} // namespace runboard
