#include "models/items/testmodel.h"

#include "models/domain/text.h"

namespace runboard {
namespace {

const TestResults::Failure &failureIn(const std::any &value)
{
    const auto *test = std::any_cast<TestResults::Test>(&value);
    return test ? test->failures.front() : std::any_cast<const TestResults::Failure &>(value);
}

} // namespace

TestModel::TestModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Test")}, {Tr::tr("Message")}, {Tr::tr("Result"), Qt::AlignRight}}, parent)
{
}

void TestModel::setResults(const TestResults &results, const RunId &run)
{
    std::vector<Row> rows;
    for (const TestResults::Test &test : results.tests) {
        std::vector<Row> cells;
        cells.reserve(test.failures.size());
        for (const TestResults::Failure &failure : test.failures)
            cells.push_back(
                {failure.cell, failure, failure.job ? std::optional(Link{run, failure.job}) : std::nullopt});
        rows.push_back({test.name, test, {}, given(std::move(cells))});
    }
    setRows(std::move(rows));
}

QString TestModel::messageAt(const QModelIndex &index) const
{
    return index.isValid() ? failureIn(valueAt(index)).message : QString();
}

Cell TestModel::cell(const std::any &value, int column) const
{
    const auto *test = std::any_cast<TestResults::Test>(&value);
    const TestResults::Failure &failure = failureIn(value);
    const bool retried = test ? test->stillFailing() == 0 : failure.passedOnRetry;
    if (column == TestColumn)
        return {.text = test ? test->name : failure.cell, .mark = retried ? flakyMark : markOf(Outcome::Failed)};
    if (column == MessageColumn)
        return {.text = firstLine(failure.message), .tone = Tone::Quiet, .toolTip = failure.message};
    if (retried)
        return {.text = Tr::tr("passed on a retry"), .tone = Tone::Warning};
    return {.text = test ? Tr::tr("fails in %1 of %2").arg(test->stillFailing()).arg(test->cells) : Tr::tr("failed"),
            .tone = Tone::Bad};
}

} // namespace runboard
