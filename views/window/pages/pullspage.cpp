#include "views/window/pages/pullspage.h"

#include "models/analysis/runs/actions.h"
#include "models/domain/base/text.h"
#include "models/items/forgetables.h"
#include "models/wording/pulltext.h"
#include "models/wording/runtext.h"
#include "models/wording/scopetext.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"
#include "views/widgets/lists/panes.h"

namespace runboard {

namespace {

constexpr size_t pullsAtFirst = 25;

Result<std::vector<PullList>> pullListsOf(Index &index, const std::vector<std::pair<ScopePtr, PullChoice>> &questions)
{
    std::vector<PullList> lists;
    for (const auto &[scope, choice] : questions) {
        Result<PullList> list = index.pulls(scope, choice);
        if (!list)
            return failure(list.error());
        lists.push_back(std::move(*list));
    }
    return lists;
}

} // namespace

PullsPage::PullsPage(Queries &queries, ServiceRequests &requests, const Accounts &accounts)
    : Page(queries)
    , m_requests(requests)
    , m_accounts(accounts)
    , m_search(textField(Tr::tr("Search pull requests")))
    , m_list(new CellView(tables::pullColumns(), Tr::tr("Pull requests"), {1, 2}, CellDelegate::Notes::BelowText))
    , m_checks(new CellView(tables::checkColumns(), Tr::tr("Checks"), {1, 3}))
    , m_runs(new CellView(tables::pullRunColumns(), Tr::tr("Runs of the pull request"), {1}))
    , m_deployments(new CellView(tables::deploymentColumns(), Tr::tr("Deployments of the pull request"), {2}))
{
    m_search->setPlaceholderText(Tr::tr("Search"));
    m_search->setClearButtonEnabled(true);
    m_list->makeArrangeable(u"Pull requests"_s);

    m_list->setEmptyText(Tr::tr("No pull request matches the search."));
    m_list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_tools = boxed(row({m_mine, m_search}));
    connect(m_mine, &QCheckBox::clicked, this, &PullsPage::reload);
    m_details = buildDetails();
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(new Panes(Qt::Vertical, u"panes"_s, {{new Card(column({m_notes, m_list})), 1}, {m_details, 1}}));
    setLayout(column({m_stack}));

    connect(m_search, &QLineEdit::textChanged, m_list, &CellView::search);
    connect(m_search, &QLineEdit::textEdited, this, &PullsPage::reload);
    connect(m_list, &ItemTree::endApproached, this, [this] {
        if (isLoading() || !m_hasMore)
            return;
        m_most = 2 * std::max(m_most, pullsAtFirst);
        reload();
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &PullsPage::showChosen);
}

QWidget *PullsPage::buildDetails()
{
    m_coverage = linkButton({});
    m_offer = linkButton({});
    connect(m_offer, &QPushButton::clicked, this, [this] { emit projectOffered(m_offered); });
    m_rerun = linkButton(Tr::tr("Re-run flaky only…"));
    connect(m_rerun, &QPushButton::clicked, this, &PullsPage::rerunFlakes);
    m_browser = linkButton(Tr::tr("Open in browser"));
    m_heading->setContent(column({m_summary, row({{m_facts, 1}, m_rerun, m_offer, m_coverage, m_browser})}, 0));
    m_heading->layout()->setContentsMargins(16, 10, 10, 8);
    m_tabs->addTab(Tr::tr("Checks"), m_checks);
    m_tabs->addTab(Tr::tr("Runs"), m_runs);
    m_tabs->addTab(Tr::tr("Deployments"), m_deployments);
    m_checks->setTextElideMode(Qt::ElideMiddle);
    m_checks->setHeaderHidden(true);
    m_runs->makeArrangeable(u"Runs"_s);
    m_deployments->makeArrangeable(u"Deployments"_s);
    m_rerunAction = m_list->addRowAction(m_rerun->text(), [this] { m_rerun->click(); });
    m_coverageAction = m_list->addRowAction(Tr::tr("Show its coverage"), [this] { m_coverage->click(); });
    for (CellView *view : {m_checks, m_runs, m_deployments}) {
        view->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
        view->openAddressesOnClick();
        connect(view, &ItemTree::linkActivated, this,
                [this](const Link &link) { emit runOpened(chosen()->scope->project().id, link); });
    }
    connect(m_coverage, &QPushButton::clicked, this,
            [this] { emit coverageRequested(chosen()->scope->project().id, chosen()->summary.pull.number); });
    connect(m_browser, &QPushButton::clicked, this, [this] { openInBrowser(chosen()->summary.pull.url); });
    return boxed(column({m_heading, {m_tabs, 1}}, cardGap));
}

void PullsPage::reload()
{
    QStringList viewers;
    for (const ScopePtr &each : scopes())
        viewers.append(each->codeHost.marks.viewer);
    viewers.removeDuplicates();
    viewers.removeAll(QString());
    m_mine->setEnabled(!viewers.isEmpty());
    m_mine->setToolTip(plainToolTip(viewers.isEmpty() ? Tr::tr("Without a token it is not known who you are.")
                                                      : Tr::tr("Only the pull requests of %1").arg(listOf(viewers))));
    const bool isMine = m_mine->isChecked() && !viewers.isEmpty();
    std::vector<std::pair<ScopePtr, PullChoice>> questions;
    for (const ScopePtr &each : scopes()) {
        const QString &viewer = each->codeHost.marks.viewer;
        PullChoice choice{std::max(m_most, pullsAtFirst), m_search->text().trimmed(), m_awaited,
                          !isMine                ? QString()
                              : viewer.isEmpty() ? viewers.first()
                                                 : viewer};
        // The one that is chosen stays in the list, unless a filter has ruled it out.
        if (const Listed *shown = chosen(); shown && shown->scope->project().id == each->project().id && !m_awaited
            && each->filter.branch.isEmpty() && !isMine)
            choice.wanted = shown->summary.pull.number;
        questions.emplace_back(each, choice);
    }
    load([this](std::vector<PullList> lists) { showPulls(std::move(lists)); }, &pullListsOf, questions);
}

void PullsPage::leaveProject()
{
    m_pulls = {};
    m_most = 0;
    m_search->clear();
    m_list->setEntries({});
}

void PullsPage::showPulls(std::vector<PullList> lists)
{
    m_hasMore = std::ranges::any_of(lists, &PullList::hasMore);
    m_pulls.clear();
    for (size_t place = 0; place < lists.size(); ++place) {
        for (PullSummary &summary : lists[place].pulls)
            m_pulls.push_back({scopes()[place], std::move(summary)});
    }
    std::ranges::stable_sort(m_pulls, std::greater(), [](const Listed &each) {
        return std::pair(each.summary.pull.isOpen(), each.summary.pull.updated);
    });
    CellTable::Entries entries;
    for (Listed &each : m_pulls) {
        const CellTable::Entries own = tables::pullEntries({&each.summary, 1}, each.scope->now);
        entries.push_back((lists.size() > 1 ? ofProject(own, each.scope->project(), 1) : own).front());
        each.key = entries.back().key;
    }
    m_list->setEntries(entries);
    if (m_awaited && m_list->setCurrentKey(QString::number(*m_awaited)))
        m_awaited.reset();
    if (!m_list->currentIndex().isValid())
        m_list->setCurrentIndex(m_list->model()->index(0, 0));
    explainEmptiness();
    m_stack->setCurrentIndex(m_pulls.empty() ? 0 : 1);
    showChosen();
}

void PullsPage::explainEmptiness()
{
    QStringList notes;
    for (const ScopePtr &each : scopes()) {
        for (const QString &note : pullNotes(*each))
            notes.append(scopes().size() > 1 ? Tr::tr("%1: %2").arg(each->project().name, note) : note);
    }
    m_notes->setText(printable(notes.mid(0, 3).join(u' ')));
    m_notes->setVisible(!notes.isEmpty());

    if (!notes.isEmpty())
        m_placeholder->setState({markOf(Outcome::Unknown), Tr::tr("Pull requests are not known"), m_notes->text()});
    else if (!std::ranges::all_of(scopes(), [](const ScopePtr &each) { return each->codeHost.listsPulls(); }))
        m_placeholder->setState({markOf(Outcome::Queued), Tr::tr("Pull requests have not been fetched yet")});
    else
        m_placeholder->setState(
            {markOf(Outcome::Skipped),
             m_mine->isChecked() && m_mine->isEnabled() ? Tr::tr("None of the pull requests is yours")
                 : scope()->filter.branch.isEmpty()     ? Tr::tr("There are no pull requests")
                                                        : Tr::tr("No pull request is from or into this branch")});
}

void PullsPage::choosePull(qint64 number)
{
    m_search->clear();
    m_awaited = number;
    reload();
}

std::optional<qint64> PullsPage::pullOnShow() const
{
    return chosen() && scopes().size() == 1 ? std::optional(chosen()->summary.pull.number) : std::nullopt;
}

const PullsPage::Listed *PullsPage::chosen() const
{
    const auto found = std::ranges::find(m_pulls, m_list->currentKey(), &Listed::key);
    return found == m_pulls.end() ? nullptr : &*found;
}

void PullsPage::showChosen()
{
    const PullSummary *summary = chosen() ? &chosen()->summary : nullptr;
    m_heading->setVisible(summary != nullptr);
    m_tabs->setVisible(summary != nullptr);
    if (!summary)
        return;
    const PullRequest &pull = summary->pull;
    const Summary words = holdUpsText(*summary);
    m_summary->setSummary(
        {printable(u"#%1: %2"_s.arg(QString::number(pull.number), words.headline)), printable(words.detail)});
    m_heading->setEdge(tables::markOfPull(*summary).tone);
    m_facts->setText(
        printable(dotted({checksText(*summary), reviewText(pull.inspection.review), pull.labels.join(u", "),
                          Tr::tr("%1 into %2").arg(pull.branchLabel(), pull.baseBranch), shortHash(pull.head)})));
    m_coverage->setVisible(summary->coverage.has_value());
    if (summary->coverage)
        m_coverage->setText(Tr::tr("Coverage %1").arg(summary->coverage->diff.text()));
    m_browser->setVisible(isWebAddress(pull.url));
    m_rerun->setVisible(pull.isOpen() && !summary->flakyReruns(scope()->project().abilities).empty());
    m_rerunAction->setVisible(!m_rerun->isHidden());
    m_coverageAction->setVisible(!m_coverage->isHidden());
    offerOtherService(pull);

    m_checks->setEntries(tables::checkEntries(summary->checks, pull.baseBranch));
    m_checks->setEmptyText(pull.isInspected() ? Tr::tr("No service reported a check on its latest commit.")
                                              : Tr::tr("Its checks have not been fetched."));
    m_runs->setEntries(tables::pullRunEntries(*summary, scope()->now));
    CellTable::Entries deployments;
    for (const Deployment &deployment : summary->deployments)
        deployments.push_back(tables::deploymentEntry(deployment, &pull, scope()->now));
    m_deployments->setEntries(deployments);
    m_tabs->setOffered(m_runs, !summary->runs.empty() || !summary->queueRuns.empty());
    m_tabs->setOffered(m_deployments, !deployments.empty());
    if (!pull.isInspected())
        fetchChecks(chosen()->scope->project().id, pull);
}

void PullsPage::offerOtherService(const PullRequest &pull)
{
    m_offer->hide();
    for (const Check &check : pull.inspection.checks) {
        const std::optional<Address> address = m_accounts.newProjectBehind(QUrl(check.url));
        if (!address)
            continue;
        m_offered = address->page;
        m_offer->setText(Tr::tr("Add its %1 project…").arg(Accounts::serviceName(address->project.provider)));
        return m_offer->show();
    }
}

void PullsPage::rerunFlakes()
{
    const Project project = chosen()->scope->project();
    const PullSummary summary = chosen()->summary;
    const std::vector<std::pair<Action, Link>> reruns = summary.flakyReruns(scope()->project().abilities);
    const QString title = Tr::tr("Re-run flaky only");
    for (const auto &[action, target] : reruns) {
        const RunListItem &run =
            *std::ranges::find(summary.runs, target.run, [](const RunListItem &each) { return each.run.id; });
        if (const auto obstacle = obstacleToRerun(action, run.run, project, m_requests.hasToken(project), scope()->now))
            return warn(this, Tr::tr("%1 cannot be run again.").arg(run.run.label()), obstacleText(*obstacle, project));
    }
    const bool leavesSome = std::ranges::count(reruns, Action::RerunJob, &std::pair<Action, Link>::first) > 0
        && summary.count(Blame::Flaky) > std::ssize(reruns);
    confirm(this, Tr::tr("Run the flaky jobs of #%1 again?").arg(summary.pull.number),
            sentences(
                {Tr::tr("New and inherited failures are left as they are."),
                 leavesSome
                     ? Tr::tr("The service re-runs one job of a run at a time, so repeat this when that job has ended.")
                     : QString()}),
            title, [this, id = project.id, reruns] {
                for (const auto &[action, target] : reruns) {
                    whenReady(m_requests.act(id, action, target), this, [this](const Done &done) {
                        if (!done)
                            warn(this, Tr::tr("The re-run did not work."), done.error().message);
                    });
                }
            });
}

void PullsPage::fetchChecks(ProjectId project, const PullRequest &pull)
{
    if (m_asked.contains(pull.head))
        return;
    m_asked.insert(pull.head);
    whenReady(m_requests.inspectPull(project, pull.number), this, [this](const Done &done) {
        if (!done)
            m_checks->setEmptyText(printable(done.error().message));
    });
}

} // namespace runboard
