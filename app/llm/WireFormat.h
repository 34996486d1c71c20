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
/// Nothing where a string will do. `textType` is the type of a text item that did not come with one.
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
/// Adds the temperature and the limit on the reply's length, where the dialect has them.
void addParameters(OrderedJson &json, const ChatRequest &request, int leastMaxTokens = 1);
/// The JSON list of the tools. `define` gives the definition of one that has none.
QByteArray toolList(const QList<Tool> &tools, OrderedJson (*define)(const Tool &tool));

/// A name such as "chatcmpl-1f0c…", for a reply that Reins writes.
QString newWireId(const QString &prefix);

} // namespace reins
