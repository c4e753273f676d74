#pragma once

#include "models/topics/output/document.h"

namespace runboard {

/// What a topic is asked.
struct Question
{
    enum class Purpose : quint8 { Window, Paper, Data };

    /// Several only for the window, on a topic that spans projects.
    std::vector<ScopePtr> scopes;
    Purpose purpose = Purpose::Window;
    QString search;
    /// A search for errors leaves the period behind.
    bool searchesAllHistory = false;
    /// Of a list that may be too long to read whole.
    size_t most = SIZE_MAX;
    /// Which of the topic's lists.
    size_t list = 0;
    /// A `Place::key` that should be among the rows.
    QString wanted;
    RunCriteria criteria;

    const ScopePtr &scope() const { return scopes.front(); }

    std::vector<Project> projects() const;
};

/// What a topic says. It need only fill in what the question's purpose uses.
struct Answer
{
    Summary summary;
    Table table;
    /// What a list with no rows means. Only a complete answer may call it a pass.
    Outcome ifEmpty = Outcome::Unknown;
    /// The query has applied the search. Otherwise the rows are filtered by their text.
    bool isSearched = false;
    /// The key of the wanted row, if it is not the wanted key itself.
    QString chosen;
    /// Of the Runs tab, how many runs have each outcome.
    std::map<Outcome, int> outcomes;

    /// What a report has after the table.
    Document more;

    /// The members of a project's JSON object, and its CSV rows without the project's name.
    Members members;
    Value::Stream csv;
};

/// That of the project with this id, which must be among them.
const ScopePtr &scopeOf(const std::vector<ScopePtr> &scopes, ProjectId id);

/// `ask(scope)` for each scope, until one fails.
template <typename Ask>
auto askEach(const std::vector<ScopePtr> &scopes, const Ask &ask)
    -> Result<std::vector<typename decltype(ask(scopes.front()))::value_type>>
{
    std::vector<typename decltype(ask(scopes.front()))::value_type> answers;
    for (const ScopePtr &scope : scopes) {
        auto answer = ask(scope);
        if (!answer)
            return failure(answer.error());
        answers.push_back(std::move(*answer));
    }
    return answers;
}

} // namespace runboard
