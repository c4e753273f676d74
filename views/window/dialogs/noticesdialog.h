#pragma once

#include "models/session/session.h"
#include "views/widgets/lists/tableview.h"
#include <QDialog>
#include <QWidget>

namespace runboard {

/// Past notices of all projects, newest first.
class NoticesDialog : public QDialog
{
    Q_OBJECT

public:
    NoticesDialog(Session &session, QWidget *parent);

signals:
    void chosen(const runboard::Place &place);

private:
    void load();

    Session &m_session;

    TableView *m_list;
};

} // namespace runboard
