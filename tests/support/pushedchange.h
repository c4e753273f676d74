#pragma once

#include "tests/support/fixtures.h"
#include "tests/support/gitclone.h"
#include "tests/support/sandbox.h"

namespace runboard::test {

/// A server on which main has a flake in "net" and has broken "windows", and whose pull request 7 has no run yet.
struct PushedChange : Sandbox
{
    static constexpr auto own =
        "____ test_mean ____\nsrc/stats.py:2: in mean\nE   ZeroDivisionError: division by zero\nFAILED t.py::test_mean - ZeroDivisionError: division by zero";
    static constexpr auto flake = "FAILED t.py::test_net - TimeoutError: no answer";
    static constexpr auto onMain = "half.h:88:1: error: 'bit_cast' is not a member of 'std'";

    PushedChange();

    /// A run of main, or of the change. Each named job fails with that log, and the others have `status`.
    Run &addRun(const QMap<QString, QByteArray> &failures, Time created, const QString &status = passed);
    Run &addOwnRun(const QMap<QString, QByteArray> &failures, const QString &status = passed);

    GitClone clone;
    PullRequest pull;
};

} // namespace runboard::test
