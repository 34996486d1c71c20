#pragma once

#include "secrets/Secret.h"

#include <functional>

namespace reins {

// Secrets that are known by their form, in any text.

/// The lines of each private key, without its header and footer.
QStringList privateKeyLines(const QString &text);

/// Calls the function for each password or token in an address, and puts what it gives in its place.
QString replaceAddressPasswords(const QString &text,
                                const std::function<QString(const QString &)> &replacement);
/// The same for each key that a well-known service has marked with its prefix, or that git's configuration
/// sends as a header.
QString replacePrefixedKeys(const QString &text, const std::function<QString(const QString &)> &replacement);
/// The same for each run of characters that could be a line of a private key.
QString replaceBase64Runs(const QString &text, const std::function<QString(const QString &)> &replacement);

QList<Secret> secretsByPattern(const QString &text);

} // namespace reins
