#include "engine/LinkWatch.h"

#include "core/Links.h"

namespace reins {

void LinkWatch::witness(const QStringList &links)
{
    for (const QString &link : links)
        m_seen.insert(linkIdentity(link));
}

void LinkWatch::claim(const QStringList &links)
{
    for (const QString &link : links)
        m_claimed.insert(linkIdentity(link));
}

void LinkWatch::read(const QStringList &links)
{
    for (const QString &link : links) {
        if (const QString identity = linkIdentity(link); !m_claimed.contains(identity))
            m_seen.insert(identity);
    }
}

QStringList LinkWatch::unseen(const QString &text) const
{
    QStringList links = findLinks(text);
    links.removeIf([this](const QString &link) {
        // These are the names of XML namespaces, and cite nothing.
        const bool namespaceName =
            link.startsWith("http://www.w3.org/1999/") || link.startsWith("http://www.w3.org/2000/");
        return namespaceName || m_seen.contains(linkIdentity(link));
    });
    return links;
}

} // namespace reins
