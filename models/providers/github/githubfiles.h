#pragma once

#include "models/providers/common/provider.h"
#include "models/providers/github/githubapi.h"

namespace runboard::github {

/// Many files in one GraphQL query where that works, else one by one over REST. They are those of `api`'s repository.
std::vector<Result<QString>> fetchFiles(const GitHubApi &api, const QString &repository,
                                        std::span<const FileAtCommit> files, const Call &call);

[[nodiscard]] Result<QByteArray> fetchFileBytes(const GitHubApi &api, const FileAtCommit &file, const Call &call);

} // namespace runboard::github
