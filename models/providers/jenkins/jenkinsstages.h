#pragma once

#include "models/domain/runs/run.h"
#include "models/formats/json.h"

/// A pipeline's stages, as jobs.
namespace runboard::jenkins {

/// From the Stage View plugin's flat list.
std::vector<Job> parseStageList(const Json &body);
/// From the Graph View plugin's tree, which has a matrix's cells.
std::vector<Job> parseStageTree(const Json &body);

} // namespace runboard::jenkins
