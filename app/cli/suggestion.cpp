#include "app/cli/suggestion.h"

#include "models/domain/text.h"

#include <numeric>

namespace runboard {

namespace {

/// The letters to add, drop, change or swap with their neighbour.
int slipsBetween(const QString &from, const QString &to)
{
    QList<int> last(to.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    QList<int> beforeLast;
    for (int row = 1; row <= from.size(); ++row) {
        QList<int> current(to.size() + 1, row);
        for (int column = 1; column <= to.size(); ++column) {
            current[column] = std::min(
                {last[column] + 1, current[column - 1] + 1, last[column - 1] + int(from[row - 1] != to[column - 1])});
            if (row > 1 && column > 1 && from[row - 1] == to[column - 2] && from[row - 2] == to[column - 1])
                current[column] = std::min(current[column], beforeLast[column - 2] + 1);
        }
        beforeLast = std::exchange(last, current);
    }
    return last.last();
}

} // namespace

QString suggestionFor(const QString &typed, const QStringList &known)
{
    const QString word = typed.toLower();
    QString nearest;
    int fewest = word.size() > 4 ? 3 : 2;
    for (const QString &each : known) {
        const bool isCutShort = word.size() > 2 && each.startsWith(word);
        if (const int slips = isCutShort ? 1 : slipsBetween(word, each); slips < fewest && !each.isEmpty())
            std::tie(nearest, fewest) = std::pair(each, slips);
    }
    return nearest.isEmpty() ? QString() : Tr::tr("Did you mean “%1”?").arg(nearest);
}

} // namespace runboard
