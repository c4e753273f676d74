#include "models/analysis/matrix/joblayouts.h"
#include "models/domain/base/text.h"
#include "tests/support/testing.h"

#include <QDir>

#include <nlohmann/json.hpp>

namespace runboard::test {

/// Real workflow files, with the model-labelled jobs that they make.
class WorkflowCorpusTest : public QObject
{
    Q_OBJECT

    static std::shared_ptr<const WorkflowDefinition> definitionOf(const QFileInfo &file)
    {
        QMap<QString, QString> texts{{file.fileName(), QString::fromUtf8(contentsOf(file.filePath()))}};
        for (const QFileInfo &called : QDir(file.path() + u"/called/"_s + file.baseName()).entryInfoList(QDir::Files))
            texts.insert(u".github/workflows/"_s + called.fileName(), QString::fromUtf8(contentsOf(called.filePath())));
        return std::make_shared<const WorkflowDefinition>(file.fileName(), texts);
    }

private slots:
    void nearlyAllJobsGetTheirGroupAndValues()
    {
        int total = 0;
        int right = 0;
        for (const QFileInfo &file : QDir(referencePath(u"corpus/workflows"_s)).entryInfoList({u"*.yml"_s})) {
            const auto jobs = nlohmann::json::parse(
                contentsOf(file.filePath().replace(u".yml"_s, u".expected.json"_s)).toStdString())["jobs"];
            const auto textOf = [](const nlohmann::json &value) {
                return QString::fromStdString(value.get<std::string>());
            };
            QStringList names;
            for (const auto &job : jobs)
                names.append(textOf(job["name"]));
            const JobLayout layout = layoutOf(names, definitionOf(file));

            for (const auto &job : jobs) {
                const QString name = textOf(job["name"]);
                const Leaves found = layout.valuesOf(name);
                bool isRight = layout.groupOf(name) == textOf(job["group"]);
                for (const auto &[axis, value] : job["axes"].items()) {
                    // Only values that show in the name are asked for.
                    if (name.contains(textOf(value)) && !textOf(value).isEmpty())
                        isRight = isRight && found.contains({QString::fromStdString(axis), textOf(value)});
                }
                if (!isRight)
                    qInfo() << file.fileName() << name << layout.groupOf(name) << found;
                ++total;
                right += isRight;
            }
        }
        qInfo("%d of %d jobs", right, total);
        QVERIFY(total > 200 && right * 100 >= total * 95);
    }
};

RUNBOARD_REFERENCE_TEST(WorkflowCorpusTest)

} // namespace runboard::test

#include "workflowcorpus_test.moc"
