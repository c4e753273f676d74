#pragma once

#include "models/topics/summaries/overviewtext.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/labels.h"

namespace runboard {

/// A headline figure over a sparkline of its course.
class FigureCard : public Card
{
public:
    FigureCard(const QString &title, Tone tone);

    void setFigure(const HeadlineFigure &figure);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_tone;
    std::vector<double> m_course;
    Label *m_title = new Label({}, Tone::Quiet, Label::Fit::Elide);
    Label *m_value = (new Label({}, Tone::Plain, Label::Fit::Elide))->strong(1.9);
    Label *m_remark = new Label({}, Tone::Quiet, Label::Fit::Elide);
    QWidget *m_plot = new QWidget;
};

} // namespace runboard
