#pragma once

#include "models/providers/github/githubservice.h"

namespace runboard {

/// Serves the sample project without a network, so that it passes through the same sync, store and analysis as any.
class SampleService : public GitHubService
{
public:
    static Project project();

    QString key() const override;
    QString displayName() const override;
    Abilities abilities(const SyncHints::Map &hints) const override;
    std::unique_ptr<Provider> connect(const Project &project, const Connection &connection) const override;
};

} // namespace runboard
