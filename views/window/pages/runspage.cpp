#include "views/window/pages/runspage.h"

#include <QHeaderView>
#include <QPalette>

namespace runboard {

RunsPage::RunsPage(Session &session)
    : ListPage(session, topicOf(Tab::Runs))
{
    m_day->setToolTip(Tr::tr("Show all days again"));
    QBoxLayout *chips = row({m_day}, 4);
    for (const Outcome outcome : runOutcomes) {
        QPushButton *chip = m_outcomes[outcome] = linkButton({});
        chip->setForegroundRole(QPalette::Text);
        chip->setCheckable(true);
        chip->setAccessibleName(outcomeText(outcome));
        chips->addWidget(chip);
        connect(chip, &QPushButton::clicked, this, &RunsPage::askAnew);
    }
    chips->addStretch();
    sentenceRow().insertLayout(0, chips);
    pane().list().keepSourceOrder();

    connect(pane().list().header(), &QHeaderView::sortIndicatorChanged, this, &RunsPage::askAnew, Qt::QueuedConnection);
    connect(m_day, &QPushButton::clicked, this, [this] {
        m_created.reset();
        askAnew();
    });
}

RunCriteria RunsPage::criteria() const
{
    RunCriteria criteria{.created = m_created};
    for (const auto &[outcome, chip] : m_outcomes) {
        if (chip->isChecked())
            criteria.outcomes.insert(outcome);
    }
    if (const QHeaderView &header = *pane().list().header(); header.sortIndicatorSection() >= 0) {
        criteria.order = RunCriteria::Order(header.sortIndicatorSection());
        criteria.isDescending = header.sortIndicatorOrder() == Qt::DescendingOrder;
    }
    return criteria;
}

void RunsPage::setCriteria(const RunCriteria &criteria)
{
    m_created = criteria.created;
    for (const auto &[outcome, chip] : m_outcomes)
        chip->setChecked(criteria.outcomes.contains(outcome));
    updateControls();
}

void RunsPage::goTo(const Place &place)
{
    setCriteria(place.criteria.value_or(RunCriteria()));
    ListPage::goTo(place);
}

void RunsPage::leaveProject()
{
    setCriteria({});
    ListPage::leaveProject();
}

void RunsPage::showAnswer(Answer answer)
{
    m_counts = answer.outcomes;
    updateControls();
    ListPage::showAnswer(std::move(answer));
}

QVariantMap RunsPage::viewState() const
{
    QStringList outcomes;
    std::ranges::transform(criteria().outcomes, std::back_inserter(outcomes), outcomeKey);
    QVariantMap state = ListPage::viewState();
    // Those that came with a day were a chart's choice, not the user's.
    state.insert(u"outcomes"_s, m_created ? QStringList() : outcomes);
    return state;
}

void RunsPage::restoreViewState(const QVariantMap &state)
{
    ListPage::restoreViewState(state);
    for (const auto &[outcome, chip] : m_outcomes)
        chip->setChecked(state.value(u"outcomes"_s).toStringList().contains(outcomeKey(outcome)));
    updateControls();
}

void RunsPage::updateControls()
{
    for (const auto &[outcome, chip] : m_outcomes) {
        chip->setVisible(m_counts[outcome] > 0 || chip->isChecked());
        chip->setText(u"%1 %2"_s.arg(outcomeText(outcome), numberText(m_counts[outcome])));
        chip->setIcon(markIcon(markOf(outcome), *this));
    }
    m_day->setVisible(m_created.has_value());
    if (m_created) {
        const QDate first = toLocal(m_created->from).date();
        const QDate last = toLocal(m_created->to - 1s).date();
        m_day->setText((first == last ? dayText(first) : Tr::tr("%1 to %2").arg(dayText(first), dayText(last)))
                       + u"  ×"_s);
    }
}

void RunsPage::changeEvent(QEvent *event)
{
    ListPage::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        updateControls();
}

} // namespace runboard
