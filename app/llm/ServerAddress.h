#pragma once

#include "core/Model.h"
#include "core/Result.h"

#include <QNetworkRequest>

namespace reins {

/// One path of a model server, with its key, both checked and fit to send.
class ServerAddress
{
public:
    /// The base URL may end in a slash or in /chat/completions, and may have a query.
    static Result<ServerAddress> resolve(const Endpoint &endpoint, const QString &path);

    [[nodiscard]] QNetworkRequest request() const;
    [[nodiscard]] bool hasKey() const { return !m_key.isEmpty(); }
    /// The URL for a message, without a password or query.
    [[nodiscard]] QString shown() const { return shown(m_url); }
    [[nodiscard]] QString shown(const QUrl &url) const;
    /// The start of a server's text on one line, without the key.
    [[nodiscard]] QString excerpt(QString text) const;

private:
    QUrl m_url;
    QString m_key;
};

} // namespace reins
