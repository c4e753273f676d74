#include "models/analysis/cost/criticalpath.h"
#include "models/analysis/matrix/joblayouts.h"
#include "models/domain/base/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

namespace runboard::test {

class CriticalPathTest : public QObject
{
    Q_OBJECT

    struct Planned
    {
        QString name;
        QStringList needs;
        Seconds queue{};
        Seconds work{};
    };

    /// Each job is created when the last that it needs has ended, as GitHub does it.
    static Run runOf(const std::vector<Planned> &plan)
    {
        std::vector<Job> jobs;
        jobs.reserve(plan.size());
        for (const Planned &each : plan)
            jobs.push_back(job(each.name));
        Run made = run(1, jobs);
        made.updated = noon;
        for (size_t place = 0; place < plan.size(); ++place) {
            Job &own = made.jobs[place];
            own.created = noon;
            for (const Job &earlier : std::span(made.jobs).first(place)) {
                if (plan[place].needs.contains(earlier.name))
                    own.created = std::max(own.created, earlier.completed);
            }
            own.started = *own.created + plan[place].queue;
            own.completed = *own.started + plan[place].work;
            made.updated = std::max(made.updated, *own.completed);
        }
        return made;
    }

    static QString fileOf(const std::vector<Planned> &plan)
    {
        QString yaml = u"jobs:\n"_s;
        for (const Planned &each : plan)
            yaml += u"  %1: {needs: [%2]}\n"_s.arg(each.name, each.needs.join(u','));
        return yaml;
    }

    static std::vector<Planned> randomPlan(QRandomGenerator &dice)
    {
        std::vector<Planned> plan(size_t(dice.bounded(1, 25)));
        for (size_t place = 0; place < plan.size(); ++place) {
            plan[place] = {u"job%1"_s.arg(place), {}, Seconds(dice.bounded(600)), Seconds(dice.bounded(5, 3000))};
            for (const Planned &earlier : std::span(plan).first(place)) {
                if (dice.bounded(5) == 0)
                    plan[place].needs.append(earlier.name);
            }
        }
        return plan;
    }

    static QString pathOf(const RunTiming &timing)
    {
        QStringList legs;
        for (const RunTiming::Leg &leg : timing.path())
            legs.append(u"%1 %2+%3"_s.arg(leg.job->job.name).arg(leg.queue.count()).arg(leg.work.count()));
        return legs.join(u", "_s);
    }

private slots:
    void addsUpToTheLengthOfTheRun()
    {
        for (quint32 seed = 1; seed <= 300; ++seed) {
            QRandomGenerator dice(seed);
            const std::vector<Planned> plan = randomPlan(dice);
            for (const QString &file : {fileOf(plan), QString()}) {
                const ExplainedRunPtr made = explained(runOf(plan), file);
                const RunTiming timing(*made, 1);
                Seconds sum{};
                for (const RunTiming::Leg &leg : timing.path())
                    sum += leg.queue + leg.work;
                QVERIFY2(sum == made->run.updated - noon, qPrintable(QString::number(seed)));
                QCOMPARE(timing.isInferred(), file.isEmpty() && timing.path().size() > 1);
            }
        }
    }

    void aJobMayEndLaterByItsSlackAndNoMore()
    {
        for (quint32 seed = 1; seed <= 100; ++seed) {
            QRandomGenerator dice(seed);
            const std::vector<Planned> plan = randomPlan(dice);
            const ExplainedRunPtr made = explained(runOf(plan), fileOf(plan));
            const QHash<const Execution *, Seconds> slack = RunTiming(*made, 1).slack();
            for (const Execution &execution : made->executions) {
                std::vector<Planned> slower = plan;
                std::ranges::find(slower, execution.job.name, &Planned::name)->work += slack.value(&execution) + 1s;
                QVERIFY2(runOf(slower).updated == made->run.updated + 1s, qPrintable(QString::number(seed)));
            }
        }
    }

    void followsNeedsAndNotWhatMerelyEndedLast()
    {
        const std::vector<Planned> plan{
            {u"build"_s, {}, 5s, 95s}, {u"docs"_s, {}, 5s, 300s}, {u"test"_s, {u"build"_s}, 400s, 60s}};
        const ExplainedRunPtr made = explained(runOf(plan), fileOf(plan));
        QCOMPARE(pathOf(RunTiming(*made, 1)), u"build 5+95, test 400+60");
    }

    void followsNeedsThroughACalledWorkflow()
    {
        const Run made = runOf({{u"lint"_s, {}, 0s, 50s},
                                {u"linux / build"_s, {u"lint"_s}, 0s, 100s},
                                {u"other"_s, {}, 0s, 151s},
                                {u"linux / test"_s, {u"linux / build"_s}, 10s, 100s}});
        const QMap<QString, QString> files{
            {made.workflowPath,
             u"jobs: {lint: {}, other: {}, linux: {needs: lint, uses: ./.github/workflows/os.yml}}"_s},
            {u".github/workflows/os.yml"_s, u"jobs: {build: {}, test: {needs: build}}"_s}};
        const auto layout = std::make_shared<const JobLayout>(
            layoutOf(made.jobNames(), std::make_shared<const WorkflowDefinition>(made.workflowPath, files)));
        Interpreters interpreters;
        const ExplainedRun run = explain(made, interpreters, layout);
        const RunTiming timing(run, 1);
        QCOMPARE(pathOf(timing), u"lint 0+50, linux / build 0+100, linux / test 10+100");
        QVERIFY(!timing.isInferred());
    }

    void waitingForAStageIsNoQueue()
    {
        Run made = runOf({{u"compile"_s, {}, 5s, 95s}, {u"unit"_s, {u"compile"_s}, 20s, 60s}});
        made.jobs[0].stage = u"build"_s;
        made.jobs[1].stage = u"test"_s;
        made.jobs[1].created = noon;
        const ExplainedRunPtr run = explained(made);
        const RunTiming timing(*run, 1);
        QCOMPARE(pathOf(timing), u"compile 5+95, unit 20+60");
        QVERIFY(!timing.isInferred());
        QCOMPARE(timing.path().back().job->queueTime, 20s);
    }
};

RUNBOARD_TEST(CriticalPathTest)

} // namespace runboard::test

#include "criticalpath_test.moc"
