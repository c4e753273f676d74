#include "models/domain/base/text.h"
#include "models/net/transport.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"

#include <QProcess>
#include <QStandardPaths>

namespace runboard::test {

/// The real program against a model of GitHub that was written apart from it, and whose right answers are known.
class StandInTest : public QObject
{
    Q_OBJECT

    Json control(const QString &action)
    {
        return must(
            Json::parse(must(m_transport.exchange({.url = QUrl(m_address + u"/_control/"_s + action)}, {})).body));
    }

    Json synced(const QString &name)
    {
        const QString project = m_address + u"/example/"_s + name;
        control(u"reset"_s);
        m_runboard({u"add"_s, project});
        const Program::Exit exit = m_runboard({u"sync"_s, project});
        if (exit.status != 0)
            qWarning() << exit.messages;
        return m_runboard.report({project});
    }

    static QSet<QString> valuesOn(const Json &run, std::string_view axis)
    {
        QSet<QString> values;
        for (const Json &job : run["jobs"].items())
            values.insert(job["axes"][axis].text());
        values.remove({});
        return values;
    }

    static std::vector<Json> findingsOf(const Json &project, const QString &kind)
    {
        std::vector<Json> findings = project["findings"].items();
        std::erase_if(findings, [&](const Json &finding) { return finding["kind"].text() != kind; });
        return findings;
    }

    void serve(const QStringList &arguments)
    {
        stop();
        m_server.start(referencePath(u"github-standin/serve"_s), arguments);
        QVERIFY2(m_server.waitForReadyRead(180'000), m_server.readAllStandardError().constData());
        m_address = QString::fromUtf8(m_server.readLine().trimmed());
        m_runboard.useToken(QUrl(m_address).authority(), "test-token");
    }

    void stop()
    {
        m_server.kill();
        m_server.waitForFinished();
    }

    QProcess m_server;
    QString m_address;
    Transport m_transport;
    Program m_runboard;

private slots:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable(u"node"_s).isEmpty())
            QSKIP("skipped: the stand-in needs Node.js");
        serve({u"reference"_s, u"awkward"_s});
    }

    void cleanupTestCase() { stop(); }

    void aRunCancelledByHand()
    {
        const Json project = synced(u"presets"_s);
        const Json run = project["runs"].items().at(0);
        QCOMPARE(run["duration_s"].integer(), 216);
        VERIFY_CONTAINS(run["summary"].text(), u"Cancelled by @octo-user. Nothing failed.");
        QVERIFY(valuesOn(run, "platform").size() == 3 && valuesOn(run, "module").size() == 9);
        QCOMPARE(project["annotation_groups"].items().size(), 1);
        QCOMPARE(project["annotation_groups"].items().at(0)["count"].integer(), 29);
    }

    void aSupersededRun()
    {
        const Json project = synced(u"kernels"_s);
        const Json stopped = project["cancellations"].items().at(0);
        QCOMPARE(stopped["cause"].text(), u"superseded");
        QVERIFY(stopped["jobs"].integer() == 16 && stopped["inferred"].integer() == 9
                && stopped["runner_s"].integer() == 2700);
        QCOMPARE(project["annotation_groups"].items().size(), 2);
        QCOMPARE(project["deprecations"].items().at(0)["subject"].text(), u"actions/checkout@v3");
        QCOMPARE(project["deprecations"].items().at(0)["jobs"].integer(), 10);
        const Json run = project["runs"].items().at(0);
        QCOMPARE(run["pull_request"].integer(), 2228);
        QVERIFY(valuesOn(run, "os").size() == 3 && valuesOn(run, "build").size() == 2
                && valuesOn(run, "compiler").contains(u"xcode-14.3.1"_s));
    }

    void aFailedDeploymentOnAMergedPullRequest()
    {
        const Json project = synced(u"registry"_s);
        const Json pull = project["pull_requests"].items().at(0);
        const Json deployment = project["deployments"].items().at(0);
        QVERIFY(pull["state"].text() == u"merged" && pull["outcome"].text() == u"passed"
                && pull["runs"].items().size() == 2);
        QVERIFY(deployment["environment"].text() == u"stopwatch" && deployment["outcome"].text() == u"failed");
        QCOMPARE(deployment["commit"].text(), project["runs"].items().at(1)["commit"].text());
    }

    void projectsThatOtherServicesBuild()
    {
        const auto passes = [](const Json &pull) {
            return std::ranges::count(pull["checks"].items(), u"passed"_s,
                                      [](const Json &check) { return check["outcome"].text(); });
        };
        const Json jenkins = synced(u"deepnet"_s)["pull_requests"].items().at(0);
        QVERIFY(passes(jenkins) == 11 && jenkins["labels"].texts() == QStringList{u"pr-awaiting-merge"_s});
        const Json circle = synced(u"prng"_s)["pull_requests"].items().at(0);
        const Json head = circle["coverage"]["head"];
        QVERIFY(passes(circle) == 3 && circle["base_branch"].text() == u"release/0.2");
        QVERIFY(head["files"].integer() == 1 && head["lines"].integer() == 2 && head["hits"].integer() == 2);
        VERIFY_CONTAINS(circle["coverage"]["text"].text(), u"100.00% → 100.00%");
    }

