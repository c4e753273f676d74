#pragma once

#include "models/domain/projects/project.h"
#include "views/widgets/controls/labels.h"
#include <QDialog>
#include <QLineEdit>
#include <QWidget>

namespace runboard {

/// Renames a workflow's axes, or takes a pattern to read them by. It deletes itself when closed.
class AxesDialog : public QDialog
{
public:
    AxesDialog(const ExplainedRun &run, AxisSettings settings, QWidget *parent);

    AxisSettings settings() const;

private:
    /// Says what the pattern does, and returns whether it can be used.
    bool previewPattern();
    /// Says so, and returns false, if two axes would share a name.
    bool checkNames();

    AxisSettings m_settings;
    QStringList m_jobNames;
    QMap<QString, QLineEdit *> m_names;
    QLineEdit *m_pattern;
    Label *m_preview = new Label({}, Tone::Quiet, Label::Fit::Wrap);
};

} // namespace runboard
