#pragma once

#include "http/HttpPool.h"
#include "recorder/LoopbackServer.h"

namespace reins {

/// Sends a program's request on to its server, and the response into the pipe as it arrives. Only the headers
/// that concern one connection are changed.
Task<RelayedReply> relayRequest(HttpPool &pool, IncomingRequest request, QUrl url,
                                std::shared_ptr<ReplyPipe> pipe);

/// Answers in the server's place, in a form that the clients of every API read.
void refuseRequest(ReplyPipe &pipe, int status, const QString &message);

} // namespace reins
