#pragma once

#include "chat/Chat.h"
#include "util/OrderedJson.h"
#include "util/Result.h"

namespace reins {

// What the APIs share in reading and writing requests.

/// How an API spells a message's content, where that is a list.
struct ContentFormat
{
    Api api = Api::Chat;
    /// Takes the address out of an item that is a picture. Empty for any other item.
    QString (*takePicture)(QJsonObject &item) = nullptr;
    void (*putPicture)(QJsonObject &item, const QString &url) = nullptr;
};

/// The sections of a content that is a string or a list. `words` is the part that its text becomes, and the
/// first section is always one of those. `fields` are the message's own that Reins does not know.
QList<Section> readContent(const QJsonValue &content, const ContentFormat &format, const Part &words,
                           const QJsonObject &fields);
/// Empty for a section that is no item of the content. `textType` is the type of a text item that did not
/// come with one.
QJsonObject contentItem(const Section &section, const ContentFormat &format, const QString &textType);
/// Nothing where a string will do.
std::optional<QJsonArray> contentList(const Message &message, const ContentFormat &format,
                                      const QString &textType);

/// The value of Section::provider for these fields.
QJsonObject providerOf(Api api, const QJsonObject &fields);
QJsonObject fieldsOf(const QJsonObject &provider, Api api);
/// Those of the message as a whole.
QJsonObject fieldsOf(const Message &message, Api api);
void addFields(OrderedJson &json, const QJsonObject &fields);

/// Reads the model, the tools and the parameters, and keeps all else but the messages as foreign fields.
/// A limit on the reply's length may have any of these names.
Result<ChatRequest> readRequestOutline(const QByteArray &body, Api api, const char *messagesKey,
                                       const QStringList &maxTokensNames);
/// Adds the temperature, the limit on the reply's length and llama.cpp's switch for reasoning, where the
/// dialect has them.
void addParameters(OrderedJson &json, const ChatRequest &request, int leastMaxTokens = 1);
/// The JSON list of the tools. `define` gives the definition of one that has none.
QByteArray toolList(const QList<Tool> &tools, OrderedJson (*define)(const Tool &tool));
/// A JSON list of what the encoder makes of each message, which may be several items or none. Only what
/// differs from the previous list is written anew.
QByteArray messageList(const QList<Message> &messages, Message::Encoder encode);

/// The places of the messages at whose ends the prompt is to be cached. None unless the dialect has marks.
QList<qsizetype> placesToCache(const ChatRequest &request);
/// Marks the last item of a content. A string becomes a list of one item.
void markForCache(OrderedJson &content);

/// A count from a server's usage figures; 0 for anything but a whole number that could be one.
qint64 tokenCount(const QJsonValue &value);
/// The usage in a reply of either of OpenAI's APIs, given the names of its input and output. It stays as it
/// is unless the server has counted something.
void readOpenAiUsage(const QJsonValue &usage, const QString &input, const QString &output, ChatReply &reply);

/// As the history of a later request would have it.
Message messageOf(const ChatReply &reply);
/// A name such as "chatcmpl-1f0c…", for a reply that Reins writes.
QString newWireId(const QString &prefix);

} // namespace reins
