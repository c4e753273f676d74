#include "app/cli/grammar.h"

#include "app/cli/optionreaders.h"
#include "models/providers/registry.h"
#include "models/topics/output/columns.h"
#include "models/topics/topics.h"
#include "views/reports/report.h"

namespace runboard {

namespace {

using ValueKind = OptionGrammar::Value;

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
OptionGrammar flag(const QString &name, const QString &description)
{
    return {.name = name, .read = keep<Field>, .description = description};
}

template <auto Field>
OptionGrammar choice(const QString &name, const QStringList &choices, const QString &description,
                     const QString &placeholder = {})
{
    return {name, ValueKind::Choice, placeholder, choices, keep<Field>, description};
}

OptionGrammar valued(const QString &name, const QString &placeholder, decltype(OptionGrammar::read) read,
                     const QString &description)
{
    return {name, ValueKind::Text, placeholder, {}, std::move(read), description};
}

OptionGrammar file(const QString &name, const QString &placeholder, decltype(OptionGrammar::read) read,
                   const QString &description)
{
    return {name, ValueKind::File, placeholder, {}, std::move(read), description};
}

OptionGrammar repeating(OptionGrammar option)
{
    option.repeats = true;
    return option;
}

OptionGrammar formats(const QStringList &choices)
{
    return choice<&Options::format>(u"format"_s, choices, Tr::tr("Write in this format."));
}

std::vector<OptionGrammar> optionsOfAdd()
{
    QStringList providers;
    for (const Service *service : realServices())
        providers.append(service->key());
    return {
        repeating(valued(u"workflow"_s, u"W"_s, keep<&Options::workflows>,
                         Tr::tr("Follow only this workflow, given by its name or its file."))),
        choice<&Options::provider>(u"provider"_s, providers,
                                   Tr::tr("Say which service the server runs, if it is not recognised.")),
        file(u"ca-file"_s, u"FILE|system"_s, keep<&Options::caFile>,
             Tr::tr("Trust this certificate authority for the whole host.")),
        valued(u"proxy"_s, u"HOST:PORT|system"_s, keep<&Options::proxy>, Tr::tr("Reach the host through this proxy.")),
        flag<&Options::allowsPlainHttp>(u"allow-plain-http"_s,
                                        Tr::tr("Let the token be sent to this host without encryption.")),
        repeating(valued(u"watch"_s, u"PATTERN"_s, keep<&Options::watched>,
                         Tr::tr("Judge these branches or tags too, as in release/*."))),
        repeating(valued(u"price"_s, u"LABELS=USD"_s, readPrice, Tr::tr("Set a runner's price in dollars a minute."))),
        choice<&Options::downloads>(u"downloads"_s, downloadChoices(),
                                    Tr::tr("Choose the runs whose logs and artifacts a sync fetches.")),
        repeating(valued(u"coverage-artifact"_s, u"NAME"_s, keep<&Options::coverageArtifacts>,
                         Tr::tr("Read coverage from the artifacts of this name."))),
        valued(u"coverage-limit"_s, u"MB"_s, readCoverageLimit, Tr::tr("Skip coverage artifacts above this size.")),
        {u"codecov"_s, ValueKind::Text, u"auto|always|never|URL"_s, codecovChoices(), readCodecov,
         Tr::tr("Say when to ask Codecov, or name your own server.")}};
}

std::vector<CommandGrammar> describeCommands()
{
    const OptionGrammar demo =
        flag<&Options::demo>(u"demo"_s, Tr::tr("Use the sample project, apart from your own data."));
    const OptionGrammar since = valued(u"since"_s, u"DATE"_s, readSince,
                                       Tr::tr("Start at this date (2026-01-31) or this long ago (12h, 7d, 4w)."));
    const OptionGrammar until = valued(u"until"_s, u"DATE"_s, readUntil, Tr::tr("End at this date."));
    const OptionGrammar workflow = repeating(valued(u"workflow"_s, u"W"_s, keep<&Options::workflows>,
                                                    Tr::tr("Keep to this workflow, given by its name or its file.")));
    const OptionGrammar branch =
        valued(u"branch"_s, u"B"_s, keep<&Options::branch>, Tr::tr("Keep to this branch or tag."));
    const OptionGrammar run = valued(u"run"_s, u"NUMBER"_s, readRun, Tr::tr("Keep to this run."));
    const OptionGrammar pull = valued(u"pull"_s, u"NUMBER"_s, readPull, Tr::tr("Keep to this pull request."));
    const OptionGrammar commit = valued(u"commit"_s, u"REV"_s, keep<&Options::commit>,
                                        Tr::tr("Take this commit. In a clone it is any revision."));
    const OptionGrammar output =
        file(u"output"_s, u"FILE"_s, keep<&Options::output>, Tr::tr("Write to this file, and not to standard output."));

    const QString usualPeriod = Tr::tr("Without --since, it covers the last 28 days of what is stored.");

    using Command = Options::Command;
    using Subject = CommandGrammar::Subject;
    std::vector<CommandGrammar> commands{
        {Command::Window,
         {},
         Subject::OptionalAddress,
         Tr::tr("Open the window."),
         Tr::tr("URL adds that project, and a run's address opens that run."),
         {demo, flag<&Options::tray>(u"tray"_s, Tr::tr("Start hidden in the tray.")),
          choice<&Options::page>(u"page"_s, pageNames(), Tr::tr("Start on this page: %1.").arg(pageNames().join(u", ")),
                                 u"NAME"_s),
          choice<&Options::theme>(u"theme"_s, {u"system"_s, u"light"_s, u"dark"_s}, Tr::tr("Use these colours.")),
          valued(u"size"_s, u"WxH"_s, readSize, Tr::tr("Open at this size, as in 1440x880.")),
          file(u"screenshot"_s, u"FILE.png"_s, keep<&Options::screenshot>,
               Tr::tr("Save a picture of the page once it has loaded, and exit."))}},
        {Command::Add, u"add"_s, Subject::Address, Tr::tr("Add a project, or change its options."),
         Tr::tr(
             "URL is owner/repo, any page of the project, a git remote or a clone's folder. An owner's address adds all its repositories."),
         optionsOfAdd()},
        {Command::List, u"list"_s, Subject::None, Tr::tr("List the projects, each with its state."), {}, {demo}},
        {Command::Remove,
         u"remove"_s,
         Subject::Project,
         Tr::tr("Remove a project and its stored history."),
         Tr::tr("On a terminal it says how much it will delete, and asks."),
         {flag<&Options::yes>(u"yes"_s, Tr::tr("Do not ask."))}},
        {Command::Sync,
         u"sync"_s,
         Subject::OptionalProject,
         Tr::tr("Fetch what is new."),
         Tr::tr(
             "It fetches the latest 100 runs, and all runs of the last 90 days or back to --since. It exits with 3 if something could not be fetched."),
         {demo, since}},
        {Command::Status,
         u"status"_s,
         Subject::OptionalProject,
         Tr::tr("Say whether the watched branches pass, and what needs attention."),
         Tr::tr("It exits with 1 if anything is failing, and with 3 if that is not known."),
         {demo, branch, pull, valued(u"commit"_s, u"SHA"_s, keep<&Options::commit>, Tr::tr("Judge this commit.")),
          formats({u"text"_s, u"json"_s})}},
        {Command::Report,
         u"report"_s,
         Subject::OptionalProject,
         Tr::tr("Write a digest and a full report."),
         sentences({usualPeriod, Tr::tr("The extension of --output implies the format.")}),
         {demo, flag<&Options::digest>(u"digest"_s, Tr::tr("Write the digest alone.")), since, until, workflow, branch,
          run, pull, formats(reportFormats()), output}},

        {Command::Why,
         u"why"_s,
         Subject::OptionalProject,
         Tr::tr("Say what fails, where, since when and why."),
         Tr::tr(
             "It prints at most 8,000 bytes of Markdown, for a person or a coding assistant. Without options it is about the watched branches, and with . as the project about the clone's commit."),
         {demo, workflow, branch, run, pull, commit, formats({u"markdown"_s, u"json"_s})}},
        {Command::Wait,
         u"wait"_s,
         Subject::OptionalProject,
         Tr::tr("Follow a pushed commit until its checks have an answer."),
         Tr::tr(
             "In a clone it needs no arguments. It exits with 0 if the commit is ready, 1 at its first new failure, 3 if it cannot tell, and 4 if every failure is excused."),
         {commit, pull,
          flag<&Options::untilAllEnd>(u"all"_s, Tr::tr("Go on after a new failure, until every job has ended.")),
          flag<&Options::flaky>(u"rerun-flaky"_s, Tr::tr("Run each flaky job again, once.")),
          valued(u"timeout"_s, u"TIME"_s, readTimeout, Tr::tr("Give up after this long; 90m by default.")),
          formats({u"text"_s, u"json"_s})}},
        {Command::Rerun,
         u"rerun"_s,
         Subject::OptionalProject,
         Tr::tr("Run a commit's flaky or failed jobs again."),
         Tr::tr("In a clone it is about HEAD. It needs a token that may write."),
         {commit, pull, run,
          flag<&Options::flaky>(u"flaky"_s, Tr::tr("Only the jobs whose failures are known flakes.")),
          flag<&Options::failed>(u"failed"_s, Tr::tr("All failed jobs."))}},
        {Command::Log,
         u"log"_s,
         Subject::OptionalProject,
         Tr::tr("Print a job's log."),
         Tr::tr("“runboard why --format json” gives the ids of the failed jobs."),
         {demo, valued(u"job"_s, u"ID"_s, readJob, Tr::tr("The job.")),
          valued(u"search"_s, u"TEXT"_s, keep<&Options::search>,
                 Tr::tr("Keep to the lines with this text, and two on either side.")),
          valued(u"lines"_s, u"A-B"_s, readLines, Tr::tr("Keep to these lines."))}},
        {Command::Mcp,
         u"mcp"_s,
         Subject::None,
         Tr::tr("Serve a coding assistant, on standard input and output."),
         Tr::tr("It speaks the Model Context Protocol, and its tools only read."),
         {}},
        {Command::Fix,
         u"fix"_s,
         Subject::OptionalProject,
         Tr::tr("Print a patch that replaces what is deprecated."),
         Tr::tr(
             "The patch is against the default branch's workflows, for git apply. What cannot be replaced safely is listed on standard error."),
         {demo, since, output}},
        {Command::Watch,
         u"watch"_s,
         Subject::None,
         Tr::tr("Keep syncing, and post what is new to a chat webhook."),
         Tr::tr(
             "It prints each notification, and posts it and a weekly digest to the webhook in RUNBOARD_WEBHOOK or the keychain."),
         {choice<&Options::post>(u"post"_s, {u"test"_s, u"digest"_s}, Tr::tr("Post one message now, and exit."))}},
        {Command::Export,
         u"export"_s,
         Subject::FileAndProject,
         Tr::tr("Write the stored history to one file."),
         Tr::tr("The file serves as a backup, or for a colleague. It holds no token and none of your settings."),
         {}},
        {Command::Import, u"import"_s, Subject::File, Tr::tr("Merge an exported history into yours."), {}, {}},
        {Command::Coverage,
         u"coverage"_s,
         Subject::Reports,
         Tr::tr("Total or compare coverage files."),
         Tr::tr("It reads LCOV, Cobertura, JaCoCo, Clover and Go reports, and needs no project."),
         {file(u"diff"_s, u"FILE"_s, readDiff, Tr::tr("Work out patch coverage from this diff; - is standard input.")),
          formats({u"text"_s, u"json"_s, u"markdown"_s}), output,
          valued(u"fail-under"_s, u"PERCENT"_s, readFailUnder,
                 Tr::tr("Exit with 1 below this patch coverage or, without a diff, this total."))}},
    };
    for (auto next = std::ranges::find(commands, Command::Why, &CommandGrammar::command);
         const Topic &topic : topics()) {
        if (!topic.command)
            continue;
        const OptionGrammar search = valued(u"search"_s, u"TEXT"_s, keep<&Options::search>, topic.command->searchHelp);
        next = 1
            + commands.insert(
                next,
                {Command::Report,
                 topic.name,
                 Subject::OptionalProject,
                 topic.command->summary,
                 usualPeriod,
                 {demo, search, since, until, workflow, branch, run, pull, formats(reportFormats()), output},
                 topic.tab});
    }
    for (CommandGrammar &command : commands)
        command.options.push_back(file(dataDirectoryOption, u"DIR"_s, keep<&Options::dataDirectory>,
                                       Tr::tr("Keep all state in this folder.")));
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

const CommandGrammar &commandCalled(QStringView word)
{
    const auto found = std::ranges::find(commandGrammars(), word.toString(), &CommandGrammar::word);
    return found == commandGrammars().end() ? commandGrammars().front() : *found;
}

QStringList downloadChoices()
{
    return {u"all"_s, u"watched"_s, u"none"_s};
}

} // namespace runboard
