#pragma once

#include <QHeaderView>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QWidget>

namespace runboard {

/// A header of several levels, in which neighbouring sections that begin alike share a label.
class NestedHeader : public QHeaderView
{
public:
    enum class Labels {
        /// Centred over their sections.
        Spanning,
        /// One a section, from the left.
        Names,
        /// At the start of their sections, wherever there is room.
        Milestones,
    };

    NestedHeader(Qt::Orientation orientation, Labels labels, QWidget *parent);

    /// Measures the labels again, for sections of `sectionSize`, within `mostThickness`.
    void measure(int sectionSize, int mostThickness);
    /// For columns too narrow for their innermost labels. It takes effect with `measure()`.
    void setSlanted(bool isSlanted) { m_isSlanted = isSlanted; }
    /// How far the last labels lean beyond the last column.
    int overhang() const;
    /// The widest piece of an innermost label that cannot be wrapped.
    int longestWord() const;
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    bool viewportEvent(QEvent *event) override;

private:
    QStringList levelsAt(int section) const;
    /// The last section that shares the labels of `first` down to `level`.
    int endOfSpan(int first, qsizetype level) const;
    void paintSpanning(QPainter &painter, const QRect &rect, const QString &label, bool isInnermost) const;
    /// Returns the room that is left for its label.
    QRect paintFold(QPainter &painter, int section, QRect rect) const;
    int indentOf(int section) const;
    void paintMilestones(QPainter &painter) const;

    void paintSlanted(QPainter &painter) const;
    int slantedThickness(int mostThickness) const;
    /// The section whose label is there, or -1.
    int labelAt(QPoint position) const;

    Labels m_labels;
    bool m_isSlanted = false;
    QList<int> m_thickness;
};

} // namespace runboard
