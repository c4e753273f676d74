#include "app/cli/grammar.h"

#include "models/domain/pagekey.h"
#include "models/providers/common/service.h"
#include "models/providers/registry.h"
#include "views/reports/report.h"

#include "models/analysis/cost/prices.h"
#include <QRegularExpression>

namespace runboard {

namespace {

using Value = OptionGrammar::Value;

template <auto Field>
Done keep(const QString &value, Options &options)
{
    auto &field = options.*Field;
    if constexpr (std::is_same_v<decltype(field), bool &>)
        field = true;
    else if constexpr (std::is_same_v<decltype(field), QStringList &>)
        field.append(value);
    else
        field = value;
    return {};
}

template <auto Field>
Done readTime(const QString &value, Options &options)
{
    const QString text = value.trimmed().toUpper();
    if (const auto ago = QRegularExpression(uR"(^(\d{1,5}) ?([HDW])$)"_s).match(text); ago.hasMatch()) {
        const Seconds unit = ago.captured(2) == u"H" ? 1h : Days(ago.captured(2) == u"D" ? 1 : 7);
        options.*Field = std::max(systemTime() - ago.captured(1).toInt() * unit, Time());
        return {};
    }
    // Only the ISO order: 01/02/2026 means different days to different people.
    const QDateTime moment = QDateTime::fromString(text, Qt::ISODate);
    if (!moment.isValid())
        return badUsage(
            Tr::tr(
                "“%1” is not a date. Write the year first, as in 2026-01-31 or 2026-01-31T09:00Z, or a time ago, as in 7d or 4w.")
                .arg(value));
    options.*Field = std::max(toTime(moment), Time());
    return {};
}

Done readSize(const QString &value, Options &options)
{
    const auto match = QRegularExpression(uR"(^(\d{3,4})[xX×](\d{3,4})$)"_s).match(value);
    if (!match.hasMatch())
        return badUsage(Tr::tr("--size takes a width and a height, as in 1440x880."));
    options.size = QSize(match.captured(1).toInt(), match.captured(2).toInt());
    return {};
}

Done readNumber(const QString &value, std::optional<qint64> &number, const QString &complaint)
{
    bool isNumber = false;
    number = QString(value).remove(u'#').toLongLong(&isNumber);
    return isNumber ? Done() : badUsage(complaint.arg(value));
}

Done readRun(const QString &value, Options &options)
{
    return readNumber(value, options.runNumber, Tr::tr("--run takes a run's number, not “%1”."));
}

Done readPull(const QString &value, Options &options)
{
    return readNumber(value, options.pullRequest, Tr::tr("--pull takes a pull request's number, not “%1”."));
}

Done readDiff(const QString &value, Options &options)
{
    options.diff = value == u"-" ? u"/dev/stdin"_s : value;
    return {};
}

Done readFailUnder(const QString &value, Options &options)
{
    options.failUnder = percentFromText(value);
    return options.failUnder ? Done()
                             : badUsage(Tr::tr("--fail-under takes a percentage from 0 to 100, not “%1”.").arg(value));
}

Done readPrice(const QString &value, Options &options)
{
    bool isNumber = false;
    const double price = value.section(u'=', -1).remove(u'$').toDouble(&isNumber);
    if (!value.contains(u'=') || !isNumber || qIsNaN(price) || price < 0 || price > Prices::highest)
        return badUsage(
            Tr::tr("--price takes a runner's labels and its dollars a minute, as in “self-hosted, gpu=0.05”."));
    options.prices.insert(Prices::keyOf(value.section(u'=', 0, -2)), price);
    return {};
}

Done readCoverageLimit(const QString &value, Options &options)
{
    options.coverageMegabytes = value.toInt();
    if (options.coverageMegabytes < 1 || options.coverageMegabytes > CoverageSettings::mostMegabytes)
        return badUsage(Tr::tr("--coverage-limit takes megabytes, from 1 to %1.").arg(CoverageSettings::mostMegabytes));
    return {};
}

/// In the order of the enum.
QStringList codecovChoices()
{
    return {u"auto"_s, u"always"_s, u"never"_s};
}

Done readCodecov(const QString &value, Options &options)
{
    const qsizetype choice = codecovChoices().indexOf(value.toLower());
    options.codecov = choice < 0 ? CoverageSettings::Codecov::Always : CoverageSettings::Codecov(choice);
    if (choice < 0 && !value.contains(QRegularExpression(u"[.:]"_s)))
        return badUsage(Tr::tr("--codecov takes auto, always, never or a server's address."));
    return parseCodecovServer(choice < 0 ? value : QString()).map([&](const QUrl &server) {
        options.codecovServer = server;
    });
}

template <auto Field>
OptionGrammar flag(const QString &name)
{
    return {.name = name, .read = keep<Field>};
}

template <auto Field>
OptionGrammar choice(const QString &name, const QStringList &choices, const QString &placeholder = {})
{
    return {name, Value::Choice, placeholder, choices, keep<Field>};
}

OptionGrammar valued(const QString &name, const QString &placeholder, decltype(OptionGrammar::read) read,
                     Value value = Value::Text)
{
    return {name, value, placeholder, {}, std::move(read)};
}

OptionGrammar repeating(OptionGrammar option)
{
    option.repeats = true;
    return option;
}

std::vector<CommandGrammar> describeCommands()
{
    QStringList providers;
    for (const Service *service : realServices())
        providers.append(service->key());
    const OptionGrammar demo = flag<&Options::demo>(u"demo"_s);
    const OptionGrammar since = valued(u"since"_s, u"DATE"_s, readTime<&Options::since>);
    const OptionGrammar until = valued(u"until"_s, u"DATE"_s, readTime<&Options::until>);
    const OptionGrammar workflow = repeating(valued(u"workflow"_s, u"W"_s, keep<&Options::workflows>));
    const OptionGrammar branch = valued(u"branch"_s, u"B"_s, keep<&Options::branch>);
    const OptionGrammar run = valued(u"run"_s, u"NUMBER"_s, readRun);
    const OptionGrammar pull = valued(u"pull"_s, u"NUMBER"_s, readPull);
    const OptionGrammar output = valued(u"output"_s, u"FILE"_s, keep<&Options::output>, Value::File);

    const std::vector ofAPart{demo,
                              valued(u"search"_s, u"TEXT"_s, keep<&Options::search>),
                              since,
                              until,
                              workflow,
                              branch,
                              run,
                              pull,
                              choice<&Options::format>(u"format"_s, {u"text"_s, u"json"_s, u"csv"_s}),
                              output};
    using Command = Options::Command;
    using Subject = CommandGrammar::Subject;
    std::vector<CommandGrammar> commands{
        {Command::Window,
         {},
         Subject::OptionalAddress,
         {demo, flag<&Options::tray>(u"tray"_s), choice<&Options::page>(u"page"_s, pageNames(), u"NAME"_s),
          choice<&Options::theme>(u"theme"_s, {u"system"_s, u"light"_s, u"dark"_s}),
          valued(u"size"_s, u"WxH"_s, readSize),
          valued(u"screenshot"_s, u"FILE.png"_s, keep<&Options::screenshot>, Value::File)},
         Tr::tr(
             "Open the window. URL adds that project, and a run's address opens that run. --tray starts hidden in the tray. --screenshot saves the page once it has loaded, and exits.")},
        {Command::Add,
         u"add"_s,
         Subject::Address,
         {workflow,
          choice<&Options::provider>(u"provider"_s, providers),
          valued(u"ca-file"_s, u"FILE|system"_s, keep<&Options::caFile>, Value::File),
          valued(u"proxy"_s, u"HOST:PORT|system"_s, keep<&Options::proxy>),
          flag<&Options::allowsPlainHttp>(u"allow-plain-http"_s),
          repeating(valued(u"watch"_s, u"PATTERN"_s, keep<&Options::watched>)),
          repeating(valued(u"price"_s, u"LABELS=USD"_s, readPrice)),
          choice<&Options::downloads>(u"downloads"_s, downloadChoices()),
          repeating(valued(u"coverage-artifact"_s, u"NAME"_s, keep<&Options::coverageArtifacts>)),
          valued(u"coverage-limit"_s, u"MB"_s, readCoverageLimit),
          {u"codecov"_s, Value::Text, u"auto|always|never|URL"_s, codecovChoices(), readCodecov}},
         Tr::tr(
             "Add a project: owner/repo, any of its pages, a git remote or a clone's folder. An owner's address adds its repositories. --watch adds branches or tags to those that are judged. --price gives a runner's dollars a minute. --workflow limits it to those workflows, and --downloads the logs and artifacts that are fetched unasked. The options on how to reach its server are kept for the whole host.")},
        {Command::List, u"list"_s, Subject::None, {demo}, Tr::tr("List the projects, each with its state.")},
        {Command::Remove,
         u"remove"_s,
         Subject::Project,
         {flag<&Options::yes>(u"yes"_s)},
         Tr::tr("Remove a project and its stored history. On a terminal it asks first, unless --yes is given.")},
        {Command::Sync,
         u"sync"_s,
         Subject::OptionalProject,
         {demo, since},
         Tr::tr("Fetch the latest 100 runs, and all back to DATE (by default 90 days).")},
        {Command::Status,
         u"status"_s,
         Subject::OptionalProject,
         {demo, branch, pull, valued(u"commit"_s, u"SHA"_s, keep<&Options::commit>),
          choice<&Options::format>(u"format"_s, {u"text"_s, u"json"_s})},
         Tr::tr(
             "Print the findings of the watched branches, or of one branch, tag, pull request or commit. Exit with 1 if anything is failing, and 3 if that is not known.")},
        {Command::Report,
         u"report"_s,
         Subject::OptionalProject,
         {demo, since, until, workflow, branch, run, pull, choice<&Options::format>(u"format"_s, reportFormats()),
          output},
         Tr::tr("Report on what is stored (by default the last 28 days). FILE's extension implies the format.")},
        {Command::Errors, u"errors"_s, Subject::OptionalProject, ofAPart,
         Tr::tr(
             "List why jobs failed (by default in the last 28 days). --search looks through errors and log excerpts, by default in all history.")},
        {Command::Tests, u"tests"_s, Subject::OptionalProject, ofAPart,
         Tr::tr(
             "List the broken, flaky and recovered tests, and the slowest (by default of the last 28 days). --search looks through their names.")},
        {Command::Cost, u"cost"_s, Subject::OptionalProject, ofAPart,
         Tr::tr(
             "Say where runner time goes, its estimate at list price, and what could be saved (by default in the last 28 days). --search narrows the jobs.")},
        {Command::Why,
         u"why"_s,
         Subject::OptionalProject,
         {demo, workflow, branch, run, pull},
         Tr::tr(
             "Say what fails on the watched branches, or in one branch, run or pull request: where, since when and why. It is Markdown of at most 8,000 bytes, for a person or a coding assistant.")},
        {Command::Fix,
         u"fix"_s,
         Subject::OptionalProject,
         {demo, since, output},
         Tr::tr(
             "Print a patch for the deprecations in the default branch's workflows, for git apply. What cannot be replaced safely is listed on standard error.")},
        {Command::Watch,
         u"watch"_s,
         Subject::None,
         {choice<&Options::post>(u"post"_s, {u"test"_s, u"digest"_s})},
         Tr::tr(
             "Keep syncing, print the notices, and post them and a weekly digest to the webhook in RUNBOARD_WEBHOOK or the keychain. --post posts one message now, and exits.")},
        {Command::Export,
         u"export"_s,
         Subject::FileAndProject,
         {},
         Tr::tr(
             "Write the stored history to one file, as a backup or for a colleague. It holds no token and none of your settings.")},
        {Command::Import, u"import"_s, Subject::File, {}, Tr::tr("Merge an exported history into yours.")},
        {Command::Coverage,
         u"coverage"_s,
         Subject::Reports,
         {valued(u"diff"_s, u"FILE"_s, readDiff, Value::File),
          choice<&Options::format>(u"format"_s, {u"text"_s, u"json"_s, u"markdown"_s}), output,
          valued(u"fail-under"_s, u"PERCENT"_s, readFailUnder)},
         Tr::tr(
             "Total or compare LCOV, Cobertura, JaCoCo, Clover or Go reports. --fail-under judges patch coverage if there is a diff, else the head's.")},
    };
    for (CommandGrammar &command : commands)
        command.options.push_back(valued(dataDirectoryOption, u"DIR"_s, keep<&Options::dataDirectory>, Value::File));
    return commands;
}

} // namespace

const OptionGrammar *CommandGrammar::option(const QString &name) const
{
    const auto found = std::ranges::find(options, name, &OptionGrammar::name);
    return found == options.end() ? nullptr : &*found;
}

const std::vector<CommandGrammar> &commandGrammars()
{
    static const std::vector<CommandGrammar> commands = describeCommands();
    return commands;
}

const CommandGrammar &commandCalled(const QString &word)
{
    const auto found = std::ranges::find(commandGrammars(), word, &CommandGrammar::word);
    return found == commandGrammars().end() ? commandGrammars().front() : *found;
}

QStringList optionNames()
{
    QStringList names;
    for (const CommandGrammar &command : commandGrammars())
        std::ranges::transform(command.options, std::back_inserter(names), &OptionGrammar::name);
    names.removeDuplicates();
    return names;
}

QStringList downloadChoices()
{
    return {u"all"_s, u"watched"_s, u"none"_s};
}

tl::unexpected<Error> badUsage(const QString &message)
{
    return failure(Error::Kind::BadInput, Tr::tr("%1 See runboard --help.").arg(message));
}

} // namespace runboard
