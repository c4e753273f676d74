#include "models/analysis/findings/findings.h"
#include "models/formats/knownerrorblock.h"
#include "models/monitor/newsfinder.h"
#include "models/topics/problems/issuedraft.h"
#include "models/topics/projects/scopetext.h"
#include "tests/support/servicebench.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"

#include "models/providers/common/codehost.h"
#include <QClipboard>
#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeView>

namespace runboard::test {

/// Known issues, from the tracker and from the window, and what is handed on.
class KnownTest : public QObject, ServiceBench
{
    Q_OBJECT

    static constexpr auto dropped = "connection to db-7 was reset by the peer";

    static QJsonObject issue(const QString &rule, const QJsonObject &more = {})
    {
        QJsonObject object{
            {u"number"_s, 12},
            {u"title"_s, u"The database drops us"_s},
            {u"state"_s, u"open"_s},
            {u"author_association"_s, u"MEMBER"_s},
            {u"html_url"_s, u"https://h/acme/app/issues/12"_s},
            {u"assignee"_s, QJsonObject{{u"login"_s, u"ann"_s}}},
            {u"updated_at"_s, isoText(noon - 90min)},
            {u"body"_s, u"Text\r\n```json\r\n{%1}\r\n```\r\n"_s.arg(QString(rule).replace(u'\'', u'\x22'))}};
        for (const QString &key : more.keys())
            object.insert(key, more[key]);
        return object;
    }

    static void track(Sandbox &box, const QJsonObject &issue)
    {
        box.github->faults = {{u"/issues\\?labels"_s, {200, {}, QJsonDocument(QJsonArray{issue}).toJson()}}};
    }

    /// Run N was created N - 4 hours after noon.
    static Run runWith(int number, const QStringList &onLinux, const QStringList &onMac = {})
    {
        const auto ended = [](const QString &name, const QStringList &errors) {
            return job(name, errors.isEmpty() ? passed : failed, errors);
        };
        return run(number, {ended(u"t (linux)"_s, onLinux), ended(u"t (macos)"_s, onMac)}, noon + (number - 4) * 1h);
    }

    static std::vector<Run> brokenOnLinux()
    {
        const QString error = QString::fromLatin1(dropped);
        return {runWith(1, {}), runWith(2, {error}), runWith(3, {error})};
    }

    /// A known issue holds only once the log shows that the job has no other failure.
    static void syncWithLogs(Sandbox &box)
    {
        for (const Run &each : std::vector(box.github->runs)) {
            for (const Job &job : each.jobs)
                box.github->downloads.try_emplace(qint64(job.id), "##[error]Process completed with exit code 1.\n");
        }
        box.sync();
    }

    static Finding breakageOf(Sandbox &box)
    {
        syncWithLogs(box);
        return box.snapshot()->findings.at(0);
    }

private slots:
    void readsTheRulesThatMembersWrote_data()
    {
        QTest::addColumn<QJsonObject>("tracked");
        QTest::addColumn<bool>("isKnown");
        QTest::addColumn<QString>("note");
        const QString message = u"'ErrorMessage': 'was reset by', 'ErrorPattern': '', 'BuildRetry': true"_s;
        QTest::newRow("message") << issue(message) << true << "";
        QTest::newRow("pattern") << issue(uR"('ErrorPattern': 'DB-\\d+ was')"_s) << true << "";
        QTest::newRow("another error") << issue(u"'ErrorMessage': 'disk is full'"_s) << false << "";
        QTest::newRow("a list in the wrong order") << issue(u"'ErrorMessage': ['nothing', 'reset']"_s) << false << "";
        QTest::newRow("an outsider") << issue(message, {{u"author_association"_s, u"CONTRIBUTOR"_s}}) << false << "";
        QTest::newRow("a pull request") << issue(message, {{u"pull_request"_s, QJsonObject()}}) << false << "";
        QTest::newRow("closed since") << issue(message, {{u"state"_s, u"closed"_s}, {u"closed_at"_s, isoText(noon)}})
                                      << true << "";
        QTest::newRow("closed before") << issue(message,
                                                {{u"state"_s, u"closed"_s}, {u"closed_at"_s, isoText(noon - 90min)}})
                                       << false << "";
        QTest::newRow("everything") << issue(u"'ErrorPattern': '.+'"_s) << false << "would match every failure";
        QTest::newRow("invalid") << issue(u"'ErrorPattern': 'reset ('"_s) << false << "not a valid regular expression";
        QTest::newRow("no JSON") << issue(u"'ErrorMessage': reset"_s) << false << "not valid JSON";
    }

