#pragma once

#include <QEvent>
#include <QHeaderView>
#include <QObject>
#include <optional>

namespace runboard {

/// Lets the user drag the border between any two columns. Qt allows that only for columns of a fixed width, whereas
/// ours fit their contents or the window until they are dragged.
class ColumnResizer : public QObject
{
    Q_OBJECT

public:
    explicit ColumnResizer(QHeaderView &header);

signals:
    /// By a double click on a border.
    void resetRequested();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// The columns on its two sides.
    using Border = std::pair<int, int>;

    std::optional<Border> borderAt(int position) const;
    void moveBorder(Border border, int position);
    void setWidth(int column, int width);

    QHeaderView &m_header;

    std::optional<Border> m_dragged;
};

} // namespace runboard

namespace runboard {

} // namespace runboard
