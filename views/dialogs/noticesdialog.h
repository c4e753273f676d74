#pragma once

#include "models/workspace/workspace.h"
#include "views/widgets/cellview.h"

#include <QDialog>

namespace runboard {

/// Past notices of all projects, newest first.
class NoticesDialog : public QDialog
{
    Q_OBJECT

public:
    NoticesDialog(Workspace &workspace, QWidget *parent);

signals:
    void noticeOpened(const runboard::Notice &notice);

private:
    void load();

    Workspace &m_workspace;
    std::vector<Notice> m_notices;
    CellView *m_list;
};

} // namespace runboard
