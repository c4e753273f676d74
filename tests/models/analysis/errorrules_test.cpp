#include "models/analysis/errors/excerpt.h"
#include "models/analysis/errors/logblocks.h"
#include "models/analysis/messages/message.h"
#include "models/domain/base/text.h"
#include "models/formats/json.h"
#include "tests/support/testing.h"

namespace runboard::test {

class ErrorRulesTest : public QObject
{
    Q_OBJECT

    struct Sample
    {
        /// Its name, class, failing test, and a text in its first error.
        QStringList fields;
        QByteArray log;
    };

    static std::vector<Sample> samples()
    {
        const QString folder = QString::fromUtf8(RUNBOARD_TOOL_LOGS);
        std::vector<Sample> all;
        for (const QString &row :
             QString::fromUtf8(contentsOf(folder + u"/recorded/expected.tsv"_s)).split(u'\n', Qt::SkipEmptyParts))
            all.push_back({row.split(u'\t'), contentsOf(folder + u"/recorded/"_s + row.section(u'\t', 0, 0))});
        for (const QByteArray &line : contentsOf(folder + u"/written.txt"_s).split('\n')) {
            if (line.startsWith("=== "))
                all.push_back({QString::fromUtf8(line.sliced(4)).split(u'|')});
            else
                all.back().log += line + '\n';
        }
        return all;
    }

    static QByteArray step(const QByteArray &command, const QByteArray &output, bool fails = true)
    {
        return "##[group]Run " + command + "\n##[endgroup]\n" + output
            + (fails ? "\n##[error]Process completed with exit code 1.\n" : "\n");
    }

    static JobError firstErrorIn(const QByteArray &log) { return readLog(Log(log)).explanation.errors.value(0); }

private slots:
    void eachToolIsRead_data()
    {
        QTest::addColumn<QStringList>("fields");
        QTest::addColumn<QByteArray>("log");
        for (const auto &[fields, log] : samples())
            QTest::newRow(qPrintable(fields.first())) << fields << log;
    }

    /// Also as a Windows runner sends it, after other output, and from its excerpt.
    void eachToolIsRead()
    {
        QFETCH(QStringList, fields);
        QFETCH(QByteArray, log);
        const JobError error = firstErrorIn(log);
        VERIFY_CONTAINS((locationOf(error.annotation) + u": "_s + error.annotation.message).simplified(),
                        fields.at(3).simplified());
        QCOMPARE(errorClassKey(error.errorClass), fields.at(1));
        QVERIFY2(fields.at(2).isEmpty() ? error.test.isEmpty() : error.test.contains(fields.at(2)),
                 qPrintable(error.test));

        QByteArray sent = "\xef\xbb\xbf";
        for (const QByteArray &line : (QByteArray("working\n\n").repeated(300) + log).split('\n'))
            sent += "2026-01-02T03:04:05.0000000Z " + line + "\r\n";
        QCOMPARE(firstErrorIn(sent).key, error.key);
        QCOMPARE(firstErrorIn(excerptOf(Log(sent))), firstErrorIn(sent));
    }

    void everyRowIsSoundAndHasASample()
    {
        const ErrorRules &table = ErrorRules::instance();
        QCOMPARE(table.faults(), QStringList());
        QVERIFY(table.rules().size() <= ErrorRules::Set().size());
        QStringList unused;
        std::ranges::transform(table.rules(), std::back_inserter(unused), &ErrorRule::name);
        for (const Sample &sample : samples()) {
            const Log log(step("x", sample.log));
            BlockReader reader(log);
            for (int line = 0; line < log.lineCount(); ++line) {
                if (const std::optional<LogBlock> block = reader.blockAt(line))
                    unused.removeAll(block->rule->name);
            }
        }
        QCOMPARE(unused.join(u", "_s), QString());
    }

    void nineInTenPlantedCausesComeFirst()
    {
        const QByteArrayList rows =
            contentsOf(QString::fromUtf8(RUNBOARD_TOOL_LOGS) + u"/planted.jsonl"_s).trimmed().split('\n');
        const auto isFound = [](const QByteArray &row) {
            const Json planted = must(Json::parse(row));
            Log log(planted["log"].text().toUtf8());
            log.compareWith(std::make_shared<const LinePrints>(Log(planted["passing"].text().toUtf8()).prints()));
            const Log excerpt(excerptOf(log));
            const LogReading reading = readLog(excerpt);
            const QString said =
                (excerpt.text(reading.bestLines.at(0)) + u' ' + reading.explanation.errors.at(0).annotation.message)
                    .simplified();
            return std::ranges::any_of(planted["expect"].texts(),
                                       [&](const QString &text) { return said.contains(text); });
        };
        QCOMPARE(rows.size(), 51);
        QVERIFY(std::ranges::count_if(rows, isFound) >= 46);
    }

