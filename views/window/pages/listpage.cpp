#include "views/window/pages/listpage.h"

#include "views/window/actions/detailactions.h"
#include <utility>

namespace runboard {

namespace {

constexpr size_t listRowsAtFirst = 40;

} // namespace

ListPage::ListPage(Session &session, const Topic &topic)
    : Page(session.queries())
    , m_topic(topic)
    , m_most(listRowsAtFirst)
{
    QList<Chooser::Choice> lists;
    for (const QString &key : topic.lists) {
        lists.append({topic.listTitles.value(lists.size()), key});
        addList(session,
                topic.listTitles.isEmpty() ? topic.fullTitle() : Tr::tr("%1: %2").arg(topic.title, lists.last().text),
                key);
    }
    m_listChooser->setChoices(lists, {});
    m_listChooser->setVisible(lists.size() > 1);
    m_search->setClearButtonEnabled(true);
    m_search->setMaximumWidth(fontMetrics().averageCharWidth() * 20);
    m_stack->addWidget(m_placeholder);
    setLayout(column({m_sentenceRow, {m_stack, 1}}, 10));

    connect(m_listChooser, &Chooser::activated, this, &ListPage::askAnew);
    connect(m_search, &QLineEdit::textEdited, this, &ListPage::askAnew);
}

void ListPage::addList(Session &session, const QString &name, const QString &key)
{
    ActionBar *actions = newActionBar(session);
    ListPane *added = m_panes.emplace_back(new ListPane(session.queries(), name, key, actions));
    m_stack->addWidget(added);
    connect(actions, &ActionBar::reported, this, &Page::reported);
    connect(added, &ListPane::placeRequested, this, &Page::placeRequested);
    connect(added, &ListPane::rowChosen, this, [this] { m_wanted.clear(); });
    connect(&added->list(), &TableView::endApproached, this, [this] {
        if (isLoading() || !m_hasMore)
            return;
        m_most *= 2;
        reload();
    });
}

void ListPage::askAnew()
{
    m_most = listRowsAtFirst;
    m_wanted.clear();
    pane().forgetChoice();
    reload();
}

void ListPage::goTo(const Place &place)
{
    m_search->clear();
    m_wanted = place.key;
    m_isWantedChosen = false;
    reload();
}

void ListPage::leaveProject()
{
    // The search stays, as the next question is whether another project has the same.
    m_most = listRowsAtFirst;
    m_wanted.clear();
    for (ListPane *each : m_panes) {
        each->forgetChoice();
        each->setTable({});
    }
}

void ListPage::reload()
{
    const Question question{.scopes = scopes(),
                            .search = m_search->text().trimmed(),
                            .searchesAllHistory = true,
                            .most = m_most,
                            .list = size_t(m_listChooser->currentIndex()),
                            .wanted = m_wanted,
                            .criteria = criteria()};
    load([this](Answer answer) { showAnswer(std::move(answer)); },
         [&topic = m_topic, question](Index &index) { return topic.ask(index, question); });
}

void ListPage::showAnswer(Answer answer)
{
    const Summary words{printable(answer.summary.headline), printable(answer.summary.detail)};
    const bool hasRows = !answer.table.rows.empty();
    m_hasMore = answer.table.omitted > 0;
    m_sentence->setSummary(words);
    m_sentence->setVisible(hasRows && !words.text().trimmed().isEmpty());
    m_placeholder->setState({markOf(answer.ifEmpty), words.headline, words.detail});
    m_stack->setCurrentWidget(hasRows ? static_cast<QWidget *>(&pane()) : m_placeholder);

    const QString wantedRow = answer.chosen.isEmpty() ? m_wanted : answer.chosen;
    pane().setTable(std::move(answer.table), std::exchange(m_isWantedChosen, true) ? QString() : wantedRow);
}

std::optional<qint64> ListPage::pullOnShow() const
{
    const DetailPtr &detail = pane().detail();
    const auto *summary = detail && scopes().size() == 1 ? std::get_if<PullSummary>(&detail->subject) : nullptr;
    return summary ? std::optional(summary->pull.number) : std::nullopt;
}

} // namespace runboard
