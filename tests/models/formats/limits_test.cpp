#include "models/formats/archivereader.h"
#include "models/formats/coverage/coveragefile.h"
#include "models/formats/json.h"
#include "models/formats/tests/testfiles.h"
#include "models/formats/workflowfile.h"
#include "models/monitor/diagnosis.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/resource.h>

namespace runboard::test {

/// Input past each stated limit is refused, in a process that may not have a gigabyte. Without its limit, each of these
/// would need several, or overflow the stack.
class LimitsTest : public QObject
{
    Q_OBJECT

    /// A .tar.gz of `count` files of `size` zeros, or only its first two megabytes.
    static QByteArray zeros(int count, qint64 size)
    {
        QByteArray bytes(qsizetype(2) << 20, '\0');
        size_t used = 0;
        const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_write_set_format_gnutar(writer.get());
        archive_write_add_filter_gzip(writer.get());
        archive_write_set_options(writer.get(), "gzip:compression-level=1");
        archive_write_open_memory(writer.get(), bytes.data(), size_t(bytes.size()), &used);
        archive_entry_set_pathname(entry.get(), "a");
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_size(entry.get(), size);
        while (count-- > 0 && archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK) {}
        archive_write_close(writer.get());
        return bytes.first(qsizetype(used));
    }

    static QString refusalOfArchive(const QByteArray &bytes, bool isWanted)
    {
        const Done read = forEachArchivedFile(
            bytes, {}, [isWanted](const QString &) { return isWanted; }, [](const QString &, const QByteArray &) {});
        return read ? QString() : read.error().message;
    }

    template <typename Value>
    static QString refusalOf(const Result<Value> &result)
    {
        return result ? QString() : result.error().message;
    }

private slots:
    void initTestCase()
    {
        // The sanitizers reserve terabytes.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
        const rlimit cap{rlim_t(1) << 30, rlim_t(1) << 30};
        QCOMPARE(setrlimit(RLIMIT_DATA, &cap), 0);
#endif
    }

    void json()
    {
        VERIFY_CONTAINS(refusalOf(Json::parse(QByteArray(60'000'000, '['))), u"128 levels");
        VERIFY_CONTAINS(refusalOf(Json::parse('[' + QByteArray("{},").repeated(20'000'000) + "0]")),
                        numberText(4'000'000) + u" values"_s);
        const QByteArray quote(1, '\x22');
        QVERIFY(Json::parse(QByteArray(128, '[') + quote + '\\' + quote + QByteArray(500, '[') + quote
                            + QByteArray(128, ']')));
    }

    void xml()
    {
        const QByteArray nested = QByteArray("<a>").repeated(20'000'000);
        VERIFY_CONTAINS(refusalOf(parseTestFile("<testsuite><testcase>" + nested)), u"64 levels");
        VERIFY_CONTAINS(refusalOf(parseCoverage("<coverage>" + nested)), u"64 levels");
        VERIFY_CONTAINS(refusalOf(parseTestFile("<testsuite>" + QByteArray("<testcase/>").repeated(5'000'000))),
                        numberText(2'000'000) + u" elements"_s);
        VERIFY_CONTAINS(refusalOf(parseTestFile("<!DOCTYPE a [<!ENTITY e '" + QByteArray(4000, 'x') + "'>]><testsuite>"
                                                + QByteArray("&e;").repeated(1'000'000))),
                        u"entities");
    }

    void yaml_data()
    {
        QTest::addColumn<QString>("text");
        const QString matrix = u"jobs:\n  a:\n    strategy:\n      matrix:\n"_s;
        const QString values = u"[0"_s + u",0"_s.repeated(63) + u"]\n"_s;
        const QString full = matrix + u"        x: %1        y: %1"_s.arg(values);
        QString keys;
        for (int key = 0; key < 20'000; ++key)
            keys += u"        k%1: [0]\n"_s.arg(key);
        QTest::newRow("size") << QString(2'000'000, u'#');
        QTest::newRow("nesting") << QString(500'000, u'[');
        QTest::newRow("a long text, repeated by alias")
            << QString(u"t: &t "_s + QString(500'000, u'x') + u'\n' + matrix + u"        x: [0"_s
                       + u",*t"_s.repeated(40'000) + u']');
        QTest::newRow("axes") << QString(full + keys);
        QTest::newRow("includes") << QString(full + u"        include:\n"_s + u"          - z: 1\n"_s.repeated(20'000));
        QTest::newRow("excludes") << QString(full + u"        exclude:\n"_s + u"          - x: 1\n"_s.repeated(20'000));
    }

    void yaml()
    {
        QFETCH(QString, text);
        VERIFY_CONTAINS(refusalOf(parseWorkflowFile(text)), u"past the limit");
    }

    void archives()
    {
        const QByteArray huge = zeros(1, qint64(50) << 30);
        VERIFY_CONTAINS(refusalOfArchive(huge, true), u"past the limit");
        VERIFY_CONTAINS(refusalOfArchive(huge, false), u"2 GB");
        VERIFY_CONTAINS(refusalOfArchive(zeros(210'000, 0), false), numberText(200'000) + u" files"_s);
    }

    void repliesAndLogs()
    {
        const Run only = run(1, {job(u"a"_s)});
        Sandbox box({only});
        box.github->downloads[qint64(only.jobs[0].id)] = QByteArray(150'000'000, '\n');
        QVERIFY(box.sync().problems.empty());
        const auto open = [&](SyncPass &pass, const Call &call) {
            return openLog(pass, {only.id, only.jobs[0].id}, call);
        };
        VERIFY_CONTAINS(refusalOf(ProjectSync(box.environment(), box.token, {}).perform(box.project(), open)),
                        numberText(5'000'000) + u" lines"_s);

        box.github->downloads.clear();
        box.github->faults = {{u"/actions/runs"_s, {200, {}, QByteArray(70'000'000, ' ')}}};
        VERIFY_CONTAINS(box.sync().problems.at(0).message, u"64 MB");
    }
};

RUNBOARD_TEST(LimitsTest)

} // namespace runboard::test

#include "limits_test.moc"
