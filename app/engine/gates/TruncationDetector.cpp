#include "engine/gates/TruncationDetector.h"

#include "chat/Profile.h"
#include "util/Tr.h"

#include <algorithm>

namespace reins {

/// The user may have added to the last message, and two requests that share only their instructions are no
/// conversation.
static bool carriesOn(const QList<Message> &earlier, const QList<Message> &later)
{
    return earlier.size() > 2 && later.size() >= earlier.size()
           && std::equal(earlier.begin(), earlier.end() - 1, later.begin());
}

bool lostItsTools(const ChatRequest &request, qint64 counted)
{
    constexpr int leastNoticed = 500;
    const int tools = request.toolTokens();
    const int messages = request.tokens() - tools;
    return tools >= leastNoticed && tools * 2 > messages && counted * 2 > messages
           && counted < messages + tools / 8;
}

bool TruncationDetector::wasCut(const ChatRequest &request, qint64 counted)
{
    // Our count may be an estimate, but is never twice the true one. No real window is this small.
    constexpr qint64 leastCounted = 256;
    constexpr qint64 leastMissing = 500;
    const qint64 sent = request.tokens();
    if (lostItsTools(request, counted))
        return true;
    if (counted < leastCounted)
        return false;
    bool cut = sent - counted >= leastMissing && counted * 2 < sent;

    // A smaller loss shows as a conversation that grows while the server's count stands still.
    Sample &highest = m_highest[{request.model, request.purpose}];
    const bool sameConversation = carriesOn(highest.messages, request.messages);
    if (const qint64 growth = sent - highest.sent;
        sameConversation && growth >= std::max(leastMissing, sent / 10))
        cut = cut || (counted - highest.counted) * 4 < growth;
    if (!sameConversation || (!cut && counted > highest.counted))
        highest = {.messages = request.messages, .sent = sent, .counted = counted};
    return cut;
}

QString TruncationDetector::warning(const ChatRequest &request, qint64 counted, const Endpoint &endpoint)
{
    if (m_warned.contains(request.model))
        return {};
    m_warned.insert(request.model);
    if (lostItsTools(request, counted)) {
        return Tr::
            tr("The server seems to leave out the tools: it counted %1 tokens of about %2 that were sent, "
               "so %3 cannot call them. Choose a model that is made for tools, or the react strategy.")
                .arg(QString::number(counted), QString::number(request.tokens()), request.model);
    }
    const QString setting = likelyProfileOf(endpoint).windowSetting;
    return Tr::tr(
               "The server seems to cut the prompt without saying so: it counted %1 tokens of about %2 that "
               "were sent, so %3 has not seen all of it. Give the server a larger window%4, or set its true "
               "one as the run's context window (--context-window).")
        .arg(QString::number(counted), QString::number(request.tokens()), request.model,
             setting.isEmpty() ? QString() : " (" + setting + ')');
}

} // namespace reins
