#pragma once

#include "chat/Chat.h"
#include "recorder/LoopbackServer.h"

#include <QTimer>

namespace reins {

/// A program's connection while its call is held, or its reply is fetched whole. It stays silent for as long
/// as the client will wait, so that the server's own status can still pass, and then sends signs of life.
class WaitingClient
{
public:
    WaitingClient(IncomingRequest incoming, const ChatRequest &request, std::shared_ptr<ReplyPipe> pipe);

    [[nodiscard]] bool hasSent(const IncomingRequest &incoming) const;
    [[nodiscard]] bool hasGone() const { return m_pipe->abandoned.stop_requested(); }
    [[nodiscard]] bool isServed() const { return m_isServed; }
    /// The client has given up, and sent the same again.
    void rejoin(std::shared_ptr<ReplyPipe> pipe);
    /// If the client has gone, the reply is kept for rejoin().
    void answer(const RelayedReply &reply);

private:
    [[nodiscard]] std::chrono::milliseconds patience() const;
    void keepAlive();

    IncomingRequest m_incoming;
    Api m_api;
    bool m_isStreamed;
    std::shared_ptr<ReplyPipe> m_pipe;
    QTimer m_timer;
    /// The status 200 has gone out.
    bool m_hasBegun = false;
    bool m_isServed = false;
    std::optional<RelayedReply> m_reply;
};

} // namespace reins
