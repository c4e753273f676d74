#include "models/items/heatmapmodel.h"

#include "models/domain/base/text.h"
#include "models/items/roles.h"
#include "models/topics/jobs/heattable.h"

namespace runboard {
namespace {

/// Where each of the old headers is among the new ones, or -1.
QList<int> newPlaces(const std::vector<HeatGrid::Header> &before, const std::vector<HeatGrid::Header> &after)
{
    QHash<QString, int> places;
    for (const HeatGrid::Header &header : after)
        places.insert(header.key, int(places.size()));
    QList<int> moved;
    for (const HeatGrid::Header &header : before)
        moved.append(places.value(header.key, -1));
    return moved;
}

} // namespace

void HeatmapModel::setGrid(HeatGrid grid)
{
    const int rows = int(grid.rows.size());
    const int columns = int(grid.columns.size());
    resize(std::max(m_rows, rows), std::max(m_columns, columns));

    emit layoutAboutToBeChanged();
    const QList<int> rowPlaces = newPlaces(m_grid.rows, grid.rows);
    const QList<int> columnPlaces = newPlaces(m_grid.columns, grid.columns);
    m_grid = std::move(grid);

    for (const QModelIndex &before : persistentIndexList())
        changePersistentIndex(before,
                              index(rowPlaces.value(before.row(), -1), columnPlaces.value(before.column(), -1)));
    emit layoutChanged();

    resize(rows, columns);
    announceAll();
}

void HeatmapModel::resize(int rows, int columns)
{
    if (rows > m_rows) {
        beginInsertRows({}, m_rows, rows - 1);
        m_rows = rows;
        endInsertRows();
    } else if (rows < m_rows) {
        beginRemoveRows({}, rows, m_rows - 1);
        m_rows = rows;
        endRemoveRows();
    }
    if (columns > m_columns) {
        beginInsertColumns({}, m_columns, columns - 1);
        m_columns = columns;
        endInsertColumns();
    } else if (columns < m_columns) {
        beginRemoveColumns({}, columns, m_columns - 1);
        m_columns = columns;
        endRemoveColumns();
    }
}

void HeatmapModel::setMeasure(Measure measure)
{
    m_measure = measure;
    announceAll();
}

void HeatmapModel::announceAll()
{
    if (m_rows == 0 || m_columns == 0)
        return;
    emit dataChanged(index(0, 0), index(m_rows - 1, m_columns - 1));
    emit headerDataChanged(Qt::Horizontal, 0, m_columns - 1);
    emit headerDataChanged(Qt::Vertical, 0, m_rows - 1);
}

QModelIndex HeatmapModel::indexOf(const Link &link) const
{
    const auto found = std::ranges::find_if(m_grid.cells, [&](const HeatGrid::Cell &cell) {
        return cell.ref.job && cell.ref.job->job.id == link.job && cell.ref.link() == link;
    });
    return found == m_grid.cells.end() ? QModelIndex() : index(found->row, found->column);
}

int HeatmapModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_rows;
}

int HeatmapModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_columns;
}

QVariant HeatmapModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || index.row() >= std::ssize(m_grid.rows) || index.column() >= std::ssize(m_grid.columns))
        return {};
    if (m_grid.rows[size_t(index.row())].fold == HeatGrid::Fold::Open
        || m_grid.columns[size_t(index.column())].fold == HeatGrid::Fold::Open)
        return {};
    const HeatGrid::Cell *found = m_grid.at(index.row(), index.column());
    if (!found)
        return gapData(m_grid.columns[size_t(index.column())].run, role);
    const HeatGrid::Cell &cell = *found;

    switch (role) {
    case LinkRole:
        return QVariant::fromValue(cell.ref.link());
    case HeatRole:
        return QVariant::fromValue(heatOf(m_grid, cell, m_measure));
    case Qt::DisplayRole:
        return figureOf(cell, m_measure);
    case NoteRole:
        return m_grid.labels.value(qsizetype(index.row()) * std::ssize(m_grid.columns) + index.column());
    case Qt::ToolTipRole:
        return plainToolTip(cellDescription(cell));
    case Qt::AccessibleTextRole:
        return printable(cellDescription(cell));
    default:
        return {};
    }
}

QVariant HeatmapModel::gapData(const ExplainedRun *run, int role) const
{
    if (role == GapRole)
        return m_grid.labels.isEmpty();
    // So that a run whose jobs are still to be fetched can be opened.
    if (run && role == LinkRole)
        return QVariant::fromValue(Link{run->run.id});
    if (!run || run->run.fetchState != FetchState::JobsDue)
        return {};
    if (role == HeatRole)
        return QVariant::fromValue(Heat{markOf(Outcome::Unknown)});
    return role == Qt::ToolTipRole
        ? plainToolTip(Tr::tr("The jobs of %1 have not been fetched yet. Click to fetch them.").arg(run->label()))
        : QVariant();
}

QVariant HeatmapModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const std::vector<HeatGrid::Header> &headers = orientation == Qt::Horizontal ? m_grid.columns : m_grid.rows;
    if (section < 0 || section >= std::ssize(headers))
        return {};
    const HeatGrid::Header &header = headers[size_t(section)];
    switch (role) {
    case FoldRole:
        return QVariant::fromValue(header.fold);
    case DepthRole:
        return header.depth;
    case LevelsRole:
        return header.levels;
    case Qt::DisplayRole:
        return header.levels.join(u' ');
    case Qt::ToolTipRole:
        return plainToolTip(header.run ? dotted({header.run->label() + u' ' + header.run->run.title,
                                                 header.run->run.branchLabel(), dateTimeText(header.run->run.created)})
                                       : header.description);
    default:
        return {};
    }
}

} // namespace runboard
