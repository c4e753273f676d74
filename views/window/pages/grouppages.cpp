#include "views/window/pages/grouppages.h"

#include "models/domain/base/text.h"
#include "models/items/annotationmodel.h"
#include "models/items/cancellationmodel.h"
#include "models/wording/grouptext.h"
#include "models/wording/scopetext.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

GroupPage::GroupPage(Queries &queries, QAbstractItemModel *model, const QString &name, const QString &key,
                     const QList<int> &wideColumns, CellDelegate::Notes notes)
    : Page(queries)
    , m_sorted(new SortProxy(model, this))
    , m_search(textField(Tr::tr("Search")))
    , m_tree(new ItemTree(m_sorted, name, wideColumns, notes))
{
    model->setParent(m_sorted);
    m_search->setClearButtonEnabled(true);
    m_tree->makeArrangeable(key);

    m_tree->setEmptyText(Tr::tr("Nothing matches the search."));
    m_stack->addWidget(m_placeholder);
    m_summaryRow = row({{m_summary, 1}});
    m_stack->addWidget(boxed(column({new Card(m_summaryRow), {new Card(column({m_tree})), 1}}, cardGap)));
    setLayout(column({m_stack}));

    connect(m_tree, &ItemTree::linkActivated, this,
            [this](const Link &link) { emit runOpened(projectAt(m_tree->currentIndex()), link); });
    connect(m_search, &QLineEdit::textChanged, m_sorted, &SortProxy::setFilterFixedString);
}

void GroupPage::addButton(QWidget *button)
{
    m_summaryRow->addWidget(button);
}

void GroupPage::present(const Summary &summary, const QString &nothing)
{
    m_stack->setCurrentIndex(m_sorted->sourceModel()->rowCount() > 0 ? 1 : 0);
    QStringList gaps;
    QStringList blindSpots;
    int runs = 0;
    for (const ScopePtr &each : scopes()) {
        gaps += gapNotes(*each);
        blindSpots += blindSpotNotes(each->project());
        runs += each->runCount();
    }
    blindSpots.removeDuplicates();
    const QStringList unknown = gaps + blindSpots;
    m_summary->setSummary({summary.headline, sentences(QStringList{summary.detail} + blindSpots)});
    if (unknown.isEmpty())
        m_placeholder->setState({markOf(Outcome::Passed), nothing, Tr::tr("In the %Ln runs in view.", nullptr, runs)});
    else
        m_placeholder->setState({markOf(Outcome::Unknown), gaps.isEmpty() ? Tr::tr("None found") : Tr::tr("Not known"),
                                 unknown.join(u' ')});
}

AnnotationsPage::AnnotationsPage(Queries &queries)
    : GroupPage(queries, new AnnotationModel, Tr::tr("Annotations"), u"Annotations"_s, {AnnotationModel::MessageColumn})
{
}

void AnnotationsPage::reload()
{
    const auto show = [this](std::vector<AnnotationGroup> groups) {
        const Summary summary{annotationTally(groups) + u'.',
                              Tr::tr("Errors come first, and noise last. Open a row to see its jobs.")};
        model<AnnotationModel>().setGroups(std::move(groups), scope()->now);
        present(summary, Tr::tr("No annotations"));
    };
    load(show, &Index::annotations, scope());
}

CancellationsPage::CancellationsPage(Queries &queries)
    : GroupPage(queries, new CancellationModel, Tr::tr("Cancellations"), u"Cancellations"_s,
                {CancellationModel::CauseColumn, CancellationModel::ByColumn})
{
}

void CancellationsPage::reload()
{
    const auto show = [this](std::vector<CancellationGroup> groups) {
        const Summary summary = cancellationsSummary(groups);
        model<CancellationModel>().setGroups(std::move(groups), scope()->now);
        present(summary, Tr::tr("Nothing was cancelled or timed out"));
    };
    load(show, &Index::cancellations, scope());
}

} // namespace runboard
