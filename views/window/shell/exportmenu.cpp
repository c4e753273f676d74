#include "views/window/shell/exportmenu.h"

#include "views/reports/report.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/exportactions.h"
#include "views/window/dialogs/historydialogs.h"
#include <QAction>
#include <QClipboard>
#include <QGuiApplication>

namespace runboard {

ExportMenu::ExportMenu(Session &session, QWidget *window, std::function<std::optional<Subject>()> subject)
    : QMenu(window)
    , m_session(session)
    , m_subject(std::move(subject))
{
    connect(this, &QMenu::aboutToShow, this, &ExportMenu::rebuild);
}

void ExportMenu::rebuild()
{
    qDeleteAll(findChildren<QMenu *>(Qt::FindDirectChildrenOnly));
    clear();
    if (!m_session.scope())
        return;
    const QString project =
        m_session.selection().allProjects ? Tr::tr("all projects") : m_session.scope()->project().name;
    const auto offer = [&](const std::optional<Subject> &subject) {
        const QString what =
            subject ? withoutMnemonics(shortened(printable(subject->name), 50)) : Tr::tr("what is in view");
        const QString name = subject ? project + u' ' + subject->name : project;
        addAction(Tr::tr("Report on %1…").arg(what), this, [this, subject, name] { save(name, subject); });
        addAction(Tr::tr("Copy %1 as Markdown").arg(what), this, [this, subject] { copy(subject); });
        addSeparator();
    };
    if (const std::optional<Subject> subject = m_subject())
        offer(subject);
    offer(std::nullopt);
    addAction(Tr::tr("The week's digest…"), this, [this] {
        const Subject week{Tr::tr("digest"), Selection{.period = Days(7)}.filter(m_session.now()), true};
        save(dotted({week.name, toLocal(m_session.now()).date().toString(Qt::ISODate)}), week);
    });
    addSeparator();
    addExportActions(Tr::tr("Copy a table"), copyActionName);
    addExportActions(Tr::tr("Save a picture"), pictureActionName);
    // The sample's store is gone when the window closes.
    if (!m_session.scope()->project().abilities.isSample)
        addSharing();
}

void ExportMenu::addSharing()
{
    const auto offer = [this](const QString &text, const std::optional<Project> &only) {
        addAction(text, this, [this, only] {
            askToExportHistory(parentWidget(), m_session.sharing(), only,
                               [this](const QString &outcome) { emit reported(outcome); });
        });
    };
    addSeparator();
    addAction(Tr::tr("Post the week's digest to the webhook"), this, &ExportMenu::postDigest);
    addSeparator();
    if (const Project &project = m_session.scope()->project();
        m_session.projects().size() > 1 && !m_session.selection().allProjects)
        offer(Tr::tr("Export the history of %1…").arg(withoutMnemonics(shortened(printable(project.name), 50))),
              project);
    offer(Tr::tr("Export all history…"), std::nullopt);
}

void ExportMenu::postDigest()
{
    m_session.sharing().findWebhook(this, [this](const Token &address) {
        if (!address.isPresent())
            return emit reported(Tr::tr("There is no webhook. Enter its address in the settings."));
        whenReady(m_session.sharing().postDigest(address.secret), this, [this](const Done &done) {
            emit reported(done ? Tr::tr("The digest is posted.") : done.error().message);
        });
    });
}

void ExportMenu::addExportActions(const QString &title, QLatin1StringView actionName)
{
    QMenu *menu = addMenu(title);
    for (QAction *action : parentWidget()->findChildren<QAction *>(actionName)) {
        const auto *owner = qobject_cast<QWidget *>(action->parent());
        if (owner->isVisible() && owner->contextMenuPolicy() == Qt::ActionsContextMenu)
            menu->addAction(withoutMnemonics(owner->accessibleName()), action, &QAction::trigger);
    }
    menu->setEnabled(!menu->isEmpty());
}

std::function<Done(const QString &, Index &, const Output &)>
ExportMenu::reporter(const std::optional<Subject> &subject) const
{
    std::vector<ProjectId> projects;
    for (const ProjectState &state : m_session.projects()) {
        if (subject && (subject->isDigest || state.project.id == m_session.selection().project))
            projects.push_back(state.project.id);
    }
    return [subject, projects, inView = m_session.scopes(), now = m_session.now()](const QString &format, Index &index,
                                                                                   const Output &output) -> Done {
        std::vector<ScopePtr> scopes = subject ? std::vector<ScopePtr>() : inView;
        for (const ProjectId id : projects) {
            const Result<ScopePtr> scope = index.scope(id, subject->filter, now);
            if (!scope)
                return failure(scope.error());
            scopes.push_back(*scope);
        }
        return writeReport(format, index, scopes, output,
                           {subject && subject->isDigest ? ReportChoice::Part::Digest : ReportChoice::Part::Whole});
    };
}

void ExportMenu::save(const QString &name, const std::optional<Subject> &subject)
{
    const QStringList filters{Tr::tr("Web page (*.html)"),           Tr::tr("PDF (*.pdf)"),   Tr::tr("Markdown (*.md)"),
                              Tr::tr("Spreadsheet of jobs (*.csv)"), Tr::tr("JSON (*.json)"), Tr::tr("Text (*.txt)")};
    askWhereToSave(parentWidget(), name, filters, [this, report = reporter(subject)](const QString &path) {
        const auto write = [report, path, format = formatOfFile(path)](Index &index) -> Done {
            if (format.isEmpty())
                return failure(Error::Kind::BadInput,
                               Tr::tr("A report's name must end in .html, .pdf, .md, .csv, .json or .txt."));
            return writeWholeFile([&](const Output &output) { return report(format, index, output); }, path);
        };
        awaitExport(parentWidget(), m_session.withOwnIndex(write),
                    [this, path] { emit reported(Tr::tr("Saved %1.").arg(path)); });
    });
}

void ExportMenu::copy(const std::optional<Subject> &subject)
{
    const auto markdown = std::make_shared<QByteArray>();
    const auto write = [markdown, report = reporter(subject)](Index &index) {
        return report(u"markdown"_s, index, [&](const QByteArray &bytes) { *markdown += bytes; });
    };
    awaitExport(parentWidget(), m_session.withOwnIndex(write), [this, markdown] {
        QGuiApplication::clipboard()->setText(QString::fromUtf8(*markdown));
        emit reported(Tr::tr("The report is on the clipboard."));
    });
}

} // namespace runboard
