#pragma once

#include <QByteArray>
#include <QScopeGuard>

namespace reins::test {

/// Sets an environment variable for as long as the result lives.
inline auto withVariable(const char *name, const QByteArray &value)
{
    const QByteArray old = qgetenv(name);
    qputenv(name, value);
    return qScopeGuard([name, old] { old.isNull() ? qunsetenv(name) : qputenv(name, old); });
}

} // namespace reins::test
