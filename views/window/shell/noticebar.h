#pragma once

#include "models/session/session.h"
#include "views/widgets/controls/labels.h"
#include <QPushButton>
#include <QWidget>

namespace runboard {

/// A strip over the page for what limits the data in view: a failed sync, missing parts, an empty period.
class NoticeBar : public QWidget
{
    Q_OBJECT

public:
    explicit NoticeBar(Session &session);

    /// Shown until it is dismissed, or the selection changes.
    void remark(const QString &text);

    /// The same, with something to do about it.
    void offer(const QString &text, const QString &actionText, const std::function<void()> &action);
    /// A run's page says for itself what it lacks, and has no period.
    void setRunOpen(bool open);

signals:
    void tokenRequested();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    struct Notice
    {
        Tone tone = Tone::Accent;
        QString text;
        QString actionText;
        std::function<void()> action;
    };

    Notice currentNotice();
    void refresh();

    Session &m_session;
    Notice m_remark;
    bool m_runOpen = false;
    Notice m_notice;
    Label *m_text = new Label({}, Tone::Plain, Label::Fit::Wrap);
    QPushButton *m_button;
};

} // namespace runboard
