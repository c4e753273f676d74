#include "models/domain/text.h"
#include "tests/benchmarks/benchmarks.h"
#include "views/theme/appearance.h"

#include <QApplication>

using namespace runboard;

/// Runs the benchmarks that the arguments name, or all.
int main(int argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const Appearance appearance(Appearance::Scheme::Light);
    const QStringList wanted = QApplication::arguments().mid(1);
    // The first starts other programs, whose peak memory would count that of this one if it had grown.
    const QList<std::pair<QString, void (*)()>> all{{u"coverage"_s, bench::coverageFiles}, {u"logs"_s, bench::logs}};
    for (const auto &[name, run] : all) {
        if (wanted.isEmpty() || wanted.contains(name))
            run();
    }
}
