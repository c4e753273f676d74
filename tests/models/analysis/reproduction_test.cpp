#include "models/analysis/errors/logreading.h"
#include "models/analysis/pulls/reproduction.h"
#include "models/analysis/pulls/sourceplace.h"
#include "models/formats/unifieddiff.h"
#include "tests/support/fixtures.h"
#include "tests/support/needs.h"
#include "tests/support/testing.h"
#include <QProcess>

namespace runboard::test {

class ReproductionTest : public QObject
{
    Q_OBJECT

    static Log logOf(const QString &script, const QString &output)
    {
        return Log(
            u"##[group]Run %1\n%2\nshell: /usr/bin/bash -e {0}\n##[endgroup]\n%3\n##[error]Process completed with exit code 1.\n"_s
                .arg(firstLine(script), script, output)
                .toUtf8());
    }

private slots:
    void narrowsTheStepToItsTest_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("command");
        QTest::newRow("pytest") << "uv run pytest -n 4 tests" << "FAILED tests/t.py::test_a[1-2] - assert 0"
                                << "uv run pytest 'tests/t.py::test_a[1-2]'";
        QTest::newRow("as a module") << "python3 -m coverage run -m pytest" << "FAILED t.py::test_a - assert 0"
                                     << "python3 -m pytest t.py::test_a";
        QTest::newRow("with its options")
            << "pytest -c ci.ini --runslow --env prod --cov=src tests | tee log" << "FAILED t.py::test_a - assert 0"
            << "pytest t.py::test_a -c ci.ini --runslow --env prod";
        QTest::newRow("maven")
            << "mvn -B -Pslow -pl core verify"
            << "[ERROR] a.SumTest.adds -- Time elapsed: 0.1 s <<< FAILURE!\njava.lang.AssertionError: no"
            << "mvn test '-Dtest=a.SumTest#adds' -Dsurefire.failIfNoSpecifiedTests=false -Pslow -pl core";
        QTest::newRow("after exports") << "export A=1\ncd lib\nB=2 pytest" << "FAILED t.py::test_a - assert 0"
                                       << "export A=1 && cd lib && export B=2 && pytest t.py::test_a";
        QTest::newRow("unittest") << "make check" << "FAIL: test_a (pkg.t.Sums.test_a)\nAssertionError: 1 != 2"
                                  << "python3 -m unittest pkg.t.Sums.test_a";
        QTest::newRow("go") << "go test -race ./..."
                            << "--- FAIL: TestSum (0.00s)\n    a_test.go:9: no\nFAIL\nFAIL\texample.test/m/sum\t0.01s"
                            << "go test -race -run '^TestSum$' example.test/m/sum";
        QTest::newRow("cargo") << "cargo test --features fast -- --nocapture"
                               << "---- sums::adds stdout ----\nthread 'sums::adds' panicked at src/lib.rs:4:9:\nno"
                               << "cargo test --features fast -- --exact sums::adds";
        QTest::newRow("ctest") << "ctest --test-dir out -L unit" << "1/2 Test #1: sum.big ....***Failed 0.1 sec"
                               << "ctest --test-dir out --output-on-failure -R '^sum\\.big$'";
        QTest::newRow("jest") << "npm test"
                              << "FAIL src/a.test.js\n  ● sums › adds (1)\n\n    expect(received).toBe(expected)"
                              << "npx jest src/a.test.js -t 'adds \\(1\\)'";
        QTest::newRow("gradle") << "./gradlew check"
                                << "SumTest > adds() FAILED\n    java.lang.AssertionError at SumTest.java:9"
                                << "./gradlew test --tests '*SumTest.adds'";
        QTest::newRow("a linter") << "ruff check ." << "src/a.py:1:8: F401 `os` imported but unused"
                                  << "ruff check src/a.py";
        QTest::newRow("a compiler") << "make -j4" << "a.c:1:1: error: no" << "make -j4";
        QTest::newRow("an option for a name") << "pytest" << "FAILED --pdb.py::test_a - assert 0" << "pytest -k test_a";
    }

    void narrowsTheStepToItsTest()
    {
        QFETCH(QString, script);
        QFETCH(QString, output);
        const Log log(excerptOf(logOf(script, output)));
        const JobError error = readLog(log).explanation.errors.at(0);
        const FailingStep step = failingStepOf({}, {}, log, {}, {});
        QTEST(reproductionOf(step, error.test.isEmpty() ? QStringList() : QStringList{error.test},
                             error.annotation.path, log),
              "command");
    }

