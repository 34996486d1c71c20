#include "llm/ServerAddress.h"

#include "http/HttpPool.h"
#include "llm/Protocol.h"
#include "util/Memo.h"
#include "util/Redactor.h"
#include "util/Tr.h"

#include <QRegularExpression>
#include <QUrlQuery>

#include <algorithm>

namespace reins {

Result<ServerAddress> ServerAddress::resolve(const Endpoint &endpoint, const QString &path)
{
    if (const Result<> checked = checkHoldsNoSecret(endpoint.baseUrl); !checked)
        return failure(checked.error());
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
    const Profile &profile = profileOf(endpoint);
    if (const Result<> joined = address.joinPath(profile, path.section(u'?', 0, 0)); !joined)
        return failure(joined.error());
    if (path.contains(u'?'))
        url.setQuery((url.hasQuery() ? QString(url.query(QUrl::FullyEncoded) + u'&') : QString())
                     + path.section(u'?', 1));
    if (const Result<> placed = address.placeKey(profile); !placed)
        return failure(placed.error());
    return address;
}

Result<ServerAddress> ServerAddress::ofApi(const Endpoint &endpoint, Api api)
{
    thread_local Memo<std::tuple<QString, QString, QString, Api>, Result<ServerAddress>> resolved;
    return resolved.get({endpoint.baseUrl, endpoint.key, endpoint.profile, api}, [&] {
        const Protocol &protocol = protocolOf(api);
        Result<ServerAddress> address = resolve(endpoint, protocol.path);
        if (address)
            address->m_headers.insert(protocol.headers);
        return address;
    });
}

Result<> ServerAddress::joinPath(const Profile &profile, const QString &path)
{
    static const QRegularExpression ending("/*(/(chat/completions|responses|messages)/*)?$");
    QString base = m_url.path(QUrl::FullyEncoded).remove(ending);
    const QString usual = QUrl(profile.exampleUrl).path();
    if (!profile.deploymentPath.isEmpty())
        m_deployment = QRegularExpression(profile.deploymentPath).match(base).captured(1);

    // A deployment's URL is for Chat Completions alone, and only it takes a dated version of the API.
    const bool staysInDeployment = !m_deployment.isEmpty() && (path.isEmpty() || path == "/chat/completions");
    if (staysInDeployment && !QUrlQuery(m_url).hasQueryItem("api-version")) {
        return failure(
            Tr::tr("A deployment's URL needs its ?api-version=. Copy the whole URL from the portal, or "
                   "give one like %1.")
                .arg(profile.exampleUrl));
    }
    const bool stopsShort = base != usual && (usual + '/').startsWith(base + '/');
    if (stopsShort || (!m_deployment.isEmpty() && !staysInDeployment)) {
        base = usual;
        QUrlQuery query(m_url);
        query.removeAllQueryItems("api-version");
        m_url.setQuery(query.isEmpty() ? QString() : query.toString(QUrl::FullyEncoded));
    }
    if (path.startsWith("/../"))
        m_url.setPath((base.endsWith("/v1") ? base.chopped(3) : base) + path.sliced(3), QUrl::TolerantMode);
    else
        m_url.setPath(base + path, QUrl::TolerantMode);
    return {};
}

Result<> ServerAddress::placeKey(const Profile &profile)
{
    m_keyVariable = profile.keyVariable.isEmpty() ? QString("OPENAI_API_KEY") : profile.keyVariable;
    m_headers = profile.headers;
    m_sentKey = m_key;
    const QString user = m_url.userName();
    if (user.isEmpty())
        return {};
    if (!hasKey()) {
        return failure(
            Tr::tr("The base URL has a user name, so give its password as the API key. If what stands "
                   "before the @ is a key, take it out and give that."));
    }
    m_url.setUserInfo({});
    m_headers = {{"Authorization", "Basic {key}"}};
    m_sentKey = QString::fromLatin1(QString(user + ':' + m_key).toUtf8().toBase64());
    return {};
}

QNetworkRequest ServerAddress::request() const
{
    QNetworkRequest request(m_url);
    request.setRawHeader("User-Agent", "Reins/" REINS_VERSION);
    for (const auto &[name, value] : m_headers.asKeyValueRange()) {
        if (hasKey() || !value.contains("{key}"))
            request.setRawHeader(name.toLatin1(), QString(value).replace("{key}", m_sentKey).toLatin1());
    }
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
    Redactor redactor;
    for (const QString &key : {m_sentKey, m_key}) {
        if (key.size() >= shortestSecret)
            redactor.add(key, "[key]");
    }
    static const QRegularExpression unprintable(R"([\s\p{Cc}]+)");
    text = redactor.text(text).replace(unprintable, " ").trimmed();
    return text.size() > longest ? text.left(longest) + u'…' : text;
}

} // namespace reins
