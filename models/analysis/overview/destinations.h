#pragma once

#include "models/analysis/findings/projectstate.h"
#include "models/analysis/history/errorgroups.h"
#include "models/domain/codehost/pullrequest.h"

#include <variant>

namespace runboard {

struct FoundError
{
    ErrorGroup group;
    /// What finds it again.
    QString search;
};

struct FoundTest
{
    QString name;
};

/// Somewhere to jump to.
struct Destination
{
    /// In the order of `target`.
    enum class Kind : quint8 { Project, Job, Pull, Run, Test, Error };

    std::variant<ProjectState, JobMention, PullRequest, Run, FoundTest, FoundError> target;
    ProjectId project{};
    QString projectName;
    /// Its very number or name was asked for.
    bool isExact = false;

    Kind kind() const { return Kind(target.index()); }
};

/// What the user has typed. Each word must be in one of a thing's texts or in its project's name, or be its number or
/// the start of its commit.
class SearchWords
{
public:
    enum class Match { None, Loose, Exact };

    /// Fewer letters would be found in many a commit by chance.
    static constexpr qsizetype shortestCommit = 6;

    SearchWords(const QString &text, const QString &projectName);

    /// Those that the project's name does not account for.
    const QStringList &words() const { return m_words; }
    /// The numbers among them, with or without a "#".
    QList<qint64> numbers() const;
    /// The first of `texts` is the thing's name.
    Match match(std::initializer_list<QStringView> texts, qint64 number = 0, QStringView commit = {}) const;

private:
    QString m_text;
    QStringList m_words;
};

} // namespace runboard
