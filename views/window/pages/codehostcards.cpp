#include "views/window/pages/codehostcards.h"

#include "models/domain/base/text.h"
#include "models/items/forgetables.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {
namespace {

void showInCard(CellView *view, const CellTable::Entries &entries)
{
    view->setEntries(entries);
    view->parentWidget()->setVisible(!entries.empty());
}

} // namespace

CodeHostCards::CodeHostCards()
    : m_pulls(
          new CellView(tables::pullColumns(), Tr::tr("Latest pull requests"), {1, 2}, CellDelegate::Notes::BelowText))
    , m_checks(new CellView(tables::checkColumns(), Tr::tr("Checks of other services"), {1, 3}))
    , m_deployments(new CellView(tables::deploymentColumns(), Tr::tr("Deployments"), {2}))
{
    m_pulls->showAllRows();
    m_pulls->makeArrangeable(u"Pull requests"_s);
    m_pulls->setClickText(Tr::tr("Open"));
    m_deployments->makeArrangeable(u"Deployments"_s);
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

void CodeHostCards::showOverview(const Overview &overview, Time now)
{
    std::vector<PullCheck> checks;
    checks.reserve(overview.tip.checks.size());
    for (const Check &check : overview.tip.checks)
        checks.push_back({check});
    m_checksTitle->setText(printable(Tr::tr("Checks of other services on %1").arg(overview.tip.branch)));
    showInCard(m_pulls, tables::pullEntries(overview.pulls, now));
    showInCard(m_deployments, tables::environmentEntries(overview.environments, now));
    showInCard(m_checks, tables::checkEntries(checks, {}));
    setVisible(!overview.pulls.empty() || !overview.environments.empty() || !checks.empty());
}

} // namespace runboard
