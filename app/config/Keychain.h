#pragma once

#include "util/Result.h"

#include <QFuture>

namespace reins {

// The system keychain. Call these on the main thread. They return at once, and give up on a keychain that has
// not answered in half a minute, which leaves time to unlock it. Keys.h says what keys are named.

/// Whether a keychain answers. A failure says why not, and how to get one.
QFuture<Result<>> checkKeychain();

/// Empty if there is no such key. Ask only for one of storedKeyNames(), so that a person who keeps nothing in
/// the keychain is never asked to unlock it.
QFuture<Result<QString>> readStoredKey(const QString &name);
/// An empty key removes the entry.
QFuture<Result<>> storeKey(const QString &dataFolder, const QString &name, const QString &key);

} // namespace reins
