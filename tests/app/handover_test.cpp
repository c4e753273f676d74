#include "tests/support/patches.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"

#include "models/domain/projects/links.h"
#include "tests/support/needs.h"
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QListWidget>

namespace runboard::test {

/// `why`, `fix`, the digest and an owner's address, through the real program.
class HandOverTest : public QObject
{
    Q_OBJECT

    static constexpr auto workflowFile =
        "jobs:\r\n  t:\r\n    steps:\r\n      - uses: actions/checkout@v4\r\n      - uses: ./ci/setup\r\n";

    static void addAndSync(Program &program, FakeGitHub &github)
    {
        program.useToken(github.host(), FakeGitHub::token);
        QCOMPARE(program({u"add"_s, github.address()}).status, 0);
        QCOMPARE(program({u"sync"_s}).status, 0);
    }

    static void warnOfNode(FakeGitHub &github, Time created)
    {
        Job warned = job(u"t"_s);
        warned.annotations->append(
            {Annotation::Level::Warning,
             u"Node.js 20 is deprecated. The following actions target Node.js 20 but are being forced to run on Node.js 24: actions/checkout@v4, acme/old@v1."_s});
        github->runs = {run(1, {warned}, created)};
        github->files = {
            {u".github/workflows/ci.yml"_s, QString::fromLatin1(workflowFile)},
            {u"ci/setup/action.yml"_s, u"runs: {steps: [{uses: actions/checkout@v4}, {uses: acme/old@v1}]}"_s}};
    }

private slots:
    void whyTellsOfABranchARunAndAPullRequest()
    {
        const Time now = systemTime();
        const QStringList error{u"io.c:3:1: error: no hdf5.h"_s};
        const PullRequest pull =
            pullRequest(7, u"c4"_s.leftJustified(40, u'f'), u"c3"_s.leftJustified(40, u'f'), now - 1h);
        FakeGitHub github(
            {run(1, {job(u"build"_s), job(u"lint"_s)}, now - 4h),
             run(2, {job(u"build"_s, failed, error), job(u"lint"_s)}, now - 3h),
             run(3, {job(u"build"_s, failed, error), job(u"lint"_s)}, now - 2h),
             runOf(pull,
                   run(4,
                       {job(u"build"_s, failed, error),
                        job(u"lint"_s, failed, {u"@ann <img src=x> [a](https://evil.example) my_own_fault"_s})},
                       now - 1h))});
        github->codeHost.pulls = {pull};
        Program program;
        addAndSync(program, github);

        const QString ofMain = program({u"why"_s}).output;
        for (const QString &part : {u"failing on main"_s, u"no hdf5.h"_s,
                                    u"**Suspect:** [c2fffff](%1/commit/c2"_s.arg(github.address()), u"`build`"_s})
            VERIFY_CONTAINS(ofMain, part);
        VERIFY_CONTAINS(program({u"why"_s, u"--run"_s, u"1"_s}).output, u"passed");
        const QString ofPull = program({u"why"_s, u"--pull"_s, u"7"_s}).output;
        QVERIFY2(ofPull.indexOf(u"my_own_fault") > 0 && ofPull.indexOf(u"my_own_fault") < ofPull.indexOf(u"no hdf5.h"),
                 qPrintable(ofPull));
        const QString heading = ofPull.split(u'\n').filter(u"## ").at(0);
        QVERIFY2(heading.contains(u"`@ann`") && !heading.contains(u"<img") && heading.contains(u"`https://evil"),
                 qPrintable(heading));
        QCOMPARE(program({u"why"_s, u"--run"_s, u"1"_s, u"--pull"_s, u"7"_s}).status, 2);
    }

    void whyStaysWithinItsBytes()
    {
        std::vector<Job> jobs;
        jobs.reserve(60);
        for (int place = 0; place < 60; ++place)
            jobs.push_back(
                job(u"界"_s.repeated(80) + QString::number(place), failed, {QString(400, QChar(0x4e00 + place))}));
        FakeGitHub github({run(1, jobs, systemTime() - 1h)});
        Program program;
        addAndSync(program, github);
        for (const QStringList &arguments : {QStringList{u"why"_s}, QStringList{u"why"_s, u"--run"_s, u"1"_s}}) {
            const QString text = program(arguments).output;
            QVERIFY(text.toUtf8().size() <= 8000 && text.contains(u"\n## "));
            QCOMPARE(text.count(u"```") % 2, 0);
        }
    }

    void fixPatchesTheBranchAsItIsNow()
    {
        NEEDS_PROGRAM("git");
        FakeGitHub github;
        warnOfNode(github, systemTime() - 1h);
        Program program;
        addAndSync(program, github);
        github->files[u".github/workflows/ci.yml"_s].prepend(u"# Changed since the sync\r\n"_s);
        QMap<QString, QByteArray> files;
        const QMap<QString, QString> served = github->files;
        for (const auto [path, text] : served.asKeyValueRange())
            files.insert(path, text.toUtf8());

        const Program::Exit exit = program({u"fix"_s});
        QCOMPARE(exit.status, 0);
        const QMap<QString, QByteArray> applied = appliedByGit(files, exit.output.toUtf8());
        for (auto [path, bytes] : files.asKeyValueRange())
            QCOMPARE(applied.value(path), bytes.replace("checkout@v4", "checkout@v5"));
        VERIFY_CONTAINS(exit.messages, u"acme/old@v1 in ci/setup/action.yml:1. No replacement is known.");

        github->faults = {{u"/contents/"_s, {403}}};
        QVERIFY(program({u"fix"_s}).status != 0);
    }

