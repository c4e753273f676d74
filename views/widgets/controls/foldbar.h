#pragma once

#include <QHBoxLayout>
#include <QPushButton>
#include <map>

namespace runboard {

/// A row of links, each of which shows or hides the rows that are folded under it.
class FoldBar : public QWidget
{
    Q_OBJECT

public:
    FoldBar();

    /// Keys and texts, in their order. It hides itself with none.
    void setFolds(const std::map<int, QString> &folds);
    bool isOpen(int key) const;

signals:
    void toggled();

private:
    QHBoxLayout *m_row;
    std::map<int, QPushButton *> m_buttons;
};

} // namespace runboard
