#include "views/window/dialogs/noticesdialog.h"

#include "models/topics/topics.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

NoticesDialog::NoticesDialog(Session &session, QWidget *parent)
    : QDialog(parent)
    , m_session(session)
    , m_list(new TableView(Tr::tr("Past notifications"), CellDelegate::Notes::BelowText))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Notifications"));
    m_list->makeArrangeable(u"Notices"_s);

    setLayout(column({new Card(column({m_list}))}));
    layout()->setContentsMargins(16, 16, 16, 16);
    resize(parent->size() * 0.75);
    load();

    connect(&session, &Session::projectsChanged, this, &NoticesDialog::load);
    connect(m_list, &TableView::placeRequested, this, [this](const Place &place) {
        accept();
        emit chosen(place);
    });
}

void NoticesDialog::load()
{
    whenReady(m_session.pastNotices(), this, [this](const Result<std::vector<Notice>> &notices) {
        m_list->setEmptyText(notices ? Tr::tr("Nothing has happened since the first sync.") : notices.error().message);
        Table table{{{Tr::tr("Notification"), Fit::Wide}, {Tr::tr("When"), Fit::Number}}};
        for (const Notice &notice : notices.value_or(std::vector<Notice>()))
            table.add(isoText(notice.time) + notice.title,
                      {{.text = notice.title,
                        .mark = markOf(notice.outcome),
                        .note = notice.body,
                        .style = CellStyle::Strong},
                       Cell::age(notice.time, m_session.now())},
                      placeOfNotice(notice));
        m_list->setTable(std::move(table));
    });
}

} // namespace runboard
