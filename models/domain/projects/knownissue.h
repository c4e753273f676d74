#pragma once

#include "models/domain/base/timestamps.h"

#include <QStringList>
#include <vector>

namespace runboard {

/// What a failure must say to be a known one. It is the JSON block of .NET's Build Analysis.
struct KnownRule
{
    /// Each must be in a later line than the one before.
    QStringList texts;
    bool isPattern = false;
    bool excludesLog = false;

    bool operator==(const KnownRule &) const = default;
};

/// A problem that someone has taken on: the user's own mark, or an issue in the project's tracker.
struct KnownIssue
{
    /// Its address.
    QString issue;
    QString owner;
    QString note;
    std::optional<Time> until;
    KnownRule rule;
    /// The key of the finding that was marked, and a hash of its state. One with no error has no rule.
    QString finding;
    QString state;
    /// Where it had been seen by then is where it is known.
    Time since;
    std::optional<Time> closed;
    bool isFromTracker = false;

    bool isAboutTheSame(const KnownIssue &other) const { return rule == other.rule && finding == other.finding; }
};

/// The issue that covers a finding or an error, or that did.
struct KnownAs
{
    enum class Standing : quint8 { Holds, Spread, Recurred };

    KnownIssue issue;
    Standing standing = Standing::Holds;
};

inline bool holds(const std::optional<KnownAs> &known)
{
    return known && known->standing == KnownAs::Standing::Holds;
}

inline constexpr auto knownErrorLabel = QLatin1StringView("Known Build Error");

/// An issue as its tracker has it.
struct TrackedIssue
{
    qint64 number = 0;
    QString url;
    QString title;
    QString assignee;
    /// The JSON block in its text, if it has the label and a member wrote it.
    QString block;
    Time updated;
    std::optional<Time> closed;
    /// It has the label and a block, but its author is not known to be a member.
    bool isByOutsider = false;
};

/// The issues that hold rules, and those that the user's marks name.
struct TrackedIssues
{
    std::vector<TrackedIssue> issues;
};

} // namespace runboard
