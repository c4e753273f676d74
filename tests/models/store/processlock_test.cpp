#include "models/store/processlock.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

namespace runboard::test {

class ProcessLockTest : public QObject
{
    Q_OBJECT

private slots:
    void anAbandonedLockIsTaken_data()
    {
        QTest::addColumn<QByteArray>("contents");
        QTest::newRow("killed before it wrote its id") << QByteArray();
        QTest::newRow("left by another container") << QByteArray("1\nrunboard\nanother-host\n");
    }

    void anAbandonedLockIsTaken()
    {
        QFETCH(QByteArray, contents);
        const QTemporaryDir folder;
        const QString path = folder.filePath(QStringLiteral("lock"));
        writeFile(path, contents);
        backdate(path);
        QVERIFY(ProcessLock(path).tryLock());
    }

    void aLivingHolderKeepsItsLockAtAnyAge()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(QStringLiteral("lock"));
        ProcessLock holder(path);
        QVERIFY(holder.tryLock());
        backdate(path);
        QVERIFY(!ProcessLock(path).tryLock());
        holder.unlock();
        QVERIFY(ProcessLock(path).tryLock());
    }
};

RUNBOARD_TEST(ProcessLockTest)

} // namespace runboard::test

#include "processlock_test.moc"
