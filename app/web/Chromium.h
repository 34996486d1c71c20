#pragma once

#include "util/Result.h"
#include "web/Page.h"

#include <QUrl>

#include <stop_token>

namespace reins {

/// The program named by REINS_CHROMIUM, or else the user's installed Chromium or Chrome. Empty if there is
/// none.
QString findChromium();

/// Loads a page in a headless browser with a new profile, and reads what its scripts made of it. Blocks. What
/// the page itself loads is not held to the address rule.
Result<Page> renderPage(const QUrl &url, const std::stop_token &stop);

} // namespace reins
