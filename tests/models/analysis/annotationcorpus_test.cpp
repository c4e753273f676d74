#include "models/analysis/messages/message.h"
#include "models/domain/base/text.h"
#include "models/formats/json.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// Real messages with model-labelled answers.
class AnnotationCorpusTest : public QObject
{
    Q_OBJECT

private slots:
    void nearlyAllGetTheirKindAndCause()
    {
        int total = 0;
        int right = 0;
        int rightInDetail = 0;
        for (const QByteArray &line : contentsOf(referencePath(u"corpus/annotations.jsonl"_s)).trimmed().split('\n')) {
            const Json row = must(Json::parse(line));
            const Message message = interpret({.message = row["message"].text()});
            const bool isRight = kindKey(message.kind) == row["kind"].text()
                && (message.cause ? causeKey(*message.cause) : QString()) == row["cause"].text();
            const bool hasDetails = message.subjects == row["subjects"].texts()
                && (row["by"].text().isEmpty() || message.by == row["by"].text())
                && message.deadline.value_or(QDate()).toString(Qt::ISODate) == row["deadline"].text();
            if (!isRight || !hasDetails)
                qInfo() << kindKey(message.kind) << message.by << message.subjects << message.deadline.value_or(QDate())
                        << "for" << line;
            ++total;
            right += isRight;
            rightInDetail += isRight && hasDetails;
        }
        qInfo("Of %d: %d with kind and cause, %d also with culprit, subjects and deadline", total, right,
              rightInDetail);
        QVERIFY(total > 50);
        QVERIFY(rightInDetail * 100 >= total * 95);
    }
};

RUNBOARD_REFERENCE_TEST(AnnotationCorpusTest)

} // namespace runboard::test

#include "annotationcorpus_test.moc"