    void takesTheStepThatHasTheError()
    {
        const Log log("##[group]Run make lint\nmake lint\n##[endgroup]\na.c:1:1: error: no\n"
                      "##[error]Process completed with exit code 1.\n"
                      "##[group]Run make docs\nmake docs\n##[endgroup]\nb.md:1:1: error: no\n"
                      "##[error]Process completed with exit code 1.\n");
        QCOMPARE(failingStepOf({}, {}, log, {}, {}).script, u"make lint");
        QCOMPARE(failingStepOf({}, {}, log, {}, {}, log.find(u"b.md"_s, 0, false)).script, u"make docs");
    }

    void aNameStaysOneWord()
    {
        NEEDS_PROGRAM("sh");
        const QString name = u"t.py::test['$(echo no)'; `echo no` \"*\" \\ !]"_s;
        QProcess shell;
        shell.start(u"sh"_s, {u"-c"_s, u"printf %s "_s + shellWord(name)});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(QString::fromUtf8(shell.readAllStandardOutput()), name);
    }

    void takesTheFolderAndTheEnvironmentFromTheWorkflow()
    {
        const QString workflow =
            u"env: {A: one, KEY: '${{ secrets.KEY }}'}\njobs:\n  t:\n    strategy: {matrix: {std: [17, 20]}}\n    defaults: {run: {working-directory: my lib}}\n    steps:\n"
            "      - {name: Build, run: make}\n      - run: make check STD=${{ matrix.std }}\n        env: {B: 'c++${{ matrix.std }}'}\n"_s;
        const Log log = logOf(u"make check STD=20"_s, u"no"_s);
        const FailingStep step =
            failingStepOf({.workflowPath = u"ci.yml"_s}, job(u"t (20)"_s, failed), log, workflow, {});
        QCOMPARE((FailingStep{u"cd pkg && make -C out"_s, u"lib"_s}.workingFolder()), u"lib/pkg/out");
        QCOMPARE(step.earlierSteps, QStringList{u"Build"_s});
        QCOMPARE(reproductionOf(step, {}, {}, log), u"cd 'my lib' && A=one B=c++20 make check STD=20");
    }

    void takesNoLineFromAnotherFailure()
    {
        const QByteArray excerpt = excerptOf(logOf(
            u"make"_s,
            u"____ test_a ____\nE   assert 0\nt.py:3: AssertionError\nFAILED t.py::test_a - assert 0\nwould reformat b.py"_s));
        const Explanation read = readLog(Log(excerpt)).explanation;
        const JobError &formatting = read.failures.found().last();
        QCOMPARE(formatting.cause, u"would reformat b.py");
        QVERIFY(!placeOf(formatting, read.failures.found(), OpenedLog::atError(excerpt, formatting), {}, {}));
    }

    void findsTheLine_data()
    {
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("place");
        QTest::newRow("a changed frame, past a library's")
            << "Traceback (most recent call last):\n  File \"/home/runner/work/app/app/src/a.py\", line 2, in f\n  File \"/usr/lib/python3/json.py\", line 9, in g\nValueError: no"
            << "src/a.py:2 changed";
        QTest::newRow("a line of context") << "src/a.py:1:1: error: no" << "src/a.py:1";
        QTest::newRow("the same error again, on a changed line")
            << "src/a.py:1:1: error: no x\nsrc/a.py:2:1: error: no x" << "src/a.py:2 changed";
        QTest::newRow("windows") << "D:\\a\\app\\app\\src\\a.py(2,1): error C1: no" << "src/a.py:2 changed";
        QTest::newRow("from the build folder") << "../lib/src/a.py:2:1: error: no" << "lib/src/a.py:2";
        QTest::newRow("a name of two files") << "a.py:2:1: error: no" << "";
        QTest::newRow("another test's stack")
            << "____ test_a ____\nt.py:3: in test_a\nE   assert 0\n____ test_b ____\nsrc/a.py:2: in f\nE   KeyError: 1\nFAILED t.py::test_a - assert 0\nFAILED t.py::test_b - KeyError: 1"
            << "t.py:3";
    }

    void findsTheLine()
    {
        QFETCH(QString, output);
        const ChangedCode code{
            Diff{{{u"src/a.py"_s, u"src/a.py"_s, must(parseHunks(u"@@ -1,2 +1,2 @@\n a\n-b\n+c"_s))}}},
            {u"src/a.py"_s, u"lib/src/a.py"_s, u"t.py"_s}};
        const QByteArray excerpt = excerptOf(logOf(u"make"_s, output));
        const Explanation read = readLog(Log(excerpt)).explanation;
        const std::optional<SourcePlace> place =
            placeOf(read.errors.at(0), read.failures.found(), OpenedLog::atError(excerpt, read.errors.at(0)), {}, code);
        QTEST(place ? u"%1:%2%3"_s.arg(place->path)
                          .arg(place->line)
                          .arg(place->isChanged.value() ? u" changed"_s : QString())
                    : QString(),
              "place");
    }
};

RUNBOARD_TEST(ReproductionTest)

} // namespace runboard::test

#include "reproduction_test.moc"
