#pragma once

#include "secrets/Secret.h"

namespace reins {

/// A longer file is searched only so far.
inline constexpr qint64 longestSecretFile = qint64{1024} * 1024;

/// By its name: `.env` and its kin but not their examples, private keys, and files of credentials.
bool isSecretFile(const QString &path);

/// `.env` for `.env.example`. Empty if the path is no example of a secret file.
QString secretFileOfExample(const QString &path);
/// People call a private key what they like, but it has no ending, or a name that speaks of it.
bool mayBePrivateKey(const QString &path);

/// The secret values of a secret file, and the private keys and passwords of addresses in any file.
QList<Secret> secretsInFile(const QString &path, const QByteArray &bytes);

} // namespace reins
