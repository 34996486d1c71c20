#pragma once

#include "journal/StoredRun.h"

namespace reins {

constexpr QLatin1StringView removedKeyMark("[key removed]");

/// The value of each variable that is named like a key, which covers every provider's and those that MCP
/// servers and custom commands are given, and the password of each address.
QStringList keysInEnvironment();

/// What a run's own options give away: passwords in its addresses, and the present values of the variables
/// granted to its code whose names speak of a secret.
QStringList keysNamedBy(const StoredRun &run);

/// Takes keys out of whatever may have echoed them, as they are or percent-encoded. One of under 8 characters
/// is a stand-in such as "none", and is left.
class Redactor
{
public:
    explicit Redactor(const QStringList &keys);

    [[nodiscard]] QString text(QString text) const;
    [[nodiscard]] QByteArray bytes(QByteArray bytes) const;
    [[nodiscard]] QJsonObject object(const QJsonObject &object) const;

private:
    [[nodiscard]] QJsonValue value(const QJsonValue &value) const;

    /// Longest first, since one may contain another.
    QStringList m_keys;
};

} // namespace reins