    void readsTheRulesThatMembersWrote()
    {
        QFETCH(QJsonObject, tracked);
        QFETCH(bool, isKnown);
        QFETCH(QString, note);
        Sandbox box(brokenOnLinux());
        track(box, tracked);
        const Finding breakage = breakageOf(box);
        QCOMPARE(holds(breakage.known), isKnown);
        const ScopePtr scope = box.snapshot()->scope;
        QCOMPARE(holds(must(Index(box.directory()).errors({scope}, {})).groups.at(0).known), isKnown);
        QCOMPARE(scope->state.health(box.now).outcome(), Outcome::Failed);
        VERIFY_CONTAINS(allNotes(*scope).join(u' '), note);
        if (isKnown)
            QCOMPARE(breakage.known->issue.owner, u"ann");
    }

    void annotationsAloneMakeNothingKnown()
    {
        Sandbox box(brokenOnLinux());
        track(box, issue(u"'ErrorMessage': 'was reset by'"_s));
        box.sync();
        QVERIFY(!box.snapshot()->findings.at(0).known);
    }

    void comesBackWhenItSpreads()
    {
        Sandbox box(brokenOnLinux());
        track(box, issue(u"'ErrorMessage': 'was reset by'"_s));
        QVERIFY(holds(breakageOf(box).known));
        box.github->runs.push_back(runWith(4, {QString::fromLatin1(dropped)}, {QString::fromLatin1(dropped)}));
        QCOMPARE(breakageOf(box).known->standing, KnownAs::Standing::Spread);
    }

    void excusesNoOtherErrorOfItsJob()
    {
        const QStringList both{QString::fromLatin1(dropped), u"a.c:3:1: error: no hdf5.h"_s};
        Sandbox box({runWith(1, {}), runWith(2, both), runWith(3, both)});
        track(box, issue(u"'ErrorMessage': 'was reset by'"_s));
        QVERIFY(!holds(breakageOf(box).known));
    }

    void aRuleMayMatchTheLogUnlessItSaysNot()
    {
        for (const bool excludesLog : {false, true}) {
            Sandbox box(brokenOnLinux());
            for (const int number : {2, 3})
                box.github->downloads[qint64(box.github->run(number).jobs[0].id)] =
                    "using pool legacy-east\n##[error]" + QByteArray(dropped) + '\n';
            track(box,
                  issue(u"'ErrorMessage': ['legacy-east', 'reset'], 'ExcludeConsoleLog': %1"_s.arg(
                      excludesLog ? u"true" : u"false")));
            QCOMPARE(holds(breakageOf(box).known), !excludesLog);
        }
    }

    void aPatternThatTakesTooLongStopsMatching()
    {
        RuleMatcher matcher({{u"^(a|a?)+(?<!x)b\\d"_s}, true});
        QVERIFY(!matcher.matches(QStringList{u"a"_s.repeated(200) + u"!b1"_s, u"ab1"_s}));
        QCOMPARE(matcher.fault(), RuleMatcher::Fault::TooSlow);
    }

    void whatIsKnownIsNotNotified()
    {
        Sandbox box({runWith(1, {})});
        box.now = noon - 150min;
        track(box, issue(u"'ErrorMessage': 'was reset by'"_s));
        Index index(box.directory());
        for (const std::vector<Run> &runs : {std::vector{runWith(1, {})}, brokenOnLinux()}) {
            box.github->runs = runs;
            syncWithLogs(box);
            QVERIFY(must(takeNotices(index, box.project(), box.now, {}, NoticeChannel::Desktop)).empty());
            box.now = noon;
        }
        QVERIFY(box.snapshot()->scope->state.isBroken());
    }

    void gitLabAsksWhoIsAMember()
    {
        ServiceBench::reset();
        serve(u"gitlab"_s, {run(1, {job(u"t"_s)})});
        const auto by = [](int author) {
            return "{`iid`:" + QByteArray::number(author) + ",`author`:{`id`:" + QByteArray::number(author)
                + "},`description`:`~~~json\\n{\\`ErrorMessage\\`:\\`boom\\`}\\n~~~`}";
        };
        answer(u"/issues\\?"_s, QByteArray('[' + by(1) + ',' + by(2) + ',' + by(3) + ']'));
        answer(u"/members/all/1"_s, QByteArray("{`access_level`:30}"));
        answer(u"/members/all/2"_s, QByteArray("{`access_level`:10}"));
        answer(u"/members/all/3"_s, HttpReply{404});
        synced();
        const std::vector<TrackedIssue> issues = must(connected()->codeHost()->knownErrorIssues({}));
        QCOMPARE(issues.size(), 1);
        QCOMPARE(must(parseKnownErrorBlock(issues[0].block)).texts, QStringList{u"boom"_s});
    }

