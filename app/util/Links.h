#pragma once

#include <QStringList>

namespace reins {

/// The http and https addresses in a text, without the punctuation or markup around them.
QStringList findLinks(const QString &text);

/// The same for addresses that differ only in scheme, "www.", fragment, escaping or a last slash.
QString linkIdentity(const QString &link);

} // namespace reins
