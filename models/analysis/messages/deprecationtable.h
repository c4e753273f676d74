#pragma once

#include <QDate>
#include <QString>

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
/// The current release of this action, such as "actions/checkout", takes other inputs or gives them another meaning.
bool hasOtherInputsAfter(const QString &repository, int major);

} // namespace runboard
