#pragma once

#include "models/domain/projects/hosts.h"
#include "models/domain/projects/project.h"

#include <QObject>
#include <QPointer>
#include <functional>

namespace runboard {

class Index;
class Monitor;

/// Adds and removes projects, and changes what the user has chosen for one. Changes are written in the order in which
/// they are made.
class ProjectEditor : public QObject
{
    Q_OBJECT

public:
    explicit ProjectEditor(Monitor &monitor)
        : m_monitor(monitor)
    {
    }

    void add(const Project &located, const Token &token, QObject *context,
             const std::function<void(const Result<Project> &)> &done);
    bool isAdding() const { return m_additions > 0; }
    void remove(ProjectId id);
    void chooseWorkflows(ProjectId id, const QStringList &workflowIds);
    void editPreferences(ProjectId id, const std::function<void(Preferences &)> &edit);
    /// And syncs, as other artifacts may now be wanted.
    void setCoverageSettings(ProjectId id, const CoverageSettings &settings);

signals:
    void added(runboard::ProjectId id);
    void workflowsChosen();
    void failed(const runboard::Error &error);

private:
    void change(ProjectId id, const std::function<Done(Index &)> &write, const std::function<void()> &then = [] {});

    Monitor &m_monitor;
    int m_additions = 0;
};

} // namespace runboard
