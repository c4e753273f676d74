#include "models/domain/base/text.h"
#include "models/formats/coverage/comparison.h"
#include "models/formats/coverage/coveragefile.h"
#include "models/formats/coverage/legs.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/testing.h"
#include "tests/support/zip.h"

namespace runboard::test {

/// Which file of a report a changed file is, and which files of several reports are one.
class CoveragePathsTest : public QObject
{
    Q_OBJECT

    /// From words such as "src/a.c=hm". A path alone has one line, which ran.
    static QByteArray lcovOf(const QByteArray &words)
    {
        QByteArray report;
        for (const QByteArray &word : words.split(' '))
            report += lcov(word.split('=').first(), word.split('=').value(1, "h"));
        return report;
    }

    static QByteArray cobertura(const QByteArrayList &sources, const QByteArray &packages)
    {
        return "<coverage><sources><source>" + sources.join("</source><source>") + "</source></sources><packages>"
            + packages + "</packages></coverage>";
    }

    static QByteArray coberturaFile(const QByteArray &path, int hits, const QByteArray &package = ".")
    {
        return "<package name='" + package + "'><classes><class name='c' filename='" + path
            + "'><lines><line number='1' hits='" + QByteArray::number(hits) + "'/></lines></class></classes></package>";
    }

    static QByteArray jacocoGroup(const QByteArray &name, int hits)
    {
        return "<group name='" + name + "'><package name='org/x'><sourcefile name='A.java'><line nr='1' mi='1' ci='"
            + QByteArray::number(hits) + "'/></sourcefile></package></group>";
    }

    static CoverageReport mergedFrom(const QByteArray &bytes)
    {
        return mergedLegs(must(findCoverageReports(bytes, u"given"_s)).reports);
    }

    /// For each changed file, whose first line is new: h(it), m(issed), "-" if untracked, or "?" if unsettled.
    static QString verdicts(const QByteArray &report, const QString &changed)
    {
        Diff diff;
        for (const QString &path : changed.split(u' '))
            diff.files.push_back({path, path, {{.newNumber = 1}}});
        const CoverageComparison found = compareCoverage({}, {}, mergedFrom(report), diff);
        QString picture;
        for (const FileDiff &change : diff.files) {
            const auto file = std::ranges::find(found.files, change.newPath, &FileComparison::path);
            if (found.unsettled.contains(change.newPath))
                picture += u'?';
            else
                picture += file == found.files.end() ? u'-' : file->patch.hits > 0 ? u'h' : u'm';
        }
        return picture;
    }

    static void addColumns()
    {
        QTest::addColumn<QByteArray>("report");
        QTest::addColumn<QString>("changed");
        QTest::addColumn<QString>("verdicts");
    }

    static void checkVerdicts()
    {
        QFETCH(QByteArray, report);
        QFETCH(QString, changed);
        QTEST(verdicts(report, changed), "verdicts");
    }

private slots:
    void findsChangedFilesAsToolsWriteThem_data()
    {
        addColumns();
        const auto row = [](const char *name, const char *report, const char *changed, const char *expected) {
            QTest::newRow(name) << lcovOf(report) << changed << expected;
        };
        row("absolute", "/b/p/src/a.c=m /usr/include/x.h /usr/include/y.h", "src/a.c", "m");
        row("a package", "org/x/A.java=m", "core/src/main/java/org/x/A.java", "m");
        row("an import path", "h.io/m/a.go=m h.io/m/sub/a.go", "a.go", "m");
        row("a Go module in a subfolder", "h.io/m/db/a.go=m h.io/m/db/b.go", "server/db/a.go", "m");
        row("a Go module's version", "h.io/r/api/v2/a.go=m h.io/r/cli/v3/a.go", "api/a.go cli/a.go", "mh");
        row("a version that is a folder", "h.io/m/v2/a.go=m h.io/m/a.go", "v2/a.go", "m");
        row("a virtual environment", "/w/.venv/lib/python3.9/site-packages/kit/a.py=m", "src/kit/a.py", "m");
        row("Debian's Python", "/usr/lib/python3/dist-packages/one.py=m", "src/one.py", "m");
        row("two of tox's environments", ".tox/a/lib/site-packages/kit/a.py=m .tox\\b\\Lib\\site-packages\\kit\\a.py",
            "src/kit/a.py", "h");
        row("a container", "/usr/src/app/lib/a.js=m", "web/lib/a.js", "m");
        row("a container beside plain paths", "/app/lib/a.js=m tool/b.js", "web/lib/a.js tool/b.js", "mh");
        row("bare names that agree", "/app/a.js=m /app/b.js", "web/a.js web/b.js", "mh");
        row("Windows' letter case", "c:\\ci\\src\\mainwindow.cpp=m", "Src/MainWindow.cpp", "m");
        row("a URL", "file:///p/lib/a%2Bb.dart=m", "lib/a+b.dart", "m");
        row("a build folder", "../../src/a.c=m", "engine/src/a.c", "m");
    }

