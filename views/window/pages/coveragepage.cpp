#include "views/window/pages/coveragepage.h"

#include "models/topics/changes/pulltext.h"
#include "models/topics/coverage/coverage.h"
#include "models/topics/projects/scopetext.h"
#include "views/widgets/controls/layouts.h"
#include "views/window/dialogs/coveragefilesdialog.h"
#include "views/window/dialogs/coveragesourcesdialog.h"
#include <utility>

namespace runboard {

CoveragePage::CoveragePage(Session &session)
    : Page(session.queries())
    , m_session(session)
    , m_subject(new Chooser(Tr::tr("Compare"), Tr::tr("Compare")))
    , m_base(new Chooser(Tr::tr("Base"), Tr::tr("Base")))
    , m_head(new Chooser(Tr::tr("Head"), Tr::tr("Head")))
    , m_chart(new TrendChart(Tr::tr("Coverage")))
    , m_view(new CoverageView(m_chart))
{
    QPushButton *files = linkButton(Tr::tr("Open files…"));
    QPushButton *sources = linkButton(Tr::tr("Sources…"));
    files->setToolTip(Tr::tr("Compare reports on disk (Ctrl+O), or drop them on the window"));
    m_chart->setMinimumHeight(fontMetrics().height() * 12);
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(m_view);
    setLayout(column({row({m_subject, m_base, m_head, stretch, files, sources}), m_notes, {m_stack, 1}}, 10));

    connect(files, &QPushButton::clicked, this, [this] { CoverageFilesDialog::choose(window()); });
    connect(sources, &QPushButton::clicked, this, &CoveragePage::chooseSources);
    connect(m_subject, &Chooser::activated, this, [this] {
        if (const qint64 number = m_subject->currentData().toLongLong(); number > 0)
            return choosePull(number);
        const std::vector<CoveragePoint> &trend = m_choices.trend.points;
        m_choice = trend.empty() ? Choice{.head = m_choices.measured.front().commit} : choiceAtPoint(trend.size() - 1);
        refresh();
    });
    for (const Chooser *chooser : {m_base, m_head})
        connect(chooser, &Chooser::activated, this,
                [this] { chooseCommits(m_base->currentData().toString(), m_head->currentData().toString()); });
    connect(m_chart, &TrendChart::pointClicked, this, [this](int point) {
        m_choice = choiceAtPoint(coveragePointAt(point, m_choices.trend.points.size()));
        refresh();
    });
}

void CoveragePage::reload()
{
    load([this](CoverageChoices choices) { showChoices(std::move(choices)); }, &Index::coverage, scope(),
         m_choice.pull);
}

void CoveragePage::leaveProject()
{
    m_choice = {};
    m_choices = {};
}

void CoveragePage::showChoices(CoverageChoices choices)
{
    m_choices = std::move(choices);
    const CoverageTrend &trend = m_choices.trend;
    m_chart->setTitle(
        printable((trend.isSampled ? Tr::tr("Coverage of %1, at some of its commits") : Tr::tr("Coverage of %1"))
                      .arg(scope()->project().defaultBranch)));
    m_chart->setData(coverageChart(trend));
    m_chart->setVisible(!trend.points.empty());
    refresh();
}

std::optional<CoverageDiff> CoveragePage::diffOf(std::optional<qint64> pull) const
{
    const auto found =
        std::ranges::find_if(m_choices.pulls, [&](const auto &each) { return each.first.number == pull; });
    return found == m_choices.pulls.end() ? std::nullopt : std::optional(withNotes(found->second, found->first));
}

void CoveragePage::goTo(const Place &place)
{
    if (const QStringList commits = place.key.split(u".."_s); commits.size() == 2)
        chooseCommits(commits[0], commits[1]);
    else
        choosePull(place.key.toLongLong());
}

void CoveragePage::chooseSources()
{
    (new CoverageSourcesDialog(m_session.accounts(), m_session.editor(), scope()->project(), window()))->open();
}

void CoveragePage::choosePull(qint64 number)
{
    m_choice = {.pull = number};
    reload();
}

void CoveragePage::chooseCommits(const QString &base, const QString &head)
{
    m_choice = {.base = base, .head = head};
    if (scope() && !isLoading())
        refresh();
}

const CommitCoverage *CoveragePage::measured(const QString &commit, std::optional<CoverageSource> source) const
{
    const CommitCoverage *best = nullptr;
    for (const CommitCoverage &entry : m_choices.measured) {
        if (entry.commit == commit && source.value_or(entry.source) == entry.source
            && (!best || entry.source < best->source))
            best = &entry;
    }
    return best;
}

CoveragePage::Choice CoveragePage::choiceAtPoint(size_t point) const
{
    const std::vector<CoveragePoint> &trend = m_choices.trend.points;
    Choice choice{.head = trend[point].entry.commit};
    for (const CoveragePoint &earlier : std::span(trend).first(point)) {
        if (earlier.isComplete())
            choice.base = earlier.entry.commit;
    }
    return choice;
}

CoveragePage::Choice CoveragePage::effectiveChoice() const
{
    if (diffOf(m_choice.pull) || measured(m_choice.head))
        return m_choice;
    const auto pull = std::ranges::min_element(m_choices.pulls, {}, [](const auto &each) {
        return std::pair(!each.first.isOpen(), !each.second.diff.change());
    });
    if (pull != m_choices.pulls.end() && (pull->first.isOpen() || m_choices.trend.points.empty()))
        return {.pull = pull->first.number};
    if (!m_choices.trend.points.empty())
        return choiceAtPoint(m_choices.trend.points.size() - 1);
    return {.head = m_choices.measured.empty() ? QString() : m_choices.measured.front().commit};
}

void CoveragePage::showChoosers(const Choice &choice)
{

    QList<Chooser::Choice> subjects;
    if (!m_choices.measured.empty())
        subjects.append({Tr::tr("two commits"), qint64(0)});
    for (const auto &[pull, coverage] : m_choices.pulls)
        subjects.append({u"#%1 %2"_s.arg(QString::number(pull.number), pull.title), pull.number});
    m_subject->setChoices(subjects, choice.pull.value_or(0));
    m_subject->setVisible(!subjects.isEmpty());

    const CommitCoverage *head = choice.pull ? nullptr : measured(choice.head);
    m_base->setVisible(head != nullptr);
    m_head->setVisible(head != nullptr);
    if (!head)
        return;
    QList<Chooser::Choice> heads;
    QSet<QString> offered;
    QList<Chooser::Choice> bases{{Tr::tr("none"), QString()}};
    for (const CommitCoverage &entry : m_choices.measured) {
        const Chooser::Choice commit{
            dotted({shortHash(entry.commit), entry.branch, dayText(toLocal(entry.time).date()), entry.title}),
            entry.commit};
        if (entry.source == head->source)
            bases.append(commit);
        if (entry.source == head->source || !offered.contains(entry.commit))
            heads.append(commit);
        offered.insert(entry.commit);
    }
    m_base->setChoices(bases, choice.base);
    m_head->setChoices(heads, choice.head);
}

void CoveragePage::refresh()
{
    const Choice choice = effectiveChoice();
    showChoosers(choice);
    const CommitCoverage *head = measured(choice.head);
    const bool hasFigures = choice.pull || head;
    m_notes->setText(printable(coverageNotes(*scope()).join(u' ')));
    m_notes->setVisible(!m_notes->text().isEmpty() && hasFigures);
    m_stack->setCurrentIndex(hasFigures ? 1 : 0);
    if (choice.pull)
        loadLines(*diffOf(choice.pull), choice.pull);
    else if (head)
        loadLines(coverageBetween(measured(choice.base, head->source), *head), std::nullopt);
    else
        m_placeholder->setState(emptyState());
}

void CoveragePage::loadLines(const CoverageDiff &totals, std::optional<qint64> pull)
{
    const ProjectId project = scope()->project().id;
    const QStringList wanted{QString::number(qint64(project)),
                             QString::number(pull.value_or(0)),
                             totals.baseCommit,
                             totals.headCommit,
                             totals.text(),
                             totals.provenance()};
    if (std::exchange(m_loaded, wanted) == wanted)
        return;
    m_view->showTotals(totals);
    m_view->showState({markOf(Outcome::Running), Tr::tr("Reading the lines…")});
    m_lines.start(m_session.requests().compareLines(project, totals, pull),
                  [this](const Result<ComparisonPtr> &comparison) {
                      if (comparison)
                          return m_view->showComparison(*comparison);
                      m_view->showState({markOf(Outcome::Unknown), Tr::tr("The lines are not available"),
                                         comparison.error().message, Tr::tr("Try again"), [this] {
                                             m_loaded.clear();
                                             refresh();
                                         }});
                  });
}

Placeholder::State CoveragePage::emptyState()
{
    const SyncStatus status = m_session.requests().status(scope()->project().id);
    if (!status.report)
        return {markOf(Outcome::Running), Tr::tr("Looking for coverage…")};
    QStringList reasons = coverageNotes(*scope());
    if (status.report->anonymous && scope()->project().abilities.downloadsNeedToken)
        reasons.append(Tr::tr("Artifacts cannot be read without a token."));
    reasons.append(
        Tr::tr("Runboard reads LCOV, Cobertura, JaCoCo, Clover and Go reports from artifacts with names such as "
               "“coverage”, and what Codecov and Coveralls report."));
    return {markOf(Outcome::Skipped), Tr::tr("No coverage found"), printable(reasons.join(u' ')),
            Tr::tr("Choose sources…"), [this] { chooseSources(); }};
}

} // namespace runboard
