#pragma once

#include <QString>

namespace runboard {

/// Without an object's address, the test's line, its place in the list and the number of its retry.
QString lastingTestName(const QString &name);

/// The same however a runner or a report spells the test: "test/test_x.py::T::f" and "test.test_x.T › f" give
/// "test.test_x.T.f". Parameters in brackets stay as they are.
QString testKey(const QString &name);

/// Logs often leave out a test's package, so one key may be the end of the other.
bool areKeysOfOneTest(QStringView one, QStringView other);

/// Its suite, which may be empty, and its own name.
std::pair<QString, QString> splitTestName(const QString &name);

/// The file or package that its name begins with, or else the whole name.
QString fileOfTest(const QString &name);

/// The line of a failure's message that says most.
QString causeInTestMessage(const QString &message);

} // namespace runboard
