#include "tests/support/coveragefixtures.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

#include <QFileInfo>

namespace runboard::test {

class CoverageCommandTest : public QObject
{
    Q_OBJECT

    Program m_runboard;

    QString saved(const QString &name, const QByteArray &contents)
    {
        writeFile(m_runboard.path(name), contents);
        return m_runboard.path(name);
    }

private slots:
    void comparesAndJudges()
    {
        const QString base = saved(u"base"_s, lcov("/old/src/<a>|@b.c", "hhh"));
        const QString head = saved(u"head"_s, lcov("/new/src/<a>|@b.c", "hhm"));
        const QString diff = saved(u"diff"_s, "--- a/src/<a>|@b.c\n+++ b/src/<a>|@b.c\n@@ -1 +1 @@\n-x\n+y\n");
        const Program::Exit exit = m_runboard({u"coverage"_s, base, head, u"--diff"_s, diff, u"--format"_s, u"json"_s});
        const Json report = must(Json::parse(exit.output.toUtf8()));
        QVERIFY(report["complete"].isTrue() && report["patch"]["hits"].integer() == 1
                && report["head"]["misses"].integer() == 1);
        VERIFY_CONTAINS(exit.output, u"\"change\": -33.34,");
        VERIFY_CONTAINS(m_runboard({u"coverage"_s, base, head, u"--format"_s, u"markdown"_s}).output,
                        u"&lt;a&gt;\\|`@b`.c |");

        QCOMPARE(m_runboard({u"coverage"_s, head, u"--fail-under"_s, u"66.66"_s}).status, 0);
        QCOMPARE(m_runboard({u"coverage"_s, head, u"--fail-under"_s, u"67%"_s}).status, 1);
        QCOMPARE(m_runboard({u"coverage"_s, head, u"--diff"_s, diff, u"--fail-under"_s, u"100"_s}).status, 0);
        QVERIFY(!QFileInfo::exists(m_runboard.path(u"data"_s)));
    }

    void neverPassesAPatchThatItCannotJudge_data()
    {
        QTest::addColumn<QByteArray>("diff");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("named");
        const auto adding = [](const QByteArray &path) {
            return QByteArray("--- a/" + path + "\n+++ b/" + path + "\n@@ -0,0 +1 @@\n+x\n");
        };
        const auto binary = [](const QByteArray &path) {
            return QByteArray("diff --git a/" + path + " b/" + path
                              + "\nindex 1234567..89abcde 100644\nBinary files differ\n");
        };
        QTest::newRow("either of two") << adding("src/b.js") + adding("web/lib/a.js") << 3 << "web/lib/a.js";
        QTest::newRow("no path matches") << adding("src/c.js") << 3 << "src/c.js";
        QTest::newRow("source taken for binary") << binary("src/b.js") << 3 << "src/b.js";
        QTest::newRow("only mentioned") << QByteArray("Only in new/src: b.js\n") << 3 << "src/b.js";
        QTest::newRow("empty") << QByteArray() << 3 << "";
        QTest::newRow("documents") << adding("README.md") << 0 << "";
        QTest::newRow("a picture") << binary("logo.png") << 0 << "";
    }

    void neverPassesAPatchThatItCannotJudge()
    {
        QFETCH(QByteArray, diff);
        QFETCH(QString, named);
        const QStringList command{
            u"coverage"_s,
            saved(u"head"_s, lcov("/one/lib/a.js", "h") + lcov("/two/lib/a.js", "m") + lcov("src/b.js", "h")),
            u"--diff"_s, saved(u"diff"_s, diff)};
        const Program::Exit judged = m_runboard(command + QStringList{u"--fail-under=80"_s, u"--format=json"_s});
        QTEST(judged.status, "status");
        const Json report = must(Json::parse(judged.output.toUtf8()));
        QStringList unsettled;
        for (const Json &path : report["unsettled"].items())
            unsettled.append(path.text());
        QCOMPARE(unsettled.join(u' '), named);
        for (const QString &format : {u"--format=text"_s, u"--format=markdown"_s}) {
            const Program::Exit shown = m_runboard(command + QStringList{format});
            QCOMPARE(shown.status, 0);
            VERIFY_CONTAINS(shown.output, named);
        }
    }

    void tellsOfAnOddRecord()
    {
        const Program::Exit exit =
            m_runboard({u"coverage"_s, saved(u"odd"_s, "SF:a.c\nDA:x\nDA:1,1\nend_of_record\n")});
        QCOMPARE(exit.status, 0);
        VERIFY_CONTAINS(exit.output, u"odd: 1 record was passed over (line 2");
    }

    void badInputIsNeverZeroPercent()
    {
        const QString good = saved(u"good"_s, lcov("a.c", "h"));
        const QList<std::pair<QStringList, QString>> cases{
            {{saved(u"empty"_s, "")}, u"empty: it is empty"_s},
            {{saved(u"cut"_s, "SF:a.c\nDA:1,1\n"), good}, u"cut: line 2"_s},
            {{m_runboard.path(u"absent"_s)}, u"absent: it cannot be read"_s},
            {{good, u"--diff"_s, good}, u"not a unified diff"_s},
            {{good, u"--diff"_s, u""_s}, u"--diff needs a value"_s},
            {{good, u"--fail-under"_s, u"nan"_s}, u"takes a percentage"_s},
            {{}, u"needs a report"_s},
        };
        for (const auto &[arguments, message] : cases) {
            const Program::Exit exit = m_runboard(QStringList{u"coverage"_s} + arguments);
            QVERIFY(exit.status == 2 && exit.output.isEmpty());
            VERIFY_CONTAINS(exit.messages, message);
        }
    }
};

RUNBOARD_TEST(CoverageCommandTest)

} // namespace runboard::test

#include "coveragecommand_test.moc"
