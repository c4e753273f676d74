#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/panels/documentview.h"
#include "views/window/actions/actionbar.h"

namespace runboard {

/// All about one thing: its title, what can be done with it, and its cards, which scroll together.
class DetailPane : public QWidget
{
    Q_OBJECT

public:
    using Source = std::function<Result<DetailPtr>(Index &, size_t most)>;

    /// It takes over `actions`.
    explicit DetailPane(Queries &queries, ActionBar *actions = new ActionBar);

    /// With the same `key` as before it is a refresh, which keeps the scroll position. A null source clears it.
    void load(const QString &key, const Source &source);
    void setDetail(const DetailPtr &detail);
    /// Only a sentence, such as why there is nothing else.
    void say(const QString &text);
    /// Null without one.
    const DetailPtr &detail() const { return m_detail; }

signals:
    void placeRequested(const runboard::Place &place);

private:
    void ask();

    Queries &m_queries;
    QString m_key;
    Source m_source;
    size_t m_most = 0;
    DetailPtr m_detail;
    Request m_loading;
    Label *m_title = (new Label({}, Tone::Plain, Label::Fit::Wrap))->strong(1.25);
    Label *m_subtitle = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    ActionBar *m_actions;
    DocumentView *m_cards = new DocumentView;
    QScrollArea *m_scroller;
};

} // namespace runboard
