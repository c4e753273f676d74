#include "models/items/artifactmodel.h"

#include "models/domain/base/text.h"

#include <QLocale>

namespace runboard {

ArtifactModel::ArtifactModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Artifact")}, {Tr::tr("Size"), Qt::AlignRight}, {Tr::tr("Kept until"), Qt::AlignRight}},
                     parent)
{
}

void ArtifactModel::setArtifacts(const std::vector<Artifact> &artifacts)
{
    std::vector<Row> rows;
    rows.reserve(artifacts.size());
    for (const Artifact &artifact : artifacts)
        rows.push_back({artifact.id, artifact});
    setRows(std::move(rows));
}

QVariant ArtifactModel::data(const QModelIndex &index, int role) const
{
    if (role == UrlRole && index.isValid())
        return std::any_cast<const Artifact &>(valueAt(index)).url;
    return KeyedTreeModel::data(index, role);
}

Cell ArtifactModel::cell(const std::any &value, int column) const
{
    const auto &artifact = std::any_cast<const Artifact &>(value);
    if (column == NameColumn)
        return {.text = artifact.name,
                .tone = artifact.expired     ? Tone::Quiet
                    : artifact.url.isEmpty() ? Tone::Plain
                                             : Tone::Accent};
    if (column == SizeColumn)
        return {QLocale().formattedDataSize(artifact.bytes, 1, QLocale::DataSizeSIFormat), artifact.bytes};
    if (artifact.expired)
        return {.text = Tr::tr("expired"), .value = qint64(0), .tone = Tone::Quiet};
    return {.text = artifact.expires ? dateText(toLocal(*artifact.expires).date()) : QString(),
            .value = epochSeconds(artifact.expires.value_or(Time::max())),
            .tone = Tone::Quiet};
}

} // namespace runboard
