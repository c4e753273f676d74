#include "app/cli/completion.h"

#include "app/cli/console.h"
#include "app/cli/grammar.h"
#include "models/domain/base/text.h"
#include "models/providers/registry.h"
#include "models/providers/sample/sampleservice.h"
#include "models/store/datadirectory.h"
#include "models/store/projects.h"

#include <QDir>
#include <QFileInfo>

namespace runboard {

namespace {

QStringList projectNames(const QStringList &words)
{
    if (words.contains(u"--demo"))
        return {SampleService::project().name};
    const qsizetype given = words.indexOf(u"--"_s + dataDirectoryOption);
    QString path = given < 0 ? DataDirectory::defaultPath() : words.value(given + 1);
    if (path.startsWith(u"~/"))
        path.replace(0, 1, QDir::homePath());
    const DataDirectory directory(path, vocabularyOf);
    QStringList names;
    if (QFileInfo::exists(directory.storeFile()))
        std::ranges::transform(directory.openStore()
                                   .and_then([](Database open) { return store::projects(open); })
                                   .value_or(std::vector<Project>()),
                               std::back_inserter(names), &Project::name);
    return names;
}

/// Absent for a file's name.
std::optional<QStringList> candidatesAfter(const QStringList &words, const QString &current)
{
    const auto named =
        std::ranges::find_if(words, [](const QString &word) { return !commandCalled(word).word.isEmpty(); });
    const CommandGrammar &command = commandCalled(named == words.end() ? QString() : *named);
    const QString previous = words.value(words.size() - 1);
    if (const OptionGrammar *option = previous.startsWith(u"--") ? command.option(previous.sliced(2)) : nullptr;
        option && option->value != OptionGrammar::Value::None)
        return option->value == OptionGrammar::Value::File ? std::nullopt : std::optional(option->choices);

    QStringList candidates;
    if (current.startsWith(u'-')) {
        for (const OptionGrammar &option : command.options)
            candidates.append(u"--"_s + option.name);
        return candidates << u"--help"_s << u"--version"_s;
    }
    switch (command.subject) {
    case CommandGrammar::Subject::OptionalAddress:
        std::ranges::transform(std::span(commandGrammars()).subspan(1), std::back_inserter(candidates),
                               &CommandGrammar::word);
        return candidates;
    case CommandGrammar::Subject::OptionalProject:
    case CommandGrammar::Subject::Project:
        return projectNames(words);
    case CommandGrammar::Subject::None:
        return candidates;
    default:
        return std::nullopt;
    }
}

} // namespace

ExitStatus complete(QStringList words)
{
    // Bash makes a word of the sign in --data-dir=X.
    QString current = words.isEmpty() ? QString() : words.takeLast();
    if (current == u"=")
        current.clear();
    words.removeAll(u"="_s);

    const std::optional<QStringList> candidates = candidatesAfter(words, current);
    if (!candidates)
        return ExitStatus::CheckFailed;
    QString lines;
    for (const QString &candidate : *candidates) {
        if (candidate.startsWith(current))
            lines += printable(candidate) + u'\n';
    }
    return console::finish(console::write(lines.toUtf8()));
}

} // namespace runboard
