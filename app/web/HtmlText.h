#pragma once

#include "web/Page.h"

#include <QUrl>

namespace reins {

/// The main text of a page, without menus, scripts and hidden parts, and all of its links.
Page pageFromHtml(const QByteArray &utf8, const QUrl &address);

} // namespace reins
