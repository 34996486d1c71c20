#include "sandbox/HostRule.h"

#include "util/Tr.h"
#include "web/AddressRule.h"

namespace reins {

Result<HostRule> HostRule::parse(const QString &text)
{
    const QString typed = text.trimmed();
    const QUrl url(typed.contains("://") ? typed : "//" + typed, QUrl::StrictMode);
    HostRule rule{url.host(QUrl::FullyEncoded), url.port()};
    if (rule.host.endsWith(u'.'))
        rule.host.chop(1);
    if (!url.isValid() || rule.host.isEmpty() || !url.userInfo().isEmpty() || rule.port == 0)
        return failure(Tr::tr("“%1” is not a host. Give one such as pypi.org or localhost:5432.")
                           .arg(typed.section(u'@', -1).left(100)));
    if (rule.port < 0 && !plainlyLocalHost(url).isEmpty())
        return failure(Tr::tr("%1 is a local address, so its port must be named too, as in localhost:5432.")
                           .arg(rule.host));
    return rule;
}

bool HostRule::covers(const QString &otherHost, int otherPort) const
{
    return host == otherHost && (port < 0 ? otherPort == 80 || otherPort == 443 : otherPort == port);
}

bool HostRule::isLoopback() const
{
    return host == "localhost" || QHostAddress(host).isLoopback();
}

QString HostRule::toText() const
{
    return (host.contains(u':') ? QString(u'[' + host + u']') : host)
           + (port < 0 ? QString() : u':' + QString::number(port));
}

} // namespace reins
