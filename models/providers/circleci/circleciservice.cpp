#include "models/providers/circleci/circleciservice.h"

#include "models/providers/circleci/circleciparsers.h"
#include "models/providers/circleci/circleciprovider.h"

#include <QRegularExpression>

namespace runboard {
namespace {

bool isCircleCiCom(const QUrl &page)
{
    return page.host() == u"circleci.com" || page.host().endsWith(u".circleci.com");
}

/// The address of a workflow or a pipeline that names no project: its kind, and its id.
QRegularExpressionMatch partNamedBy(const QUrl &page)
{
    static const QRegularExpression part(
        uR"(^(?:/pipelines)?/(workflow|pipeline)(?:s|-run)?/([0-9a-f]{8}-[0-9a-f-]{27})(?:/|$))"_s,
        QRegularExpression::CaseInsensitiveOption);
    return part.match(page.path());
}

} // namespace

CircleCiService::CircleCiService()
    : RestService({u"circleci"_s, u"CircleCI"_s, u"CIRCLE_TOKEN"_s, u"CIRCLE_HOST"_s, u"circleci.com"_s})
{
}

Abilities CircleCiService::abilities(const SyncHints::Map & /*hints*/) const
{
    return {.serviceName = displayName(),
            .countsAttempts = true,
            .actions = allActions(),
            .rerunnableFor = Days(90),
            .cancelsWaitingRuns = true,
            .blindSpots = {Tr::tr("CircleCI does not name the axes of a matrix.")}};
}

bool CircleCiService::claims(const QUrl &page, const QProcessEnvironment & /*environment*/) const
{
    static const QRegularExpression ownPath(uR"(^/pipelines/(gh|github|bb|bitbucket|circleci)/[^/]+/[^/]+)"_s);
    return isCircleCiCom(page) || ownPath.match(page.path()).hasMatch() || partNamedBy(page).hasMatch();
}

QString CircleCiService::pageOf(const Project &project) const
{
    return project.server.toString() + u"/pipelines/"_s + project.name;
}

Result<Address> CircleCiService::locate(const QUrl &page) const
{
    static const QRegularExpression parts(
        uR"(/((?:gh|github|bb|bitbucket|circleci)/[^/]+/[^/]+)(?:/\d+/workflows/([0-9a-f-]{36}))?)"_s,
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = parts.match(page.path());
    const QRegularExpressionMatch part = partNamedBy(page);
    if (!match.hasMatch() && !part.hasMatch())
        return failure(
            Error::Kind::BadInput,
            Tr::tr("That address names no project. Give one such as https://app.circleci.com/pipelines/gh/org/repo."));
    QUrl server = isCircleCiCom(page) ? QUrl(u"https://circleci.com"_s) : withSegments(page, {});
    // On a company's server too, the pages are on "app." and the API is not.
    if (server.host().startsWith(u"app."))
        server.setHost(server.host().sliced(4));
    if (part.hasMatch()) {
        // Only the API can tell its project, and may need the token to.
        Address address = addressOf(server, part.captured(1).toLower() + u'/' + part.captured(2).toLower());
        if (address.project.name.startsWith(u"workflow/"))
            address.link = Link{{part.captured(2).toLower()}};
        return address;
    }
    Address address = addressOf(server, circleci::slugOf(match.captured(1)));
    if (match.hasCaptured(2))
        address.link = Link{{match.captured(2)}};
    return address;
}

std::unique_ptr<Provider> CircleCiService::connect(const Project &project, const Connection &connection) const
{
    return std::make_unique<CircleCiProvider>(*this, project, connection);
}

Outcome CircleCiService::outcomeOf(const QString &rawStatus) const
{
    return circleci::outcomeOf(rawStatus);
}

std::optional<Cause> CircleCiService::causeOf(const QString &rawStop) const
{
    if (rawStop == u"canceler")
        return Cause::User;
    return rawStop == u"timedout" ? std::optional(Cause::Timeout) : std::nullopt;
}

Trigger CircleCiService::triggerOf(const QString &event) const
{
    return circleci::triggerOf(event);
}

TokenGuide CircleCiService::tokenGuide(const QUrl &server) const
{
    return {Tr::tr("It needs a personal API token, which has all your rights."),
            Tr::tr("Without one private projects stay closed, and there are no re-runs."),
            (server.host() == u"circleci.com" ? u"https://app.circleci.com"_s : server.toString())
                + u"/settings/user/tokens"_s};
}

} // namespace runboard
