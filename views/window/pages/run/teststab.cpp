#include "views/window/pages/run/teststab.h"

#include "models/items/roles.h"
#include "models/topics/problems/testtables.h"
#include "models/topics/problems/testtext.h"
#include "views/drawing/theme.h"
#include "views/widgets/lists/panes.h"
#include <QItemSelectionModel>
#include <QSizePolicy>
#include <utility>

namespace runboard {

TestsTab::TestsTab(Queries &queries, ServiceRequests &requests)
    : m_queries(queries)
    , m_requests(requests)
    , m_tree(new TableView(Tr::tr("Tests of the run")))
{
    m_tree->setTextElideMode(Qt::ElideMiddle);
    m_message->setAccessibleName(Tr::tr("Message of the test"));
    m_message->setReadOnly(true);
    m_message->setTabChangesFocus(true);
    m_message->setFont(fonts::code(font()));
    m_message->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_stack->addWidget(m_placeholder);
    m_tree->makeArrangeable(u"Tests"_s);
    m_stack->addWidget(boxed(
        column({m_summary, {new Panes(Qt::Horizontal, u"tests and message"_s, {{m_tree, 3}, {m_message, 2}}), 1}}, 4)));
    connect(m_tree, &TableView::placeRequested, this, &TestsTab::placeRequested);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex &index) {
        const QStringList places = index.data(KeyRole).toString().split(u'/');
        const size_t test = places.first().toUInt();
        const size_t failure = places.value(1).toUInt();
        const bool isThere = test < m_results.tests.size() && failure < m_results.tests[test].failures.size();
        m_message->setPlainText(isThere ? printableLines(m_results.tests[test].failures[failure].message).join(u'\n')
                                        : QString());
    });
}

void TestsTab::setRun(ProjectId project, const ExplainedRunPtr &run)
{
    if (!run || !m_run || project != m_project || run->run.id != m_run->run.id) {
        m_fetchedFor.reset();
        m_problem.clear();
        m_fetching.cancel();
        m_loading.cancel();
        m_results = {};
        m_tree->setTable({});
        m_placeholder->setState({markOf(Outcome::Running), Tr::tr("Reading test reports…")});
        m_stack->setCurrentWidget(m_placeholder);
    }
    m_project = project;
    if (std::exchange(m_run, run) != run && isVisible())
        load();
}

void TestsTab::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    load();
}

void TestsTab::load()
{
    if (!m_run)
        return;
    if (m_run->run.testScan != TestScan::Done && m_fetchedFor != m_run->run.updated)
        fetch();
    m_loading.start(m_queries.ask(&Index::testsOfRun, m_project, m_run->run.id),
                    [this](const Result<TestResults> &results) {
                        m_results = results.value_or(TestResults());
                        if (!results)
                            m_problem = results.error().message;
                        showResults();
                    });
}

void TestsTab::fetch()
{
    m_fetchedFor = m_run->run.updated;
    m_fetching.start(m_requests.readTests(m_project, m_run->run.id), [this](const Done &done) {
        m_problem = done ? QString() : done.error().message;
        load();
    });
}

void TestsTab::showResults()
{
    Summary summary = runTestsSummary(m_results);
    summary.detail = sentences({summary.detail, printable(m_problem)});
    m_summary->setSummary(summary);
    m_tree->setTable(runTestTable(m_results, m_run->run.id));
    m_stack->setCurrentIndex(m_results.tests.empty() ? 0 : 1);
    if (!m_tree->currentIndex().isValid()) {
        m_tree->setCurrentIndex(m_tree->model()->index(0, 0));
        m_tree->expand(m_tree->currentIndex());
    }

    const bool isClean = m_results.reports > 0 && m_results.problems.isEmpty() && m_run->outcome == Outcome::Passed;
    if (m_fetching.isUnderway())
        m_placeholder->setState({markOf(Outcome::Running), Tr::tr("Reading test reports…")});
    else if (m_problem.isEmpty())
        m_placeholder->setState(
            {markOf(isClean ? Outcome::Passed : Outcome::Unknown), summary.headline, summary.detail});
    else
        m_placeholder->setState({markOf(Outcome::Unknown), Tr::tr("The test reports are not available"),
                                 printable(m_problem), Tr::tr("Try again"), [this] { fetch(); }});
}

} // namespace runboard
