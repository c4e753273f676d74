#include "models/topics/projects/knowntext.h"

#include <QRegularExpression>

namespace runboard {

QString knownText(const std::optional<KnownAs> &known)
{
    if (!known)
        return {};
    static const QRegularExpression numbered(uR"(/(\d+|[A-Z]+-\d+)/?(#.*)?$)"_s);
    const KnownIssue &issue = known->issue;
    QString name = numbered.match(issue.issue).captured(1);
    if (!name.isEmpty() && name.front().isDigit())
        name.prepend(u'#');
    QStringList parts{name, issue.owner.isEmpty() ? QString() : Tr::tr("with %1").arg(shortened(issue.owner, 40)),
                      issue.until ? Tr::tr("until %1").arg(dayText(toLocal(*issue.until - 1s).date())) : QString(),
                      issue.note.isEmpty() ? QString() : Tr::tr("“%1”").arg(shortened(issue.note, 60))};
    parts.removeAll(QString());
    const QString state = known->standing == KnownAs::Standing::Holds ? Tr::tr("Known")
        : known->standing == KnownAs::Standing::Spread                ? Tr::tr("Known, but it has spread")
                                                                      : Tr::tr("Back, though its issue is closed");
    return printable(parts.isEmpty() ? state : Tr::tr("%1: %2").arg(state, parts.join(u", ")));
}

QString ruleFaultText(RuleMatcher::Fault fault)
{
    switch (fault) {
    case RuleMatcher::Fault::Empty:
        return Tr::tr("it has no text");
    case RuleMatcher::Fault::InvalidPattern:
        return Tr::tr("it is not a valid regular expression");
    case RuleMatcher::Fault::MatchesEverything:
        return Tr::tr("it would match every failure");
    case RuleMatcher::Fault::TooSlow:
        break;
    }
    return Tr::tr("its pattern takes too long");
}

Summary ruleMatchesText(const RuleMatches &matches)
{
    if (matches.fault)
        return {Tr::tr("The rule cannot be used: %1.").arg(ruleFaultText(*matches.fault))};
    if (matches.errors.empty())
        return {Tr::tr("It matches nothing in the stored history.")};
    int jobs = 0;
    for (const RuleMatches::Match &match : matches.errors)
        jobs += match.count;
    return {Tr::tr("It matches %Ln errors in the stored history.", nullptr, int(matches.errors.size())),
            Tr::tr("That is %Ln failures.", nullptr, jobs)};
}

Members knownMembers(const std::optional<KnownAs> &known)
{
    if (!known)
        return {{"known", {}}, {"was_known", {}}};
    const KnownIssue &issue = known->issue;
    Members facts{{"issue", issue.issue}, {"owner", issue.owner}, {"note", issue.note}, {"until", issue.until}};
    if (holds(known))
        return {{"known", facts}, {"was_known", {}}};
    facts.push_back({"reason", known->standing == KnownAs::Standing::Spread ? u"spread"_s : u"recurred"_s});
    return {{"known", {}}, {"was_known", facts}};
}

} // namespace runboard