    void oneCauseHasOneKey_data()
    {
        QTest::addColumn<QByteArray>("one");
        QTest::addColumn<QByteArray>("other");
        QTest::addColumn<bool>("isSame");
        const auto row = [](const char *one, const char *other, bool isSame) {
            QTest::newRow(other) << QByteArray(one) << QByteArray(other) << isSame;
        };
        row("FAILED a.py::t - OSError: port 4410 after 30.2s", "FAILED a.py::t - OSError: port 5120 after 31s", true);
        row("FAILED a.py::t - AssertionError: 12 / 4096 (0.3%)", "FAILED a.py::t - AssertionError: 7 / 4096 (0.17%)",
            true);
        row("/__w/a/a/src/io.c:3:1: error: no x", "D:\\a\\a\\a\\src\\io.c:9:4: error: no x", true);
        row("OSError: cannot open /tmp/x81/f", "OSError: cannot open /tmp/q2/f", true);
        row("FAILED a.py::t - OSError: No space left on device", "FAILED b.py::u - OSError: No space left on device",
            true);
        row("FAILED a.py::t - KeyError: 'a'", "FAILED a.py::u - KeyError: 'a'", false);
        row("FAILED a.py::t - KeyError: 'a'", "FAILED a.py::t - ValueError: 'a'", false);
        row("io.c:3:1: error: no x", "net.c:3:1: error: no x", false);
        row("A.java:2: error: cannot find symbol\n  symbol: variable a",
            "A.java:2: error: cannot find symbol\n  symbol: variable b", false);
        row("ERROR: HTTP error 503 while getting x", "ERROR: HTTP error 404 while getting x", false);
        row("ERROR: No matching distribution found for w==1.2", "ERROR: No matching distribution found for w==1.3",
            false);
    }

    void oneCauseHasOneKey()
    {
        QFETCH(QByteArray, one);
        QFETCH(QByteArray, other);
        QTEST(firstErrorIn(one).key == firstErrorIn(other).key, "isSame");
    }

    void aLaterStepSpeaksOnlyIfTheFailingOneDoesNot()
    {
        const QByteArray printed = step("cat results", "--- FAIL: TestSum (0.1s)", false);
        QCOMPARE(firstErrorIn(step("./check > results", "done") + printed).test, u"TestSum");
        QCOMPARE(firstErrorIn(step("make", "a.c:1:1: error: no") + printed).cause, u"error: no");
    }

    void whatAPassingStepSaysTooIsNoCause()
    {
        const QByteArray log =
            step("./prepare", "error: no cache", false) + step("./check", "error: no cache\n\n3 links are dead");
        QCOMPARE(firstErrorIn(log).cause, u"3 links are dead");
        QCOMPARE(firstErrorIn(excerptOf(Log(log))).cause, u"3 links are dead");
    }

    void aPassingLogChangesTheRankingButHidesNoFailure()
    {
        const auto compared = [](const QByteArray &failing, const QByteArray &passing) {
            Log log(step("./ci", failing));
            log.compareWith(std::make_shared<const LinePrints>(Log(step("./ci", passing, false)).prints()));
            return readLog(Log(excerptOf(log))).explanation;
        };
        const Explanation probed =
            compared("probe.c:1:1: error: no x\nm.pas(6,1) Error: no y", "\x1b[1mprobe.c:1:1:\x1b[0m error: no x");
        QVERIFY(probed.errors.size() == 1 && probed.errors.first().annotation.path == u"m.pas");
        QCOMPARE(std::ranges::count(probed.failures.found(), u"probe.c"_s,
                                    [](const JobError &each) { return each.annotation.path; }),
                 1);
        QCOMPARE(compared("Error: GET /a gave 500\n\nbye now", "Error: GET /a gave 404").errors.value(0).cause,
                 u"Error: GET /a gave 500"_s);
        QCOMPARE(compared("error: no cache\n\nbye now", "error: no cache").errors.value(1).cause, u"error: no cache"_s);
        QCOMPARE(compared("+++ b/y.c\n-a\n+b\nFAILED t.py::f - assert 0", {}).failures.found().size(), 2);
        QCOMPARE(compared("error: 2 links are dead", "error: 0 links are dead").errors.value(0).cause,
                 u"error: 2 links are dead"_s);
    }

    void aStepThatWasAllowedToFailIsPassedOver()
    {
        const auto at = [](const char *time, const QByteArray &lines) {
            return QByteArray(lines).prepend('\n').replace("\n", "\n2026-01-02T" + QByteArray(time) + "Z ");
        };
        const Log log(at("03:00:00", step("lint", "a.py:1:1: F401 unused"))
                      + at("03:09:00", step("make", "a.c:1:1: error: no")));
        const std::optional<Time> began = parseIsoTime(u"2026-01-02T03:05:00Z"_s);
        QCOMPARE(readLog(log, began).explanation.errors.at(0).cause, u"error: no");
        QCOMPARE(firstErrorIn(excerptOf(log, readLog(log, began))).cause, u"error: no");
    }

    void anExcerptOfAFloodIsSmallAndKeepsItsLineNumbers()
    {
        QByteArray output;
        for (int number = 0; number < 20'000; ++number)
            output += "FAILED t.py::test_" + QByteArray::number(number) + " - assert "
                + QByteArray::number(qHash(number), 36).repeated(20) + '\n';
        const QByteArray bytes = excerptOf(Log(step("pytest", output + "the last line")));
        QVERIFY(qCompress(bytes).size() < 8000);
        const Log excerpt(bytes);
        QCOMPARE(excerpt.number(excerpt.find(u"the last line"_s, 0, false).value()), 20'002);
        QCOMPARE(explanationIn(excerpt).failedTests.first(), u"t.py::test_0");
    }
};

RUNBOARD_TEST(ErrorRulesTest)

} // namespace runboard::test

#include "errorrules_test.moc"
