#pragma once

#include <QStringList>

namespace reins {

/// A value that must not leave the computer.
struct Secret
{
    /// A common word is hidden only beside its name. A KeyLine is one line of a private key.
    enum class Kind : quint8 { Distinctive, CommonWord, KeyLine };

    QString name;
    QString value;
    Kind kind = Kind::Distinctive;

    bool operator==(const Secret &) const = default;
};

/// As DB_PASSWORD and apiKey do, and TOKEN_TTL does not.
bool namesASecret(const QString &name);

/// For a value that is known to be one.
QList<Secret> secretsInKey(const QString &name, const QString &value);
/// For a setting, which is one if its name says so, or as far as it looks like a key.
QList<Secret> secretsInSetting(const QString &name, const QString &value);
/// The variables that are named as secrets, and the passwords of addresses in the others.
QList<Secret> secretsInEnvironment();

/// Whether a run of letters and digits looks generated, and not like words or a number that someone typed.
bool looksGenerated(const QString &token);

} // namespace reins
