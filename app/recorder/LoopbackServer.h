#pragma once

#include "recorder/ReplyPipe.h"
#include "util/Result.h"

#include <functional>
#include <memory>

struct MHD_Daemon;

namespace reins {

struct IncomingRequest
{
    [[nodiscard]] QByteArray header(QByteArrayView name) const;

    QByteArray method;
    /// The path and the query, as they came.
    QByteArray target;
    HttpHeaders headers;
    QByteArray body;
    /// Its body has been dropped.
    bool isTooLarge = false;
};

/// An HTTP server on a free port of 127.0.0.1, with a thread for each connection.
class LoopbackServer
{
public:
    static constexpr int largestBodyMiB = 128;

    struct Handlers
    {
        /// Sees a request before its body is read.
        std::function<bool(const IncomingRequest &)> admits;
        /// May block. The response follows through the pipe.
        std::function<void(const IncomingRequest &, const std::shared_ptr<ReplyPipe> &)> serve;
    };

    explicit LoopbackServer(Handlers handlers);
    /// Breaks off what is under way.
    ~LoopbackServer();
    Q_DISABLE_COPY_MOVE(LoopbackServer)

    /// 0 if it could not start.
    [[nodiscard]] quint16 port() const;

private:
    Handlers m_handlers;
    MHD_Daemon *m_daemon = nullptr;
};

} // namespace reins
