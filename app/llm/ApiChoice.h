#pragma once

#include "chat/Chat.h"

namespace reins {

class ServerError;

/// The request's dialect, in the API that the user chose or, for Api::Auto, that resources/apis.json names
/// for its model on this server.
Dialect dialectInApi(const ChatRequest &request, Api choice, const QString &baseUrl);

/// Changes the API, or how tools and reasoning are sent, if that is what the server refused, and says so.
/// Empty when it was something else.
QString adaptApi(ChatRequest &request, const ServerError &error);

bool asksForResponses(const ServerError &error);

} // namespace reins
