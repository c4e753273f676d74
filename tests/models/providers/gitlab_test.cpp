#include "models/formats/log.h"
#include "models/providers/common/codehost.h"
#include "models/providers/gitlab/gitlabparsers.h"
#include "tests/support/servicebench.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// Lists and trigger jobs under a small quota, sources, and logs with time stamps.
class GitLabTest : public QObject, ServiceBench
{
    Q_OBJECT

    /// A provider that has seen the server state a quota.
    std::unique_ptr<Provider> underAQuota()
    {
        must(add());
        const QByteArray reset = QByteArray::number(epochSeconds(systemTime() + 1h));
        answer(
            u"/user"_s,
            HttpReply{200,
                      {{"X-RateLimit-Limit", "5000"}, {"X-RateLimit-Remaining", "4999"}, {"X-RateLimit-Reset", reset}},
                      "{}"});
        std::unique_ptr<Provider> provider = connected();
        must(provider->codeHost()->viewer({}));
        return provider;
    }

    qsizetype bridgeRequestsFor(Provider &provider, const std::vector<Run> &runs)
    {
        (*m_server)->requests.clear();
        for (const Run &each : runs)
            must(provider.jobs(each, {}));
        return requests(u"/bridges"_s).size();
    }

    static std::vector<Run> passingPipelines(int count)
    {
        std::vector<Run> runs;
        runs.reserve(size_t(count));
        for (int number = 1; number <= count; ++number)
            runs.push_back(run(number, {job(u"a"_s)}, noon - (count - number) * 1h));
        return runs;
    }

private slots:
    void init() { reset(); }

    void triggerJobsAreAskedForOnlyWhereThereMayBeAny()
    {
        std::vector<Run> runs = passingPipelines(12);
        serve(u"gitlab"_s, runs);
        const auto provider = underAQuota();
        QCOMPARE(bridgeRequestsFor(*provider, runs), 5);

        Run recent = runs.back();
        recent.updated = systemTime();
        QCOMPARE(bridgeRequestsFor(*provider, {recent}), 1);

        // No job of its own failed.
        answer(u"0001/bridges"_s, "[{`id`:2,`name`:`deploy`,`status`:`failed`}]");
        QCOMPARE(must(provider->jobs(withStatus(runs.front(), failed), {})).size(), 2);
        QCOMPARE(bridgeRequestsFor(*provider, runs), 12);
    }

    void oneChildPipelineAnywhereHasAllAsked()
    {
        serve(u"gitlab"_s, passingPipelines(12));
        answer(u"source=parent_pipeline"_s, "[{`id`:9,`source`:`parent_pipeline`}]");
        QCOMPARE(bridgeRequestsFor(*underAQuota(), passingPipelines(12)), 12);
    }

    void withoutAQuotaAllAreAsked()
    {
        serve(u"gitlab"_s, passingPipelines(12));
        must(add());
        QCOMPARE(bridgeRequestsFor(*connected(), passingPipelines(12)), 12);
    }

    void aBackfillGoesOnWhereItStopped_data()
    {
        QTest::addColumn<int>("pages");
        QTest::newRow("18.0.0") << 1;
        QTest::newRow("16.0.0") << 4;
    }

    void aBackfillGoesOnWhereItStopped()
    {
        serve(u"gitlab"_s, passingPipelines(450));
        m_server->setVersion(QString::fromLatin1(QTest::currentDataTag()));
        must(add());
        const auto provider = connected();
        for (const Time to : {noon - 320h, noon - 350h}) {
            const RunListing listing = provider->runsCreatedIn({{to - 30h, to}}, {});
            QCOMPARE(listing.runs.size(), 30);
            QCOMPARE(listing.runs.front().created, to - 1h);
            QVERIFY(!listing.isCut);
        }
        QTEST(int(requests(u"/pipelines?"_s).size()), "pages");
    }

    void listsOneBranch()
    {
        std::vector<Run> runs = passingPipelines(250);
        for (Run &each : runs)
            each.branch = each.number == 2 ? u"main"_s : u"topic"_s;
        serve(u"gitlab"_s, runs);
        QVERIFY(must(add()).abilities.listsByBranch);
        const RunListing listing = connected()->runsCreatedIn({{noon - 1000h, noon + 1h}, u"main"_s}, {});
        QCOMPARE(listing.runs.size(), 1);
        QCOMPARE(requests(u"/pipelines?"_s).size(), 1);
    }

    void sourcesThatTestTheBranchAreWatched()
    {
        const auto isTested = [](const QString &source) {
            return !Run{.trigger = gitlab::triggerOf(source), .branch = u"main"_s}.testedBranch().isEmpty();
        };
        for (const QString &source : u"push web trigger schedule api pipeline chat unknown"_s.split(u' '))
            QVERIFY2(isTested(source), qPrintable(source));
        for (const QString &source :
             u"merge_request_event webide ondemand_dast_scan duo_workflow external"_s.split(u' '))
            QVERIFY2(!isTested(source), qPrintable(source));
    }

    void aStampedLineIsJoinedToTheOneThatItContinues()
    {
        QByteArray trace;
        for (const char *line :
             {"00O section_start:1:build\r\x1b[0K", "00O+Compile", "0aO 10%\r", "0aO+60%\r", "0aO+done", "01E warning",
              "0aO+late", "00O section_end:2:build\r\x1b[0K", "00O+after"})
            trace += "2026-03-16T12:00:00.123456Z " + QByteArray(line) + '\n';
        const Log log(gitlab::withGroups(trace));
        QStringList lines;
        for (int line = 0; line < log.lineCount(); ++line)
            lines.append(log.text(line));
        QCOMPARE(lines.join(u'|'), u"Compile|done|warning|late|after");
        QCOMPARE(log.groups().at(0).end, 4);
    }
};

RUNBOARD_TEST(GitLabTest)

} // namespace runboard::test

#include "gitlab_test.moc"
