#pragma once

#include "models/domain/runs/run.h"

#include <QRandomGenerator>

namespace runboard::test {

/// A run a word, `gap` apart and ending before noon. A job is a letter: lower case passes, upper case fails, "a-" is
/// cancelled and "a_" is skipped. "!" is a run that fails with no jobs. A word may begin with its event
/// ("schedule:ab"), and end with the run's own status ("Ab=success") or with "?" if its jobs have not been fetched.
std::vector<Run> runsOf(const QString &story, Seconds gap = 1h);

/// Runs of one workflow that mix events, skips, cancellations, re-runs and other branches. Each event keeps its jobs.
std::vector<Run> randomHistory(QRandomGenerator &random, int count, Time end);
/// Of each job that has one, its latest pass or failure in a push, schedule or dispatch on main. It is the plainest
/// reading of the rule, written apart from the program's.
QMap<QString, Outcome> latestOwnResults(const std::vector<Run> &runs);

} // namespace runboard::test
