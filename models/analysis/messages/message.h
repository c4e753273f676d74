#pragma once

#include "models/domain/runs/outcome.h"
#include "models/domain/runs/run.h"

#include <QDate>
#include <QHash>

#include <memory>

namespace runboard {

enum class MessageKind : quint8 { Cancellation, Deprecation, Infrastructure, Other };

/// An annotation, and what it means.
struct Message
{
    Annotation annotation;
    MessageKind kind = MessageKind::Other;
    /// It says nothing that the job's outcome does not.
    bool noise = false;

    std::optional<Cause> cause;
    QString by;

    /// What is deprecated, what is said about it, from when on, and what the message advises.
    QStringList subjects;
    QString predicate;
    /// "Node.js 16", if that is what makes the subjects deprecated.
    QString runtime;
    std::optional<QDate> deadline;
    QString advice;

    /// The same for messages that say the same thing.
    QString key;

    /// It says more about a failure than an exit code does.
    bool isError() const { return annotation.level == Annotation::Level::Failure && !noise; }
    /// Lower is more telling.
    int rank() const;
};

/// "src/solver.cpp:214", or nothing.
QString locationOf(const Annotation &annotation);
/// One line, with the location if there is one.
QString headlineOf(const Annotation &annotation);

using MessagePtr = std::shared_ptr<const Message>;

/// By the rules in resources/rules/messages.json.
Message interpret(const Annotation &annotation);

/// Interprets each distinct annotation once.
class MessageCache
{
public:
    MessagePtr messageFor(const Annotation &annotation);

private:
    QMultiHash<QString, MessagePtr> m_messages;
    MessagePtr m_latest;
};

/// The names in reports and rules, which never change.
QString kindKey(MessageKind kind);
QString levelKey(Annotation::Level level);

} // namespace runboard
