#pragma once

#include "models/analysis/overview/news.h"

namespace runboard {

Notice noticeOf(const News &news, const NewsSources &sources);

/// One notice in the place of several, which opens none of them.
Notice digestOf(std::vector<Notice> notices);

} // namespace runboard
