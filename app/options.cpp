#include "app/options.h"

#include "models/domain/text.h"
#include "models/providers/service.h"
#include "views/pages/pagekey.h"
#include "views/reports/report.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QRegularExpression>

namespace runboard {
namespace {

using Command = Options::Command;

struct Grammar
{
    enum class Subject { None, Optional, Required, Files };

    Command command;
    QString word;
    Subject subject;
    QStringList options;
};

std::vector<Grammar> grammars()
{
    using enum Grammar::Subject;
    return {
        {Command::Window, {}, Optional, {u"demo"_s, u"tray"_s, u"page"_s, u"screenshot"_s, u"theme"_s, u"size"_s}},
        {Command::Add,
         u"add"_s,
         Required,
         {u"provider"_s, u"workflow"_s, u"coverage-artifact"_s, u"coverage-limit"_s, u"codecov"_s, u"ca-file"_s,
          u"proxy"_s, u"allow-plain-http"_s}},
        {Command::List, u"list"_s, None, {u"demo"_s}},
        {Command::Remove, u"remove"_s, Required, {u"yes"_s}},
        {Command::Sync, u"sync"_s, Optional, {u"demo"_s, u"since"_s}},
        {Command::Status, u"status"_s, Optional, {u"demo"_s}},
        {Command::Report,
         u"report"_s,
         Optional,
         {u"demo"_s, u"since"_s, u"workflow"_s, u"branch"_s, u"run"_s, u"pull"_s, u"format"_s, u"output"_s}},
        {Command::Coverage, u"coverage"_s, Files, {u"diff"_s, u"format"_s, u"fail-under"_s, u"output"_s}},
    };
}

tl::unexpected<Error> badUsage(const QString &message)
{
    return failure(Error::Kind::BadInput, Tr::tr("%1 See runboard --help.").arg(message));
}

Done checkChoices(const QCommandLineParser &parser, Command command)
{
    QStringList providers;
    for (const Service *service : realServices())
        providers.append(service->key());
    const QList<std::pair<QString, QStringList>> choices{
        {u"page"_s, pageNames()},
        {u"theme"_s, {u"system"_s, u"light"_s, u"dark"_s}},
        {u"format"_s, command == Command::Coverage ? u"text json markdown"_s.split(u' ') : reportFormats()},
        {u"provider"_s, providers},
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

Done readCoverageOptions(const QCommandLineParser &parser, Options &options)
{
    options.diff = parser.value(u"diff"_s) == u"-" ? u"/dev/stdin"_s : parser.value(u"diff"_s);
    options.coverageArtifacts = parser.values(u"coverage-artifact"_s);
    if (parser.isSet(u"fail-under"_s)) {
        options.failUnder = percentFromText(parser.value(u"fail-under"_s));
        if (!options.failUnder)
            return badUsage(
                Tr::tr("--fail-under takes a percentage from 0 to 100, not “%1”.").arg(parser.value(u"fail-under"_s)));
    }
    if (parser.isSet(u"coverage-limit"_s)) {
        options.coverageMegabytes = parser.value(u"coverage-limit"_s).toInt();
        if (options.coverageMegabytes < 1 || options.coverageMegabytes > CoverageSettings::mostMegabytes)
            return badUsage(
                Tr::tr("--coverage-limit takes megabytes, from 1 to %1.").arg(CoverageSettings::mostMegabytes));
    }
    if (!parser.isSet(u"codecov"_s))
        return {};
    // In the order of the enum.
    const qsizetype choice =
        QStringList{u"auto"_s, u"always"_s, u"never"_s}.indexOf(parser.value(u"codecov"_s).toLower());
    options.codecov = choice < 0 ? CoverageSettings::Codecov::Always : CoverageSettings::Codecov(choice);
    if (choice < 0 && !parser.value(u"codecov"_s).contains(QRegularExpression(u"[.:]"_s)))
        return badUsage(Tr::tr("--codecov takes auto, always, never or a server's address."));
    return parseCodecovServer(choice < 0 ? parser.value(u"codecov"_s) : QString()).map([&](const QUrl &server) {
        options.codecovServer = server;
    });
}

Result<Options> optionsFrom(const QCommandLineParser &parser, Command command, const QStringList &words)
{
    Options options{
        .command = command,
        .subject = words.value(words.size() - 1),
        .dataDirectory = parser.value(u"data-dir"_s),
        .demo = parser.isSet(u"demo"_s),
        .page = parser.value(u"page"_s).toLower(),
        .screenshot = parser.value(u"screenshot"_s),
        .theme = parser.value(u"theme"_s).toLower(),
        .workflows = parser.values(u"workflow"_s),
        .branch = parser.value(u"branch"_s),
        .format = parser.value(u"format"_s).toLower(),
        .output = parser.value(u"output"_s),
        .base = words.value(words.size() - 2),
        .tray = parser.isSet(u"tray"_s),
        .provider = parser.value(u"provider"_s).toLower(),
        .caFile = parser.value(u"ca-file"_s),
        .proxy = parser.value(u"proxy"_s),
        .allowsPlainHttp = parser.isSet(u"allow-plain-http"_s),
        .yes = parser.isSet(u"yes"_s),
    };
    if (const Done read = readCoverageOptions(parser, options); !read)
        return failure(read.error());
    if (options.format.isEmpty())
        options.format = formatOfFile(options.output);
    if (parser.isSet(u"size"_s)) {
        const auto match = QRegularExpression(uR"(^(\d{3,4})[xX×](\d{3,4})$)"_s).match(parser.value(u"size"_s));
        if (!match.hasMatch())
            return badUsage(Tr::tr("--size takes a width and a height, as in 1440x880."));
        options.size = QSize(match.captured(1).toInt(), match.captured(2).toInt());
    }
    for (const auto &[name, number] :
         {std::pair(u"run"_s, &options.runNumber), std::pair(u"pull"_s, &options.pullRequest)}) {
        bool isNumber = true;
        if (parser.isSet(name))
            *number = parser.value(name).remove(u'#').toLongLong(&isNumber);
        if (!isNumber)
            return badUsage((name == u"run" ? Tr::tr("--run takes a run's number, not “%1”.")
                                            : Tr::tr("--pull takes a pull request's number, not “%1”."))
                                .arg(parser.value(name)));
    }
    if (!parser.isSet(u"since"_s))
        return options;
    return parseSince(parser.value(u"since"_s)).map([&](Time since) {
        options.since = since;
        return options;
    });
}

} // namespace

QStringList optionNames()
{
    QStringList names{u"data-dir"_s};
    for (const Grammar &grammar : grammars())
        names += grammar.options;
    names.removeDuplicates();
    return names;
}

Result<Options> parseOptions(const QStringList &arguments)
{
    QCommandLineParser parser;
    const QStringList flags = u"version demo tray allow-plain-http yes"_s.split(u' ');
    parser.addOption(QCommandLineOption(QStringList{u"help"_s, u"h"_s}));
    for (const QString &name : flags)
        parser.addOption(QCommandLineOption(name));
    for (const QString &name : optionNames()) {
        if (!flags.contains(name))
            parser.addOption({name, {}, name});
    }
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
    if (words.size() > (grammar->subject == Grammar::Subject::None        ? 0
                            : grammar->subject == Grammar::Subject::Files ? 2
                                                                          : 1))
        return badUsage(Tr::tr("%1 was given too many arguments.").arg(name));
    if (words.isEmpty() && grammar->subject == Grammar::Subject::Required)
        return badUsage(Tr::tr("%1 needs a project, such as owner/repo.").arg(name));
    if (words.isEmpty() && grammar->subject == Grammar::Subject::Files)
        return badUsage(Tr::tr("%1 needs a report, or a base and a head.").arg(name));
    for (const QString &option : parser.optionNames()) {
        if (option != u"data-dir" && !grammar->options.contains(option))
            return badUsage(Tr::tr("%1 does not take --%2.").arg(name, option));
        if (!flags.contains(option) && parser.value(option).isEmpty())
            return badUsage(Tr::tr("--%1 needs a value.").arg(option));
    }
    if (grammar->command == Command::Window && parser.isSet(u"demo"_s) && !words.isEmpty())
        return badUsage(Tr::tr("Give an address or --demo, not both."));
    return checkChoices(parser, grammar->command).and_then([&] {
        return optionsFrom(parser, grammar->command, words);
    });
}

QString helpText()
{
    return Tr::tr(R"(Runboard explains CI results: what broke, in which configurations, and what is only noise.

Usage:
  runboard [URL] [--tray] [--page NAME] [--theme system|light|dark] [--size WxH] [--screenshot FILE.png]
      Open the window. URL adds that project, and a run's address opens that run.
      --tray starts hidden in the tray. --screenshot saves the page once it has loaded, and exits.
  runboard add URL [--workflow W]... [--provider github|gitlab|circleci|gitea|jenkins]
               [--ca-file FILE|system] [--proxy HOST:PORT|system] [--allow-plain-http]
               [--coverage-artifact NAME]... [--coverage-limit MB] [--codecov auto|always|never|URL]
      Add a project: owner/repo, any of its pages, a git remote or a clone's folder.
      --workflow limits it to those workflows. The second line is kept for the whole host, and
      the third says where coverage comes from.
  runboard list
  runboard remove PROJECT [--yes]
      Remove a project and its stored history. On a terminal it asks first, unless --yes is given.
  runboard sync [PROJECT] [--since DATE]
      Fetch the latest 100 runs, and all back to DATE (by default 90 days).
  runboard status [PROJECT]
      Print the findings. Exit with 1 if anything is broken, and 3 if that is not known.
  runboard report [PROJECT] [--since DATE] [--workflow W] [--branch B] [--run NUMBER]
                  [--pull NUMBER] [--format text|json|html|pdf|markdown|csv] [--output FILE]
      Report on what is stored (by default the last 28 days). FILE's extension implies the format.
  runboard coverage [BASE] HEAD [--diff FILE] [--format text|json|markdown] [--output FILE]
                    [--fail-under PERCENT]
      Total or compare LCOV, Cobertura, JaCoCo, Clover or Go reports. --fail-under judges
      patch coverage if there is a diff, else the head's.

Options:
  --data-dir DIR   Keep all state in DIR.
  --demo           Use the sample project, apart from your own data.
  --help, --version

Pages: %1
Dates: 2026-01-31, or 2026-01-31T09:00Z
Tokens: the keychain; else GH_TOKEN or GITHUB_TOKEN for github.com, and GH_ENTERPRISE_TOKEN
        for GH_HOST; else gh's own. GITLAB_TOKEN for GITLAB_HOST, CIRCLE_TOKEN for CIRCLE_HOST,
        GITEA_TOKEN for GITEA_URL (each by default the public server), JENKINS_USER_ID and
        JENKINS_API_TOKEN for JENKINS_URL. CODECOV_API_TOKEN is for the hosted Codecov.
Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 sync incomplete.)")
        .arg(pageNames().join(u' '));
}

} // namespace runboard
