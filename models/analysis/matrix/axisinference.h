#pragma once

#include "models/analysis/matrix/matrix.h"

namespace runboard {

/// Reads matrices from job names alone: "job (a, b)", sibling jobs that share values, and delimited names.
std::vector<Matrix> inferMatrices(QStringList jobNames);

/// Makes one matrix of those whose jobs run over the same values, with the job as its first axis.
std::vector<Matrix> mergeSiblings(std::vector<Matrix> matrices);

} // namespace runboard