    void aCopiedIssueMakesItsErrorKnown()
    {
        Sandbox box(brokenOnLinux());
        // A log cannot bring a rule of its own.
        box.github->downloads[qint64(box.github->run(3).jobs[0].id)] =
            "```\n```json\n{\x22"
            "ErrorMessage\x22: \x22planted\x22}\n```\n##[error]"
            + QByteArray(dropped) + '\n';
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.open(Tab::Problems);
        user.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window));
        user.find<QTreeView>(u"Problems"_s)->setFocus();
        QTest::keySequence(&user.window, QKeySequence::Copy);
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), u"Broken · connection to db-7");
        user.trigger(u"Copy as issue"_s);
        const QString text = QGuiApplication::clipboard()->text();
        for (const QString &part :
             {QString::fromLatin1(dropped), u"`t (linux)`"_s, u"/acme/app/commit/c2fff"_s, u"planted"_s})
            VERIFY_CONTAINS(text, part);
        QVERIFY(!knownErrorBlockIn(text).contains(u"planted"));
        track(box, issue({}, {{u"body"_s, text}}));
        QVERIFY(holds(breakageOf(box).known));
    }

    void theFormFitsIntoItsAddress()
    {
        const Project project{
            .server = QUrl(u"https://git.example"_s),
            .name = u"acme/app"_s,
            .abilities = {.pages = {.newIssue = u"/issues/new"_s, .issueTitle = u"title"_s, .issueBody = u"body"_s}}};
        for (const int lines : {1, 40}) {
            const IssueDraft draft{.title = u"a+b&c=d#e"_s,
                                   .facts = QStringList(lines, u"界"_s.repeated(100)),
                                   .excerpt = QStringList(lines, u"log"_s)};
            const QString address = draft.formAddress(project);
            QVERIFY(
                address.size() <= 8000
                && address.startsWith(u"https://git.example/acme/app/issues/new?title=a%2Bb%26c%3Dd%23e&body=-%20%E7"));
            QCOMPARE(address.contains(u"log"), lines == 1);
        }
    }

    void aFailureThatNoRuleReadsIsNotTheKnownOne()
    {
        Sandbox box(brokenOnLinux());
        track(box, issue(u"'ErrorMessage': 'was reset by'"_s));
        QVERIFY(holds(breakageOf(box).known));
        box.github->runs.push_back(run(4, {job(u"t (linux)"_s, failed), job(u"t (macos)"_s)}));
        QVERIFY(!holds(breakageOf(box).known));
    }

    void aMarkIsPreviewedSetsAsideAndEnds()
    {
        Sandbox box(brokenOnLinux());
        syncWithLogs(box);
        {
            WindowDriver user(box, FakeGitHub::token);
            QVERIFY(user.settle());
            user.open(Tab::Errors);
            user.click(u"Mark as known…"_s);
            QVERIFY(user.settle());
            VERIFY_CONTAINS(user.text(), u"It matches 1 error in the stored history. That is 2 failures.");
            user.find<QLineEdit>(u"Address of its issue"_s)->setText(u"12"_s);
            QVERIFY(!user.find<QPushButton>(u"OK"_s)->isEnabled());
            user.find<QLineEdit>(u"Address of its issue"_s)->setText(box.github.address() + u"/issues/12"_s);
            user.find<QLineEdit>(u"Owner"_s)->setText(u"bo"_s);
            user.click(u"Known until the end of"_s);
            user.click(u"OK"_s);
            user.open(Tab::Overview);
            QVERIFY(!user.text().contains(u"Nothing needs attention"));
            user.open(Tab::Problems);
            VERIFY_CONTAINS(user.cell(u"Problems"_s, 0, 1), u"Being handled");
        }
        QCOMPARE(breakageOf(box).known->issue.owner, u"bo");

        box.github->faults = {
            {u"/issues\\?labels"_s, {200, {}, "[]"}},
            {u"/issues/12"_s,
             {200,
              {},
              QJsonDocument(issue({}, {{u"state"_s, u"closed"_s}, {u"closed_at"_s, isoText(noon - 90min)}}))
                  .toJson()}}};
        box.now += 25h;
        QCOMPARE(breakageOf(box).known->standing, KnownAs::Standing::Recurred);
        box.now += Days(15);
        QVERIFY(!breakageOf(box).known);
    }
};

RUNBOARD_TEST(KnownTest)

} // namespace runboard::test

#include "known_test.moc"
