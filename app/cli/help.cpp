#include "app/cli/help.h"

#include "app/cli/grammar.h"
#include "models/domain/pagekey.h"
#include "models/domain/text.h"

namespace runboard {

namespace {

constexpr qsizetype helpWidth = 96;

QStringList wrapped(const QStringList &pieces, qsizetype firstIndent, qsizetype indent)
{
    QStringList lines{QString(firstIndent, u' ') + pieces.first()};
    for (const QString &piece : pieces.mid(1)) {
        if (lines.last().size() + piece.size() >= helpWidth)
            lines.append(QString(indent, u' ') + piece);
        else
            lines.last() += u' ' + piece;
    }
    return lines;
}

QStringList usageOf(const CommandGrammar &command)
{
    // In the order of the enum.
    constexpr std::array subjects{"", "[URL]", "URL", "[PROJECT]", "PROJECT", "[BASE] HEAD", "FILE", "FILE [PROJECT]"};
    const QString call = sentences({u"runboard"_s, command.word});
    QStringList pieces{sentences({call, QString::fromLatin1(subjects.at(size_t(command.subject)))})};
    for (const OptionGrammar &option : command.options) {
        const QString value = option.placeholder.isEmpty() ? option.choices.join(u'|') : option.placeholder;
        if (option.name != dataDirectoryOption)
            pieces.append(u"[--%1]%2"_s.arg(sentences({option.name, value}), option.repeats ? u"..."_s : QString()));
    }
    return wrapped(pieces, 2, call.size() + 3) + wrapped(command.description.split(u' '), 6, 6);
}

} // namespace

QString helpText()
{
    QStringList usage;
    for (const CommandGrammar &command : commandGrammars())
        usage += usageOf(command);
    return Tr::tr(R"(Runboard explains CI results: what broke, in which configurations, and what is only noise.

Usage:
%1

Options:
  --data-dir DIR   Keep all state in DIR.
  --demo           Use the sample project, apart from your own data.
  --help, --version

Pages: %2
Dates: 2026-01-31, 2026-01-31T09:00Z, or a time ago: 12h, 7d, 4w
Tokens: the keychain; else GH_TOKEN or GITHUB_TOKEN for github.com, and GH_ENTERPRISE_TOKEN
        for GH_HOST; else gh's own. GITLAB_TOKEN for GITLAB_HOST, CIRCLE_TOKEN for CIRCLE_HOST,
        GITEA_TOKEN for GITEA_URL (each by default the public server), JENKINS_USER_ID and
        JENKINS_API_TOKEN for JENKINS_URL. CODECOV_API_TOKEN is for the hosted Codecov.
Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 sync incomplete.)")
        .arg(usage.join(u'\n'), pageNames().join(u' '));
}

} // namespace runboard