    void aReportStartsWithADigestAndLinksOnlyToItsOwnService()
    {
        const Time now = systemTime();
        FakeGitHub github;
        for (int day = 1; day <= 20; ++day)
            github->runs.push_back(run(day,
                                       {job(u"early"_s, day == 8 || day == 9 || day == 10 ? failed : passed),
                                        job(u"late"_s, day >= 18 ? failed : passed)},
                                       now - Days(20 - day) - 1h));
        Program program;
        addAndSync(program, github);

        const QString week = program({u"report"_s, u"--since"_s, u"7D"_s, u"--format"_s, u"markdown"_s}).output;
        const QString digest = week.section(u"\n## "_s, 0, 0);
        for (const QString &part : {u"Red: acme/app."_s, u"Broke, and still red"_s, u"late fails"_s,
                                    u"as much as in the period before"_s, github.address() + u"/commit/c18f"_s})
            VERIFY_CONTAINS(digest, part);
        // As it was ten days ago.
        const QString before = program({u"report"_s, u"--since"_s, u"3w"_s, u"--until"_s, u"10d"_s}).output;
        QVERIFY2(before.contains(u"early fails") && !before.contains(u"late fails")
                     && before.contains(u"10 runs since"),
                 qPrintable(before));
        QVERIFY(!before.contains(u"in the future"));
        QCOMPARE(program({u"report"_s, u"--since"_s, u"1d"_s, u"--until"_s, u"2d"_s}).status, 2);

        const Project project{.server = QUrl(u"https://git.example"_s)};
        QCOMPARE(ownAddress(project, u"https://GIT.example/a(b)\x22 c"_s), u"https://git.example/a%28b%29%22%20c");
        for (const QString &other :
             {u"javascript:alert(1)"_s, u"https://git.example.evil.example/"_s, u"https://git.example@evil.example/"_s,
              u"http://git.example/"_s, u"https://git.example:8443/"_s})
            QCOMPARE(ownAddress(project, other), QString());
    }

    void anOwnersAddressAddsItsRepositories()
    {
        const HttpReply list{
            200,
            {},
            QByteArray(
                "[{`full_name`:`acme/app`},{`full_name`:`acme/old`,`archived`:true},{`full_name`:`acme/copy`,`fork`:true}]")
                .replace('`', '\x22')};
        Sandbox box({run(1, {job(u"t"_s)})});
        box.github->faults = {{u"/users/acme/repos"_s, list}};
        Program program;
        program.useToken(box.github.host(), FakeGitHub::token);
        QCOMPARE(program({u"add"_s, box.github.address().chopped(3)}).status, 0);
        QCOMPARE(program({u"list"_s}).output.count(u"acme/"), 1);
        VERIFY_CONTAINS(program({u"add"_s, box.github.address().chopped(4) + u'x'}).messages,
                        u"No repository of acmex");

        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.find<QLineEdit>(u"address"_s)->setText(box.github.address().chopped(4));
        user.click(u"Add project"_s);
        QCOMPARE(user.find<QListWidget>(u"Choices"_s)->count(), 1);
        user.click(u"OK"_s);
        QCOMPARE(user.session.projects().at(0).project.name, u"acme/app");
    }

    void theWindowCopiesAPatchAndCountsAsTheOverviewDoes()
    {
        Sandbox box;
        warnOfNode(box.github, noon);
        Run twin = box.github->runs[0];
        twin.id.value += u'0';
        twin.workflowId = twin.workflow = u"2"_s;
        twin.jobs[0].id = JobId(7);
        box.github->runs.push_back(twin);
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        QCOMPARE(user.snapshot()->findings.at(0).count, 2);
        user.open(Tab::Deprecations);
        VERIFY_CONTAINS(user.text(), u"Node.js 20: 2 jobs");
        user.click(u"Copy a patch for all"_s);
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), u"+      - uses: actions/checkout@v5");
        VERIFY_CONTAINS(user.text(), u"No replacement is known");
    }

    void theWindowSavesAPatchForEachRepository()
    {
        Sandbox box;
        warnOfNode(box.github, noon);
        box.sync();
        FakeGitHub other;
        warnOfNode(other, noon);
        other->name = u"acme/other"_s;
        WindowDriver user(box, FakeGitHub::token);
        user.keychain.secrets.insert(other.host(), FakeGitHub::token);
        user.session.editor().add({.provider = u"github"_s, .server = other.server().url(), .name = u"acme/other"_s},
                                  {FakeGitHub::token}, this, [](const Result<Project> &) {});
        QVERIFY(user.settle());
        user.trigger(u"All projects"_s);
        user.open(Tab::Deprecations);
        user.click(u"Save patches…"_s);

        const QTemporaryDir folder;
        auto *picker = user.window.findChild<QFileDialog *>();
        emit picker->fileSelected(folder.path());
        picker->close();
        QTRY_VERIFY(user.text().contains(u"The patches are in"));
        const QStringList files = QDir(folder.path()).entryList(QDir::Files);
        QCOMPARE(files.size(), 2);
        QVERIFY(files.at(0).startsWith(u"acme-app-") && files.at(1).startsWith(u"acme-other-"));
        QVERIFY(contentsOf(folder.filePath(files.at(1))).contains("+      - uses: actions/checkout@v5"));
    }
};

RUNBOARD_TEST(HandOverTest)

} // namespace runboard::test

#include "handover_test.moc"
