#pragma once

#include <string>
#include <string_view>

#include "argmine/document.h"

namespace argmine::threads {

bool is_url(std::string_view input);

// Downloads a forum's notes, for ThreadMiner::mine_forums. The URL only gives the forum's id: every request,
// and with it $OPENREVIEW_TOKEN, goes to OpenReview's two APIs, or to those in $OPENREVIEW_API_URLS.
Document fetch_forum(const std::string& url);

}  // namespace argmine::threads
