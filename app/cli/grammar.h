#pragma once

#include "app/cli/options.h"

#include <functional>
#include <vector>

namespace runboard {

/// Every command and option is described here once. Parsing, help and completion all read it.
struct OptionGrammar
{
    enum class Value { None, Text, Choice, File };

    QString name;
    Value value = Value::None;
    /// As the help shows its value. By default, its choices.
    QString placeholder;
    /// For a `Choice` the only values allowed, and otherwise some to offer.
    QStringList choices;
    /// Called for each time that it is given.
    std::function<Done(const QString &value, Options &)> read;
    QString description;
    bool repeats = false;
};

struct CommandGrammar
{
    enum class Subject { None, OptionalAddress, Address, OptionalProject, Project, Reports, File, FileAndProject };

    Options::Command command;
    /// Empty for the window.
    QString word;
    Subject subject;
    /// One line, for the list of commands.
    QString summary;
    /// What its own help adds.
    QString details;
    std::vector<OptionGrammar> options;
    std::optional<Tab> topic;

    /// Null if it does not take that one.
    const OptionGrammar *option(const QString &name) const;
};

inline constexpr auto dataDirectoryOption = QLatin1StringView("data-dir");

/// The window comes first. Each has the options that all share, too.
const std::vector<CommandGrammar> &commandGrammars();

/// The window's, for a word that is no command.
const CommandGrammar &commandCalled(QStringView word);

/// In the order of `Downloads`.
QStringList downloadChoices();

} // namespace runboard
