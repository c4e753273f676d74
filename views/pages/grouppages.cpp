#include "views/pages/grouppages.h"

#include "models/domain/text.h"
#include "views/widgets/card.h"
#include "views/widgets/controls.h"
#include "views/widgets/layouts.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QShortcut>
#include <QToolTip>

namespace runboard {

GroupPage::GroupPage(QAbstractItemModel *model, const QString &name, const QList<int> &wideColumns,
                     CellDelegate::Notes notes)
    : m_sorted(new SortProxy(model, this))
    , m_search(textField(Tr::tr("Search")))
    , m_tree(new ItemTree(m_sorted, name, wideColumns, notes))
{
    model->setParent(m_sorted);
    m_search->setClearButtonEnabled(true);
    m_tree->enableSorting();
    m_tree->setEmptyText(Tr::tr("Nothing matches the search."));
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(boxed(column({new Card(row({m_summary})), {new Card(column({m_tree})), 1}}, cardGap)));
    setLayout(column({m_stack}));

    connect(m_tree, &ItemTree::linkActivated, this, &Page::linkActivated);
    connect(m_search, &QLineEdit::textChanged, m_sorted, &SortProxy::setFilterFixedString);
}

void GroupPage::present(const Board &board, const Summary &summary, const QString &nothing)
{
    m_stack->setCurrentIndex(m_sorted->sourceModel()->rowCount() > 0 ? 1 : 0);
    const QStringList unknown = board.gaps + board.blindSpots();
    m_summary->setSummary({summary.headline, (QStringList{summary.detail} + board.blindSpots()).join(u' ').trimmed()});
    if (unknown.isEmpty())
        m_placeholder->setState(
            {markOf(Outcome::Passed), nothing, Tr::tr("In the %Ln run(s) in view.", nullptr, int(board.runs.size()))});
    else
        m_placeholder->setState({markOf(Outcome::Unknown),
                                 board.gaps.isEmpty() ? Tr::tr("None found") : Tr::tr("Not known"),
                                 unknown.join(u' ')});
}

AnnotationsPage::AnnotationsPage()
    : GroupPage(new AnnotationModel, Tr::tr("Annotations"), {AnnotationModel::MessageColumn})
{
}

void AnnotationsPage::showBoard(const BoardPtr &board)
{
    model<AnnotationModel>().setGroups(board->annotations, board->now, board);
    present(*board,
            {annotationTally(board->annotations) + u'.',
             Tr::tr("The most telling come first. Open a row to see its jobs.")},
            Tr::tr("No annotations"));
}

CancellationsPage::CancellationsPage()
    : GroupPage(new CancellationModel, Tr::tr("Cancellations"),
                {CancellationModel::CauseColumn, CancellationModel::ByColumn})
{
}

void CancellationsPage::showBoard(const BoardPtr &board)
{
    model<CancellationModel>().setBoard(board);
    int jobs = 0;
    Seconds lost{};
    for (const CancellationGroup &group : board->cancellations) {
        jobs += group.total.jobs;
        lost += group.total.timeLost;
    }
    Summary summary{
        Tr::tr("%Ln {job was|jobs were} stopped, and %1 of runner time lost.", nullptr, jobs).arg(durationText(lost))};
    if (board->cancellations.size() > 1 && lost > 0s) {
        const Stoppage &most = board->cancellations.front().total;
        summary.detail = Tr::tr("The largest share, %1: %2.")
                             .arg(percentText(double(most.timeLost.count()) / double(lost.count())),
                                  causeSentence(most.cause, {}).toLower());
    }
    present(*board, summary, Tr::tr("Nothing was cancelled or timed out"));
}

DeprecationsPage::DeprecationsPage()
    : GroupPage(new DeprecationModel, Tr::tr("Deprecations"),
                {DeprecationModel::SubjectColumn, DeprecationModel::FixColumn}, CellDelegate::Notes::BelowText)
{
    const auto copyFix = [this](const QModelIndex &index) {
        const QString snippet = index.data(DeprecationModel::SnippetRole).toString();
        if (snippet.isEmpty())
            return;
        QGuiApplication::clipboard()->setText(snippet);
        QToolTip::showText(tree().viewport()->mapToGlobal(tree().visualRect(index).bottomLeft()),
                           plainToolTip(Tr::tr("Copied: %1").arg(snippet)));
    };
    tree().setActionColumn(DeprecationModel::CopyColumn);
    new QShortcut(QKeySequence::Copy, &tree(), [this, copyFix] { copyFix(tree().currentIndex()); }, Qt::WidgetShortcut);
    connect(&tree(), &ItemTree::clicked, this, [copyFix](const QModelIndex &index) {
        if (index.column() == DeprecationModel::CopyColumn)
            copyFix(index);
    });
}

void DeprecationsPage::showBoard(const BoardPtr &board)
{
    model<DeprecationModel>().setBoard(board);
    present(*board,
            {Tr::tr("%Ln thing(s) to replace.", nullptr, int(board->deprecations.size())),
             Tr::tr("The nearest deadline comes first. Open a row to see the jobs that use it.")},
            Tr::tr("No deprecation warnings"));
}

} // namespace runboard
