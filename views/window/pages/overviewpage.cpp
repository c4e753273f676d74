#include "views/window/pages/overviewpage.h"

#include "models/topics/summaries/overview.h"
#include "models/topics/summaries/readinesstext.h"
#include "models/topics/topics.h"
#include "views/drawing/painting.h"

namespace runboard {

namespace {

constexpr qsizetype mostFindingsRemembered = 1000;
constexpr size_t workflowsUnfolded = 4;

/// A mistyped commit is for the page to explain, and is no fault of the index.
using OverviewAndReadiness = std::pair<Overview, std::optional<Result<Readiness>>>;

Result<OverviewAndReadiness> askOverview(Index &index, const std::vector<ScopePtr> &scopes, const QString &commit)
{
    const ScopePtr &scope = scopes.front();
    const bool isOfAnotherBranch =
        !scope->filter.branch.isEmpty() && scope->filter.branch != scope->project().defaultBranch;
    return index.overview(scopes).map([&](Overview overview) {
        OverviewAndReadiness answer{std::move(overview), std::nullopt};
        if (scopes.size() == 1 && (isOfAnotherBranch || !commit.isEmpty()))
            answer.second = index.readiness(
                scope, {commit.compare(latestCommitKey, Qt::CaseInsensitive) == 0 ? QString() : commit});
        return answer;
    });
}

} // namespace

OverviewPage::OverviewPage(Queries &queries, ProjectEditor &editor)
    : Page(queries)
    , m_editor(editor)
{
    m_commit->setClearButtonEnabled(true);
    m_commit->setToolTip(Tr::tr("The start of a commit's hash, or HEAD for the branch's latest"));
    m_commit->setFixedWidth(fontMetrics().averageCharWidth() * 24);
    m_strips->showAllRows();
    m_allWorkflows->setCheckable(true);
    m_banner->setContent(row({m_state}));
    m_banner->layout()->setContentsMargins(16, 9, 10, 9);
    m_problemCard = buildProblems();
    auto *workflows = new Card(column({m_strips, m_allWorkflows, m_missedRuns}, 2));
    QWidget *figures =
        boxed(row({{m_passRate, 1}, {m_runTime, 1}, {m_timeLost, 1}, {m_queueTime, 1}, {m_coverage, 1}}, cardGap));
    m_ofRuns = {m_banner, workflows, figures};
    setLayout(column(
        {scrolling(column({m_banner, m_readiness, m_problemCard, workflows, figures, m_codeHost, stretch}, cardGap))}));

    connect(m_commit, &QLineEdit::textEdited, this, &OverviewPage::reload);
    connect(m_allWorkflows, &QPushButton::clicked, this, &OverviewPage::showWorkflows);
    for (const TableView *list : std::initializer_list<TableView *>{m_problems, m_strips})
        connect(list, &TableView::placeRequested, this, &Page::placeRequested);
    for (const DocumentView *cards : {m_readiness, m_codeHost})
        connect(cards, &DocumentView::placeRequested, this, &Page::placeRequested);
}

QWidget *OverviewPage::buildProblems()
{
    m_problems->setHeaderHidden(true);
    m_problems->showAllRows();
    m_news->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_allClear = boxed(row({m_clearBadge, {m_clearText, 1}}, 2 * cellPadding));
    m_allClear->setContentsMargins(cellPadding, cellPadding, 0, cellPadding);
    connect(m_allProblems, &QPushButton::clicked, this, [this] { emit placeRequested({.tab = Tab::Problems}); });
    auto *card = new Card(column({m_allClear, m_problems, row({m_allProblems, {m_news, 1}})}, 2));
    card->layout()->setContentsMargins(16, 6, 16, 8);
    return card;
}

void OverviewPage::goTo(const Place &place)
{
    m_commit->setText(place.key);
    reload();
}

void OverviewPage::reload()
{
    const auto show = [this](OverviewAndReadiness answer) {
        showOverview(std::move(answer.first));
        m_commit->setVisible(scopes().size() == 1);
        m_problemCard->setVisible(!answer.second);
        m_readiness->setVisible(answer.second && *answer.second);
        if (answer.second)
            showReadiness(*answer.second);
    };
    load(show, askOverview, scopes(), m_commit->text().trimmed());
}

void OverviewPage::showReadiness(const Result<Readiness> &answer)
{
    m_state->setSummary(answer ? readinessText(*answer) : Summary{printable(answer.error().message)});
    m_banner->setEdge(markOf(answer ? answer->outcome() : Outcome::Unknown).tone);
    m_banner->show();
    if (answer)
        m_readiness->setDocument(readinessDocument(*answer, scope()));
}

void OverviewPage::showOverview(Overview overview)
{
    const HeadlineFigures figures = headlineFigures(overview);
    m_passRate->setFigure(figures.passRate);
    m_runTime->setFigure(figures.runTime);
    m_timeLost->setFigure(figures.timeLost);
    m_queueTime->setFigure(figures.queueTime);
    m_coverage->setFigure(figures.coverage.value_or(HeadlineFigure()));
    m_queueTime->setVisible(!figures.coverage);
    m_coverage->setVisible(figures.coverage.has_value());
    m_missedRuns->setSummary(missedRunsText(overview));
    m_state->setSummary(branchSummary(overview));
    Outcome worst = Outcome::Passed;
    for (const ProjectFindings &project : overview.projects)
        worst = std::min(worst, project.scope->judged().health(project.scope->now).outcome());
    m_banner->setEdge(markOf(worst).tone);
    for (QWidget *widget : std::as_const(m_ofRuns))
        widget->setVisible(scopes().size() > 1 || scope()->runCount() > 0);
    m_codeHost->setDocument(codeHostDocument(overview, scope()));

    m_workflows = std::move(overview.workflows);
    showWorkflows();
    m_projects = std::move(overview.projects);
    // What arrives while the window is in the tray has not been seen.
    if (isVisible())
        noteAsSeen();
    showProblems();
}

void OverviewPage::showEvent(QShowEvent *event)
{
    Page::showEvent(event);
    if (!isLoading())
        noteAsSeen();
}

void OverviewPage::hideEvent(QHideEvent *event)
{
    Page::hideEvent(event);
    m_before.clear();
}

void OverviewPage::noteAsSeen()
{
    for (const auto &[scope, findings] : m_projects) {
        const Preferences &stored = scope->project().preferences;
        const bool isNewLook = m_before.try_emplace(scope->project().id, stored).second;
        QStringList keys;
        std::ranges::transform(findings, std::back_inserter(keys), &Finding::key);
        if (!isNewLook && std::ranges::all_of(keys, [&](const QString &key) { return stored.seen.contains(key); }))
            continue;
        m_editor.editPreferences(scope->project().id, [keys, now = scope->now](Preferences &preferences) {
            preferences.seen = keys + preferences.seen;
            preferences.seen.removeDuplicates();
            preferences.seen = preferences.seen.mid(0, std::max(keys.size(), mostFindingsRemembered));
            preferences.lastLooked = now;
        });
    }
}

const Preferences &OverviewPage::lastSeen(const Scope &scope) const
{
    const auto before = m_before.find(scope.project().id);
    return before == m_before.end() ? scope.project().preferences : before->second;
}

void OverviewPage::showProblems()
{
    const auto isUnseen = [this](const Scope &scope, const Finding &finding) {
        return lastSeen(scope).lastLooked && !lastSeen(scope).seen.contains(finding.key);
    };
    std::optional<Time> lastLooked;
    int unseen = 0;
    for (const ProjectFindings &project : m_projects) {
        lastLooked = std::max(lastLooked, lastSeen(*project.scope).lastLooked);
        unseen += int(std::ranges::count_if(
            project.findings, [&](const Finding &each) { return !each.muted && isUnseen(*project.scope, each); }));
    }
    const QString news = unseen > 0 ? Tr::tr("%n new since you last looked, %1", nullptr, unseen)
                                    : Tr::tr("nothing new since you last looked, %1");
    m_news->setText(lastLooked ? news.arg(dateTimeText(*lastLooked)) : QString());

    const Attention attention = attentionOf(m_projects, isUnseen);
    m_problems->setTable(attention.table);
    m_problems->setVisible(!attention.table.rows.empty());
    m_allProblems->setText(unlistedText(attention));
    const std::optional<AllClear> clear = allClearOf(m_projects);
    m_allClear->setVisible(clear.has_value());
    if (clear) {
        m_clearBadge->setBadge(markOf(clear->outcome), clear->word);
        m_clearText->setSummary(clear->words);
    }
}

void OverviewPage::showWorkflows()
{
    // The failing ones come first, and are never folded away. One more row takes no more room than its fold would.
    size_t unfolded =
        std::max(workflowsUnfolded, size_t(std::ranges::count_if(m_workflows, isFailure, &WorkflowStrip::outcome)));
    if (unfolded + 1 >= m_workflows.size())
        unfolded = m_workflows.size();
    const std::span<const WorkflowStrip> rest = std::span(m_workflows).subspan(unfolded);
    QString text = Tr::tr("%n more workflows", nullptr, int(rest.size()));
    if (std::ranges::count(rest, Outcome::Passed, &WorkflowStrip::outcome) == std::ssize(rest))
        text = Tr::tr("%1, all passing").arg(text);
    m_allWorkflows->setText((m_allWorkflows->isChecked() ? u"▾ "_s : u"▸ "_s) + text);
    m_allWorkflows->setVisible(!rest.empty());
    m_strips->setStrips(std::span(m_workflows).first(m_allWorkflows->isChecked() ? m_workflows.size() : unfolded),
                        scope()->now);
}

} // namespace runboard
