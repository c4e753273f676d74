#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "models/topics/output/answer.h"
#include <QVariantMap>
#include <QWidget>

namespace runboard {

/// One view of the runs in scope. It asks the index for what it shows, and only while it is on show.
class Page : public QWidget
{
    Q_OBJECT

public:
    /// There are several only for a topic that spans projects. A single one has runs, unless the page shows without
    /// any.
    void setScopes(const std::vector<ScopePtr> &scopes);
    /// For when another page or another scope is about to take over.
    void stopLoading();
    bool isLoading() const { return m_request.isUnderway(); }

    /// The pull request that a report could be about.
    virtual std::optional<qint64> pullOnShow() const { return std::nullopt; }
    /// Controls of its own, for the top bar.
    virtual QWidget *tools() const { return nullptr; }
    /// What is remembered for the next start: by default, its panes and the columns of its lists.
    virtual QVariantMap viewState() const;
    virtual void restoreViewState(const QVariantMap &state);

    /// Chooses what the place names, on a page that has its scopes.
    virtual void goTo(const Place & /*place*/) {}

signals:
    void placeRequested(const runboard::Place &place);
    /// Something that was done, for the user to see.
    void reported(const QString &text);
    void loaded();
    void failed(const runboard::Error &error);

protected:
    explicit Page(Queries &queries)
        : m_queries(queries)
    {
    }

    const std::vector<ScopePtr> &scopes() const { return m_scopes; }
    /// Null until the page has been shown.
    ScopePtr scope() const { return m_scopes.empty() ? nullptr : m_scopes.front(); }

    /// Calls `load()`.
    virtual void reload() = 0;
    /// What the user chose for one project means nothing in the next.
    virtual void leaveProject() {}

    /// Asks the index, as in `load(show, &Index::trends, scope(), job)`, and drops the question before.
    template <typename Show, typename Question, typename... Arguments>
    void load(const Show &show, const Question &question, const Arguments &...arguments)
    {
        if (m_scopes.empty())
            return;
        m_request.start(m_queries.ask(question, arguments...), [this, show](auto answer) {
            if (answer)
                show(std::move(*answer));
            finishLoading(answer ? std::nullopt : std::optional(answer.error()));
        });
    }

private:
    void finishLoading(const std::optional<Error> &error);

    Queries &m_queries;
    std::vector<ScopePtr> m_scopes;
    bool m_isCurrent = false;
    Request m_request;
};

} // namespace runboard
