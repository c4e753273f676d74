#include "views/window/shell/navigator.h"

#include "views/window/pages/coveragepage.h"
#include "views/window/pages/errorspage.h"
#include "views/window/pages/matrixpage.h"
#include "views/window/pages/overviewpage.h"
#include "views/window/pages/pullspage.h"
#include "views/window/pages/run/runpage.h"
#include "views/window/pages/runspage.h"
#include "views/window/pages/testspage.h"
#include "views/window/pages/trendspage.h"
#include "views/window/shell/pagestack.h"

namespace runboard {

Navigator::Navigator(Session &session, PageStack &pages, RunPage &runPage, QObject *parent)
    : QObject(parent)
    , m_session(session)
    , m_pages(pages)
    , m_runPage(runPage)
{
    connect(&pages, &PageStack::pageCreated, this, &Navigator::followLinksOf);
}

void Navigator::showPage(PageKey page)
{
    m_page = page;
    m_runOpenIn.reset();

    m_runPage.close();

    emit moved();
}

template <typename Kind>
Kind &Navigator::turnTo(PageKey key)
{
    showPage(key);
    return static_cast<Kind &>(m_pages.page(key));
}

void Navigator::openRun(const Link &link)
{
    m_runOpenIn = m_session.selection().project;
    m_openRun = link;
    m_runPage.setScope(m_session.scope());
    m_runPage.open(link);
    emit moved();
}

void Navigator::leaveRunOfOtherProject()
{
    if (m_runOpenIn != m_session.selection().project || m_session.selection().allProjects)
        m_runOpenIn.reset();
}

void Navigator::openPull(qint64 number)
{
    turnTo<PullsPage>(PageKey::Pulls).choosePull(number);
}

void Navigator::openNotice(const Notice &notice)
{
    m_session.selectProject(notice.project);
    if (!notice.run.value.isEmpty())
        openRun({notice.run});
    else
        showPage(notice.kind == Notice::Kind::Deprecation    ? PageKey::Deprecations
                     : notice.kind == Notice::Kind::Coverage ? PageKey::Coverage
                                                             : PageKey::Overview);
}

void Navigator::openFinding(ProjectId project, const Finding &finding)
{
    m_session.selectProject(project);
    if (finding.kind() == Finding::Kind::Coverage)
        return turnTo<CoveragePage>(PageKey::Coverage).chooseCommits(finding.lastGood, finding.firstBad);
    if (finding.kind() == Finding::Kind::Deprecated)
        return showPage(PageKey::Deprecations);
    if (finding.kind() == Finding::Kind::Slower)
        return turnTo<TrendsPage>(PageKey::Trends).chooseJob(finding.citedJob->key());

    const auto *breakage = std::get_if<Breakage>(&finding.facts);
    const ScopePtr scope = m_session.scope();
    if (breakage && breakage->jobsInRun > 1 && scope && scope->range.contains(finding.citedJob->run.created))
        return turnTo<MatrixPage>(PageKey::Matrix).pin(*finding.evidence);
    openRun(*finding.evidence);
}

void Navigator::jumpTo(const Destination &destination)
{
    m_session.selectProject(destination.project);
    if (const auto *job = std::get_if<JobMention>(&destination.target))
        openRun(job->link());
    else if (const auto *run = std::get_if<Run>(&destination.target))
        openRun({run->id});
    else if (const auto *pull = std::get_if<PullRequest>(&destination.target))
        openPull(pull->number);
    else if (const auto *test = std::get_if<FoundTest>(&destination.target))
        turnTo<TestsPage>(PageKey::Tests).chooseTest(test->name);
    else if (const auto *error = std::get_if<FoundError>(&destination.target))
        turnTo<ErrorsPage>(PageKey::Errors).chooseError(error->group.example.key, error->search);
    else
        showPage(PageKey::Overview);
}

void Navigator::notePlace()
{
    m_history.forget([this](const Place &place) {
        return std::ranges::none_of(m_session.projects(),
                                    [&](const ProjectState &state) { return state.project.id == place.project; });
    });
    if (const ProjectState *current = m_session.currentProject())
        m_history.visit({current->project.id, m_session.selection().allProjects, m_page,
                         m_runOpenIn ? std::optional(m_openRun) : std::nullopt});
    emit historyChanged(m_history.canStep(-1), m_history.canStep(1));
}

void Navigator::stepInHistory(int step)
{
    notePlace();
    const std::optional<Place> place = m_history.step(step);
    if (!place)
        return;
    m_session.selectProject(place->project);
    showPage(place->page);
    Selection selection = m_session.selection();
    selection.allProjects = place->allProjects;
    m_session.select(selection);
    if (place->run)
        openRun(*place->run);
}

void Navigator::followLinksOf(Page *page)
{
    connect(page, &Page::linkActivated, this, &Navigator::openRun);
    connect(page, &Page::logRequested, this, [this](const Link &link) {
        openRun(link);
        m_runPage.openLog(link);
    });
    connect(page, &Page::comparisonRequested, this, [this](const Link &link) {
        openRun(link);
        m_runPage.openComparison(link);
    });
    connect(page, &Page::runsRequested, this, [this](const RunCriteria &criteria) {
        turnTo<RunsPage>(PageKey::Runs).setCriteria(criteria);
        m_pages.focusFirstList();
    });
    const auto openInProject = [this](ProjectId project, const Link &link) {
        m_session.selectProject(project);
        openRun(link);
    };
    connect(page, &Page::runOpened, this, openInProject);
    if (const auto *errors = qobject_cast<ErrorsPage *>(page)) {
        connect(&errors->detail(), &ErrorDetailPane::runRequested, this, openInProject);
        connect(&errors->detail(), &ErrorDetailPane::logRequested, this,
                [this, openInProject](ProjectId project, const Link &link) {
                    openInProject(project, link);
                    m_runPage.openLog(link);
                });
    }
    if (const auto *tests = qobject_cast<TestsPage *>(page))
        connect(&tests->detail(), &TestDetailPane::runRequested, this, openInProject);
    if (auto *overview = qobject_cast<OverviewPage *>(page)) {
        connect(overview, &OverviewPage::findingOpened, this, &Navigator::openFinding);

        connect(overview, &OverviewPage::pullRequested, this, &Navigator::openPull);
    }
    if (auto *pulls = qobject_cast<PullsPage *>(page))
        connect(pulls, &PullsPage::coverageRequested, this, [this](ProjectId project, qint64 number) {
            m_session.selectProject(project);
            turnTo<CoveragePage>(PageKey::Coverage).choosePull(number);
        });
}

} // namespace runboard
