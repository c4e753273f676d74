#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "views/widgets/lists/tableview.h"
#include <QDialog>
#include <QWidget>

class QLineEdit;

namespace runboard {

/// Finds a project, run, job or pull request as one types, in all that is stored.
class JumpDialog : public QDialog
{
    Q_OBJECT

public:
    JumpDialog(Queries &queries, std::optional<ProjectId> preferred, Time now, QWidget *parent);

signals:
    void chosen(const runboard::Place &place);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void search();
    void showFound(const Result<std::vector<Destination>> &found);
    void chooseCurrent();
    void choose(const Place &place);

    Queries &m_queries;
    std::optional<ProjectId> m_preferred;
    Time m_now;

    Request m_searching;
    /// Enter was pressed before the answer came.
    bool m_takesTheFirst = false;
    QLineEdit *m_text;
    TableView *m_list;
};

} // namespace runboard
