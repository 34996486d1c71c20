#include "web/AddressRule.h"

#include <QRegularExpression>
#include <QtEndian>

namespace reins {

static bool isInAnySubnet(const QHostAddress &address, std::initializer_list<const char *> subnets)
{
    return std::ranges::any_of(subnets, [&address](const char *subnet) {
        return address.isInSubnet(QHostAddress::parseSubnet(QString::fromLatin1(subnet)));
    });
}

static bool isPublicIPv4(quint32 address)
{
    return !isInAnySubnet(QHostAddress(address),
                          {"0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16",
                           "172.16.0.0/12", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24",
                           "192.168.0.0/16", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24",
                           "224.0.0.0/3"});
}

bool isPublicAddress(const QHostAddress &address)
{
    if (address.protocol() == QHostAddress::IPv4Protocol)
        return isPublicIPv4(address.toIPv4Address());

    const Q_IPV6ADDR bytes = address.toIPv6Address();
    // IPv4-mapped and NAT64 addresses end in an IPv4 address, and 6to4 ones have it after their prefix.
    if (isInAnySubnet(address, {"::ffff:0:0/96", "64:ff9b::/96"}))
        return isPublicIPv4(qFromBigEndian<quint32>(&bytes.c[12]));
    if (isInAnySubnet(address, {"2002::/16"}))
        return isPublicIPv4(qFromBigEndian<quint32>(&bytes.c[2]));
    return isInAnySubnet(address, {"2000::/3"})
           && !isInAnySubnet(address, {"2001::/23", "2001:db8::/32", "3fff::/20"});
}

QString hostWithPort(QUrl url)
{
    url.setPort(url.port(url.scheme() == "https" ? 443 : 80));
    return url.authority();
}

QString plainlyLocalHost(const QUrl &url)
{
    const QHostAddress literal(url.host());
    const bool local =
        literal.isNull() ? ('.' + url.host()).endsWith(".localhost") : !isPublicAddress(literal);
    return local ? hostWithPort(url) : QString();
}

Result<QUrl> parseWebAddress(const QString &text)
{
    // Digits after the colon are a port, as in "localhost:8080/page".
    static const QRegularExpression scheme("^[a-zA-Z][a-zA-Z0-9+.-]*:(?![0-9]+([/?#]|$))");
    const QString typed = text.trimmed();
    const QString prefix = typed.startsWith("//") ? QString("https:") : QString("https://");
    const QUrl url(scheme.match(typed).hasMatch() ? typed : prefix + typed);
    if (url.isValid() && url.scheme() != "http" && url.scheme() != "https")
        return failure(QString("Only http and https addresses can be read, not %1.").arg(url.scheme()));
    if (!url.isValid() || url.host().isEmpty())
        return failure(QString("\"%1\" is not a web address.").arg(typed.left(200)));
    return url.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveFragment);
}

} // namespace reins
