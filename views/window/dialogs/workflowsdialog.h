#pragma once

#include "models/domain/project.h"

#include <QDialog>

class QListWidget;

namespace runboard {

/// Limits a project to some of its workflows. It deletes itself when closed.
class WorkflowsDialog : public QDialog
{
public:
    WorkflowsDialog(const Project &project, const std::vector<Workflow> &workflows, QWidget *parent);

    /// None when all are ticked, so that workflows added later are followed too.
    QStringList chosenIds() const;

private:
    QStringList tickedIds() const;

    QListWidget *m_list;
};

} // namespace runboard
