#include "engine/state/LinkTracker.h"

#include "util/Json.h"
#include "util/Links.h"

namespace reins {

void LinkTracker::see(const Event &event)
{
    const auto linksIn = [](const QJsonValue &value) { return findLinks(toDisplayText(value)); };
    event.visit(
        [&](const RunEvent &start) {
            read(findLinks(start.options->task) + linksIn(start.options->agent.toJson()));
        },
        [&](const AgentEvent &change) {
            if (event.effect.isEmpty())
                witness(linksIn(change.agent.toJson()));
        },
        [&](const MessageEvent &message) {
            // Reins writes that of a rewind, and may quote an agent in it.
            if (!message.rewind)
                witness(findLinks(message.text));
        },
        [&](const AnswerEvent &answer) { witness(findLinks(answer.text.value_or(QString()))); },
        [&](const ReplyEvent &call) { claim(findLinks(call.reply.text)); },
        [&](const CommandEvent &command) { claim(linksIn(command.call.args)); },
        [&](const SourceEvent &page) { witness(page.links + QStringList(page.url)); },
        [&](const ResultEvent &done) {
            if (done.result.ok) {
                witness(toStringList(done.result.data["urls"]));
                read(findLinks(done.result.output));
            }
        },
        [](const auto &) {});
}

void LinkTracker::witness(const QStringList &links)
{
    for (const QString &link : links)
        m_seen.insert(linkIdentity(link));
}

void LinkTracker::claim(const QStringList &links)
{
    for (const QString &link : links)
        m_claimed.insert(linkIdentity(link));
}

void LinkTracker::read(const QStringList &links)
{
    for (const QString &link : links) {
        if (const QString identity = linkIdentity(link); !m_claimed.contains(identity))
            m_seen.insert(identity);
    }
}

QStringList LinkTracker::unseen(const QString &text) const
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
