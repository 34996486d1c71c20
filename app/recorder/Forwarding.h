#pragma once

#include "chat/Chat.h"
#include "http/HttpPool.h"
#include "recorder/LoopbackServer.h"

namespace reins {

/// Sends a program's request on to its server, and the response into the pipe as it arrives. Only the headers
/// that concern one connection are changed.
Task<RelayedReply> relayRequest(HttpPool &pool, IncomingRequest request, QUrl url,
                                std::shared_ptr<ReplyPipe> pipe);

/// An answer in the server's place, in a form that the clients of every API read.
RelayedReply refusalOf(int status, const QString &message);
/// For a request that cannot be passed on.
std::optional<RelayedReply> refusalOfUnfit(const IncomingRequest &request);
/// Gives an id to each call that has none.
void nameCalls(QList<ToolCall> &calls);
/// What a server would send for a reply that the user has written or a journal has kept.
RelayedReply writtenReply(ChatReply reply, const ChatRequest &request);
void sendWhole(ReplyPipe &pipe, RelayedReply reply);

QStringList credentialsOf(const IncomingRequest &request);
/// A server may quote the key that it refuses.
RelayedReply withoutKeys(RelayedReply reply, const QStringList &keys);
/// With those of a request of Reins's own in place of the program's.
IncomingRequest withCredentialsOf(const QNetworkRequest &own, IncomingRequest request);

} // namespace reins
