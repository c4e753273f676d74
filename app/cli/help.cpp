#include "app/cli/help.h"

#include "models/domain/base/text.h"

namespace runboard {

namespace {

constexpr qsizetype helpWidth = 96;

/// `text` starts at `indent`: beside `term` if there is room, and else under it.
QString entry(const QString &term, const QString &text, qsizetype indent)
{
    QStringList lines;
    if (!term.isEmpty() && term.size() + 2 > indent)
        lines.append(term);
    lines.append((lines.isEmpty() ? term : QString()).leftJustified(indent));
    for (const QString &word : text.split(u' ')) {
        if (lines.last().size() + word.size() >= helpWidth)
            lines.append(QString(indent, u' '));
        lines.last() += lines.last().size() > indent ? u' ' + word : word;
    }
    return lines.join(u'\n');
}

QString callOf(const CommandGrammar &command)
{
    // In the order of the enum.
    constexpr std::array subjects{"", "[URL]", "URL", "[PROJECT]", "PROJECT", "[BASE] HEAD", "FILE", "FILE [PROJECT]"};
    return sentences({u"runboard"_s, command.word, QString::fromLatin1(subjects.at(size_t(command.subject)))});
}

QString optionList(const CommandGrammar &command)
{
    QStringList entries;
    for (const OptionGrammar &option : command.options) {
        const QString value = option.placeholder.isEmpty() ? option.choices.join(u'|') : option.placeholder;
        entries.append(
            entry(u"  --"_s + sentences({option.name, value}),
                  sentences({option.description, option.repeats ? Tr::tr("It can be repeated.") : QString()}), 28));
    }
    return entries.join(u'\n');
}

QString programHelp(const CommandGrammar &window)
{
    QStringList commands;
    for (const CommandGrammar &command : commandGrammars())
        commands.append(entry(u"  "_s + callOf(command), command.summary, 34));
    return Tr::tr(R"(Runboard explains CI results: what broke, in which configurations, and what is only noise.

Commands:
%1

“runboard COMMAND --help” lists the options of a command, and --version prints the version.

Options of the window. %2
%3

Tokens: the keychain; else GH_TOKEN or GITHUB_TOKEN for github.com, and GH_ENTERPRISE_TOKEN
        for GH_HOST; else gh's own. GITLAB_TOKEN for GITLAB_HOST, CIRCLE_TOKEN for CIRCLE_HOST,
        GITEA_TOKEN for GITEA_URL (each by default the public server), JENKINS_USER_ID and
        JENKINS_API_TOKEN for JENKINS_URL. CODECOV_API_TOKEN is for the hosted Codecov.
Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 sync incomplete.)")
        .arg(commands.join(u'\n'), window.details, optionList(window));
}

} // namespace

QString helpText(const CommandGrammar &command)
{
    if (command.word.isEmpty())
        return programHelp(command);
    return Tr::tr("Usage: %1 [OPTION]...\n\n%2\n\nOptions:\n%3")
        .arg(callOf(command), entry({}, sentences({command.summary, command.details}), 0), optionList(command));
}

} // namespace runboard
