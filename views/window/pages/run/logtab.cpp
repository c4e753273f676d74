#include "views/window/pages/run/logtab.h"

#include "models/topics/jobs/lastpass.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/lists/panes.h"
#include <QGuiApplication>
#include <utility>

namespace runboard {

LogTab::LogTab(Queries &queries, ServiceRequests &requests)
    : m_queries(queries)
    , m_requests(requests)
    , m_comparison(new DetailPane(queries))
    , m_search(textField(Tr::tr("Search the log")))
    , m_noMatch(new Label(Tr::tr("No match"), Tone::Bad))
    , m_nextError(linkButton(Tr::tr("Next error")))
    , m_compare(linkButton(Tr::tr("Compare with last pass")))
{
    m_compare->setCheckable(true);
    m_search->setToolTip(Tr::tr("Enter finds the next match, and Shift+Enter the one before."));
    m_comparison->setAccessibleName(Tr::tr("Comparison with the last pass"));
    connect(m_comparison, &DetailPane::placeRequested, this, &LogTab::placeRequested);
    m_comparison->hide();
    m_noMatch->hide();
    m_tools = boxed(row({m_noMatch, m_search}));
    m_tools->setFocusProxy(m_search);
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(
        boxed(column({row({{m_title, 1}, m_nextError, m_compare}, 4),
                      {new Panes(Qt::Horizontal, u"log and comparison"_s, {{m_view, 3}, {m_comparison, 2}}), 1}},
                     4)));

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(250ms);
    connect(m_search, &QLineEdit::textEdited, &m_typingPause, qOverload<>(&QTimer::start));
    connect(&m_typingPause, &QTimer::timeout, this, [this] { find(false, 0); });
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { find(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier), 1); });
    connect(m_nextError, &QPushButton::clicked, this, &LogTab::showNextError);
    connect(m_compare, &QPushButton::toggled, this, &LogTab::compare);
}

void LogTab::setJob(const ScopePtr &scope, const ExplainedRunPtr &run, const Execution *job)
{
    m_scope = scope;
    m_run = run;
    m_job = job;
    if (isVisible())
        load();
}

void LogTab::compareWhenLoaded(const Link &job)
{
    m_toCompare = job;
    compareIfAsked();
}

void LogTab::compareIfAsked()
{
    if (m_loaded && m_stack->currentWidget() != m_placeholder
        && std::exchange(m_toCompare, std::nullopt) == m_loaded->first)
        m_compare->setChecked(true);
}

void LogTab::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    load();
}

void LogTab::load()
{
    const bool hasLog = m_job && m_job->job.hadRunner;
    const auto wanted =
        hasLog ? std::optional(std::pair(JobRef{m_run.get(), m_job}.link(), m_job->job.isOver())) : std::nullopt;
    if (wanted && wanted == m_loaded)
        return;
    m_loaded = wanted;
    m_opening.cancel();
    m_searching.cancel();
    m_compare->setChecked(false);
    m_view->setLog(nullptr, {});
    m_stack->setCurrentWidget(m_placeholder);
    if (!hasLog) {
        return m_placeholder->setState(
            {markOf(Outcome::Skipped),
             m_job ? Tr::tr("This job never ran, so it has no log") : Tr::tr("No job is selected"),
             m_job ? QString() : Tr::tr("Choose one in the timeline or the matrix.")});
    }

    m_placeholder->setState({markOf(Outcome::Running), Tr::tr("Fetching the log…"), m_job->label()});
    m_title->setText(m_job->label());
    m_compare->setVisible(m_job->outcome != Outcome::Passed);
    m_opening.start(m_requests.openLog(m_scope->project().id, wanted->first), [this](const Result<OpenedLog> &opened) {
        if (!opened) {
            return m_placeholder->setState({markOf(Outcome::Unknown), Tr::tr("The log is not available"),
                                            opened.error().message, Tr::tr("Try again"), [this] {
                                                m_loaded.reset();
                                                load();
                                            }});
        }
        m_stack->setCurrentIndex(1);
        m_stack->activate();
        m_view->setLog(opened->log, opened->errors);
        m_nextError->setVisible(opened->errors.size() > 1);
        if (opened->start)
            m_view->showLine(*opened->start);
        if (!opened->whyAbridged.isEmpty())
            m_title->setText(Tr::tr("Only the kept excerpt is shown. %1").arg(opened->whyAbridged));
        compareIfAsked();
    });
}

void LogTab::find(bool backwards, int step)
{
    const std::shared_ptr<const Log> log = m_view->lines().log();
    const QString text = m_search->text();
    m_typingPause.stop();
    m_view->setHighlight(text);
    if (!log)
        return;
    const int from = std::max(0, m_view->currentLine()) + (backwards ? -step : step);
    m_searching.start(QtConcurrent::run([=] { return log->find(text, from, backwards); }),
                      [this, text](std::optional<int> line) {
                          m_noMatch->setVisible(!line && !text.isEmpty());
                          if (line)
                              m_view->showLine(*line);
                      });
}

void LogTab::showNextError()
{
    const std::vector<int> &errors = m_view->lines().errors();
    const auto next = std::ranges::upper_bound(errors, m_view->currentLine());
    m_view->showLine(next == errors.end() ? errors.front() : *next);
}

void LogTab::compare()
{
    m_comparing.cancel();
    m_comparison->setVisible(m_compare->isChecked());

    if (!m_compare->isChecked())
        return;
    m_comparison->say(Tr::tr("Comparing…"));
    m_comparing.start(m_queries.ask(&Index::lastPass, m_scope->project().id, m_run->run, m_job->key()),
                      [this](const Result<std::optional<Link>> &lastPass) {
                          if (lastPass && *lastPass)
                              return compareWith(**lastPass);
                          m_comparison->say(lastPass ? Tr::tr("This job has no earlier pass in the stored history.")
                                                     : lastPass.error().message);
                      });
}

void LogTab::compareWith(const Link &lastPass)
{
    const Finding *breakage = m_job ? m_scope->state.breakageOf(m_run->run.id, m_job->job.name) : nullptr;
    m_comparing.start(m_requests.compareWithPass(m_scope->project().id, m_loaded->first, lastPass),
                      [this, firstBad = breakage ? breakage->firstBad : QString()](Result<Comparison> comparison) {
                          if (!comparison)
                              return m_comparison->say(comparison.error().message);
                          comparison->firstBad = firstBad;
                          m_comparison->setDetail(comparisonDetail(*comparison, m_scope->project()).shared());
                      });
}

} // namespace runboard
