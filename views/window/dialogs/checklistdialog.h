#pragma once

#include <QDialog>
#include <QListWidget>
#include <QWidget>
#include <vector>

namespace runboard {

/// Some things to tick, of which at least one must be. It deletes itself when closed.
class ChecklistDialog : public QDialog
{
public:
    struct Entry
    {
        QString id;
        QString text;
        QString toolTip;
        bool isTicked = false;
    };

    ChecklistDialog(const QString &heading, const QString &explanation, const std::vector<Entry> &entries,
                    QWidget *parent);

    QStringList tickedIds() const;

private:
    QListWidget *m_list = new QListWidget;
};

} // namespace runboard
