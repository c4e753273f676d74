#pragma once

#include "models/domain/base/result.h"

#include <QTest>

#include <map>

namespace runboard::test {

struct Suite
{
    std::unique_ptr<QObject> (*create)();
    /// It reads the reference data, which is not part of the project, and is skipped without it.
    bool needsReferenceData = false;
};

/// By class name in lower case, without "test": the name of its file.
std::map<QByteArray, Suite> &suites();

template <typename Class>
bool registerSuite(bool needsReferenceData) noexcept
{
    const QByteArray name = QByteArray(Class::staticMetaObject.className()).split(':').last().toLower().chopped(4);
    return suites()
        .emplace(name,
                 Suite{[]() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); }, needsReferenceData})
        .second;
}

QString referencePath(const QString &path);
/// Empty if it cannot be read.
QByteArray contentsOf(const QString &path);
void writeFile(const QString &path, const QByteArray &contents);
/// Makes it look as if it was last written an hour ago.
void backdate(const QString &path);

/// The value, or the end of the test program with the error: for set-up that is not itself under test.
template <typename Value>
Value must(Result<Value> result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().message));
    if constexpr (!std::is_void_v<Value>)
        return std::move(*result);
}

} // namespace runboard::test

#define RUNBOARD_TEST(Class) const bool registered##Class = runboard::test::registerSuite<Class>(false);
#define RUNBOARD_REFERENCE_TEST(Class) const bool registered##Class = runboard::test::registerSuite<Class>(true);

/// Shows the text when it fails.
#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(QString(text)))
