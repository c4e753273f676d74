#pragma once

#include "models/session/session.h"
#include "models/topics/topics.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/placeholder.h"
#include "views/window/pages/listpane.h"
#include "views/window/pages/page.h"

namespace runboard {

/// Any topic that is a list: its search, its sentence, its rows as far as they are scrolled to, and their details.
class ListPage : public Page
{
public:
    ListPage(Session &session, const Topic &topic);

    QWidget *tools() const override { return m_tools; }
    std::optional<qint64> pullOnShow() const override;
    void goTo(const Place &place) override;

protected:
    /// For controls that stay while there are no rows.
    QBoxLayout &sentenceRow() const { return *m_sentenceRow; }
    ListPane &pane() const { return *m_panes.at(size_t(m_listChooser->currentIndex())); }
    /// From the first rows on, as after a new search.
    void askAnew();
    void leaveProject() override;

    virtual RunCriteria criteria() const { return {}; }
    virtual void showAnswer(Answer answer);

private:
    void reload() override;
    void addList(Session &session, const QString &name, const QString &key);

    const Topic &m_topic;
    size_t m_most;
    bool m_hasMore = false;
    /// What a link has asked for. It is among the rows until the user chooses another.
    QString m_wanted;
    bool m_isWantedChosen = false;
    Chooser *m_listChooser = new Chooser(Tr::tr("List"));
    QLineEdit *m_search = textField(Tr::tr("Search"));
    QWidget *m_tools = boxed(row({m_listChooser, m_search}));
    SummaryLabel *m_sentence = new SummaryLabel;
    QBoxLayout *m_sentenceRow = row({{m_sentence, 1}});
    Placeholder *m_placeholder = new Placeholder;
    std::vector<ListPane *> m_panes;
    QStackedWidget *m_stack = new QStackedWidget;
};

} // namespace runboard
