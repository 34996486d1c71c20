#pragma once

#include "chat/Dialect.h"
#include "chat/Message.h"

namespace reins {

/// A function that the model may call.
struct Tool
{
    QString name;
    QString description;
    /// A JSON schema, as ordered text.
    QByteArray parameters;
    int tokens = 0;
    /// From another program's request: the whole definition as ordered text, which is sent as it is.
    QByteArray definition;
    /// Of its description.
    Origin origin;

    /// Its tokens, by a function that counts those of a text.
    [[nodiscard]] int countWith(const std::function<int(const QString &)> &countTokens) const;
    bool operator==(const Tool &other) const;
    void writeFields(JsonWriter &json) const;
    static Tool fromJson(const QJsonObject &json);
};

/// A call as the model wrote it: the id may be missing, and the arguments need not be JSON.
struct ToolCall
{
    QString id;
    QString name;
    QString arguments;
    /// See Section::provider.
    QJsonObject provider;

    bool operator==(const ToolCall &) const = default;
    void writeFields(JsonWriter &json) const;
    static ToolCall fromJson(const QJsonObject &json);
};

struct ChatRequest
{
    /// Why the call is made, such as "step". It goes out as the X-Reins-Purpose header.
    QString purpose;
    QList<Message> messages;
    /// Empty for the run's model.
    QString model;
    std::optional<double> temperature;
    /// 0 for no limit.
    int maxTokens = 0;
    /// A JSON schema for the reply, as ordered text.
    QByteArray schema;
    QStringList stop;
    Dialect dialect;
    QList<Tool> tools;
    /// False to list the tools, as a history with calls needs, but to ask for words.
    bool mayCallTools = true;
    /// From another program's request: an object of its other fields, as ordered text. They are sent as they
    /// are, and Reins adds none of its own. Empty for a request that Reins made.
    QByteArray foreignFields;
    /// Nothing to leave it to the server.
    std::optional<Effort> effort;

    /// For the reply and its reasoning together, as it is sent; 0 for none.
    [[nodiscard]] int tokenLimit() const;
    [[nodiscard]] int toolTokens() const;
    [[nodiscard]] int tokens() const;

    bool operator==(const ChatRequest &) const = default;
};

struct Usage
{
    /// Includes the tokens that were read from the cache, and those that were written to it.
    qint64 promptTokens = 0;
    qint64 cachedTokens = 0;
    qint64 completionTokens = 0;
    /// The server gave no figures, so these are our own counts.
    bool estimated = false;
    qint64 cacheWriteTokens = 0;

    bool operator==(const Usage &) const = default;
    [[nodiscard]] qint64 total() const { return promptTokens + completionTokens; }
    void writeFields(JsonWriter &json) const;
    static Usage fromJson(const QJsonObject &json);
};

/// Overflow: the server refused the request as too long for its window, so there is no text.
enum class Finish : quint8 { Stop, Length, Filtered, Overflow };
constexpr auto namesOf(Finish /*unused*/)
{
    return std::array{"stop", "length", "filtered", "overflow"};
}

struct ChatReply
{
    QString text;
    /// What the server sent apart as the model's reasoning. It is shown, and never parsed.
    QString reasoning;
    Finish finish = Finish::Stop;
    /// After an overflow, promptTokens is the server's count of the request, or 0.
    Usage usage;
    /// After an overflow, the window that the server named, or 0.
    int serverWindow = 0;
    /// The dialect in which the request finally went out.
    Dialect dialect;
    int firstTokenMs = 0;
    int totalMs = 0;
    QList<ToolCall> calls;
    /// What goes back with the text. See Section::provider.
    QJsonObject provider;
    /// The server's category for a refusal, such as "reasoning_extraction".
    QString refusal;
    /// Dollars, where the server says what it has charged. The reply's event keeps it as its cost.
    std::optional<double> billed;

    /// A line for each call, with its name and arguments.
    [[nodiscard]] QString callsText() const;
    /// For a reply that is given without asking the model, and so takes no tokens and no time.
    void clearUsage()
    {
        usage = {};
        firstTokenMs = totalMs = 0;
    }
    bool operator==(const ChatReply &) const = default;
    void writeFields(JsonWriter &json) const;
    static ChatReply fromJson(const QJsonObject &json);
};

} // namespace reins
