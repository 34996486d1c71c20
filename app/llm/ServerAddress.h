#pragma once

#include "chat/Profile.h"

#include <QNetworkRequest>

namespace reins {

/// One path of a model server, with its key, both checked and fit to send.
class ServerAddress
{
public:
    /// The base URL may end in a slash or in an API's own path, and both it and the path may have a query. A
    /// path that begins with /../ lies beside the base URL's /v1.
    static Result<ServerAddress> resolve(const Endpoint &endpoint, const QString &path);
    /// Where requests in an API are posted, with the headers that it needs.
    static Result<ServerAddress> ofApi(const Endpoint &endpoint, Api api);

    [[nodiscard]] QNetworkRequest request() const;
    [[nodiscard]] bool hasKey() const { return !m_key.isEmpty(); }
    /// The environment variable that people keep this server's key in.
    [[nodiscard]] QString keyVariable() const { return m_keyVariable; }
    /// The one model that the base URL serves, if it names one.
    [[nodiscard]] QString deployment() const { return m_deployment; }
    /// The URL for a message, without a user name or query.
    [[nodiscard]] QString shown() const { return shown(m_url); }
    [[nodiscard]] QString shown(const QUrl &url) const;
    /// The start of a server's text on one line, without the key.
    [[nodiscard]] QString excerpt(QString text) const;

private:
    Result<> joinPath(const Profile &profile, const QString &path);
    Result<> placeKey(const Profile &profile);

    QUrl m_url;
    QString m_key;
    /// The key as it is sent, which differs from m_key when it is a password.
    QString m_sentKey;
    QMap<QString, QString> m_headers;
    QString m_keyVariable;
    QString m_deployment;
};

} // namespace reins