    void awkwardRuns()
    {
        const Json project = synced(u"awkward"_s);
        for (const char *kind : {"broken", "flaky", "did-not-run"}) {
            QStringList workflows;
            for (const Json &finding : findingsOf(project, QString::fromLatin1(kind)))
                workflows.append(finding["workflow"].text());
            workflows.sort();
            QCOMPARE(workflows, control(u"truth"_s)["example/awkward"][kind].texts());
        }

        QCOMPARE(project["pull_requests"].items().at(0)["coverage"]["text"].text(), u"incomplete: 1 of 2");
        const std::vector<Json> runs = project["runs"].items();
        const auto outline = [&](const QString &title) {
            const Json run =
                *std::ranges::find_if(runs, [&](const Json &each) { return each["title"].text().startsWith(title); });
            QStringList outcomes;
            for (const Json &job : run["jobs"].items())
                outcomes.append(job["outcome"].text());
            return u"%1 %2: %3"_s.arg(run["outcome"].text(), QString::number(outcomes.size()),
                                      outcomes.value(outcomes.size() - 1));
        };
        QCOMPARE(outline(u"Failed: the one failure"_s), u"failed 256: failed");
        QCOMPARE(outline(u"Two jobs"_s), u"failed 2: failed");
        QCOMPARE(outline(u"One flake"_s), u"passed 3: passed");
        QCOMPARE(outline(u"Failed, with no jobs"_s), u"failed 0: ");
        QCOMPARE(outline(u"A result we have never"_s), u"unknown 1: unknown");
        QCOMPARE(outline(u"Passed: the failed job"_s), u"passed 2: unstable");
        QCOMPARE(outline(u"Waiting"_s), u"waiting 1: waiting");
        QCOMPARE(outline(u"A timeout"_s), u"timed_out 1: timed_out");
        QCOMPARE(outline(u"An ordinary failure"_s), u"failed 1: failed");
        VERIFY_CONTAINS(synced(u"private"_s)["notes"].texts().join(u' '), u"Resource not accessible");
    }

    void aBusyProject_data()
    {
        QTest::addColumn<QString>("seed");
        for (const char *seed : {"1", "2", "3", "4"})
            QTest::newRow(seed) << QString::fromLatin1(seed);
    }

    void aBusyProject()
    {
        QFETCH(QString, seed);
        serve({u"busy"_s, u"--runs"_s, u"150"_s, u"--seed"_s, seed});
        const Json project = synced(u"solver"_s);
        const Json truth = control(u"truth"_s)["example/solver"];
        QCOMPARE(project["runs"].items().size(), 150);
        QVERIFY(project["cancellations"].items().size() >= 2);
        for (const Json &stopped : project["cancellations"].items()) {
            const std::string cause = stopped["cause"].text().toStdString();
            QCOMPARE(stopped["jobs"].integer(), truth["cancelled_jobs"][cause].integer());
            QCOMPARE(stopped["runner_s"].integer(), truth["cancelled_seconds"][cause].integer());
        }
        const auto only = [&](const QString &kind) {
            return findingsOf(project, kind).size() == 1 ? findingsOf(project, kind).front() : Json();
        };
        const Json broken = only(u"broken"_s);
        QVERIFY(std::ranges::is_permutation(broken["jobs"].texts(), truth["broken"].texts()));
        for (const char *axis : {"os", "compiler", "std", "build"})
            QCOMPARE(broken["axes"][axis].text(), truth["culprit"][axis].text());
        QCOMPARE(broken["first_bad"].text(), truth["first_bad"].text());
        QCOMPARE(broken["last_good"].text(), truth["last_good"].text());
        const Json flake = project["tests"].items().at(0);
        QCOMPARE(flake["red_runs"].integer(), truth["flakes"].integer());
        if (flake["state"].text() == u"recovered") {
            QVERIFY(findingsOf(project, u"flaky"_s).empty());
        } else {
            QCOMPARE(only(u"flaky"_s)["jobs"].texts(), truth["flaky"].texts());
            QCOMPARE(only(u"flaky"_s)["count"].integer(), truth["flakes"].integer());
        }
        QCOMPARE(only(u"slower"_s)["jobs"].texts(), QStringList{truth["slowed"].text()});
        QCOMPARE(only(u"slower"_s)["first_bad"].text(), truth["slowed_since"].text());

        QVERIFY(project["coverage_trend"].items().size() > 40 && findingsOf(project, u"coverage"_s).empty());
        QCOMPARE(project["pull_requests"].items().size(), 50);
        for (const Json &pull : project["pull_requests"].items()) {
            const Json expected = truth["coverage"][pull["number"].id().toStdString()];
            for (const char *side : {"base", "head"})
                QCOMPARE(pull["coverage"][side]["percent"].number(), expected[side].number());
            QCOMPARE(pull["coverage"]["patch"].isObject(), expected.isObject() && pull["state"].text() == u"open");
            QCOMPARE(pull["only_inherits"].isTrue(),
                     std::ranges::count(truth["inheriting"].items(), pull["number"].integer(), &Json::integer) > 0);
        }

        const Json stats = control(u"stats"_s);
        QCOMPARE(stats["violations"].texts(), QStringList());
        QVERIFY(*stats["requests"].integer() - *stats["downloads"].integer() <= 150 * 3 / 2 + 20
                && stats["peak_concurrent"].integer() <= 24);

        control(u"reset"_s);
        QCOMPARE(m_runboard({u"sync"_s, m_address + u"/example/solver"_s}).status, 0);
        QVERIFY(control(u"stats"_s)["rest_charged"].integer() == 0
                && control(u"stats"_s)["graphql_queries"].integer() <= 2);
    }
};

RUNBOARD_REFERENCE_TEST(StandInTest)

} // namespace runboard::test

#include "standin_test.moc"
