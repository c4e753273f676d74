#include "models/domain/base/text.h"
#include "models/topics/problems/patchtext.h"
#include "tests/support/needs.h"
#include "tests/support/patches.h"
#include "tests/support/testing.h"
#include <QRegularExpression>

namespace runboard::test {

class PatchTest : public QObject
{
    Q_OBJECT

private slots:
    void changesTheValuesAndNoOtherByte_data()
    {
        QTest::addColumn<QString>("subject");
        // "<old|new>" stands for a value that changes.
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("leftover");
        const auto steps = [](const QByteArray &lines) { return "jobs:\n  a:\n    steps:\n" + lines; };
        const QString checkout = u"actions/checkout@v3"_s;
        const QByteArray moved = "actions/checkout@<v3|v5>";
        QTest::newRow("plain") << checkout << steps("      - uses: " + moved + "  # actions/checkout@v3\n") << "";
        QTest::newRow("quoted, twice in a line")
            << checkout << steps("      [{uses: '" + moved + "'}, {uses: \x22" + moved + "\x22}]") << "";
        QTest::newRow("anchor") << checkout << steps("      - uses: &co " + moved + "\n      - uses: *co\n") << "";
        QTest::newRow("after other scripts")
            << checkout << steps("      - name: Größe \xE9\n        uses: " + moved + "\n") << "";
        QTest::newRow("in a script") << checkout << steps("      - run: |\n          uses: actions/checkout@v3\n")
                                     << "do not name it";
        QTest::newRow("a longer version")
            << checkout << steps("      - uses: actions/checkout@v3.5.2\n") << "do not name it";
        QTest::newRow("siblings")
            << "github/codeql-action/init@v3"
            << steps(
                   "      - uses: github/codeql-action/init@<v3|v4>\n      - uses: github/codeql-action/analyze@<v3|v4>\n")
            << "";
        QTest::newRow("hash") << u"actions/checkout@"_s + u"ab"_s.repeated(20)
                              << steps("      - uses: actions/checkout@" + QByteArray("ab").repeated(20))
                              << "pinned by hash";
        QTest::newRow("inputs") << "actions/upload-artifact@v3" << steps("      - uses: actions/upload-artifact@v3\n")
                                << "share a name";
        QTest::newRow("unknown") << "acme/setup@v1" << steps("      - uses: acme/setup@v1\n") << "No replacement";
        QTest::newRow("command") << "set-output" << steps("      - run: echo ::set-output name=a::b\n")
                                 << "GITHUB_OUTPUT";
        QTest::newRow("broken file") << checkout << QByteArray("jobs: [") << "cannot be read";

        const QString label = u"ubuntu-20.04"_s;
        const auto matrix = [](const QByteArray &values, const QByteArray &rest = {}) {
            return "jobs:\n  a:\n    runs-on: ${{ matrix.os }}\n    strategy: {matrix: {os: [" + values + "]}}\n"
                + rest;
        };
        QTest::newRow("label") << label
                               << QByteArray("jobs: {a: {runs-on: ubuntu-<20|24>.04, container: ubuntu-20.04}}") << "";
        QTest::newRow("own machine") << label << QByteArray("jobs: {a: {runs-on: [self-hosted, ubuntu-20.04]}}")
                                     << "a runner of your own";
        QTest::newRow("matrix") << label
                                << matrix("ubuntu-<20|24>.04, macos-15", "    if: startsWith(matrix.os, 'ubuntu')\n")
                                << "";
        QTest::newRow("twice") << label << matrix("ubuntu-20.04, ubuntu-24.04") << "ubuntu-24.04 twice";
        QTest::newRow("condition") << label << matrix("ubuntu-20.04", "    if: contains(matrix.os, '20.04')\n")
                                   << "ci.yml:5";
        QTest::newRow("processor") << "macos-13" << matrix("macos-13") << "another kind of machine";

        QTest::newRow("anchor of the same name")
            << label
            << QByteArray("jobs: {a: {runs-on: &ubuntu-20.04 ubuntu-<20|24>.04}, b: {runs-on: *ubuntu-20.04 }}") << "";
        QTest::newRow("alias elsewhere") << label
                                         << QByteArray("jobs: {a: {runs-on: &x ubuntu-20.04}, b: {container: *x }}")
                                         << "An alias repeats it";
        QTest::newRow("aliased matrix")
            << label
            << QByteArray(
                   "jobs:\n  a: {runs-on: '${{ matrix.os }}', strategy: &s {matrix: {os: [ubuntu-20.04]}}}\n"
                   "  b:\n    runs-on: ${{ matrix.os }}\n    strategy: *s\n    if: startsWith(matrix.os, 'ubuntu-20')\n")
            << "ci.yml:6";
        QTest::newRow("another axis")
            << label
            << QByteArray(
                   "jobs: {a: {runs-on: '${{ matrix.host }}', strategy: {matrix: {host: [ubuntu-<20|24>.04]}}},\n"
                   "  b: {runs-on: '${{ matrix.host }}', strategy: {matrix: {host: [macos-15], os: [ubuntu-20.04]}}}}")
            << "ci.yml:2";
        QTest::newRow("included twice")
            << label
            << QByteArray(
                   "jobs: {a: {runs-on: '${{ matrix.os }}', strategy: {matrix: {include: [{os: ubuntu-20.04}, {os: ubuntu-24.04}]}}}}")
            << "twice";
        QTest::newRow("an exclusion wakes up")
            << label
            << QByteArray(
                   "jobs: {a: {runs-on: '${{ matrix.os }}', strategy: {matrix: {os: [ubuntu-20.04], py: [1, 2], exclude: [{os: ubuntu-24.04, py: 1}]}}}}")
            << "Not changed";
        QTest::newRow("script") << label << matrix("ubuntu-20.04", "    steps: [{run: 'ci/${{ matrix.os }}.sh'}]\n")
                                << "may depend";
        QTest::newRow("name and cache key")
            << label
            << matrix("ubuntu-<20|24>.04",
                      "    name: on ${{ matrix.os }}\n    steps: [{with: {key: '${{ matrix.os }}'}}]\n")
            << "";
        QTest::newRow("unread action") << label << matrix("ubuntu-20.04", "    steps: [{uses: ./setup}]\n")
                                       << "may depend";
        QTest::newRow("code name")
            << label << QByteArray("jobs: {a: {runs-on: ubuntu-20.04, steps: [{run: add-apt-repository llvm-focal}]}}")
            << "may depend";
        QTest::newRow("expression") << label
                                    << QByteArray("jobs:\n  a:\n    runs-on: ${{ vars.BIG || 'ubuntu-20.04' }}\n")
                                    << "ci.yml:3";
        QTest::newRow("removed input")
            << "docker/setup-buildx-action@v3"
            << steps(
                   "      - uses: docker/setup-buildx-action@<v3|v4>\n      - {uses: docker/setup-buildx-action@v3, with: {install: true}}\n")
            << "ci.yml:5";
        QTest::newRow("download by name")
            << "actions/download-artifact@v4"
            << steps(
                   "      - {uses: actions/download-artifact@<v4|v7>, with: {name: a}}\n      - uses: actions/download-artifact@v4\n")
            << "one folder higher";
        QTest::newRow("node") << "actions/setup-node@v4" << steps("      - uses: actions/setup-node@<v4|v6>\n") << "";
        QTest::newRow("go") << "actions/setup-go@v5" << steps("      - uses: actions/setup-go@v5\n") << "GOTOOLCHAIN";
    }

