#pragma once

#include <QDate>
#include <QString>

#include <QStringList>
#include <optional>

namespace runboard {

/// What resources/rules/deprecations.json knows about a subject.
struct DeprecationFacts
{
    std::optional<QDate> deadline;
    /// Only the month of the deadline was announced.
    bool monthOnly = false;
    /// What to put in the subject's place.
    QString replacement;
    /// Or else a line to write instead.
    QString example;
    /// Goes with the replacement.
    QString note;
    /// The runtime to move to, if the subject runs on one that is known to be old.
    QString currentRuntime;
};

/// `runtime` is what a message says the subject runs on, if it does.
DeprecationFacts deprecationFacts(const QString &subject, const QString &runtime);
bool isRetiringLabel(const QString &label);
/// A pattern for the words that tie a script to this label's image, such as its code name. It may be empty.
QString imagePatternOf(const QString &label);

/// One step that uses an action.
struct ActionUse
{
    /// "actions/checkout" and "v4".
    QString repository;
    QString version;
    /// The keys of its `with`.
    QStringList inputs;
    /// The text of the file that it is in.
    QString file;
};

/// A sentence on what the action's current release would break for this step. Empty if nothing is known to.
QString breakingChangeFor(const ActionUse &use);

} // namespace runboard
