#pragma once

#include "models/session/session.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/labels.h"
#include <QPushButton>
#include <QTimer>

namespace runboard {

/// How old the data is, what the sync is doing, and how much quota is left.
class StatusBar : public Bar
{
    Q_OBJECT

public:
    explicit StatusBar(Session &session);

signals:
    void tokenRequested();

private:
    void refresh();

    Session &m_session;
    QTimer m_ageing;
    Label *m_state = new Label({}, Tone::Quiet, Label::Fit::Elide);
    Label *m_quota = new Label({}, Tone::Quiet);
    QPushButton *m_addToken;
};

} // namespace runboard
