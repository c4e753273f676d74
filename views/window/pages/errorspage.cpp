#include "views/window/pages/errorspage.h"

#include "models/domain/base/text.h"
#include "models/items/errortables.h"
#include "models/wording/errortext.h"
#include "models/wording/scopetext.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"
#include "views/widgets/lists/panes.h"

namespace runboard {

namespace {

constexpr size_t errorsAtFirst = 40;

} // namespace

ErrorsPage::ErrorsPage(Queries &queries, ProjectEditor &editor)
    : Page(queries)
    , m_handOn(new HandOnMenu(queries, editor, this))
    , m_search(textField(Tr::tr("Search errors and logs")))
    , m_list(new CellView(tables::errorColumns(), Tr::tr("Errors"), {tables::ErrorTextColumn},
                          CellDelegate::Notes::BelowText))
    , m_detail(new ErrorDetailPane(queries, *m_handOn))
{
    m_search->setClearButtonEnabled(true);
    m_search->setToolTip(Tr::tr("Finds words that are near each other, in all stored history."));
    m_list->makeArrangeable(u"Errors"_s);
    m_list->addRowAction(Tr::tr("Open log"), [this] { m_detail->openLog(); });
    m_list->addRowAction(Tr::tr("Open run"), [this] { m_detail->openRun(); });
    m_handOn->offerIn(*m_list);
    connect(m_handOn, &HandOnMenu::reported, this, &Page::reported);

    m_list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);

    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(
        boxed(column({new Card(row({m_summary})),
                      {new Panes(Qt::Vertical, u"panes"_s, {{new Card(column({m_list})), 1}, {m_detail, 1}}), 1}},
                     cardGap)));
    setLayout(column({m_stack}));

    connect(m_search, &QLineEdit::textChanged, this, [this] {
        m_most = 0;
        reload();
    });
    connect(m_list, &ItemTree::endApproached, this, [this] {
        if (isLoading() || std::ssize(m_errors.groups) == m_errors.errorCount)
            return;
        m_most = 2 * m_errors.groups.size();
        reload();
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ErrorsPage::showChosen);
}

void ErrorsPage::chooseError(const QString &key, const QString &search)
{
    m_awaited = key;
    m_search->setText(search);
    reload();
}

void ErrorsPage::reload()
{
    const QString search = m_search->text().trimmed();
    const ErrorChoice choice{search, !search.isEmpty(), std::max(m_most, errorsAtFirst)};
    load([this, choice](ErrorList list) { showList(std::move(list), choice); }, &Index::errors, scopes(), choice);
}

void ErrorsPage::leaveProject()
{
    // The search stays, as the next question is whether another project has had the same error.
    m_errors = {};
    m_most = 0;
    m_list->setEntries({});
}

void ErrorsPage::showList(ErrorList list, const ErrorChoice &choice)
{
    const bool isNewSearch = std::exchange(m_choice, choice).search != choice.search;
    m_errors = std::move(list);
    std::vector<Project> projects;
    QStringList names;
    QStringList gaps;
    for (const ScopePtr &each : scopes()) {
        names.append(projects.emplace_back(each->project()).name);
        gaps += gapNotes(*each);
    }
    const Summary words = errorsSummary(m_errors, choice, projects);
    m_summary->setSummary(words);
    const bool isClean = m_errors.failedJobs == 0 && gaps.isEmpty() && choice.search.isEmpty();
    m_placeholder->setState({markOf(isClean ? Outcome::Passed : Outcome::Unknown), words.headline,
                             sentences(QStringList{words.detail} + gaps.mid(0, 3))});
    m_stack->setCurrentIndex(m_errors.groups.empty() ? 0 : 1);

    m_list->setEntries(tables::errorEntries(m_errors, names, scope()->now));
    if (!m_list->setCurrentKey(std::exchange(m_awaited, {})) && isNewSearch)
        m_list->setCurrentIndex({});
    m_list->keepARowCurrent();
    showChosen();
}

void ErrorsPage::showChosen()
{
    const auto chosen = std::ranges::find(m_errors.groups, m_list->currentKey(),
                                          [](const ErrorGroup &group) { return group.example.key; });
    if (chosen != m_errors.groups.end())
        m_detail->showError(*chosen, scopes(), m_choice);
}

} // namespace runboard