    void findsChangedFilesAsToolsWriteThem() { checkVerdicts(); }

    void neverTakesANamesakeForTheFile_data()
    {
        addColumns();
        const auto row = [](const char *name, const char *report, const char *changed, const char *expected) {
            QTest::newRow(name) << lcovOf(report) << changed << expected;
        };
        row("two changed files fit", "org/x/A.java", "one/org/x/A.java two/org/x/A.java", "??");
        row("two reported files fit", "/one/src/a.js /two/src/a.js b/c.js", "web/src/a.js b/c.js", "?h");
        row("only the name", "/app/a.js b/c.js", "web/a.js b/c.js", "?h");
        row("another package", "api/src/a.js b/c.js", "web/src/a.js b/c.js", "?h");
        row("a test", "src/util.c", "tests/util.c", "-");
        row("the exact path wins", "src/a.js=m", "src/a.js web/src/a.js", "m-");
        row("a root that others disprove", "/p/x/a.c /p/x/main.c", "x/a.c main.c", "h-");
        row("siblings", "/p/a.c /p/win/io.c /p/unix/b.c", "a.c unix/io.c", "h-");
        row("sibling packages", "pkg/a/src/i.ts b/c.ts", "pkg/b/src/i.ts b/c.ts", "-h");
        row("no path matches", "src/a.js", "src/new.ts README.md", "?-");
        row("documents, tests and settings", "src/a.py", "docs/conf.py README.md tests/test_a.py setup.py ci.yml",
            "-----");
    }

    void neverTakesANamesakeForTheFile() { checkVerdicts(); }

    void tellsModulesApart_data()
    {
        addColumns();
        const QByteArray groups = "<report>" + jacocoGroup("acme-web", 1) + jacocoGroup("acme-db", 0) + "</report>";
        QTest::newRow("groups") << groups << "db/src/main/java/org/x/A.java web/src/main/java/org/x/A.java" << "mh";
        QTest::newRow("no group fits") << groups << "mail/src/main/java/org/x/A.java" << "?";

        const QByteArrayList sources{"/ci/p/core", "C:\\ci\\p\\cli\\src"};
        const QByteArray two = cobertura(sources, coberturaFile("a.py", 0) + coberturaFile("b.py", 1));
        QTest::newRow("sources") << two << "core/a.py cli/src/b.py tests/b.py" << "mh-";
        QTest::newRow("outside the sources") << two << "core/a.py other/b.py" << "m?";
        QTest::newRow("under both sources") << two << "core/b.py cli/src/b.py" << "??";
        QTest::newRow("one name twice") << cobertura(sources, coberturaFile("a.py", 1) + coberturaFile("a.py", 0))
                                        << "core/a.py" << "?";
        QTest::newRow("packages that name their source")
            << cobertura(sources, coberturaFile("A.cs", 1, "Cli") + coberturaFile("A.cs", 0, "Core")) << "core/A.cs"
            << "m";

        const auto archive = [](const QByteArray &first, const QByteArray &second, const QByteArray &path) {
            return zipped({{first, lcov(path, "h")}, {second, lcov(path, "m")}});
        };
        QTest::newRow("folders") << archive("web/cov/lcov.info", "mail/cov/lcov.info", "src/i.ts")
                                 << "js/mail/src/i.ts js/web/src/i.ts" << "mh";
        QTest::newRow("containers") << archive("web/lcov.info", "mail/lcov.info", "/app/src/i.ts") << "mail/src/i.ts"
                                    << "m";
        QTest::newRow("numbered") << archive("lib-1/lcov.info", "lib-2/lcov.info", "src/i.ts") << "lib-2/src/i.ts"
                                  << "m";
        QTest::newRow("the root and a package")
            << archive("coverage/lcov.info", "packages/b/coverage/lcov.info", "src/i.ts")
            << "src/i.ts packages/b/src/i.ts" << "hm";
        QTest::newRow("paths from the repository")
            << zipped({{"lcov.info", lcovOf("src/i.ts src/b.ts lib/c.ts=m")},
                       {"web/lcov.info", lcovOf("web/src/i.ts=m web/src/d.ts lib/c.ts")}})
            << "src/i.ts web/src/i.ts lib/c.ts" << "hmh";
        QTest::newRow("no folder fits") << archive("web/lcov.info", "mail/lcov.info", "src/i.ts") << "x/src/i.ts"
                                        << "?";
    }

