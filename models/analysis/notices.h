#pragma once

#include "models/analysis/board.h"
#include "models/domain/notice.h"

namespace runboard {

/// How far back a board must reach for `takeNotices`: as long as a run can last.
inline constexpr Days noticeHorizon(35);

/// What is news on an unfiltered board, the most urgent first. `ledger` then counts it as told.
std::vector<Notice> takeNotices(const Board &board, NoticeLedger &ledger);

/// One notice in the place of several, which opens none of them.
Notice digestOf(std::vector<Notice> notices);

} // namespace runboard
