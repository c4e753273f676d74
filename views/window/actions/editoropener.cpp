#include "views/window/actions/editoropener.h"

#include "models/domain/base/text.h"
#include "views/widgets/controls/controls.h"
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace runboard {

namespace {

struct Editor
{
    QLatin1StringView program;
    /// %1 is the file and %2 the line.
    QLatin1StringView arguments;
};

constexpr std::array editors{Editor{"code"_L1, "--goto %1:%2"_L1},
                             Editor{"codium"_L1, "--goto %1:%2"_L1},
                             Editor{"cursor"_L1, "--goto %1:%2"_L1},
                             Editor{"zed"_L1, "%1:%2"_L1},
                             Editor{"subl"_L1, "%1:%2"_L1},
                             Editor{"idea"_L1, "--line %2 %1"_L1},
                             Editor{"clion"_L1, "--line %2 %1"_L1},
                             Editor{"pycharm"_L1, "--line %2 %1"_L1},
                             Editor{"qtcreator"_L1, "-client %1:%2"_L1},
                             Editor{"kate"_L1, "--line %2 %1"_L1},
                             Editor{"gvim"_L1, "+%2 %1"_L1},
                             Editor{"emacs"_L1, "+%2 %1"_L1},
                             Editor{"gedit"_L1, "+%2 %1"_L1},
                             Editor{"gnome-text-editor"_L1, "+%2 %1"_L1}};

/// Returns whether the file is in that folder.
bool openFrom(QWidget &parent, const QString &folder, const QString &path, int line)
{
    // The path is from a log, and must not lead out of the clone.
    const QString file = QFileInfo(QDir(folder).filePath(path)).canonicalFilePath();
    if (folder.isEmpty() || !file.startsWith(QDir(folder).canonicalPath() + u'/'))
        return false;
    QStringList command = editorCommand(file, line, QProcessEnvironment::systemEnvironment());
    if (command.isEmpty() || !QProcess::startDetached(command.first(), command.mid(1)))
        warn(&parent, Tr::tr("No editor could be started."),
             Tr::tr("Set VISUAL to one that has a window, such as code, zed or kate."));
    return true;
}

} // namespace

QStringList editorCommand(const QString &file, int line, const QProcessEnvironment &environment)
{
    QStringList candidates;
    for (const QString &variable : {u"VISUAL"_s, u"EDITOR"_s})
        candidates.append(QProcess::splitCommand(environment.value(variable)).value(0));
    for (const Editor &editor : editors)
        candidates.append(editor.program);

    for (const QString &candidate : std::as_const(candidates)) {
        const auto *editor = std::ranges::find(editors, QFileInfo(candidate).baseName(), &Editor::program);
        QStringList command{
            QStandardPaths::findExecutable(candidate, environment.value(u"PATH"_s).split(QDir::listSeparator()))};
        // On Windows an editor may start through a batch file, which would run parts of such a name.
        static const QRegularExpression batchFile(uR"(\.(cmd|bat)$)"_s, QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression special(u"[&|<>^%!()]"_s);
        if (editor == editors.end() || command.first().isEmpty()
            || (command.first().contains(batchFile) && file.contains(special)))
            continue;
        for (QString &argument : QString(editor->arguments).split(u' '))
            command.append(argument.replace(u"%2"_s, QString::number(line)).replace(u"%1"_s, file));
        return command;
    }
    return {};
}

void openInEditor(QWidget &parent, ProjectEditor &editor, const Project &project, const QString &path, int line)
{
    if (openFrom(parent, project.preferences.clone, path, line))
        return;
    auto *picker = new QFileDialog(&parent, printable(Tr::tr("Where is your clone of %1?").arg(project.name)));
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setFileMode(QFileDialog::Directory);
    QObject::connect(picker, &QFileDialog::fileSelected, &parent,
                     [&parent, &editor, id = project.id, path, line](const QString &folder) {
                         if (openFrom(parent, folder, path, line))
                             editor.editPreferences(id,
                                                    [folder](Preferences &preferences) { preferences.clone = folder; });
                         else
                             warn(&parent, Tr::tr("The file is not in that folder."), printable(path));
                     });
    picker->open();
}

} // namespace runboard
