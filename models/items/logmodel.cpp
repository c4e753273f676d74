#include "models/items/logmodel.h"

#include <numeric>

namespace runboard {

void LogModel::setLog(std::shared_ptr<const Log> log, std::vector<int> errors)
{
    beginResetModel();
    m_log = std::move(log);
    m_errors = std::move(errors);
    m_lines.clear();
    for (int line = 0; m_log && line < m_log->lineCount();) {
        m_lines.push_back(line);
        const Log::Group *group = m_log->kind(line) == Log::Kind::Group ? m_log->groupAt(line) : nullptr;
        line = group ? group->end : line + 1;
    }
    endResetModel();
}

bool LogModel::isError(int row) const
{
    return m_log->kind(lineAt(row)) == Log::Kind::Error || std::ranges::binary_search(m_errors, lineAt(row));
}

LogModel::Fold LogModel::foldAt(int row) const
{
    const int line = lineAt(row);
    const Log::Group *group = m_log->kind(line) == Log::Kind::Group ? m_log->groupAt(line) : nullptr;
    if (!group || group->end == line + 1)
        return Fold::None;
    return row + 1 < rowCount() && lineAt(row + 1) == line + 1 ? Fold::Open : Fold::Closed;
}

void LogModel::toggle(int row)
{
    const Fold fold = foldAt(row);
    if (fold == Fold::None)
        return;
    const int count = m_log->groupAt(lineAt(row))->end - lineAt(row) - 1;
    const auto below = m_lines.begin() + row + 1;
    if (fold == Fold::Open) {
        beginRemoveRows({}, row + 1, row + count);
        m_lines.erase(below, below + count);
        endRemoveRows();
    } else {
        beginInsertRows({}, row + 1, row + count);
        const auto added = m_lines.insert(below, size_t(count), 0);
        std::iota(added, added + count, lineAt(row) + 1);
        endInsertRows();
    }
    emit dataChanged(index(row), index(row));
}

QModelIndex LogModel::reveal(int line)
{
    if (lineAt(rowOf(line)) != line)
        toggle(rowOf(line));
    return index(rowOf(line));
}

int LogModel::rowOf(int line) const
{
    return int(std::ranges::upper_bound(m_lines, line) - m_lines.begin()) - 1;
}

int LogModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_lines.size());
}

QVariant LogModel::data(const QModelIndex &index, int role) const
{
    if (index.isValid() && role == Qt::DisplayRole)
        return m_log->styledText(lineAt(index.row()));
    return index.isValid() && role == Qt::AccessibleTextRole ? m_log->text(lineAt(index.row())) : QVariant();
}

} // namespace runboard
