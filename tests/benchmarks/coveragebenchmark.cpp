#include "models/domain/base/text.h"
#include "tests/benchmarks/benchmarks.h"

#include <QProcess>
#include <QTemporaryFile>

#include <sys/resource.h>

namespace runboard::bench {
namespace {

/// Files of 400 lines, every tenth with two branches.
void appendLcov(QFile &file, qint64 size)
{
    while (file.pos() < size) {
        QByteArray section = "SF:/build/src/part" + QByteArray::number(file.pos() % 97) + "/unit"
            + QByteArray::number(file.pos()) + ".cpp\n";
        for (int number = 1; number <= 400; ++number) {
            const QByteArray line = QByteArray::number(number);
            section += "DA:" + line + ',' + QByteArray::number(number % 7) + '\n';
            if (number % 10 == 0)
                section += "BRDA:" + line + ",0,0,1\nBRDA:" + line + ",0,1,0\n";
        }
        file.write(section + "end_of_record\n");
    }
    file.flush();
}

} // namespace

void coverageFiles()
{
    std::printf("runboard coverage, on an LCOV file of\n");
    QTemporaryFile file;
    if (!file.open())
        qFatal("No temporary file");
    for (const int megabytes : {25, 50, 100}) {
        appendLcov(file, megabytes * qint64(1'000'000));
        QProcess program;
        const double time = millisecondsOf([&] {
            program.start(QString::fromUtf8(RUNBOARD_PROGRAM), {u"coverage"_s, file.fileName()});
            program.waitForFinished(-1);
        });
        if (!program.readAllStandardOutput().startsWith("Coverage 77.00%"))
            qFatal("The report was not read rightly");
        rusage usage{};
        getrusage(RUSAGE_CHILDREN, &usage);
        std::printf("  %3d MB  %7.0f ms  %4ld MB of memory at most\n", megabytes, time,
                    usage.ru_maxrss * 1024 / 1'000'000);
    }
}

} // namespace runboard::bench
