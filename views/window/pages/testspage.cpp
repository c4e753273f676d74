#include "views/window/pages/testspage.h"

#include "models/domain/base/text.h"
#include "models/wording/scopetext.h"
#include "models/wording/testtext.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/layouts.h"
#include "views/widgets/lists/panes.h"

namespace runboard {

namespace {

constexpr size_t testsAtFirst = 40;

} // namespace

TestsPage::TestsPage(Queries &queries, ProjectEditor &editor)
    : Page(queries)
    , m_handOn(new HandOnMenu(queries, editor, this))
    , m_kind(new Chooser(Tr::tr("Which tests")))
    , m_search(textField(Tr::tr("Search tests")))
    , m_tools(boxed(row({m_kind, m_search})))
    , m_failing(new CellView(tables::testColumns(), Tr::tr("Tests"), {tables::TestNameColumn},
                             CellDelegate::Notes::BelowText))
    , m_slowest(new CellView(tables::slowTestColumns(), Tr::tr("Slowest tests"), {0}, CellDelegate::Notes::BelowText))
    , m_detail(new TestDetailPane(queries, *m_handOn))
{
    m_kind->setChoices({{Tr::tr("Failing"), false}, {Tr::tr("Slowest"), true}}, false);
    m_search->setClearButtonEnabled(true);
    m_failing->makeArrangeable(u"Tests"_s);
    m_slowest->makeArrangeable(u"Slowest tests"_s);
    m_slowest->hide();
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(boxed(column(
        {new Card(row({m_summary})),
         {new Panes(Qt::Vertical, u"panes"_s, {{new Card(column({m_failing, m_slowest})), 1}, {m_detail, 1}}), 1}},
        cardGap)));
    setLayout(column({m_stack}));

    const auto askAnew = [this] {
        m_most = 0;
        m_isNewSearch = true;
        reload();
    };
    connect(m_handOn, &HandOnMenu::reported, this, &Page::reported);
    connect(m_search, &QLineEdit::textChanged, this, askAnew);
    connect(m_kind, &Chooser::currentIndexChanged, this, askAnew);
    for (CellView *view : {m_failing, m_slowest}) {

        m_handOn->offerIn(*view);
        view->setRootIsDecorated(false);
        view->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
        connect(view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &TestsPage::showChosen);
        connect(view, &ItemTree::endApproached, this, [this] {
            if (isLoading() || size_t(m_listed.size()) < std::max(m_most, testsAtFirst))
                return;
            m_most = 2 * size_t(m_listed.size());
            reload();
        });
    }
}

void TestsPage::chooseTest(const QString &name)
{
    m_kind->setCurrentIndex(0);
    m_search->setText(name);
}

void TestsPage::resizeEvent(QResizeEvent *event)
{
    Page::resizeEvent(event);
    m_failing->setColumnHidden(tables::TestRecentColumn, width() < fontMetrics().averageCharWidth() * 130);
}

void TestsPage::reload()
{
    const TestChoice choice{m_search->text().trimmed(), true, std::max(m_most, testsAtFirst)};
    if (m_kind->currentData().toBool())
        load([this, choice](const std::vector<SlowTest> &tests) { showSlowest(tests, choice); }, &Index::slowTests,
             scopes(), choice);
    else
        load([this, choice](const TestList &list) { showFailing(list, choice); }, &Index::tests, scopes(), choice);
}

void TestsPage::leaveProject()
{
    m_listed.clear();
    m_most = 0;
    m_failing->setEntries({});
    m_slowest->setEntries({});
}

tables::ProjectNames TestsPage::projectNames() const
{
    tables::ProjectNames names;
    for (const ScopePtr &each : scopes().size() > 1 ? scopes() : std::vector<ScopePtr>())
        names.emplace(each->project().id, each->project().name);
    return names;
}

template <typename Test>
void TestsPage::showTests(CellView *view, const CellTable::Entries &entries, const std::vector<Test> &tests,
                          const Summary &words, Outcome ifNone)
{
    m_listed.clear();
    for (const Test &test : tests)
        m_listed.insert(tables::testRowKey(test.project, test.key), {test.project, test.name});
    m_summary->setSummary(words);
    m_placeholder->setState({markOf(ifNone), words.headline, words.detail});
    m_stack->setCurrentIndex(tests.empty() ? 0 : 1);
    m_failing->setVisible(view == m_failing);
    m_slowest->setVisible(view == m_slowest);
    view->setEntries(entries);
    if (std::exchange(m_isNewSearch, false))
        view->setCurrentIndex({});
    view->keepARowCurrent();
    showChosen();
}

void TestsPage::showFailing(const TestList &list, const TestChoice &choice)
{
    std::vector<Project> projects;
    bool isWhole = list.unreadLogs + list.unscannedRuns + list.unreadableReports == 0;
    for (const ScopePtr &each : scopes()) {
        projects.push_back(each->project());
        isWhole = isWhole && gapNotes(*each).isEmpty();
    }
    const bool isClean = isWhole && list.reportedTests > 0 && choice.search.isEmpty();
    showTests(m_failing, tables::testEntries(list.tests, projectNames()), list.tests,
              testsSummary(list, choice, projects), isClean ? Outcome::Passed : Outcome::Unknown);
}

void TestsPage::showSlowest(const std::vector<SlowTest> &tests, const TestChoice &choice)
{
    showTests(m_slowest, tables::slowTestEntries(tests, projectNames()), tests, slowTestsSummary(tests, choice),
              Outcome::Unknown);
}

void TestsPage::showChosen()
{
    const auto chosen = m_listed.constFind((m_slowest->isHidden() ? m_failing : m_slowest)->currentKey());
    for (const ScopePtr &each : scopes()) {
        if (chosen != m_listed.cend() && each->project().id == chosen->first)
            m_detail->showTest(each, chosen->second);
    }
}

} // namespace runboard
