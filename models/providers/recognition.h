#pragma once

#include "models/domain/projects/project.h"
#include "models/net/hostpolicies.h"

#include <QProcessEnvironment>

namespace runboard {

class Network;

/// The project at `page`, on the service with the key `provider` or, if that is empty, on whichever it turns out to
/// be. Where the address does not tell, the server is asked, without a token; so call it off the GUI thread.
[[nodiscard]] Result<Address> recognise(const QUrl &page, const QString &provider,
                                        const QProcessEnvironment &environment, Network &network);

/// The same from the address alone. What no service claims is taken for GitHub's, and marked as a guess.
[[nodiscard]] Result<Address> recogniseOffline(const QUrl &page, const QProcessEnvironment &environment);

/// Checks `wanted`, and keeps it for the host of `page` and for that of its API, which may be another.
[[nodiscard]] Done keepPolicy(HostPolicies &hosts, const QUrl &page, const HostPolicy &wanted);

/// The project on another CI service that a check's link leads to, if its address shows that.
std::optional<Address> projectBehindLink(const QUrl &link);

/// Whether an address names this stored project or one of its pages, whatever service that was taken for.
bool isNamedBy(const Project &stored, const Address &address);

} // namespace runboard
