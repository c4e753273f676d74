#include "views/pages/forgecards.h"

#include "models/domain/text.h"
#include "models/items/forgetables.h"
#include "views/widgets/layouts.h"

namespace runboard {
namespace {

constexpr size_t pullsOnOverview = 8;

void showInCard(CellView *view, const CellTable::Entries &entries)
{
    view->setEntries(entries);
    view->parentWidget()->setVisible(!entries.empty());
}

} // namespace

ForgeCards::ForgeCards()
    : m_pulls(
          new CellView(tables::pullColumns(), Tr::tr("Latest pull requests"), {1, 2}, CellDelegate::Notes::BelowText))
    , m_checks(new CellView(tables::checkColumns(), Tr::tr("Checks of other services"), {1, 3}))
    , m_deployments(new CellView(tables::deploymentColumns(), Tr::tr("Deployments"), {2}))
{
    m_pulls->showAllRows();
    m_checks->setHeaderHidden(true);
    m_deployments->setActionColumn(tables::deploymentPullColumn);
    for (CellView *view : {m_checks, m_deployments}) {
        view->fitToRows(12);
        view->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        view->openAddressesOnClick();
    }
    const auto title = [](const QString &text) { return (new Label(text))->strong(); };
    setLayout(column({new Card(column({title(Tr::tr("Pull requests")), m_pulls})),
                      new Card(column({title(Tr::tr("Deployments")), m_deployments})),
                      new Card(column({m_checksTitle, m_checks}))},
                     cardGap));
    hide();

    connect(m_pulls, &ItemTree::clicked, this,
            [this](const QModelIndex &index) { emit pullRequested(index.data(KeyRole).toLongLong()); });
    connect(m_deployments, &ItemTree::clicked, this, [this](const QModelIndex &index) {
        if (index.column() == tables::deploymentPullColumn && index.data(SortRole).toLongLong() > 0)
            emit pullRequested(index.data(SortRole).toLongLong());
    });
}

void ForgeCards::showBoard(const BoardPtr &board)
{
    if (!board)
        return hide();
    const ForgeView &forge = board->forge;
    const std::span pulls =
        std::span(forge.pulls).first(board->runs.empty() ? std::min(forge.pulls.size(), pullsOnOverview) : 0);
    std::vector<PullCheck> checks;
    checks.reserve(forge.tip.checks.size());
    for (const Check &check : forge.tip.checks)
        checks.push_back({check});
    m_checksTitle->setText(printable(Tr::tr("Checks of other services on %1").arg(forge.tip.branch)));
    showInCard(m_pulls, tables::pullEntries(pulls, board->now));
    showInCard(m_deployments, tables::environmentEntries(forge, board->now));
    showInCard(m_checks, tables::checkEntries(checks, {}));
    setVisible(!pulls.empty() || !forge.environments.empty() || !checks.empty());
}

} // namespace runboard
