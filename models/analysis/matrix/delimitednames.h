#pragma once

#include "models/analysis/matrix/matrix.h"

namespace runboard {

/// The matrices among names without brackets, such as "linux_clang-14_debug" or "Julia 1.6 - windows-latest - x64".
std::vector<Matrix> delimitedMatrices(QStringList names);

} // namespace runboard
