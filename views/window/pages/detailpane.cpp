#include "views/window/pages/detailpane.h"

#include "views/widgets/controls/card.h"
#include <QScrollBar>
#include <utility>

namespace runboard {

namespace {

constexpr size_t detailRowsAtFirst = 12;

} // namespace

DetailPane::DetailPane(Queries &queries, ActionBar *actions)
    : m_queries(queries)
    , m_actions(actions)
    , m_scroller(scrolling(column({column({m_title, m_subtitle}, 2), actions, m_cards, stretch}, 10)))
{
    setAccessibleName(Tr::tr("Detail"));
    m_title->setObjectName(u"detailTitle"_s);
    m_scroller->setFocusPolicy(Qt::TabFocus);
    m_scroller->setAccessibleName(accessibleName());
    setLayout(column({m_scroller}));
    connect(m_actions, &ActionBar::placeRequested, this, &DetailPane::placeRequested);
    connect(m_cards, &DocumentView::placeRequested, this, [this](Place place) {
        if (place.isInWindow() && !place.project && m_detail && m_detail->scope)
            place.project = m_detail->scope->project().id;
        emit placeRequested(place);
    });
    connect(m_cards, &DocumentView::moreRequested, this, [this] {
        m_most *= 4;
        ask();
    });
}

void DetailPane::load(const QString &key, const Source &source)
{
    if (std::exchange(m_key, key) != key || m_most == 0) {
        m_most = detailRowsAtFirst;
        m_scroller->verticalScrollBar()->setValue(0);
        // Until the answer is there, a key would act on the subject before.
        m_actions->setEnabled(false);
    }
    m_source = source;
    ask();
}

void DetailPane::ask()
{
    if (!m_source)
        return setDetail(nullptr);
    m_loading.start(m_queries.ask(m_source, m_most), [this](const Result<DetailPtr> &detail) {
        if (detail)
            setDetail(*detail);
        else
            say(detail.error().message);
    });
}

void DetailPane::say(const QString &text)
{
    setDetail(Detail{.subtitle = text}.shared());
}

void DetailPane::setDetail(const DetailPtr &detail)
{
    const Detail none;
    const Detail &shown = detail ? *detail : none;
    m_loading.cancel();
    m_detail = detail;
    m_title->setText(printable(shown.title));
    m_title->setVisible(!shown.title.isEmpty());
    m_subtitle->setText(printable(shown.subtitle));
    m_subtitle->setVisible(!shown.subtitle.isEmpty());
    m_actions->setEnabled(true);
    m_actions->setDetail(detail);
    m_cards->setDocument(shown);
}

} // namespace runboard
