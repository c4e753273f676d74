#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"
#include <QByteArrayList>

namespace runboard {

/// What the rows of the Cost tab can be of.
QStringList costListTitles();
QByteArrayList costCsvNames();

/// In a report it has the savings and the runners too.
Result<Answer> costAnswer(Index &index, const Question &question);

} // namespace runboard
