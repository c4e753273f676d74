#pragma once

#include "models/analysis/overview/projectreport.h"

namespace runboard {

/// For a person at a terminal. Long lists are cut, and say so.
QByteArray textReport(std::span<const ProjectReport> reports);

} // namespace runboard
