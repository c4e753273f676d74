#pragma once

#include "models/domain/projects/notice.h"

#include "models/index/index.h"
#include <span>

/// Notices wait in the store until each channel has delivered them, so a fault or a kill loses none.
namespace runboard::noticequeue {

/// A channel starts with the notices that come after its first use.
void open(NoticeLedger &ledger, NoticeChannel channel);
/// `notices` are in the order in which they are to be told.
void add(NoticeLedger &ledger, std::vector<Notice> notices);
std::vector<Notice> waitingIn(const NoticeLedger &ledger, const Project &project, NoticeChannel channel);

/// Project by project, oldest first. It opens the channel.
[[nodiscard]] Result<std::vector<Notice>> waiting(Index &index, NoticeChannel channel);
/// These, and the earlier ones of their projects.
[[nodiscard]] Done markDelivered(Index &index, NoticeChannel channel, std::span<const Notice> notices);
/// Of all projects, newest first.
[[nodiscard]] Result<std::vector<Notice>> history(Index &index);

} // namespace runboard::noticequeue
