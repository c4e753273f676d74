#include "app/options.h"

#include "models/domain/text.h"
#include "views/pages/pagekey.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QRegularExpression>

namespace runboard {
namespace {

using Command = Options::Command;

struct Grammar
{
    enum class Subject { None, Optional, Required };

    Command command;
    QString word;
    Subject subject;
    QStringList options;
};

std::vector<Grammar> grammars()
{
    using enum Grammar::Subject;
    return {
        {Command::Window, {}, Optional, {u"demo"_s, u"page"_s, u"screenshot"_s, u"theme"_s, u"size"_s}},
        {Command::Add, u"add"_s, Required, {u"provider"_s, u"workflow"_s}},
        {Command::List, u"list"_s, None, {u"demo"_s}},
        {Command::Remove, u"remove"_s, Required, {}},
        {Command::Sync, u"sync"_s, Optional, {u"demo"_s, u"since"_s}},
        {Command::Status, u"status"_s, Optional, {u"demo"_s}},
        {Command::Report,
         u"report"_s,
         Optional,
         {u"demo"_s, u"since"_s, u"workflow"_s, u"branch"_s, u"run"_s, u"format"_s, u"output"_s}},
    };
}

tl::unexpected<Error> badUsage(const QString &message)
{
    return failure(Error::Kind::BadInput, Tr::tr("%1 See runboard --help.").arg(message));
}

Done checkChoices(const QCommandLineParser &parser)
{
    const QList<std::pair<QString, QStringList>> choices{
        {u"page"_s, pageNames()},
        {u"theme"_s, {u"system"_s, u"light"_s, u"dark"_s}},
        {u"format"_s, {u"text"_s, u"json"_s}},
        {u"provider"_s, {u"github"_s}},
    };
    for (const auto &[option, allowed] : choices) {
        if (parser.isSet(option) && !allowed.contains(parser.value(option), Qt::CaseInsensitive))
            return badUsage(
                Tr::tr("--%1 cannot be “%2”. It takes: %3.").arg(option, parser.value(option), allowed.join(u", ")));
    }
    return {};
}

Result<Time> parseSince(const QString &text)
{
    // Only the ISO order: 01/02/2026 means different days to different people.
    const QDateTime moment = QDateTime::fromString(text.trimmed().toUpper(), Qt::ISODate);
    if (!moment.isValid())
        return badUsage(
            Tr::tr("“%1” is not a date. Write the year first, as in 2026-01-31 or 2026-01-31T09:00Z.").arg(text));
    return std::max(toTime(moment), Time());
}

Result<Options> optionsFrom(const QCommandLineParser &parser, Command command, const QString &subject)
{
    Options options{
        .command = command,
        .subject = subject,
        .dataDirectory = parser.value(u"data-dir"_s),
        .demo = parser.isSet(u"demo"_s),
        .page = parser.value(u"page"_s).toLower(),
        .screenshot = parser.value(u"screenshot"_s),
        .theme = parser.value(u"theme"_s).toLower(),
        .workflows = parser.values(u"workflow"_s),
        .branch = parser.value(u"branch"_s),
        .format = parser.value(u"format"_s).toLower(),
        .output = parser.value(u"output"_s),
    };
    if (options.format.isEmpty() && QFileInfo(options.output).suffix().toLower() == u"json")
        options.format = u"json"_s;
    if (parser.isSet(u"size"_s)) {
        const auto match = QRegularExpression(uR"(^(\d{3,4})[xX×](\d{3,4})$)"_s).match(parser.value(u"size"_s));
        if (!match.hasMatch())
            return badUsage(Tr::tr("--size takes a width and a height, as in 1440x880."));
        options.size = QSize(match.captured(1).toInt(), match.captured(2).toInt());
    }
    if (parser.isSet(u"run"_s)) {
        bool isNumber = false;
        options.runNumber = parser.value(u"run"_s).remove(u'#').toLongLong(&isNumber);
        if (!isNumber)
            return badUsage(Tr::tr("--run takes a run's number, not “%1”.").arg(parser.value(u"run"_s)));
    }
    if (!parser.isSet(u"since"_s))
        return options;
    return parseSince(parser.value(u"since"_s)).map([&](Time since) {
        options.since = since;
        return options;
    });
}

} // namespace

Result<Options> parseOptions(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.addOptions({QCommandLineOption(QStringList{u"help"_s, u"h"_s}), QCommandLineOption(u"version"_s),
                       QCommandLineOption(u"demo"_s)});
    for (const QString &name :
         u"data-dir page screenshot theme size provider since workflow branch run format output"_s.split(u' '))
        parser.addOption({name, {}, name});
    if (!parser.parse(arguments))
        return badUsage(parser.errorText());
    if (parser.isSet(u"help"_s))
        return Options{Command::Help};
    if (parser.isSet(u"version"_s))
        return Options{Command::Version};

    QStringList words = parser.positionalArguments();
    const std::vector<Grammar> all = grammars();
    auto grammar = std::ranges::find(all, words.value(0), &Grammar::word);
    if (grammar == all.end())
        grammar = all.begin();
    else if (!words.isEmpty())
        words.removeFirst();

    const QString name = grammar->word.isEmpty() ? Tr::tr("The window") : u"“%1”"_s.arg(grammar->word);
    if (grammar->command == Command::Window && !words.isEmpty() && !words.first().contains(u'/')
        && !QFileInfo::exists(words.first()))
        return badUsage(Tr::tr("“%1” is neither a command nor a repository's address.").arg(words.first().left(12)));
    if (words.size() > (grammar->subject == Grammar::Subject::None ? 0 : 1))
        return badUsage(Tr::tr("%1 was given too many arguments.").arg(name));
    if (words.isEmpty() && grammar->subject == Grammar::Subject::Required)
        return badUsage(Tr::tr("%1 needs a project, such as owner/repo.").arg(name));
    for (const QString &option : parser.optionNames()) {
        if (option != u"data-dir" && !grammar->options.contains(option))
            return badUsage(Tr::tr("%1 does not take --%2.").arg(name, option));
        if (option != u"demo" && parser.value(option).isEmpty())
            return badUsage(Tr::tr("--%1 needs a value.").arg(option));
    }
    if (grammar->command == Command::Window && parser.isSet(u"demo"_s) && !words.isEmpty())
        return badUsage(Tr::tr("Give an address or --demo, not both."));
    return checkChoices(parser).and_then([&] { return optionsFrom(parser, grammar->command, words.value(0)); });
}

QString helpText()
{
    return Tr::tr(R"(Runboard explains CI results: what broke, in which configurations, and what is only noise.

Usage:
  runboard [URL] [--page NAME] [--theme system|light|dark] [--size WxH] [--screenshot FILE.png]
      Open the window. URL adds that project, and a run's address opens that run.
      --screenshot saves the page once it has loaded, and exits.
  runboard add URL [--workflow W]... [--provider github]
      Add a project: owner/repo, any of its pages, a git remote or a clone's folder.
      --workflow limits it to those workflows.
  runboard list
  runboard remove PROJECT
      Remove a project and its stored history.
  runboard sync [PROJECT] [--since DATE]
      Fetch the latest 100 runs, and all back to DATE (by default 90 days).
  runboard status [PROJECT]
      Print the findings. Exit with 1 if anything is broken, and 3 if that is not known.
  runboard report [PROJECT] [--since DATE] [--workflow W] [--branch B] [--run NUMBER]
                  [--format text|json] [--output FILE]
      Report on what is stored (by default the last 28 days).

Options:
  --data-dir DIR   Keep all state in DIR.
  --demo           Use the sample project, apart from your own data.
  --help, --version

Pages: %1
Dates: 2026-01-31, or 2026-01-31T09:00Z
Tokens: the keychain; else GH_TOKEN or GITHUB_TOKEN for github.com, and GH_ENTERPRISE_TOKEN
        for GH_HOST; else gh's own.
Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 sync incomplete.)")
        .arg(pageNames().join(u' '));
}

} // namespace runboard
