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
/// For one whose name speaks of a secret, which may still be a switch, a number or a path.
QList<Secret> secretsInNamedValue(const QString &name, const QString &value);

/// Whether any run of letters and digits in it looks generated, and not like words or a number that someone
/// typed.
bool looksGenerated(const QString &text);

} // namespace reins
