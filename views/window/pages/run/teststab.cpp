#include "views/window/pages/run/teststab.h"

#include "models/domain/text.h"
#include "models/wording/diagnosistext.h"
#include "views/drawing/theme.h"
#include "views/widgets/layouts.h"

namespace runboard {

TestsTab::TestsTab(Errands &errands)
    : m_errands(errands)
    , m_tree(new ItemTree(&m_model, Tr::tr("Tests"), {TestModel::TestColumn, TestModel::MessageColumn}))
{
    m_tree->setTextElideMode(Qt::ElideMiddle);
    m_message->setAccessibleName(Tr::tr("Message of the test"));
    m_message->setReadOnly(true);
    m_message->setTabChangesFocus(true);
    m_message->setFont(fonts::code(font()));
    m_message->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(boxed(column({m_summary, {m_tree, 3}, {m_message, 1}}, 4)));

    connect(m_tree, &ItemTree::linkActivated, this, &TestsTab::linkActivated);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex &index) {
        m_message->setPlainText(printableLines(m_model.messageAt(index)).join(u'\n'));
    });
}

void TestsTab::setRun(ProjectId project, const ExplainedRunPtr &run, const QString &whyNoArtifacts)
{
    m_project = project;
    m_run = run;
    m_whyNoArtifacts = whyNoArtifacts;
    if (isVisible())
        load();
}

void TestsTab::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    load();
}

void TestsTab::load()
{
    const auto wanted = m_run && m_run->run.artifacts
        ? std::optional(std::pair(m_run->run.id, m_run->run.artifacts->size()))
        : std::nullopt;
    if (wanted && wanted == m_loaded)
        return;
    m_loaded = wanted;
    m_reading.cancel();
    m_stack->setCurrentWidget(m_placeholder);
    if (!wanted)
        return m_placeholder->setState(
            {markOf(Outcome::Unknown), Tr::tr("Tests are read from the run's artifacts"), m_whyNoArtifacts});
    m_placeholder->setState({markOf(Outcome::Running), Tr::tr("Reading test reports…")});
    m_reading.start(m_errands.readTests(m_project, m_run),
                    [this](const Result<TestResults> &results) { showResults(results); });
}

void TestsTab::showResults(const Result<TestResults> &results)
{
    if (!results) {
        return m_placeholder->setState({markOf(Outcome::Unknown), Tr::tr("The test reports are not available"),
                                        results.error().message, Tr::tr("Try again"), [this] {
                                            m_loaded.reset();
                                            load();
                                        }});
    }
    const Summary summary = testsSummary(*results);
    if (results->tests.empty())
        return m_placeholder->setState(
            {markOf(results->reports > 0 && results->notes.isEmpty() ? Outcome::Passed : Outcome::Unknown),
             summary.headline, summary.detail});
    m_summary->setSummary(summary);
    m_model.setResults(*results, m_loaded->first);
    m_tree->setCurrentIndex(m_model.index(0, 0));
    m_tree->expand(m_tree->currentIndex());
    m_stack->setCurrentIndex(1);
}

} // namespace runboard
