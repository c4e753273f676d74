#pragma once

#include "models/domain/notice.h"
#include "models/index/index.h"

namespace runboard {

/// What is news in a project, the most urgent first, and then `extra` if given. They are stored as told before they are
/// returned, so none comes twice.
[[nodiscard]] Result<std::vector<Notice>> takeNotices(Index &index, ProjectId id, Time now,
                                                      const std::optional<Notice> &extra);

/// Of all projects, newest first.
[[nodiscard]] Result<std::vector<Notice>> pastNotices(Index &index);

} // namespace runboard
