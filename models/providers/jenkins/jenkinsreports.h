#pragma once

#include "models/domain/codehost/coverage.h"
#include "models/domain/runs/run.h"
#include "models/domain/runs/testreport.h"
#include "models/formats/json.h"

/// What plugins report of a build: warnings, tests and coverage.
namespace runboard::jenkins {

std::optional<Annotation> parseIssue(const Json &issue);
std::vector<TestReport> parseTestReport(const Json &body);
/// A pipeline has a list of change sets, and any other job one.
std::vector<Commit> parseChangeSets(const Json &build);
std::optional<Percent> coverageOf(const Json &summary);

} // namespace runboard::jenkins
