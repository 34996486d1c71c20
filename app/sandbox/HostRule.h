#pragma once

#include "util/Result.h"

#include <QHostAddress>
#include <QUrl>

namespace reins {

/// A host that code may reach, as in `pypi.org` or `localhost:5432`.
struct HostRule
{
    /// It also takes a whole web address.
    static Result<HostRule> parse(const QString &text);

    /// One without a port covers the web's two.
    [[nodiscard]] bool covers(const QString &otherHost, int otherPort) const;
    [[nodiscard]] bool isLoopback() const;
    [[nodiscard]] QString toText() const;

    QString host;
    /// -1 if none is named. Only a rule with a port reaches an address that is not public.
    int port = -1;
};

} // namespace reins
