#include "views/window/dialogs/noticesdialog.h"

#include "models/domain/base/text.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

NoticesDialog::NoticesDialog(Session &session, QWidget *parent)
    : QDialog(parent)
    , m_session(session)
    , m_list(new CellView({{Tr::tr("Notice")}, {Tr::tr("When"), Qt::AlignRight}}, Tr::tr("Past notices"), {0},
                          CellDelegate::Notes::BelowText))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Notifications"));
    m_list->makeArrangeable(u"Notices"_s);
    m_list->setClickText(Tr::tr("Open"));
    setLayout(column({new Card(column({m_list}))}));
    layout()->setContentsMargins(16, 16, 16, 16);
    resize(parent->size() * 0.75);
    load();

    connect(&session, &Session::projectsChanged, this, &NoticesDialog::load);
    connect(m_list, &ItemTree::clicked, this, [this](const QModelIndex &index) {
        if (!index.isValid())
            return;
        const Notice notice = m_notices.at(size_t(sourceOf(index).row()));
        accept();
        emit noticeOpened(notice);
    });
}

void NoticesDialog::load()
{
    whenReady(m_session.pastNotices(), this, [this](const Result<std::vector<Notice>> &notices) {
        m_notices = notices.value_or(m_notices);
        m_list->setEmptyText(notices ? Tr::tr("Nothing has happened since the first sync.") : notices.error().message);
        CellTable::Entries entries;
        for (const Notice &notice : m_notices)
            entries.push_back({isoText(notice.time) + notice.title,
                               {{.text = notice.title,
                                 .mark = markOf(notice.outcome),
                                 .note = notice.body,
                                 .style = CellStyle::Strong},
                                Cell::age(notice.time, m_session.now())}});
        m_list->setEntries(entries);
    });
}

} // namespace runboard
