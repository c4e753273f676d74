#include "models/providers/clone.h"
#include "tests/support/gitclone.h"
#include "tests/support/needs.h"
#include "tests/support/testing.h"
#include <QFile>

namespace runboard::test {

class CloneTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS_PROGRAM("git"); }

    void choosesTheRemoteThatPullRequestsGoTo()
    {
        const GitClone repository;
        const Clone clone = must(Clone::at(repository.path()));
        VERIFY_CONTAINS(clone.baseAddress().error().message, u"has no remote");
        for (const QString &name : {u"mine"_s, u"origin"_s, u"upstream"_s}) {
            repository.git({u"remote"_s, u"add"_s, name, u"http://localhost/%1/app"_s.arg(name)});
            QCOMPARE(must(clone.baseAddress()), u"http://localhost/%1/app"_s.arg(name));
        }
        repository.git({u"config"_s, u"remote.upstream.pushurl"_s, u"no_push"_s});
        QCOMPARE(must(clone.baseAddress()), u"http://localhost/upstream/app");
        QCOMPARE(clone.pushAddress(), u"http://localhost/origin/app");
        repository.git({u"config"_s, u"remote.mine.gh-resolved"_s, u"base"_s});
        QCOMPARE(must(clone.baseAddress()), u"http://localhost/mine/app");
        repository.git({u"config"_s, u"branch.main.pushRemote"_s, u"http://localhost/visitor/app"_s});
        QCOMPARE(clone.pushAddress(), u"http://localhost/visitor/app");
    }

    void findsTheChangeFromAWorktreeOrADetachedHead()
    {
        const GitClone repository;
        const QString head = repository.commit(u"src/a.py"_s, "a\n");
        const QString worktree = repository.path() + u"/linked"_s;
        repository.git({u"worktree"_s, u"add"_s, u"-b"_s, u"review"_s, worktree});
        repository.git({u"config"_s, u"branch.review.merge"_s, u"refs/pull/12/head"_s});
        const Clone linked = must(Clone::at(worktree + u"/src"_s));
        QCOMPARE(must(linked.changeAt(u"HEAD"_s)).pull, 12);
        QCOMPARE(must(linked.changeAt(u"HEAD~"_s)).pull, std::nullopt);
        QVERIFY(!linked.changeAt(u"--all"_s));

        repository.git({u"switch"_s, u"--detach"_s});
        const ChangeAddress detached = must(must(Clone::at(repository.path())).changeAt(u"HEAD"_s));
        QCOMPARE(detached.commit, head);
        QCOMPARE(detached.branch, QString());
        QVERIFY(!linked.isPushed(head));
        repository.git({u"update-ref"_s, u"refs/remotes/origin/review"_s, head});
        QVERIFY(linked.isPushed(head));
    }

    void runsNoProgramOfTheConfiguration()
    {
        const GitClone repository;
        const QString base = repository.commit(u".gitattributes"_s, "*.py diff=own\n");
        const QString head = repository.commit(u"a.py"_s, "a\n");
        const QString trace = repository.path() + u"/trace"_s;
        for (const QString &key :
             {u"core.fsmonitor"_s, u"diff.external"_s, u"diff.own.textconv"_s, u"diff.own.command"_s, u"core.pager"_s})
            repository.git({u"config"_s, key, u"touch "_s + trace});

        const Clone clone = must(Clone::at(repository.path()));
        QCOMPARE(clone.mergeBase({.head = head, .baseBranch = u"main"_s, .baseCommit = base}), base);
        QCOMPARE(must(clone.diff(base, head)).files.at(0).newPath, u"a.py");
        QCOMPARE(clone.paths(head).size(), 3);
        QVERIFY(!QFile::exists(trace));
    }
};

RUNBOARD_TEST(CloneTest)

} // namespace runboard::test

#include "clone_test.moc"
