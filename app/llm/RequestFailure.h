#pragma once

#include "http/HttpPool.h"
#include "llm/ChatClient.h"
#include "llm/ServerAddress.h"
#include "llm/ServerError.h"

namespace reins {

/// Why one attempt at a request failed, and whether another is worth making.
struct RequestFailure
{
    ChatError::Kind kind = ChatError::Kind::Refused;
    QString cause;
    QString remedy;
    /// How many times a request that fails this way is sent again.
    int retries = 0;
    /// The pause that the server asked for.
    std::optional<std::chrono::milliseconds> pause;
    bool refusesTools = false;

    [[nodiscard]] ChatError error() const
    {
        return {.kind = kind, .message = (cause + ' ' + remedy).trimmed(), .refusesTools = refusesTools};
    }

    /// The response never came, or never ended.
    static RequestFailure ofTransport(const ServerAddress &address, const HttpOutcome &outcome);
    static RequestFailure ofServer(const ServerAddress &address, const HttpOutcome &outcome,
                                   const ServerError &error, const QString &model);
    /// Something answered that is not a model server.
    static RequestFailure ofForeignBody(const ServerAddress &address, const QByteArray &body);
};

} // namespace reins
