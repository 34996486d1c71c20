#include "recorder/CallReading.h"

#include "llm/ReplyReader.h"
#include "llm/Settling.h"
#include "llm/TokenCounter.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QCache>

namespace reins {

std::optional<Api> apiOfCall(const IncomingRequest &request, const Routes &routes)
{
    const QString path = request.method == "POST"
                             ? routes.resolve(request.target).value_or(Routes::Destination()).path
                             : QString();
    for (const Protocol &protocol : protocols()) {
        // The Assistants API has messages too.
        if (path.endsWith(protocol.path) && !path.contains("/threads/"))
            return protocol.api;
    }
    return std::nullopt;
}

/// Every request sends the whole history again.
static int countSentTokens(const QString &encoding, const QString &text)
{
    constexpr qsizetype mostKept = 20'000;
    thread_local QCache<size_t, int> counts(mostKept);
    const size_t key = qHashMulti(0, encoding, text);
    if (!counts.contains(key))
        counts.insert(key, new int(countTokens(encoding, text)));
    return *counts.object(key);
}

ChatRequest labelledAndCounted(ChatRequest request, const QString &encoding)
{
    changeSections(request.messages, [&encoding](const Message &message, Section &section) {
        if (section.label == "text" && message.role() == role::tool)
            section.label = "result";
        const auto *opaque = std::get_if<OpaquePart>(&section.part);
        section.tokens =
            countSentTokens(encoding, opaque ? QString::fromUtf8(toJsonText(opaque->json)) : section.text);
        return true;
    });
    for (Tool &tool : request.tools)
        tool.tokens = tool.countWith(std::bind_front(countSentTokens, encoding));
    return request;
}

Result<ReplyEvent> readRelayedReply(const ChatRequest &request, const RelayedReply &relayed,
                                    const ModelInfo &model)
{
    constexpr qsizetype longestQuoted = 1000;
    ReplyReader reader(protocolOf(request.dialect.api), {});
    reader.feed(relayed.body);
    reader.finish();
    const bool isWhole =
        reader.state() == ReplyReader::State::Whole || reader.state() == ReplyReader::State::Done;
    if (!relayed.succeeded() || !isWhole) {
        if (!relayed.problem.isEmpty())
            return failure(relayed.problem);
        return failure(Tr::tr("The server answered with status %1 and no whole reply: %2")
                           .arg(QString::number(relayed.status),
                                QString::fromUtf8(relayed.body.right(longestQuoted)).trimmed()));
    }
    ChatReply reply = reader.reply();
    reply.dialect = request.dialect;
    reply.firstTokenMs = relayed.firstByteMs;
    reply.totalMs = relayed.totalMs;
    const Exchange exchange = settled({request}, reply, model);
    return ReplyEvent{.reply = *exchange.reply(), .cost = exchange.cost, .purpose = request.purpose};
}

} // namespace reins
