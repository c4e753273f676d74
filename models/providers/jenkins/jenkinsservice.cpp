#include "models/providers/jenkins/jenkinsservice.h"

#include "models/providers/jenkins/jenkinsprovider.h"

#include <QRegularExpression>

namespace runboard {
namespace {

bool isBuildNumber(const QString &segment)
{
    return segment.toLongLong() > 0;
}

/// Where the server's own prefix ends, or -1.
qsizetype startOfJenkinsPath(const QStringList &segments)
{
    for (qsizetype index = 0; index + 1 < segments.size(); ++index) {
        const bool isView = segments[index] == u"view" && segments.indexOf(u"job"_s, index) > 0;
        if (segments[index] == u"job" || isView
            || (segments[index] == u"blue" && segments[index + 1] == u"organizations"))
            return index;
    }
    return -1;
}

} // namespace

JenkinsService::JenkinsService()
    : RestService({u"jenkins"_s, u"Jenkins"_s, u"JENKINS_API_TOKEN"_s, u"JENKINS_URL"_s, {}})
{
}

Abilities JenkinsService::abilities(const SyncHints::Map & /*hints*/) const
{
    return {.serviceName = displayName(),
            .namesSupersededRuns = true,
            .countsAttempts = true,
            .reusesRunIds = true,
            .actions = {Action::Rerun, Action::Cancel},
            .rerunsAnew = true,
            .rerunCaveat = Tr::tr("Only a pipeline repeats the same commit."),
            .blindSpots = {Tr::tr("Jenkins tells queue times only with the Metrics plugin or Stage View.")}};
}

bool JenkinsService::claims(const QUrl &page, const QProcessEnvironment & /*environment*/) const
{
    // Other services have files and jobs of their own in paths.
    static const QRegularExpression foreign(uR"(/(-|actions/runs|blob|tree|src)/(.*/)?job/)"_s);
    const qsizetype start = startOfJenkinsPath(segmentsOf(page));
    return start >= 0 && start <= 2 && (start == 0 || !foreign.match(page.path()).hasMatch());
}

QString JenkinsService::pageOf(const Project &project) const
{
    return QString::fromLatin1(project.server.toEncoded()) + jenkins::pathOf(project.name);
}

Result<Address> JenkinsService::locate(const QUrl &page) const
{
    const QStringList segments = segmentsOf(page);
    const qsizetype start = startOfJenkinsPath(segments);
    QStringList rest = start < 0 ? QStringList() : segments.mid(start);
    QStringList names;
    if (rest.value(0) == u"blue") {
        // blue/organizations/jenkins/FULL%2FNAME/detail/BRANCH/NUMBER, where a plain job repeats its name as the
        // branch.
        names = rest.value(3).split(u'/', Qt::SkipEmptyParts);
        if (rest.value(4) == u"detail" && !names.isEmpty() && rest.value(5) != names.last() && rest.size() > 5)
            names.append(QString(rest[5]).replace(u'/', u"%2F"_s));
        rest = rest.value(4) == u"detail" ? rest.mid(6) : QStringList();
    }
    for (; rest.size() > 1 && (rest.first() == u"job" || rest.first() == u"view"); rest = rest.mid(2)) {
        if (rest.first() == u"job")
            names.append(rest[1]);
    }
    if (names.isEmpty())
        return failure(
            Error::Kind::BadInput,
            Tr::tr("That address names no job. Give that of a job or a folder, such as https://host/job/name."));

    Address address = addressOf(withSegments(page, segments.mid(0, start)), names.join(u'/'));
    // A matrix cell comes between the job and the number.
    if (const QString number = rest.value(rest.value(0).contains(u'=') ? 1 : 0); isBuildNumber(number))
        address.link = Link{{address.project.name + u'/' + number}};
    return address;
}

std::unique_ptr<Provider> JenkinsService::connect(const Project &project, const Connection &connection) const
{
    return std::make_unique<JenkinsProvider>(*this, project, connection);
}

Outcome JenkinsService::outcomeOf(const QString &rawStatus) const
{
    return jenkins::outcomeOf(rawStatus);
}

std::optional<Cause> JenkinsService::causeOf(const QString &rawStop) const
{
    if (rawStop == u"UserInterruption")
        return Cause::User;
    if (rawStop == u"CancelledCause")
        return Cause::Superseded;
    return rawStop == u"ExceededTimeout" ? std::optional(Cause::Timeout) : std::nullopt;
}

Trigger JenkinsService::triggerOf(const QString &event) const
{
    return jenkins::triggerOf(event);
}

Token JenkinsService::environmentToken(const QUrl &server, const QProcessEnvironment &environment) const
{
    Token token = RestService::environmentToken(server, environment);
    if (const QString user = environment.value(u"JENKINS_USER_ID"_s).trimmed(); token.isPresent() && !user.isEmpty())
        token.secret.prepend(user.toUtf8() + ':');
    return token;
}

QString JenkinsService::tokenAdvice(const QUrl &server) const
{
    return Tr::tr("%1 In the window, write it as user:token.").arg(RestService::tokenAdvice(server));
}

QString JenkinsService::tokenVariables() const
{
    return Tr::tr("JENKINS_USER_ID with JENKINS_API_TOKEN");
}

TokenGuide JenkinsService::tokenGuide(const QUrl &server) const
{
    return {Tr::tr("It needs an API token of a user with Job/Read, written as user:token."),
            Tr::tr("Without one there is only what the server shows to anyone, and no re-runs."),
            server.toString() + u"/me/security/"_s};
}

} // namespace runboard
