#include "models/domain/base/text.h"
#include "models/formats/yamlscalars.h"
#include "tests/support/patches.h"
#include "tests/support/testing.h"

#include "tests/support/needs.h"
#include <QDirIterator>

namespace runboard::test {

class PatchCorpusTest : public QObject
{
    Q_OBJECT

private slots:
    void gitAndYamlTakeThePatchOfEveryRealWorkflow()
    {
        NEEDS_PROGRAM("git");
        int handled = 0;
        for (QDirIterator files(referencePath(u"corpus/workflows"_s), {u"*.yml"_s, u"*.yaml"_s}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QByteArray original = contentsOf(files.next());
            for (const QByteArray &file : {original, QByteArray(original).replace('\n', "\r\n")}) {
                const std::vector<YamlScalar> before = must(outlineOfYaml(file)).scalars;
                std::vector<Deprecation> items;
                for (const YamlScalar &scalar : before) {
                    if (scalar.path.endsWith(u"uses"_s) || isRetiringLabel(scalar.value))
                        items.push_back(deprecated(scalar.value));
                }
                const DeprecationPatch patch = DeprecationPatch::of(items, {.files = {{files.fileName(), file}}});
                const QByteArray applied = appliedByGit({{files.fileName(), file}}, patch.diff).value(files.fileName());
                const std::vector<YamlScalar> after = must(outlineOfYaml(applied)).scalars;
                QCOMPARE(after.size(), before.size());
                int values = 0;
                QSet<int> nodes;
                qsizetype growth = 0;
                for (size_t place = 0; place < before.size(); ++place) {
                    if (after[place].value == before[place].value || nodes.contains(before[place].node))
                        continue;
                    nodes.insert(before[place].node);
                    QCOMPARE(after[place].value, deprecationFacts(before[place].value, {}).replacement);
                    ++values;
                    growth += after[place].value.size() - before[place].value.size();
                }
                QCOMPARE(values, patch.values);
                QCOMPARE(applied.size(), file.size() + growth);
                handled += values + int(patch.leftovers.size());
            }
        }
        QVERIFY2(handled > 20, qPrintable(QString::number(handled)));
    }
};

RUNBOARD_REFERENCE_TEST(PatchCorpusTest)

} // namespace runboard::test

#include "patchcorpus_test.moc"
