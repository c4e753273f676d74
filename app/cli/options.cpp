#include "app/cli/options.h"

#include "app/cli/grammar.h"
#include "app/cli/optionreaders.h"
#include "models/domain/base/text.h"
#include "models/domain/projects/project.h"
#include "views/reports/report.h"
#include <QCommandLineParser>
#include <QFileInfo>
#include <numeric>

namespace runboard {

namespace {

/// The letters to add, drop, change or swap with their neighbour.
int slipsBetween(const QString &from, const QString &to)
{
    QList<int> last(to.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    QList<int> beforeLast;
    for (int row = 1; row <= from.size(); ++row) {
        QList<int> current(to.size() + 1, row);
        for (int column = 1; column <= to.size(); ++column) {
            current[column] = std::min(
                {last[column] + 1, current[column - 1] + 1, last[column - 1] + int(from[row - 1] != to[column - 1])});
            if (row > 1 && column > 1 && from[row - 1] == to[column - 2] && from[row - 2] == to[column - 1])
                current[column] = std::min(current[column], beforeLast[column - 2] + 1);
        }
        beforeLast = std::exchange(last, current);
    }
    return last.last();
}

Done checkSubject(const CommandGrammar &grammar, const QStringList &words, const QString &name)
{
    using enum CommandGrammar::Subject;
    if (grammar.subject == OptionalAddress && !words.isEmpty() && !words.first().contains(u'/')) {
        QStringList commands;
        std::ranges::transform(commandGrammars(), std::back_inserter(commands), &CommandGrammar::word);
        // Beside other words, even a folder's name can only be a mistyped command.
        if (words.size() > 1 || !QFileInfo::exists(words.first()))
            return badUsage(
                sentences({Tr::tr("“%1” is neither a command nor a repository's address.").arg(words.first().left(12)),
                           suggestionFor(words.first(), commands)}));
    }
    if (words.size() > (grammar.subject == None                                               ? 0
                            : grammar.subject == Reports || grammar.subject == FileAndProject ? 2
                                                                                              : 1))
        return badUsage(Tr::tr("%1 was given too many arguments.").arg(name));
    if (words.isEmpty() && (grammar.subject == Address || grammar.subject == Project))
        return badUsage(Tr::tr("%1 needs a project, such as owner/repo.").arg(name));
    if (words.value(0).isEmpty() && (grammar.subject == File || grammar.subject == FileAndProject))
        return badUsage(Tr::tr("%1 needs the name of a file, such as team.runboard.").arg(name));
    if (words.isEmpty() && grammar.subject == Reports)
        return badUsage(Tr::tr("%1 needs a report, or a base and a head.").arg(name));
    return {};
}

Done readOption(const OptionGrammar &option, const QCommandLineParser &parser, Options &options)
{
    if (option.value == OptionGrammar::Value::None)
        return option.read({}, options);
    const bool isChoice = option.value == OptionGrammar::Value::Choice;
    for (const QString &value : option.repeats ? parser.values(option.name) : QStringList{parser.value(option.name)}) {
        if (value.isEmpty())
            return badUsage(Tr::tr("--%1 needs a value.").arg(option.name));
        if (isChoice && !option.choices.contains(value, Qt::CaseInsensitive))
            return badUsage(
                Tr::tr("--%1 cannot be “%2”. It takes: %3.").arg(option.name, value, option.choices.join(u", ")));
        if (const Done read = option.read(isChoice ? value.toLower() : value, options); !read)
            return read;
    }
    return {};
}

void addAllOptions(QCommandLineParser &parser)
{
    parser.addOptions({QCommandLineOption(QStringList{u"help"_s, u"h"_s}), QCommandLineOption(u"version"_s)});
    QSet<QString> added;
    for (const CommandGrammar &command : commandGrammars()) {
        for (const OptionGrammar &option : command.options) {
            if (!added.contains(option.name))
                parser.addOption({*added.insert(option.name),
                                  {},
                                  option.value == OptionGrammar::Value::None ? QString() : option.name});
        }
    }
}

tl::unexpected<Error> refuseOption(const CommandGrammar &grammar, const QString &name, const QString &option)
{
    QStringList known{u"--help"_s};
    for (const OptionGrammar &each : grammar.options)
        known.append(u"--"_s + each.name);
    return badUsage(
        sentences({Tr::tr("%1 does not take --%2.").arg(name, option), suggestionFor(u"--"_s + option, known)}));
}

Result<Options> readCommand(const CommandGrammar &grammar, QStringList words, const QCommandLineParser &parser)
{
    const QString name = grammar.word.isEmpty() ? Tr::tr("The window") : u"“%1”"_s.arg(grammar.word);
    if (const QStringList unknown = parser.unknownOptionNames(); !unknown.isEmpty())
        return refuseOption(grammar, name, unknown.first());
    if (const Done checked = checkSubject(grammar, words, name); !checked)
        return failure(checked.error());

    const bool namesFile =
        grammar.subject == CommandGrammar::Subject::File || grammar.subject == CommandGrammar::Subject::FileAndProject;
    const QString file = namesFile ? words.takeFirst() : QString();
    Options options{.command = grammar.command,
                    .topic = grammar.topic,
                    .subject = words.value(words.size() - 1),
                    .file = file,
                    .base = words.value(words.size() - 2)};
    QStringList given = parser.optionNames();
    given.removeDuplicates();
    for (const QString &each : std::as_const(given)) {
        const OptionGrammar *option = grammar.option(each);
        if (const Done read = option ? readOption(*option, parser, options) : refuseOption(grammar, name, each); !read)
            return failure(read.error());
    }
    if (grammar.word.isEmpty() && options.demo && !words.isEmpty())
        return badUsage(Tr::tr("Give an address or --demo, not both."));
    if (options.until && options.since >= options.until)
        return badUsage(Tr::tr("--until must be later than --since."));
    if (options.format.isEmpty())
        options.format = formatOfFile(options.output);
    return options;
}

} // namespace

QString suggestionFor(const QString &typed, const QStringList &known)
{
    const QString word = typed.toLower();
    QString nearest;
    int fewest = word.size() > 4 ? 3 : 2;
    for (const QString &each : known) {
        const bool isCutShort = word.size() > 2 && each.startsWith(word);
        if (const int slips = isCutShort ? 1 : slipsBetween(word, each); slips < fewest && !each.isEmpty())
            std::tie(nearest, fewest) = std::pair(each, slips);
    }
    return nearest.isEmpty() ? QString() : Tr::tr("Did you mean “%1”?").arg(nearest);
}

Result<Options> parseOptions(const QStringList &arguments)
{
    QCommandLineParser parser;
    addAllOptions(parser);
    const bool lacksAValue = !parser.parse(arguments) && parser.unknownOptionNames().isEmpty();
    QStringList words = parser.positionalArguments();
    const bool asksForHelp = words.value(0) == u"help";
    const CommandGrammar &grammar = commandCalled(words.value(asksForHelp ? 1 : 0));
    if (asksForHelp || parser.isSet(u"help"_s))
        return Options{.command = Options::Command::Help, .subject = grammar.word};
    if (parser.isSet(u"version"_s))
        return Options{Options::Command::Version};

    if (!words.isEmpty() && words.first() == grammar.word)
        words.removeFirst();
    Result<Options> options = lacksAValue ? badUsage(parser.errorText()) : readCommand(grammar, words, parser);
    if (!options)
        return badUsage(
            Tr::tr("%1 See %2 --help.").arg(options.error().message, sentences({u"runboard"_s, grammar.word})));
    return options;
}

} // namespace runboard
