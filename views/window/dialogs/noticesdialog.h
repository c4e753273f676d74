#pragma once

#include "models/session/session.h"
#include "views/widgets/lists/cellview.h"

#include <QDialog>

namespace runboard {

/// Past notices of all projects, newest first.
class NoticesDialog : public QDialog
{
    Q_OBJECT

public:
    NoticesDialog(Session &session, QWidget *parent);

signals:
    void noticeOpened(const runboard::Notice &notice);

private:
    void load();

    Session &m_session;
    std::vector<Notice> m_notices;
    CellView *m_list;
};

} // namespace runboard
