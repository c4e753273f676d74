#include "models/providers/recognition.h"

#include "models/net/network.h"
#include "models/providers/circleci/circleciparsers.h"
#include "models/providers/common/service.h"
#include "models/providers/registry.h"
#include "models/providers/rest/restapi.h"

namespace runboard {
namespace {

constexpr qsizetype longestPrefix = 2;

const Service *claimantOf(const QUrl &page, const QProcessEnvironment &environment)
{
    const std::vector<const Service *> services = realServices();
    const auto found =
        std::ranges::find_if(services, [&](const Service *service) { return service->claims(page, environment); });
    return found == services.end() ? nullptr : *found;
}

/// For a server that lives below the first `prefix` segments of the page's path.
Result<Address> locateBelow(const Service &service, const QUrl &page, qsizetype prefix)
{
    const QStringList segments = segmentsOf(page);
    return service.locate(prefix == 0 ? page : withSegments(page, segments.mid(prefix))).map([&](Address address) {
        if (prefix > 0)
            address.project.server = withSegments(page, segments.first(prefix));
        address.page = page;
        return address;
    });
}

} // namespace

Result<Address> recogniseOffline(const QUrl &page, const QProcessEnvironment &environment)
{
    const Service *claimant = claimantOf(page, environment);
    return locateBelow(claimant ? *claimant : *realServices().front(), page, 0).map([&](Address address) {
        address.isGuess = !claimant;
        return address;
    });
}

Result<Address> recognise(const QUrl &page, const QString &provider, const QProcessEnvironment &environment,
                          Network &network)
{
    const Service *known = provider.isEmpty() ? claimantOf(page, environment) : findService(provider);
    if (known && (known->claims(page, environment) || !known->signature() || !known->signature()->allowsPrefix))
        return locateBelow(*known, page, 0);

    const QStringList segments = segmentsOf(page);
    const HostPolicy policy = network.hosts().of(page);
    for (qsizetype prefix = 0; prefix <= std::min(longestPrefix, segments.size() - (segments.size() == 1 ? 1 : 2));
         ++prefix) {
        for (const Service *service : known ? std::vector{known} : realServices()) {
            const std::optional<Service::Signature> signature = service->signature();
            if (!signature || (prefix > 0 && !signature->allowsPrefix))
                continue;
            const QUrl url(withSegments(page, segments.first(prefix)).toString() + signature->path);
            const Result<HttpReply> reply = network.transport().exchange(
                {.url = url, .maxReplyBytes = qsizetype(1) << 20, .caFile = policy.caFile, .proxy = policy.proxy}, {});
            if (!reply && reply.error().kind == Error::Kind::Offline)
                return failure(reply.error());
            if (reply && signature->matches(*reply))
                return locateBelow(*service, page, prefix);
        }
    }
    return known ? locateBelow(*known, page, 0) : recogniseOffline(page, environment);
}

Done keepPolicy(HostPolicies &hosts, const QUrl &page, const HostPolicy &wanted)
{
    return checkedPolicy(wanted).map([&](const HostPolicy &policy) {
        hosts.set(page, policy);
        if (const Result<Address> address = recogniseOffline(page, {}); address && policy != HostPolicy())
            hosts.set(address->project.server, policy);
    });
}

std::optional<Address> projectBehindLink(const QUrl &link)
{
    if (link.scheme() != u"https" && link.scheme() != u"http")
        return std::nullopt;
    const QUrl page = link.adjusted(QUrl::RemoveUserInfo);
    const Service *service = claimantOf(page, {});
    // Whether such a server has a prefix is found out when it is added.
    if (!service && (page.path().contains(u"/-/pipelines/") || page.path().contains(u"/-/jobs/")))
        service = findService(u"gitlab"_s);
    if (!service || service == realServices().front())
        return std::nullopt;
    const Result<Address> address = locateBelow(*service, page, 0);
    // One that is not named could not be told from those that are added already.
    return address && !address->isOwner && !circleci::standsForSlug(address->project.name) ? std::optional(*address)
                                                                                           : std::nullopt;
}

bool isNamedBy(const Project &stored, const Address &address)
{
    const Service *service = findService(stored.provider);
    const QString page =
        QString::fromLatin1(address.page.toEncoded(QUrl::RemoveQuery | QUrl::RemoveFragment)).remove(u".git"_s) + u'/';
    return isSameProject(stored, address.project)
        || (service && page.startsWith(service->pageOf(stored) + u'/', Qt::CaseInsensitive));
}

} // namespace runboard
