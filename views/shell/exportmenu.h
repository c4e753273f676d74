#pragma once

#include "models/workspace/workspace.h"

#include <QMenu>

namespace runboard {

/// Reports on what is in view, and the tables and pictures of the page on show.
class ExportMenu : public QMenu
{
    Q_OBJECT

public:
    /// A run or a pull request that the window has open.
    struct Subject
    {
        QString name;
        Filter filter;
    };

    ExportMenu(Workspace &workspace, QWidget *window, std::function<std::optional<Subject>()> subject);

signals:
    void reported(const QString &text);

private:
    void rebuild();
    void addTakeaways(const QString &title, QLatin1StringView actionName);
    /// With no subject, the boards in view.
    void withBoards(const std::optional<Subject> &subject,
                    const std::function<void(const std::vector<BoardPtr> &)> &use);
    void save(const QString &name, const std::vector<BoardPtr> &boards);
    void copy(const std::vector<BoardPtr> &boards);

    Workspace &m_workspace;
    std::function<std::optional<Subject>()> m_subject;
};

} // namespace runboard
