#pragma once

#include "models/analysis/messages/message.h"

namespace runboard {

/// Fills in what the first rule that matches `text` says: kind, cause, culprit and subjects.
void applyMessageRules(const QString &text, Message &message);

/// What is wrong with the built-in rule table; nothing, in a good build.
QStringList messageRuleFaults();

} // namespace runboard
