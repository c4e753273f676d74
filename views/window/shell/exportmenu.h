#pragma once

#include "models/domain/base/wholefile.h"
#include "models/session/session.h"
#include <QMenu>
#include <QWidget>

namespace runboard {

/// Reports on what is in view, and the tables and pictures of the page on show.
class ExportMenu : public QMenu
{
    Q_OBJECT

public:
    /// What a report is about in place of what is in view, such as the run that is open.
    struct Subject
    {
        QString name;
        Filter filter;
        /// It is the digest of all projects.
        bool isDigest = false;
    };

    ExportMenu(Session &session, QWidget *window, std::function<std::optional<Subject>()> subject);

signals:
    void reported(const QString &text);

private:
    void rebuild();
    void addSharing();
    void postDigest();
    void addExportActions(const QString &title, QLatin1StringView actionName);
    /// Writes a report to any output, on any thread. With no subject, it is on what is in view.
    std::function<Done(const QString &format, Index &, const Output &)>
    reporter(const std::optional<Subject> &subject) const;
    void save(const QString &name, const std::optional<Subject> &subject);
    void copy(const std::optional<Subject> &subject);

    Session &m_session;
    std::function<std::optional<Subject>()> m_subject;
};

} // namespace runboard
