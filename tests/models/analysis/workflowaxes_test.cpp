#include "models/analysis/matrix/joblayouts.h"
#include "models/domain/base/text.h"
#include "tests/support/testing.h"

namespace runboard::test {

class WorkflowAxesTest : public QObject
{
    Q_OBJECT

    /// "group: axis=value …" of the first of `names`.
    static QString placeOf(const QString &jobs, const QStringList &names, const AxisSettings &settings = {},
                           const QString &called = {})
    {
        const auto definition = std::make_shared<const WorkflowDefinition>(
            u"ci.yml"_s, QMap<QString, QString>{{u"ci.yml"_s, u"jobs:\n  "_s + jobs}, {u"called.yml"_s, called}});
        const JobLayout layout = layoutOf(names, definition, settings);
        QString text = layout.groupOf(names.first()) + u':';
        for (const auto &[axis, value] : layout.valuesOf(names.first()))
            text += u" %1=%2"_s.arg(axis, value);
        return text;
    }

private slots:
    void matchesAJobToItsEntry_data()
    {
        QTest::addColumn<QString>("jobs");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *title, const char *jobs, const char *name, const char *expected) {
            QTest::newRow(title) << QString::fromUtf8(jobs) << QString::fromUtf8(name) << QString::fromUtf8(expected);
        };
        row("numbers and empty values", "t: {strategy: {matrix: {py: [3.10, '3.10'], flag: ['', x], on: [True]}}}",
            "t (3.1, true)", "t: py=3.1 flag= on=true");
        row("objects", "t: {name: Test, strategy: {matrix: {c: [{cc: gcc, v: [1, 'a, b']}]}}}", "Test (gcc, 1, a, b)",
            "t: c.cc=gcc c.v[0]=1 c.v[1]=a, b");
        row("an included key is not in the name", "t: {strategy: {matrix: {os: [a], include: [{os: A, x: 1}]}}}",
            "t (a)", "t: os=a");
        row("an excluded one comes back",
            "t: {strategy: {matrix: {os: [a, b], exclude: [{os: b}], include: [{x: 1, os: b}]}}}", "t (b, 1)",
            "t: os=b x=1");
        row("template",
            R"(t: {name: "${{ matrix.n || 'on' }} ${{matrix['os']}} ${{ matrix.v == 2 && 'new' || '' }}", strategy: {matrix: {os: [a], v: [1, 2]}}})",
            "on a new", "t: os=a v=2");
        row("what only the run knows",
            R"y(t: {name: "${{ format('{0}', github.ref) }}: ${{ matrix.os }}", strategy: {matrix: {os: [a, b]}}})y",
            "x: b", "t: os=b");
        row("a name that tells only some", R"(t: {name: "${{ matrix.os }}", strategy: {matrix: {os: [a], v: [1, 2]}}})",
            "a", "t: os=a");
        row("dynamic", "t: {name: T, strategy: {matrix: {target: '${{ fromJSON(needs.a.outputs.b) }}'}}}", "T (x)",
            "t: target=x");
        row("reusable, from elsewhere", "c: {uses: a/b/.github/workflows/x.yml@v1}", "c / t (macos-15)",
            "c: os=macos-15");
        row("a file that is not YAML", "[{", "t (macos-15)", "t: os=macos-15");
    }

    void matchesAJobToItsEntry()
    {
        QFETCH(QString, jobs);
        QFETCH(QString, name);
        QTEST(placeOf(jobs, {name}), "expected");
    }

    void matchesANameThatWasCut()
    {
        const QString lengthy(120, u'x');
        QCOMPARE(placeOf(u"t: {strategy: {matrix: {os: [a, b], v: [%1]}}}"_s.arg(lengthy),
                         {(u"t (b, "_s + lengthy).left(97) + u"..."_s}),
                 u"t: os=b v="_s + lengthy);
    }

    void followsAReusableWorkflow()
    {
        QCOMPARE(
            placeOf(
                u"c: {uses: ./called.yml, with: {os: '${{ matrix.os }}'}, strategy: {matrix: {os: [a, b]}}}"_s,
                {u"c (b) / b on 2"_s}, {},
                u"\ufeffjobs:\r\n  t: {name: '${{ inputs.os }} on ${{ matrix.v }}', strategy: {matrix: {v: [1, 2]}}}\r\n"_s),
            u"c: os=b v=2");
    }

    void readsAxesHiddenInOneNameKey()
    {
        const QStringList names{u"linux_gcc-9"_s, u"linux_clang-9"_s, u"windows_cl-2022"_s};
        QCOMPARE(
            placeOf(u"ci: {name: '${{ matrix.id }}', strategy: {matrix: {id: [%1]}}}"_s.arg(names.join(u',')), names),
            u"ci: os=linux compiler=gcc-9 id=linux_gcc-9");
    }

    void siblingsShareAHeatmapButKeepTheirGroups()
    {
        QCOMPARE(placeOf(u"a: {strategy: &s {matrix: {m: [x, y]}}}\n  b: {strategy: *s}"_s,
                         {u"b (y)"_s, u"b (x)"_s, u"a (x)"_s, u"a (y)"_s}),
                 u"b: job=b m=y");
    }

    void theUserCanRenameAxesAndGiveAPattern()
    {
        QCOMPARE(placeOf(u"t: {strategy: {matrix: {os: [a]}}}"_s, {u"t (a)"_s}, {.names = {{u"os"_s, u"system"_s}}}),
                 u"t: system=a");
        QCOMPARE(placeOf({}, {u"e2e.fox+7 nightly"_s}, {u"e2e.{browser}+{shard} *"_s}),
                 u"e2e.{browser}+{shard} *: browser=fox shard=7");
        QVERIFY(!matrixByPattern({}, u"{open"_s) && !matrixByPattern({}, u"{a}{a}"_s));
    }

    void refusesAFileThatExpandsWithoutBound()
    {
        QString yaml = u"a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1]\n"_s;
        for (int level = 1; level < 12; ++level)
            yaml += u"a%1: &a%1 [%2]\n"_s.arg(level).arg(u"*a%1, "_s.arg(level - 1).repeated(8));
        VERIFY_CONTAINS(parseWorkflowFile(yaml + u"jobs: {t: {strategy: {matrix: {v: *a11}}}}"_s).error().message,
                        u"limit");
        VERIFY_CONTAINS(parseWorkflowFile(u"jobs:\n  a: [\n"_s).error().message, u"line");
    }
};

RUNBOARD_TEST(WorkflowAxesTest)

} // namespace runboard::test

#include "workflowaxes_test.moc"
