#pragma once

#include "models/topics/output/chartdata.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/controls/legend.h"
#include <QKeyEvent>
#include <QObject>

class QChartView;

namespace runboard {

/// A titled chart. Qt Charts stays inside this class.
class TrendChart : public Card
{
    Q_OBJECT

public:
    explicit TrendChart(const QString &title);

    void setTitle(const QString &title);
    void setData(ChartData data);

signals:
    void pointClicked(int point);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void changeEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void rebuild();
    void labelDays();
    std::optional<int> pointAt(QPoint position) const;

    ChartData m_data;
    /// The point that the arrow keys have reached.
    std::optional<int> m_current;
    Label *m_title;
    Legend *m_legend = new Legend;
    Label *m_empty = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    QChartView *m_view;
};

} // namespace runboard
