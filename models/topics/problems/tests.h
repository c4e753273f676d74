#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"
#include <QByteArrayList>

namespace runboard {

QStringList testListTitles();
QByteArrayList testCsvNames();

/// The tests that failed in the runs in view, or the slowest. A report has both.
Result<Answer> testsAnswer(Index &index, const Question &question);

} // namespace runboard
