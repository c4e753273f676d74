#include "views/pages/runspage.h"

#include "models/domain/text.h"
#include "views/theme/painting.h"
#include "views/widgets/card.h"
#include "views/widgets/layouts.h"

#include <QEvent>

namespace runboard {

RunsPage::RunsPage()
    : m_search(textField(Tr::tr("Search runs")))
    , m_list(new ItemTree(&m_filter, Tr::tr("Runs"), {RunListModel::TitleColumn}, CellDelegate::Notes::BelowText))
{
    m_search->setClearButtonEnabled(true);
    m_list->setRootIsDecorated(false);
    m_list->enableSorting();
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
    connect(m_search, &QLineEdit::textEdited, this, &RunsPage::applyControls);
    connect(m_day, &QPushButton::clicked, this,
            [this] { setCriteria({m_filter.criteria().words, m_filter.criteria().outcomes}); });
}

void RunsPage::showBoard(const BoardPtr &board)
{
    const bool otherProject = m_board && m_board->project().id != board->project().id;
    m_board = board;
    m_model.setBoard(board);
    if (otherProject)
        setCriteria({});
    updateControls();
}

void RunsPage::setCriteria(const RunCriteria &criteria)
{
    m_search->setText(criteria.words.join(u' '));
    m_filter.setCriteria(criteria);
    updateControls();
}

QVariantMap RunsPage::viewState() const
{
    QStringList outcomes;
    std::ranges::transform(m_filter.criteria().outcomes, std::back_inserter(outcomes), outcomeKey);
    QVariantMap state = Page::viewState();
    // Those that came with a day were a chart's choice, not the user's.
    state.insert(u"outcomes"_s, m_filter.criteria().created ? QStringList() : outcomes);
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
    RunCriteria criteria{.words = m_search->text().split(u' ', Qt::SkipEmptyParts),
                         .created = m_filter.criteria().created};
    for (const auto &[outcome, chip] : m_outcomes) {
        if (chip->isChecked())
            criteria.outcomes.insert(outcome);
    }
    m_filter.setCriteria(criteria);
    updateControls();
}

void RunsPage::updateControls()
{
    if (!m_board)
        return;
    const RunCriteria &criteria = m_filter.criteria();
    std::map<Outcome, int> counts;
    for (const RunPtr &run : m_board->runs)
        counts[run->outcome] += !criteria.created || criteria.created->contains(run->run.created);
    for (const auto &[outcome, chip] : m_outcomes) {
        chip->setChecked(criteria.outcomes.contains(outcome));
        chip->setVisible(counts[outcome] > 0 || chip->isChecked());
        chip->setText(u"%1 %2"_s.arg(outcomeText(outcome), numberText(counts[outcome])));
        chip->setIcon(markIcon(markOf(outcome), *this));
    }

    m_day->setVisible(criteria.created.has_value());
    if (criteria.created) {
        const QDate first = toLocal(criteria.created->from).date();
        const QDate last = toLocal(criteria.created->to - 1s).date();
        m_day->setText((first == last ? dayText(first) : Tr::tr("%1 to %2").arg(dayText(first), dayText(last)))
                       + u"  ×"_s);
    }

    const int total = int(m_board->runs.size());
    QString text = m_filter.rowCount() == total
        ? Tr::tr("%Ln run(s)", nullptr, total)
        : Tr::tr("%1 of %Ln run(s)", nullptr, total).arg(numberText(m_filter.rowCount()));
    if (const std::optional<double> rate = m_board->results.rate(); rate && m_filter.rowCount() == total)
        text = Tr::tr("%1 · pass rate %2 of %3 decided")
                   .arg(text, percentText(*rate), numberText(m_board->results.decided));
    m_count->setText(text);
}

void RunsPage::changeEvent(QEvent *event)
{
    Page::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        updateControls();
}

} // namespace runboard