    void changesTheValuesAndNoOtherByte()
    {
        NEEDS_PROGRAM("git");
        QFETCH(QString, subject);
        QFETCH(QByteArray, file);
        QFETCH(QString, leftover);
        const QString path = u".github/workflows/my ci.yml"_s;
        for (const QByteArray &saved : {file, QByteArray("\xEF\xBB\xBF" + QByteArray(file).replace('\n', "\r\n"))}) {
            const auto side = [&](const QString &group) {
                return QString::fromLatin1(saved).replace(QRegularExpression(uR"(<(\w+)\|(\w+)>)"_s), group).toLatin1();
            };
            const QMap<QString, QByteArray> before{{path, side(u"\\1"_s)}};
            const DeprecationPatch patch = DeprecationPatch::of(std::array{deprecated(subject)}, {before});
            QCOMPARE(appliedByGit(before, patch.diff).value(path), side(u"\\2"_s));
            QCOMPARE(leftoverLines(patch).isEmpty(), leftover.isEmpty());
            VERIFY_CONTAINS(leftoverLines(patch).join(u'\n'), leftover);
        }
    }

    void listsWhatTheRestOfTheRepositoryForbids()
    {
        const QByteArray workflow =
            "jobs: {a: {runs-on: '${{ matrix.os }}', strategy: {matrix: {os: [ubuntu-20.04]}}, steps: [{uses: ./setup}, {uses: actions/checkout@v3}]}}";
        const auto leftovers = [](const DeprecationPatch::Repository &repository) {
            return leftoverLines(
                       DeprecationPatch::of(
                           std::array{deprecated(u"ubuntu-20.04"_s), deprecated(u"actions/checkout@v3"_s)}, repository))
                .join(u'\n');
        };
        const QMap<QString, QByteArray> files{{u"ci.yml"_s, workflow},
                                              {u"setup/action.yml"_s, "runs: {steps: [{run: make}]}"}};
        QCOMPARE(leftovers({files}), QString());
        VERIFY_CONTAINS(leftovers({files, true}), u"gh actions-lock");
        VERIFY_CONTAINS(leftovers({files, false, {u"a (ubuntu-20.04)"_s}}), u"required check");
        VERIFY_CONTAINS(leftovers({{{u"ci.lock.yml"_s, workflow}}}), u"gh aw compile");
        VERIFY_CONTAINS(
            leftovers({{{u"ci.yml"_s, workflow},
                        {u"setup/action.yml"_s, "runs:\n  steps:\n    - if: endsWith(matrix.os, '0.04')"}}}),
            u"setup/action.yml:3");
    }
};

RUNBOARD_TEST(PatchTest)

} // namespace runboard::test

#include "patch_test.moc"
