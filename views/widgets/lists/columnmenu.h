#pragma once

#include <QHeaderView>
#include <optional>

namespace runboard {

/// Lets the user drag the border between any two columns. Qt allows that only for columns of a fixed width, whereas
/// ours fit their contents or the window until they are dragged.
class ColumnResizer : public QObject
{
public:
    explicit ColumnResizer(QHeaderView &header);

    /// Takes back all dragging.
    void reset();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// The columns on its two sides.
    using Border = std::pair<int, int>;

    std::optional<Border> borderAt(int position) const;
    void moveBorder(Border border, int position);
    void setWidth(int column, int width);

    QHeaderView &m_header;
    QList<QHeaderView::ResizeMode> m_usualModes;
    std::optional<Border> m_dragged;
};

} // namespace runboard

class QTreeView;

namespace runboard {

/// Lets columns be dragged, and adds showing and sorting to the list's context menu, which the keyboard can reach.
void offerColumns(QTreeView &list);

} // namespace runboard
