#pragma once

#include "chat/Api.h"

#include <QJsonObject>
#include <QStringList>

namespace reins {

class JsonWriter;

enum class JsonMode : quint8 { Schema, Object, None };
constexpr auto namesOf(JsonMode /*unused*/)
{
    return std::array{"schema", "object", "none"};
}

/// How much a model reasons before it answers.
enum class Effort : quint8 { None, Low, Medium, High };
constexpr auto namesOf(Effort /*unused*/)
{
    return std::array{"none", "low", "medium", "high"};
}

/// Usual is the API's own field. OpenRouter takes an object, llama.cpp also a switch for its chat template,
/// and older Claude models a budget of tokens.
enum class EffortForm : quint8 { Usual, Object, Template, Budget, Refused };
constexpr auto namesOf(EffortForm /*unused*/)
{
    return std::array{"usual", "object", "template", "budget", "refused"};
}

/// What a server takes of a request, and in which form. The client narrows this each time something is
/// refused.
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
    /// On the Responses API, a summary of the reasoning is asked for.
    bool reasoningSummary = false;
    EffortForm effortForm = EffortForm::Usual;
    /// Otherwise Effort::None goes out as Low.
    bool canSkipReasoning = true;
    bool streams = true;
    bool pictures = true;
    /// The server caches a prompt only up to a mark.
    bool cacheMarks = false;
    /// Tokens that are added to the reply's limit, since reasoning counts towards that.
    int reasoningRoom = 0;
    /// The highest limit that the server takes; 0 until it has named one.
    int mostTokens = 0;
    /// Tools that the server refuses, by name.
    QStringList refusedTools;
    /// The digest of the last message whose signed reasoning the server no longer takes. It stands for the
    /// earlier ones too.
    QString staleReasoning;

    bool operator==(const Dialect &) const = default;
    void writeFields(JsonWriter &json) const;
    static Dialect fromJson(const QJsonObject &json);
};

} // namespace reins
