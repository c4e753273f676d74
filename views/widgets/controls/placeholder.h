#pragma once

#include "views/widgets/controls/labels.h"
#include <QPushButton>
#include <QWidget>

namespace runboard {

/// What stands in for content that is loading, absent or out of reach: what is so, why, and what can be done.
class Placeholder : public QWidget
{
public:
    struct State
    {
        Mark mark;
        QString title;
        QString explanation;
        QString actionText;
        std::function<void()> action;
    };

    Placeholder();

    void setState(State state);
    const State &state() const { return m_state; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    State m_state;
    Label *m_title = (new Label({}, Tone::Plain, Label::Fit::Wrap))->strong(1.15);
    Label *m_explanation = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    QPushButton *m_button = new QPushButton;
    QWidget *m_emblem = new QWidget;
};

} // namespace runboard
