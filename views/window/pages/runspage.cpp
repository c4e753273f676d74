#include "views/window/pages/runspage.h"

#include "models/domain/base/text.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"

#include <QEvent>
#include <QHeaderView>

namespace runboard {

namespace {

constexpr size_t runsAtFirst = 100;

} // namespace

RunsPage::RunsPage(Queries &queries)
    : Page(queries)
    , m_search(textField(Tr::tr("Search runs")))
    , m_list(new ItemTree(&m_model, Tr::tr("Runs"), {RunListModel::TitleColumn}, CellDelegate::Notes::BelowText))
{
    m_search->setClearButtonEnabled(true);
    m_list->setRootIsDecorated(false);
    m_list->makeArrangeable(u"Runs"_s);

    m_list->setEmptyText(Tr::tr("No run matches the search and the chosen outcomes."));
    m_count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_day->setToolTip(Tr::tr("Show all days again"));

    QBoxLayout *chips = row({m_day}, 4);
    for (const Outcome outcome : runOutcomes) {
        QPushButton *chip = m_outcomes[outcome] = linkButton({});
        chip->setForegroundRole(QPalette::Text);
        chip->setCheckable(true);
        chip->setAccessibleName(outcomeText(outcome));
        chips->addWidget(chip);
        connect(chip, &QPushButton::clicked, this, &RunsPage::applyControls);
    }
    chips->addWidget(m_count, 1);
    setLayout(column({new Card(column({chips, m_list}))}));

    connect(m_list, &ItemTree::linkActivated, this, &Page::linkActivated);
    connect(m_list->header(), &QHeaderView::sortIndicatorChanged, this, &RunsPage::applyControls);
    connect(m_list, &ItemTree::endApproached, this, [this] {
        if (isLoading() || m_model.rowCount() >= m_matching)
            return;
        m_most = 2 * size_t(m_model.rowCount());
        reload();
    });
    connect(m_search, &QLineEdit::textEdited, this, &RunsPage::applyControls);
    connect(m_day, &QPushButton::clicked, this, [this] { setCriteria({m_criteria.words, m_criteria.outcomes}); });
}

void RunsPage::reload()
{
    const int column = m_list->header()->sortIndicatorSection();
    m_criteria.order = column < 0 ? RunCriteria::Order::Created : RunCriteria::Order(column);
    m_criteria.isDescending = column < 0 || m_list->header()->sortIndicatorOrder() == Qt::DescendingOrder;
    load([this](RunList list) { showRuns(std::move(list)); }, &Index::runs, scope(), m_criteria,
         std::max(m_most, runsAtFirst));
}

void RunsPage::showRuns(RunList list)
{
    m_matching = list.matching;
    m_counts = list.outcomes;
    m_model.setRuns(std::move(list.runs), scope()->now);
    updateControls();
}

void RunsPage::setCriteria(const RunCriteria &criteria)
{
    m_search->setText(criteria.words.join(u' '));
    m_criteria = criteria;
    m_most = 0;
    updateControls();
    reload();
}

QVariantMap RunsPage::viewState() const
{
    QStringList outcomes;
    std::ranges::transform(m_criteria.outcomes, std::back_inserter(outcomes), outcomeKey);
    QVariantMap state = Page::viewState();
    // Those that came with a day were a chart's choice, not the user's.
    state.insert(u"outcomes"_s, m_criteria.created ? QStringList() : outcomes);
    return state;
}

void RunsPage::restoreViewState(const QVariantMap &state)
{
    Page::restoreViewState(state);
    RunCriteria criteria;
    for (const Outcome outcome : runOutcomes) {
        if (state.value(u"outcomes"_s).toStringList().contains(outcomeKey(outcome)))
            criteria.outcomes.insert(outcome);
    }
    setCriteria(criteria);
}

void RunsPage::applyControls()
{
    RunCriteria criteria{.words = m_search->text().split(u' ', Qt::SkipEmptyParts), .created = m_criteria.created};
    for (const auto &[outcome, chip] : m_outcomes) {
        if (chip->isChecked())
            criteria.outcomes.insert(outcome);
    }
    m_criteria = criteria;
    m_most = 0;
    updateControls();
    reload();
}

void RunsPage::updateControls()
{

    for (const auto &[outcome, chip] : m_outcomes) {
        chip->setChecked(m_criteria.outcomes.contains(outcome));
        chip->setVisible(m_counts[outcome] > 0 || chip->isChecked());
        chip->setText(u"%1 %2"_s.arg(outcomeText(outcome), numberText(m_counts[outcome])));
        chip->setIcon(markIcon(markOf(outcome), *this));
    }

    m_day->setVisible(m_criteria.created.has_value());
    if (m_criteria.created) {
        const QDate first = toLocal(m_criteria.created->from).date();
        const QDate last = toLocal(m_criteria.created->to - 1s).date();
        m_day->setText((first == last ? dayText(first) : Tr::tr("%1 to %2").arg(dayText(first), dayText(last)))
                       + u"  ×"_s);
    }

    if (!scope())
        return;
    const int total = scope()->runCount();
    const PassCount results = scope()->runs.figures.results();
    QString text = m_matching == total ? Tr::tr("%Ln runs", nullptr, total)
                                       : Tr::tr("%1 of %Ln runs", nullptr, total).arg(numberText(m_matching));
    if (const std::optional<double> rate = results.rate(); rate && m_matching == total)
        text = Tr::tr("%1 · pass rate %2 of %3 decided").arg(text, percentText(*rate), numberText(results.decided));
    m_count->setText(text);
}

void RunsPage::changeEvent(QEvent *event)
{
    Page::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        updateControls();
}

} // namespace runboard
