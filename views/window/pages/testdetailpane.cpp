#include "views/window/pages/testdetailpane.h"

#include "models/domain/base/text.h"
#include "models/items/testtables.h"
#include "models/wording/testtext.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/layouts.h"
#include "views/widgets/lists/panes.h"

namespace runboard {

TestDetailPane::TestDetailPane(Queries &queries, HandOnMenu &handOn)
    : m_queries(queries)
    , m_handOn(handOn)
    , m_rows(new CellView(tables::testRowColumns(), Tr::tr("Results by configuration"), {tables::ConfigurationColumn}))
    , m_failures(
          new CellView(tables::testFailureColumns(), Tr::tr("Failing jobs"), {0}, CellDelegate::Notes::BelowText))
    , m_failureCard(new Card(
          column({(new Label(Tr::tr("How it fails")))->strong(), m_causes[0], m_causes[1], {m_failures, 1}}, 4)))
{
    m_failures->setHeaderHidden(true);
    for (CellView *view : {m_rows, m_failures}) {
        view->setRootIsDecorated(false);
        view->setTextElideMode(Qt::ElideMiddle);
        view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }
    m_rows->makeArrangeable(u"Configurations"_s);
    auto *results = new Card(column({row({{m_title, 1}, handOn.newButton()}), m_facts, {m_rows, 1}}, 4));
    setLayout(row({new Panes(Qt::Horizontal, u"detail panes"_s, {{results, 7}, {m_failureCard, 3}})}));
    connect(m_failures, &ItemTree::linkActivated, this,
            [this](const Link &link) { emit runRequested(m_scope->project().id, link); });
}

void TestDetailPane::showTest(const ScopePtr &scope, const QString &name)
{
    m_handOn.setSubject(scope, name);
    m_loading.start(m_queries.ask(&Index::test, scope, name), [this, scope](const Result<TestDetail> &detail) {
        m_scope = scope;
        showDetail(detail.value_or(TestDetail()));
        if (!detail)
            m_facts->setText(detail.error().message);
    });
}

void TestDetailPane::showDetail(const TestDetail &detail)
{
    m_title->setText(printable(detail.summary.name));
    m_facts->setText(sentences({testEvidenceText(detail.summary),
                                detail.runsInATile > 1
                                    ? Tr::tr("A tile is the worst of %1 runs.").arg(numberText(detail.runsInATile))
                                    : QString()}));
    m_rows->setEntries(tables::testRowEntries(detail));
    m_hasDurations =
        std::ranges::any_of(detail.rows, [](const TestDetail::Row &row) { return !row.durations.empty(); });

    m_failureCard->setVisible(!detail.failures.empty());
    m_failures->setEntries(tables::testFailureEntries(detail, m_scope->now));
    for (size_t place = 0; place < m_causes.size(); ++place) {
        m_causes[place]->setVisible(place < detail.causes.size());
        if (place >= detail.causes.size())
            continue;
        const auto &[cause, count] = detail.causes[place];
        m_causes[place]->setText(Tr::tr("%1 × %2").arg(numberText(count), shortened(printable(cause), 120)));
    }
    fitColumns();
}

void TestDetailPane::resizeEvent(QResizeEvent *event)
{
    QWidget::resizeEvent(event);
    fitColumns();
}

void TestDetailPane::fitColumns()
{
    const bool isWide = m_failureCard->isHidden() || width() >= fontMetrics().averageCharWidth() * 130;
    m_rows->setColumnHidden(tables::ConfigurationDurationsColumn, !m_hasDurations || !isWide);
    m_rows->setColumnHidden(tables::ConfigurationMedianColumn, !m_hasDurations);
    m_rows->setColumnHidden(tables::ConfigurationFailedColumn, m_hasDurations && !isWide);
    m_failures->setColumnHidden(1, !isWide);
}

} // namespace runboard
