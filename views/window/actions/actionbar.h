#pragma once

#include "models/topics/output/document.h"
#include "views/widgets/controls/layouts.h"
#include <QAction>
#include <QMenu>
#include <QPushButton>

namespace runboard {

/// The buttons for what can be done with the subject of a detail.
class ActionBar : public QWidget
{
    Q_OBJECT

public:
    /// What an action is called for a detail. It is not offered where that is empty.
    using Naming = std::function<QString(const Detail &)>;

    ActionBar();

    /// It may be null.
    void setDetail(const DetailPtr &detail);
    /// For a list's menu, the same as the buttons.
    const QList<QAction *> &offers() const { return m_actions; }

    /// A button, or an entry of `menu`.
    QAction *offer(const Naming &name, const std::function<void(const Detail &)> &act, QMenu *menu = nullptr);
    /// The same, for one kind of subject.
    template <typename Subject>
    QAction *offerFor(const std::function<QString(const Scope &, const Subject &)> &name,
                      const std::function<void(const Scope &, const Subject &)> &act)
    {
        return offer(
            [name](const Detail &detail) {
                const auto *subject = std::get_if<Subject>(&detail.subject);
                return subject ? name(*detail.scope, *subject) : QString();
            },
            [act](const Detail &detail) { act(*detail.scope, std::get<Subject>(detail.subject)); });
    }
    QMenu *offerMenu(const Naming &name);

signals:
    void detailShown(const runboard::Detail &detail);
    void placeRequested(const runboard::Place &place);
    void reported(const QString &text);

private:
    QPushButton *addButton(QAction *action);

    DetailPtr m_detail;
    QBoxLayout *m_row = row({stretch}, 6);
    QList<QAction *> m_actions;
    std::vector<std::pair<QAction *, Naming>> m_names;
};

} // namespace runboard
