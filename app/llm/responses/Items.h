#pragma once

#include "chat/Chat.h"
#include "chat/Message.h"
#include "util/OrderedJson.h"

namespace reins::responses {

/// A message is one item or several: its reasoning, its content and each of its calls.
OrderedJson itemsOf(const Message &message);
/// Adds an item of another program's request, as a message or as a part of the last one.
void appendItem(QList<Message> &messages, QJsonObject item);

/// The content of a reply that has only this text.
QJsonArray outputText(const QString &text);

/// A call that the client makes in another form than a function's, such as Codex's patches. Its text or its
/// action stands for the arguments.
std::optional<ToolCall> otherCallOf(QJsonObject item);

} // namespace reins::responses
