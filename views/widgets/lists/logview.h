#pragma once

#include "models/items/logmodel.h"
#include <QKeyEvent>
#include <QResizeEvent>
#include <QTableView>

namespace runboard {

/// A log with its colours and folds. Rows are of one height, so only those on screen cost anything.
class LogView : public QTableView
{
public:
    LogView();

    LogModel &lines() { return m_model; }
    void setLog(const std::shared_ptr<const Log> &log, const std::vector<int> &errors);
    void showLine(int line);
    /// The current line, or -1.
    int currentLine() const;
    void setHighlight(const QString &text);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    class LineDelegate;

    void fitColumn();

    LogModel m_model;
    QString m_highlight;
};

} // namespace runboard
