#pragma once

#include "llm/Protocol.h"
#include "support/ScriptedModel.h"

#include <QJsonArray>

namespace reins::test {

ToolCall callOf(const QString &id, const QString &name, const QJsonObject &args);

/// A Chat Completions stream of calls, after some words.
HttpResponse streamOfCalls(const QList<ToolCall> &calls, const QString &text = {});
/// A stream of the Responses API: encrypted reasoning, the words, and the calls.
HttpResponse responsesStreamOf(const QString &text, const QList<ToolCall> &calls = {});
/// A stream of the Messages API: signed thinking, the words, and the calls.
HttpResponse messagesStreamOf(const QString &text, const QList<ToolCall> &calls = {},
                              const QString &signature = "signed");
HttpResponse streamIn(Api api, const ChatReply &reply);
const Protocol &protocolFor(const HttpRequest &request);
/// In the API that the request went to.
HttpResponse replyTo(const HttpRequest &request, const QString &text, const QList<ToolCall> &calls = {});

/// The messages, items or blocks of a request.
QJsonArray historyOf(const HttpRequest &request);
/// What a request gives as the result of a call, in any API.
QString resultOf(const HttpRequest &request, const QString &id);
/// Why a strict server would refuse the calls and results in these requests. Empty if it would not.
QString pairingFault(const QList<HttpRequest> &requests);

} // namespace reins::test
