#pragma once

#include "models/formats/log.h"
#include <QAbstractListModel>
#include <QVariant>
#include <memory>

namespace runboard {

/// The lines of a log that are not folded away. The display text has the line's colour codes.
class LogModel : public QAbstractListModel
{
public:
    enum class Fold { None, Open, Closed };

    using QAbstractListModel::QAbstractListModel;

    /// Every group starts closed. `errors` are lines, in order.
    void setLog(std::shared_ptr<const Log> log, std::vector<int> errors);
    const std::shared_ptr<const Log> &log() const { return m_log; }
    const std::vector<int> &errors() const { return m_errors; }

    int lineAt(int row) const { return m_lines[size_t(row)]; }
    bool isError(int row) const;
    Fold foldAt(int row) const;
    void toggle(int row);
    /// Opens the line's group if need be.
    QModelIndex reveal(int line);

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

private:
    /// The row of the line, or of the heading that hides it.
    int rowOf(int line) const;

    std::shared_ptr<const Log> m_log;
    std::vector<int> m_errors;
    std::vector<int> m_lines;
};

} // namespace runboard
