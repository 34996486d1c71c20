#include "llm/ServerAddress.h"

#include "core/Tr.h"
#include "llm/HttpPool.h"

#include <QRegularExpression>

#include <algorithm>

namespace reins {

Result<ServerAddress> ServerAddress::resolve(const Endpoint &endpoint, const QString &path)
{
    ServerAddress address;
    address.m_key = endpoint.key.trimmed();
    if (!std::ranges::all_of(address.m_key, [](QChar c) { return c >= u' ' && c <= u'~'; })) {
        return failure(Tr::tr("The API key holds a line break or another character that no key has. "
                              "Copy it again from your provider."));
    }

    const QString base = endpoint.baseUrl.trimmed();
    QUrl &url = address.m_url;
    url = QUrl(base);
    // Only for this computer is it safe to assume that the key may travel unencrypted.
    if (const QUrl local("http://" + base); !base.contains("://") && isLoopback(local))
        url = local;
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https")) {
        return failure(Tr::tr("\"%1\" is not the URL of a model server. Give one that starts with http:// or "
                              "https://, such as https://api.openai.com/v1.")
                           .arg(address.excerpt(base)));
    }
    static const QRegularExpression ending("/*(/chat/completions/*)?$");
    url.setPath(url.path(QUrl::FullyEncoded).remove(ending) + path, QUrl::TolerantMode);
    return address;
}

QNetworkRequest ServerAddress::request() const
{
    QNetworkRequest request(m_url);
    request.setRawHeader("User-Agent", "Reins/" REINS_VERSION);
    if (hasKey() && m_url.host().endsWith(".azure.com"))
        request.setRawHeader("api-key", m_key.toLatin1());
    else if (hasKey())
        request.setRawHeader("Authorization", "Bearer " + m_key.toLatin1());
    return request;
}

QString ServerAddress::shown(const QUrl &url) const
{
    return excerpt(
        m_url.resolved(url).toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment));
}

QString ServerAddress::excerpt(QString text) const
{
    // Local servers are given a word such as "x" or "none" for a key, which is no secret.
    constexpr qsizetype shortestSecret = 7;
    constexpr qsizetype longest = 300;
    if (m_key.size() >= shortestSecret)
        text.replace(m_key, "[key]");
    static const QRegularExpression unprintable(R"([\s\p{Cc}]+)");
    text = text.replace(unprintable, " ").trimmed();
    return text.size() > longest ? text.left(longest) + u'…' : text;
}

} // namespace reins
