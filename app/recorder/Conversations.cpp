#include "recorder/Conversations.h"

namespace reins {

/// Without the system's messages, which may hold the time, and without marks for the cache, which move.
static QList<size_t> wordsOfMessages(const QList<Message> &messages)
{
    QList<size_t> hashes;
    for (const Message &message : messages) {
        if (message.role() == role::system || message.role() == "developer")
            continue;
        size_t hash = qHash(message.role());
        for (const Section &section : message.sections())
            hash = section.text.isEmpty() ? hash : qHash(section.text, hash);
        hashes.append(hash);
    }
    return hashes;
}

std::optional<qsizetype> Conversations::conversationOf(const ChatRequest &request,
                                                       const QList<size_t> &words) const
{
    // An answer to a call places even a request whose server keeps the history.
    const QString answered = request.messages.isEmpty() ? QString() : request.messages.last().answers();
    const auto asks = [&answered](const OpenCall &open) { return open.call.id == answered; };
    if (!answered.isEmpty() && std::ranges::count_if(m_open, asks) == 1)
        return std::ranges::find_if(m_open, asks)->conversation;
    std::optional<qsizetype> best;
    qsizetype longest = 0;
    for (qsizetype number = 1; const QList<size_t> &latest : m_latest) {
        const qsizetype shared = std::ranges::mismatch(latest, words).in1 - latest.begin();
        // Sub-agents share an opening, but then go their own ways.
        if (shared >= longest && (shared == latest.size() || 2 * shared > latest.size())
            && (shared > 0 || words.isEmpty())) {
            best = number;
            longest = shared;
        }
        ++number;
    }
    return best;
}

Conversations::Turn Conversations::add(const ChatRequest &request)
{
    const QList<size_t> words = wordsOfMessages(request.messages);
    const std::optional<qsizetype> known = conversationOf(request, words);
    Turn turn{known.value_or(m_latest.size() + 1)};
    m_latest.resize(std::max(m_latest.size(), turn.conversation));
    const bool isRepeated = std::exchange(m_latest[turn.conversation - 1], words) == words;
    qsizetype first = request.messages.size();
    while (first > 0 && request.messages.at(first - 1).role() != role::assistant)
        --first;
    for (const Message &message : isRepeated ? QList<Message>() : request.messages.sliced(first)) {
        const auto open = std::ranges::find_if(m_open, [&](const OpenCall &candidate) {
            return candidate.conversation == turn.conversation && candidate.call.id == message.answers();
        });
        if (message.role() == role::tool && open != m_open.end())
            turn.results.emplaceBack(m_open.takeAt(open - m_open.begin()).call, message.content());
        else if (message.role() == role::user && !message.content().isEmpty())
            turn.message = message.content();
    }
    return turn;
}

void Conversations::noteCalls(qsizetype conversation, const QList<ToolCall> &calls)
{
    for (const ToolCall &call : calls)
        m_open.append({conversation, call});
}

QList<ToolCall> Conversations::takeUnanswered()
{
    QList<ToolCall> calls;
    std::ranges::transform(std::exchange(m_open, {}), std::back_inserter(calls), &OpenCall::call);
    return calls;
}

} // namespace reins
