#include "models/analysis/errors/excerpt.h"
#include "models/domain/base/text.h"
#include "models/formats/ansi.h"
#include "models/items/logmodel.h"
#include "models/store/logcache.h"
#include "tests/support/testing.h"

#include <QAbstractItemModelTester>
#include <QTemporaryDir>

namespace runboard::test {

class LogTest : public QObject
{
    Q_OBJECT

    /// Lines separated by "|", as a Windows runner would write them.
    static Log logOf(const QByteArray &lines)
    {
        QByteArray bytes = "\xef\xbb\xbf";
        for (const QByteArray &line : lines.split('|'))
            bytes += "2026-01-02T03:04:05.0000000Z " + line + "\r\n";
        return Log(bytes);
    }

private slots:
    void opensAtTheFirstRealError_data()
    {
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *lines, const char *expected) {
            QTest::newRow(lines) << QString::fromUtf8(expected);
        };
        row("error.cpp.o built|0 errors|FAILED: a.o|a.c:1:2: \x1b[31merror:\x1b[0m no|make: *** [a] Error 1",
            "a.c:1:2: error: no");
        row("error: harmless|##[group]Run b|echo error: scripted|##[endgroup]|KeyError: 'k'|##[error]Process completed with exit code 1.",
            "KeyError: 'k'");
        row("##[group]Run a|##[endgroup]|##[error]Process completed with exit code 2.|##[group]Run post|##[endgroup]|error: later",
            "Process completed with exit code 2.");
        row("ok|make: *** [all] Error 2|##[error]Process completed with exit code 2.", "make: *** [all] Error 2");
        row("10%\r100%|--- FAIL: TestHalo (0.1s)", "--- FAIL: TestHalo (0.1s)");
    }

    void opensAtTheFirstRealError()
    {
        const Log log = logOf(QTest::currentDataTag());
        QTEST(log.text(OpenedLog::atErrors(std::make_shared<const Log>(log)).start.value()), "expected");
    }

    void anErrorLineBecomesAnAnnotationWithItsPlace()
    {
        QCOMPARE(readLog(logOf("/home/runner/work/a/a/src/io.cpp:3:10: fatal error: no hdf5.h"))
                     .explanation.errors.at(0)
                     .annotation,
                 (Annotation{Annotation::Level::Failure, u"fatal error: no hdf5.h"_s, {}, u"src/io.cpp"_s, 3, true}));
    }

    void tellsWhatIsNewAndWhichImage()
    {
        const Log failing = logOf(
            "##[group]Runner Image|Image: ubuntu-24.04|Version: 2|##[endgroup]|error: retrying after 31 ms|error: fresh");
        QCOMPARE(newErrors(failing, logOf("error: retrying after 7 ms")), QStringList{u"error: fresh"_s});
        QCOMPARE(failing.runnerImage(), u"ubuntu-24.04 2");
    }

    void showsNoneOfTheRunnersMarkers()
    {
        const Log log = logOf(
            "##[start-action display=Set up;id=x.y]|##[command]make|##[notice]n|##[debug]d|##[section]s|##[end-action id=x.y;outcome=failure;duration_ms=3]");
        QStringList lines;
        for (int line = 0; line < log.lineCount(); ++line)
            lines.append(log.text(line));
        QCOMPARE(lines.join(u'|'), u"make|n|d|s");
        QCOMPARE(log.kind(0), Log::Kind::Command);
    }

    void readsColoursAndDropsOtherControls()
    {
        using Colour = StyledSpan::Colour;
        QCOMPARE(styledSpans(u"a\x1b[1;91mb\x1b[2J\x1b[0m\x1b[38;2;0;200;0;48;5;1mc"_s),
                 QList<StyledSpan>({{u"a"_s}, {u"b"_s, Colour::Red, true}, {u"c"_s, Colour::Green}}));
    }

    void foldsGroupsAndOpensOneToShowAMatch()
    {
        const auto log = std::make_shared<const Log>(
            logOf("##[group]A|hid\x1b[0mDEN|two|##[endgroup]|plain|##[group]never closed|last"));
        LogModel model;
        const QAbstractItemModelTester tester(&model);
        model.setLog(log, {});
        QCOMPARE(model.rowCount(), 4);
        QCOMPARE(model.reveal(*log->find(u"hidden"_s, 4, false)).row(), 1);
        QCOMPARE(model.foldAt(0), LogModel::Fold::Open);
        model.toggle(0);
        QCOMPARE(model.index(1).data().toString(), u"plain");
        QVERIFY(!log->find(u"2026"_s, 0, true));
    }

    void theCacheStaysUnderItsSize()
    {
        const QTemporaryDir folder;
        const LogCache cache(folder.path(), 25);
        int kept = 0;
        for (int id = 0; id < 5; ++id)
            cache.keep({{u"../run"_s}, JobId(id)}, "0123456789");
        for (int id = 0; id < 5; ++id)
            kept += cache.find({{u"../run"_s}, JobId(id)}).has_value();
        QCOMPARE(kept, 2);
        QCOMPARE(cache.find({{u"../run"_s}, JobId(4)}), "0123456789");
    }
};

RUNBOARD_TEST(LogTest)

} // namespace runboard::test

#include "log_test.moc"
