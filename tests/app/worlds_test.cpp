#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"
#include "tests/support/world.h"

namespace runboard::test {

class WorldsTest : public QObject
{
    Q_OBJECT

    enum class Expect : quint8 { Truth, NoFalseGoodNews };

    /// `RUNBOARD_TEST_WORLDS=10` tries ten times as many, and other ones.
    static quint32 scale() { return quint32(std::max(1, qEnvironmentVariableIntValue("RUNBOARD_TEST_WORLDS"))); }
    static quint32 seeds(quint32 usual) { return usual * scale(); }
    static quint32 firstSeed() { return (scale() - 1) * 10'000; }

    static void hide(FakeGitHub &github, QRandomGenerator &random)
    {
        const QStringList parts{
            u"graphql"_s,      u"graphql|/status"_s, u"graphql|/commits/"_s, u"graphql|check-runs"_s,
            u"/status"_s,      u"check-runs"_s,      u"/rules/"_s,           u"/branches/"_s,
            u"/pulls"_s,       u"/logs"_s,           u"[13579]/logs"_s,      u"/jobs"_s,
            u"[02468]/jobs"_s, u"/runs\\?"_s,        u"/workflows"_s};
        github.resetCounts();
        for (int faults = 1 + random.bounded(3); faults > 0; --faults) {
            // These fail at once, where a 502 is tried again for seconds.
            const HttpReply reply{random.bounded(2) == 0 ? 403 : 422};
            if (const QString &part = parts[random.bounded(parts.size())]; random.bounded(6) > 0)
                github->faults.push_back({part, part.contains(u"logs") ? HttpReply{410} : reply});
            else
                github->hourlyLimit = 3 + random.bounded(20);
        }
    }

    static QString wrongAnswers(const Program &program, const World &world, Expect expect)
    {
        QStringList wrong;
        const auto ask = [&](const QStringList &choice, World::Truth truth) {
            const Program::Exit exit = program(QStringList{u"status"_s} + choice);
            if (exit.status != truth && (expect == Expect::Truth || exit.status == World::Good))
                wrong.append(u"status %1 gave %2 for %3: %4"_s.arg(choice.join(u' '))
                                 .arg(exit.status)
                                 .arg(truth)
                                 .arg(exit.output));
            return exit.status;
        };
        const int health = ask({}, world.health());
        const Json report = program.report();
        if ((report["outcome"].text() == u"passed") != (health == 0))
            wrong.append(u"the report and status disagree"_s);

        std::map<QString, int> statuses;
        for (const auto &[commit, choices, truth] : world.questions()) {
            std::set<int> answers;
            for (const QStringList &choice : choices)
                answers.insert(statuses[commit] = ask(choice, truth));
            // Where runs are hidden, a name may lead to no commit.
            if (answers.contains(0) && answers.contains(1))
                wrong.append(u"the ways of choosing %1 disagree"_s.arg(commit));
        }

        for (const Json &pull : report["pull_requests"].items()) {
            const qint64 number = *pull["number"].integer();
            if ((pull["outcome"].text() == u"passed") != (statuses[pull["commit"].text()] == 0))
                wrong.append(u"the report and status disagree on #%1"_s.arg(number));
            for (const Json &check : pull["checks"].items()) {
                const QString blame = check["blame"].text();
                if (blame.isEmpty() || check["kind"].text() != u"job" || check["name"].text() == u"CI")
                    continue;
                const bool isExcused = blame != u"new" && !check["probable"].isTrue();
                if (isExcused != world.isExcusable(number, check["name"].text())
                    && (isExcused || expect == Expect::Truth))
                    wrong.append(u"%1 of #%2 is %3"_s.arg(check["name"].text()).arg(number).arg(blame));
            }
        }
        return wrong.join(u'\n');
    }

private slots:
    void withNothingHiddenTheAnswerIsTheTruth()
    {
        std::set<int> seen;
        for (quint32 seed = firstSeed(); seed < firstSeed() + seeds(24); ++seed) {
            World world(seed, systemTime());
            FakeGitHub github;
            world.serve(github);
            Program program;
            program.useToken(github.host(), FakeGitHub::token);
            QCOMPARE(program({u"add"_s, github.address()}).status, 0);
            QCOMPARE(program({u"sync"_s}).status, 0);
            if (seed % 2 == 0)
                world.worsen();
            world.serve(github);
            QCOMPARE(program({u"sync"_s}).status, 0);
            const QString wrong = wrongAnswers(program, world, Expect::Truth);
            QVERIFY2(wrong.isEmpty(), qPrintable(u"seed %1: %2"_s.arg(seed).arg(wrong)));
            for (const World::Question &question : world.questions())
                seen.insert(question.truth);
        }
        QCOMPARE(seen.size(), 3U);
    }

    void whateverIsHiddenNoGoodNewsIsFalse()
    {
        for (quint32 seed = firstSeed() + 1000; seed < firstSeed() + 1000 + seeds(60); ++seed) {
            QRandomGenerator random(seed);
            World world(seed, systemTime());
            FakeGitHub github;
            Program program;
            if (random.bounded(5) > 0)
                program.useToken(github.host(), FakeGitHub::token);
            QCOMPARE(program({u"add"_s, github.address()}).status, 0);
            // What was true at an earlier sync must not stand in for what cannot be read now.
            if (random.bounded(3) > 0) {
                world.serve(github);
                program({u"sync"_s});
                world.worsen();
            }
            world.serve(github);
            hide(github, random);
            program({u"sync"_s});

            const Program colleague;
            const bool isImported = random.bounded(4) == 0;
            if (isImported) {
                QCOMPARE(program({u"export"_s, colleague.path(u"shared"_s)}).status, 0);
                QCOMPARE(colleague({u"import"_s, colleague.path(u"shared"_s)}).status, 0);
            }
            const QString wrong = wrongAnswers(isImported ? colleague : program, world, Expect::NoFalseGoodNews);
            QVERIFY2(wrong.isEmpty(), qPrintable(u"seed %1: %2"_s.arg(seed).arg(wrong)));
        }
    }

    void aStaleSyncGivesNoGoodNews()
    {
        int wouldBeGood = 0;
        for (quint32 seed = firstSeed() + 2000; seed < firstSeed() + 2000 + seeds(8); ++seed) {
            Sandbox box;
            const World world(seed, box.now);
            world.serve(box.github);
            QVERIFY(box.sync().problems.empty());
            Index index(box.directory());
            const ScopePtr later = must(index.scope(box.project(), {}, box.now + 25h));
            QVERIFY(later->state.health(later->now).outcome() != Outcome::Passed);
            for (const World::Question &question : world.questions()) {
                wouldBeGood += int(question.truth == World::Good);
                QVERIFY(must(index.readiness(later, {question.commit})).outcome() != Outcome::Passed);
            }
        }
        QVERIFY(wouldBeGood > 0);
    }
};

RUNBOARD_TEST(WorldsTest)

} // namespace runboard::test

#include "worlds_test.moc"
