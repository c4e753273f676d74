#include "views/window/pages/deprecationspage.h"

#include "models/domain/text.h"
#include "models/items/deprecationmodel.h"
#include "models/wording/grouptext.h"
#include "models/wording/patchtext.h"
#include "views/widgets/confirmation.h"
#include "views/widgets/controls.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace runboard {

DeprecationsPage::DeprecationsPage(Queries &queries, Errands &errands)
    : GroupPage(queries, new DeprecationModel, Tr::tr("Deprecations"), u"Deprecations"_s,
                {DeprecationModel::SubjectColumn, DeprecationModel::FixColumn}, CellDelegate::Notes::BelowText)
    , m_errands(errands)
    , m_copyPatch(new QPushButton(Tr::tr("Copy patch")))
{
    m_copyPatch->setToolTip(Tr::tr("A diff against the default branch, for git apply"));
    addButton(m_copyPatch);
    tree().setActionColumn(DeprecationModel::CopyColumn);
    tree().addAction(Tr::tr("Copy the mended line"), this, [this] { copyFix(tree().currentIndex()); });
    connect(m_copyPatch, &QPushButton::clicked, this, &DeprecationsPage::offerPatches);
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

void DeprecationsPage::offerPatches()
{
    if (m_items.size() == 1)
        return copyPatch(m_items.begin()->first);
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const ScopePtr &each : scopes()) {
        if (const ProjectId id = each->project().id; m_items.contains(id))
            menu->addAction(withoutMnemonics(printable(each->project().name)), this, [this, id] { copyPatch(id); });
    }
    menu->popup(m_copyPatch->mapToGlobal(m_copyPatch->rect().bottomLeft()));
}

void DeprecationsPage::copyPatch(ProjectId project)
{
    emit reported(Tr::tr("Fetching the workflows as they are now…"));
    m_patching.start(m_errands.patch(project, m_items[project]), [this](const Result<DeprecationPatch> &patch) {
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
