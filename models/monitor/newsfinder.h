#pragma once

#include "models/domain/projects/notice.h"
#include "models/index/index.h"

namespace runboard {

/// Stores what is news in a project, the most urgent first, and then `extra` if given, so that none is found twice.
/// Returns all that `channel` has still to deliver.
[[nodiscard]] Result<std::vector<Notice>> takeNotices(Index &index, ProjectId id, Time now,
                                                      const std::optional<Notice> &extra, NoticeChannel channel);

} // namespace runboard