    void tellsModulesApart() { checkVerdicts(); }

    void mergesLegsOfTheSameCode_data()
    {
        QTest::addColumn<QByteArray>("first");
        QTest::addColumn<QByteArray>("second");
        QTest::addColumn<int>("length");
        QTest::newRow("platforms") << QByteArray("ubuntu-22.04/") << QByteArray("macos-14-arm64/") << 1;
        QTest::newRow("suites") << QByteArray("unit/") << QByteArray("e2e/shard-2/") << 1;
        QTest::newRow("a module on two platforms") << QByteArray("linux/web/") << QByteArray("web-py3.12/") << 1;
        QTest::newRow("file names") << QByteArray("first-") << QByteArray("second-") << 1;
        QTest::newRow("any folders with the same files") << QByteArray("oldest/") << QByteArray("newest/") << 30;
    }

    void mergesLegsOfTheSameCode()
    {
        QFETCH(QByteArray, first);
        QFETCH(QByteArray, second);
        QFETCH(int, length);
        const CoverageReport merged =
            mergedFrom(zipped({{first + "lcov.info", lcov("src/a.c", QByteArray("hm").repeated(length))},
                               {second + "lcov.info", lcov("src/a.c", QByteArray("mh").repeated(length))}}));
        QCOMPARE(countsOf(merged), (CoverageCounts{1, qint64(2) * length}));
    }

    void comparesEachModuleWithItself()
    {
        const auto side = [](int hits) {
            return mergedFrom("<report>" + jacocoGroup("web", 1) + jacocoGroup("db", hits) + "</report>");
        };
        QStringList files;
        for (const FileComparison &file : compareCoverage({}, side(1), side(0), {}).files)
            files.append(u"%1 %2 %3"_s.arg(file.path).arg(file.base.hits).arg(file.head.hits));
        QCOMPARE(files.join(u"; "), u"db/org/x/A.java 1 0; web/org/x/A.java 1 1");
    }

    void estimatesSettleOnlyAPatchThatAddsThemAll()
    {
        const CoverageReport report = mergedFrom(R"(<report><package name="src.io"><sourcefile name="a.c">
            <line nr="1"/><line nr="2"/><counter type="LINE" missed="1" covered="1"/></sourcefile></package></report>)");
        Diff diff{{{{}, u"src/io/a.c"_s, {{.newNumber = 1}}}}};
        const CoverageComparison part = compareCoverage({}, {}, report, diff);
        QCOMPARE(part.unsettled, QStringList{u"src/io/a.c"_s});
        QVERIFY(!part.totals.patch && !part.files.at(0).diff.at(0).state);

        diff.files[0].lines.push_back({.newNumber = 2});
        QCOMPARE(compareCoverage({}, {}, report, diff).totals.patch.value().percent, Percent::of(50));
        QCOMPARE(pictureOf(mergedLegs({report, mergedFrom(lcov("src/io/a.c", "mh"))})), u"src/io/a.c: mh");
    }
};

RUNBOARD_TEST(CoveragePathsTest)

} // namespace runboard::test

#include "coveragepaths_test.moc"
