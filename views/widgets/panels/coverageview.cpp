#include "views/widgets/panels/coverageview.h"

#include "models/topics/coverage/coveragetables.h"
#include "views/drawing/painting.h"
#include "views/widgets/lists/panes.h"
#include <QAbstractItemView>
#include <QSizePolicy>

namespace runboard {

CoverageView::CoverageView(QWidget *beside)
    : m_totals(new TableView(Tr::tr("Coverage Diff")))
    , m_folders(new TableView(Tr::tr("Files")))
    , m_indirect(new TableView(Tr::tr("Indirect changes")))
{
    m_totals->showAllRows();
    m_totals->setSelectionMode(QAbstractItemView::NoSelection);
    m_totalsCard->setContent(column({m_headline, m_totals, m_provenance, stretch}, 2));
    m_folders->makeArrangeable(u"Files"_s);
    m_indirect->makeArrangeable(u"Indirect changes"_s);
    m_folders->setMinimumWidth(fontMetrics().averageCharWidth() * 44);
    m_tabs->addTab(Tr::tr("Diff"), m_diff);
    m_tabs->addTab(Tr::tr("Indirect changes"), m_indirect);
    for (TableView *view : {m_folders, m_indirect}) {
        view->setTextElideMode(Qt::ElideLeft);
        view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }
    m_stack->addWidget(new Card(column({m_placeholder})));
    m_stack->addWidget(new Panes(Qt::Horizontal, u"panes"_s, {{new Card(column({m_folders})), 1}, {m_tabs, 1}}));

    QBoxLayout *top = row({{m_totalsCard, 1}}, cardGap);
    if (beside)
        top->insertWidget(0, beside, 1);
    setLayout(column({top, {m_stack, 1}}, cardGap));

    connect(m_folders, &TableView::currentRowChanged, this,
            [this] { m_diff->showFiles(m_comparison, m_folders->currentKey()); });
}

void CoverageView::showTotals(const CoverageDiff &totals)
{
    const std::optional<Percent> change = totals.change();
    const bool namesPatch = totals.patch && totals.head;
    m_headline->setSummary({Tr::tr("Coverage %1").arg(totals.text()),
                            namesPatch ? Tr::tr("patch %1").arg(totals.patch->percent.text()) : QString()});
    Tone tone = Tone::Plain;
    if (change)
        tone = change->units < 0 ? Tone::Bad : Tone::Good;
    m_totalsCard->setEdge(totals.isComplete() ? tone : Tone::Warning);
    m_totals->setTable(totalsTable(totals));
    m_totals->setMinimumWidth(fontMetrics().averageCharWidth() * 43
                              + 2 * cellPadding * m_totals->model()->columnCount());
    m_provenance->setText(printable(totals.provenance()));
}

void CoverageView::showComparison(const ComparisonPtr &comparison)
{
    showTotals(comparison->totals);
    if (comparison->files.empty() && comparison->totals.source == CoverageSource::Artifacts)
        return showState({markOf(Outcome::Unknown), Tr::tr("No report could be read")});
    if (comparison->files.empty())
        return showState(
            {markOf(Outcome::Skipped), Tr::tr("No lines to show"),
             Tr::tr(
                 "These figures come from %1, which has only totals. A report in an artifact would add files and lines.")
                 .arg(coverageSourceText(comparison->totals.source))});
    m_comparison = comparison;
    m_folders->setTable(folderTable(*comparison));
    openChangedFolders({});
    m_indirect->setTable(indirectTable(*comparison));
    m_indirect->setEmptyText(
        comparison->knowsIndirect
            ? Tr::tr("No line outside the diff changed its coverage.")
            : Tr::tr(
                  "They can be found only if base and head have the same set of reports, and the diff starts at the base."));
    m_diff->showFiles(comparison, m_folders->currentKey());
    m_stack->setCurrentIndex(1);
}

void CoverageView::openChangedFolders(const QModelIndex &parent)
{
    const QAbstractItemModel &model = *m_folders->model();
    for (int row = 0; row < model.rowCount(parent); ++row) {
        const auto hasText = [&](int column) { return !model.index(row, column, parent).data().toString().isEmpty(); };
        if (const QModelIndex folder = model.index(row, 0, parent);
            model.hasChildren(folder) && (model.rowCount(parent) == 1 || hasText(2) || hasText(3))) {
            m_folders->expand(folder);
            openChangedFolders(folder);
        }
    }
}

void CoverageView::showState(const Placeholder::State &state)
{
    m_placeholder->setState(state);
    m_stack->setCurrentIndex(0);
}

} // namespace runboard
