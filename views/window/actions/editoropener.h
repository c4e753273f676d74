#pragma once

#include "models/session/projecteditor.h"
#include <QProcessEnvironment>
#include <QWidget>

namespace runboard {

/// The program and the arguments that open a file at a line: the editor of VISUAL or EDITOR if it is one that has a
/// window, or else the first such that is installed. Empty if there is none.
QStringList editorCommand(const QString &file, int line, const QProcessEnvironment &environment);

/// Opens a line of the project's clone, and first asks where that is if it is not known.
void openInEditor(QWidget &parent, ProjectEditor &editor, const Project &project, const QString &path, int line);

} // namespace runboard
