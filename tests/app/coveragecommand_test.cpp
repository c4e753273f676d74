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
                        u"&lt;a&gt;\\|@\u2060b.c |");

        QCOMPARE(m_runboard({u"coverage"_s, head, u"--fail-under"_s, u"66.66"_s}).status, 0);
        QCOMPARE(m_runboard({u"coverage"_s, head, u"--fail-under"_s, u"67%"_s}).status, 1);
        QCOMPARE(m_runboard({u"coverage"_s, head, u"--diff"_s, diff, u"--fail-under"_s, u"100"_s}).status, 0);
        QVERIFY(!QFileInfo::exists(m_runboard.path(u"data"_s)));
    }

    void badInputIsNeverZeroPercent()
    {
        const QString good = saved(u"good"_s, lcov("a.c", "h"));
        const QList<std::pair<QStringList, QString>> cases{
            {{saved(u"empty"_s, "")}, u"empty: it is empty"_s},
            {{saved(u"cut"_s, "SF:a.c\nDA:1,1\n"), good}, u"cut: line 2"_s},
            {{m_runboard.path(u"absent"_s)}, u"absent: it cannot be read"_s},
            {{good, u"--diff"_s, good}, u"not a unified diff"_s},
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
