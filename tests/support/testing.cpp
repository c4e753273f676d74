#include "tests/support/testing.h"

#include "models/domain/base/text.h"
#include "tests/support/fixtures.h"

#include <QApplication>
#include <QDir>

namespace runboard::test {

std::map<QByteArray, Suite> &suites()
{
    static std::map<QByteArray, Suite> registered;
    return registered;
}

QString referencePath(const QString &path)
{
    return QString::fromUtf8(RUNBOARD_REFERENCE_DATA) + u'/' + path;
}

QByteArray contentsOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void writeFile(const QString &path, const QByteArray &contents)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        qFatal("Cannot write %s", qPrintable(path));
}

void backdate(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)
        || !file.setFileTime(QDateTime::currentDateTimeUtc().addSecs(-3600), QFile::FileModificationTime))
        qFatal("Cannot change the time of %s", qPrintable(path));
}

} // namespace runboard::test

/// runboard_tests SUITE [Qt Test's arguments]
int main(int argc, char **argv)
{
    using namespace runboard;
    constexpr int skipped = 77;

    // Nothing of the user's desktop, language or tokens may reach a test.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("TZ", "UTC");
    // On Windows, Qt Test would write to the debugger.
    qputenv("QT_FORCE_STDERR_LOGGING", "1");
    for (const char *variable : {"GH_HOST", "GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "CODECOV_API_TOKEN"})
        qunsetenv(variable);

    const QApplication application(argc, argv);
    installTranslations();

    QStringList arguments = QCoreApplication::arguments();
    const auto suite = test::suites().find(arguments.value(1).toLatin1());
    if (suite == test::suites().end()) {
        std::puts("Name one of these:");
        for (const auto &[name, known] : test::suites())
            std::puts(name.constData());
        return 2;
    }
    if (suite->second.needsReferenceData && !QDir(test::referencePath(u"corpus"_s)).exists()) {
        // With its folder there, the data is expected.
        const bool isExpected = QDir(test::referencePath({})).exists();
        std::puts(isExpected ? "the folder of the reference data has no corpus"
                             : "skipped: the reference data is not there");
        return isExpected ? 1 : skipped;
    }
    arguments.removeAt(1);
    const std::unique_ptr<QObject> tests = suite->second.create();
    return QTest::qExec(tests.get(), arguments);
}
