#include "views/window/pages/deprecationspage.h"

#include "models/domain/base/text.h"
#include "models/items/deprecationmodel.h"
#include "models/wording/grouptext.h"
#include "models/wording/patchtext.h"
#include "views/widgets/controls/controls.h"

#include "models/domain/base/wholefile.h"
#include "views/widgets/controls/exportactions.h"
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>

namespace runboard {

DeprecationsPage::DeprecationsPage(Queries &queries, ServiceRequests &requests)
    : GroupPage(queries, new DeprecationModel, Tr::tr("Deprecations"), u"Deprecations"_s,
                {DeprecationModel::SubjectColumn, DeprecationModel::FixColumn}, CellDelegate::Notes::BelowText)
    , m_requests(requests)
    , m_copyPatch(new QPushButton)
{
    m_copyPatch->setToolTip(Tr::tr("For each repository, a diff against its default branch, for git apply"));
    addButton(m_copyPatch);
    tree().setActionColumn(DeprecationModel::CopyColumn);
    tree().addRowAction(Tr::tr("Copy the corrected line"), [this] { copyFix(tree().currentIndex()); });
    tree().addRowAction(Tr::tr("Copy the patch for its project"),
                        [this] { copyPatch(projectAt(tree().currentIndex())); });
    connect(m_copyPatch, &QPushButton::clicked, this,
            [this] { m_items.size() == 1 ? copyPatch(m_items.begin()->first) : askForFolder(); });
    connect(&tree(), &ItemTree::clicked, this, [this](const QModelIndex &index) {
        if (index.column() == DeprecationModel::CopyColumn)
            copyFix(index);
    });
}

void DeprecationsPage::reload()
{
    load([this](std::vector<Deprecation> items) { showItems(std::move(items)); }, &Index::deprecations, scopes());
}

ProjectId DeprecationsPage::projectAt(const QModelIndex &index) const
{
    return ProjectId(index.data(DeprecationModel::ProjectRole).toLongLong());
}

void DeprecationsPage::showItems(std::vector<Deprecation> items)
{
    m_items.clear();
    for (const Deprecation &item : items) {
        if (item.open)
            m_items[item.project].push_back(item);
    }
    m_copyPatch->setVisible(!m_items.empty());
    m_copyPatch->setText(m_items.size() > 1 ? Tr::tr("Save patches…") : Tr::tr("Copy patch"));
    std::map<ProjectId, QString> names;
    for (const ScopePtr &each : scopes().size() > 1 ? scopes() : std::vector<ScopePtr>())
        names.emplace(each->project().id, each->project().name);
    const Summary summary = deprecationsSummary(items);
    model<DeprecationModel>().setItems(std::move(items), scope()->now, std::move(names));
    present(summary, Tr::tr("No deprecation warnings"));
}

void DeprecationsPage::copyFix(const QModelIndex &index)
{
    if (const QString snippet = index.data(DeprecationModel::SnippetRole).toString(); !snippet.isEmpty()) {
        QGuiApplication::clipboard()->setText(snippet);
        emit reported(Tr::tr("Copied: %1").arg(snippet));
    }
}

void DeprecationsPage::askForFolder()
{
    QList<Project> projects;
    for (const ScopePtr &each : scopes()) {
        if (m_items.contains(each->project().id))
            projects.append(each->project());
    }
    auto *picker = new QFileDialog(this, Tr::tr("Folder for the patches"));
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setFileMode(QFileDialog::Directory);
    connect(picker, &QFileDialog::fileSelected, this,
            [this, projects](const QString &folder) { savePatches(folder, projects, {}); });
    picker->open();
}

void DeprecationsPage::savePatches(const QDir &folder, QList<Project> projects, const QStringList &outcomes)
{
    if (projects.isEmpty()) {
        emit reported({});
        return warn(this, Tr::tr("The patches are in %1").arg(folder.path()), outcomes.join(u"\n\n"_s));
    }
    const Project project = projects.takeFirst();
    emit reported(Tr::tr("Fetching the workflows of %1…").arg(project.name));
    m_patching.start(
        m_requests.patch(project.id, m_items[project.id]),
        [this, folder, project, projects, outcomes](const Result<DeprecationPatch> &patch) {
            const QString file =
                fileNameFrom(dotted({project.name, QDate::currentDate().toString(Qt::ISODate)})) + u".patch"_s;
            const Done saved = patch.and_then([&](const DeprecationPatch &made) {
                return made.values > 0 ? writeWholeFile(made.diff, folder.filePath(file)) : Done();
            });
            const QString outcome = saved ? sentences(QStringList{patchText(*patch)} + leftoverLines(*patch).mid(0, 2))
                                          : saved.error().message;
            savePatches(folder, projects, outcomes + QStringList{Tr::tr("%1: %2").arg(project.name, outcome)});
        });
}

void DeprecationsPage::copyPatch(ProjectId project)
{
    emit reported(Tr::tr("Fetching the workflows as they are now…"));
    m_patching.start(m_requests.patch(project, m_items[project]), [this](const Result<DeprecationPatch> &patch) {
        if (!patch)
            return emit reported(Tr::tr("No patch was made. %1").arg(patch.error().message));
        if (patch->values > 0) {
            // As bytes, which need not all be UTF-8.
            auto *data = new QMimeData;
            data->setData(u"text/plain"_s, patch->diff);
            QGuiApplication::clipboard()->setMimeData(data);
        }
        const QString outcome = sentences(
            {patchText(*patch), patch->values > 0 ? Tr::tr("It is on the clipboard, for git apply.") : QString()});
        emit reported(outcome);
        if (const QStringList rest = leftoverLines(*patch); !rest.isEmpty())
            warn(this, outcome, rest.mid(0, 10).join(u"\n\n"_s));
    });
}

} // namespace runboard
