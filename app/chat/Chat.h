#pragma once

#include "chat/Message.h"

namespace reins {

enum class JsonMode : quint8 { Schema, Object, None };
constexpr auto namesOf(JsonMode /*unused*/)
{
    return std::array{"schema", "object", "none"};
}

/// Which parameters a server takes. The client narrows this each time one is refused.
struct Dialect
{
    /// "max_tokens", "max_completion_tokens", "max_output_tokens", or empty to send no limit.
    QString maxTokensName = "max_tokens";
    JsonMode json = JsonMode::Schema;
    bool temperature = true;
    bool stop = true;
    bool streamOptions = true;
    Api api = Api::Auto;
    /// On Chat Completions, some models take tools only when they are told not to reason.
    bool reasonsWithTools = true;
    /// Some chat templates need a word from the assistant between a tool's result and the user.
    bool userAfterTool = true;
    /// On the Responses API, reasoning is asked for in encrypted form and sent back.
    bool encryptedReasoning = true;

    bool operator==(const Dialect &) const = default;
    [[nodiscard]] QJsonObject toJson() const;
    static Dialect fromJson(const QJsonObject &json);
};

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

    bool operator==(const Tool &other) const;
    [[nodiscard]] QJsonObject toJson() const;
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
    [[nodiscard]] QJsonObject toJson() const;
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

    [[nodiscard]] int toolTokens() const;
    [[nodiscard]] int tokens() const;

    bool operator==(const ChatRequest &) const = default;
};

struct Usage
{
    /// Includes the cached tokens.
    qint64 promptTokens = 0;
    qint64 cachedTokens = 0;
    qint64 completionTokens = 0;
    /// The server gave no figures, so these are our own counts.
    bool estimated = false;

    bool operator==(const Usage &) const = default;
    [[nodiscard]] qint64 total() const { return promptTokens + completionTokens; }
    [[nodiscard]] QJsonObject toJson() const;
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

    /// A line for each call, with its name and arguments.
    [[nodiscard]] QString callsText() const;
    bool operator==(const ChatReply &) const = default;
    [[nodiscard]] QJsonObject toJson() const;
    static ChatReply fromJson(const QJsonObject &json);
};

} // namespace reins
