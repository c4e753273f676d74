#pragma once

#include "models/analysis/messages/message.h"
#include <QEvent>
#include <QTextEdit>

namespace runboard {

/// A job's annotations in full, as text that can be selected.
class MessageList : public QTextEdit
{
public:
    MessageList();

    /// `afterword` is a quiet last line.
    void setMessages(std::vector<MessagePtr> messages, const QString &afterword);

protected:
    void changeEvent(QEvent *event) override;

private:
    void rebuild();

    std::vector<MessagePtr> m_messages;
    QString m_afterword;
};

} // namespace runboard
