#pragma once

#include <QDialog>
#include <QPushButton>
#include <QTextBrowser>
#include <QUrl>
#include <QWidget>

namespace runboard {

/// The manual, which is compiled into the program.
class HelpWindow : public QDialog
{
    Q_OBJECT

public:
    explicit HelpWindow(QWidget *parent);

    /// `topic` is a path from the README's folder, perhaps with a heading after "#". Returns whether it is there.
    bool showTopic(const QString &topic);

private:
    bool follow(const QUrl &link);
    bool display(const QUrl &address);
    void findNext(const QString &text);

    QTextBrowser *m_text = new QTextBrowser;
    QPushButton *m_back;
    /// The last is on show.
    QList<QUrl> m_visited;
};

} // namespace runboard
