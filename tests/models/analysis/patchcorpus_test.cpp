#include "models/domain/text.h"
#include "models/formats/yamlscalars.h"
#include "tests/support/patches.h"
#include "tests/support/testing.h"

#include <QDirIterator>

namespace runboard::test {

class PatchCorpusTest : public QObject
{
    Q_OBJECT

private slots:
    void gitAndYamlTakeThePatchOfEveryRealWorkflow()
    {
        int changed = 0;
        for (QDirIterator files(referencePath(u"corpus/workflows"_s), {u"*.yml"_s, u"*.yaml"_s}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QByteArray original = contentsOf(files.next());
            for (const QByteArray &file : {original, QByteArray(original).replace('\n', "\r\n")}) {
                const std::vector<YamlScalar> before = must(scalarsOfYaml(file));
                std::vector<Deprecation> items;
                for (const YamlScalar &scalar : before) {
                    if (scalar.path.last() == u"uses" || isRetiringLabel(scalar.value))
                        items.push_back(deprecated(scalar.value));
                }
                const DeprecationPatch patch = DeprecationPatch::of(items, {{files.fileName(), file}});
                const QByteArray applied = appliedByGit({{files.fileName(), file}}, patch.diff).value(files.fileName());
                const std::vector<YamlScalar> after = must(scalarsOfYaml(applied));
                QCOMPARE(after.size(), before.size());
                int values = 0;
                qsizetype growth = 0;
                for (size_t place = 0; place < before.size(); ++place) {
                    if (after[place].value == before[place].value)
                        continue;
                    QCOMPARE(after[place].value, deprecationFacts(before[place].value, {}).replacement);
                    ++values;
                    growth += after[place].value.size() - before[place].value.size();
                }
                QCOMPARE(values, patch.values);
                QCOMPARE(applied.size(), file.size() + growth);
                changed += values;
            }
        }
        QVERIFY2(changed > 20, qPrintable(QString::number(changed)));
    }
};

RUNBOARD_REFERENCE_TEST(PatchCorpusTest)

} // namespace runboard::test

#include "patchcorpus_test.moc"
