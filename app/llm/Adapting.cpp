#include "llm/Adapting.h"

#include "chat/Picture.h"
#include "llm/ApiChoice.h"
#include "llm/SentForm.h"
#include "llm/ServerError.h"
#include "util/Tr.h"

namespace reins {

namespace {

QString goesWithout(const QString &name)
{
    return Tr::tr("The server does not take %1, so the request goes without it.").arg(name);
}

QString usesInstead(const QString &name, const QString &other)
{
    return Tr::tr("The server does not take %1, so the request uses %2.").arg(name, other);
}

QString adaptApi(ChatRequest &request, const ServerError &error)
{
    if (request.dialect.api != Api::Auto || !error.asksForResponses())
        return {};
    request.dialect.api = Api::Responses;
    return Tr::tr("The model needs the Responses API, so the request goes there.");
}

QString adaptPictures(ChatRequest &request, const ServerError &error)
{
    const bool isAboutPictures = error.says(
        R"((not|n't|no endpoints).{0,40}(image|vision|multi-?modal)|(image|vision).{0,60}(not|only) supported)"
        R"(|unknown variant .image_url|could not process image)");
    if (!isAboutPictures || countPictures(request.messages) == 0
        || !std::exchange(request.dialect.pictures, false))
        return {};
    return Tr::tr("The server takes no pictures for %1, so it gets a line of text for each.")
        .arg(request.model);
}

QString adaptHistory(ChatRequest &request, const ServerError &error)
{
    Dialect &dialect = request.dialect;
    if (dialect.api == Api::Responses && error.says("encrypted.content|item.{0,80}(reasoning|not found)")
        && std::exchange(dialect.encryptedReasoning, false))
        return Tr::tr("The server does not take encrypted reasoning, so the request goes without it.");
    if (const QString last = error.says("signature.{0,20}thinking|thinking.{0,80}cannot be modified")
                                 ? digestOfLastReasoning(request)
                                 : QString();
        !last.isEmpty() && std::exchange(dialect.staleReasoning, last) != last)
        return Tr::tr(
            "The model's earlier reasoning was bound to a prompt that has changed since, so it is left out.");
    if (request.tools.isEmpty() || dialect.api > Api::Chat)
        return {};
    if (!request.effort && error.says("reasoning_effort.{0,20}none")
        && std::exchange(dialect.reasonsWithTools, false))
        return Tr::tr(
            "On Chat Completions the model takes tools only without reasoning, so that is turned off.");
    if (error.says("role 'user' after role 'tool'|roles must alternate")
        && std::exchange(dialect.userAfterTool, false))
        return Tr::tr(
            "The server takes no user's message after a tool's, so an assistant's goes between them.");
    return {};
}

QString adaptTools(ChatRequest &request, const ServerError &error)
{
    QStringList sent;
    for (const Tool &tool : sentForm(request).tools)
        sent.append(tool.name);
    QStringList refused;
    const QString name = error.captured(R"(schema for (?:function|tool) '([^']+)')");
    const QString place =
        error.captured(R"(\b(?:tools(?!\[0\]\.function_decl)|function_declarations)[\[.](\d+))");
    const int most =
        error.captured(R"('tools'.{0,80}(?:maximum length|maximum number of items is) (\d+))").toInt();
    if (most > 0)
        refused = sent.mid(most);
    else if (sent.contains(name))
        refused.append(name);
    else if (!place.isEmpty() && error.says("schema|parameters"))
        refused = sent.mid(place.toInt(), 1);
    if (refused.isEmpty() || refused.size() == sent.size())
        return {};
    request.dialect.refusedTools += refused;
    return most > 0 ? Tr::tr("The server takes at most %1 tools, so these are left out: %2.")
                          .arg(most)
                          .arg(refused.join(", "))
                    : Tr::tr("The server refuses the definition of the tool %1, so it is left out.")
                          .arg(refused.first());
}

QString adaptLimit(ChatRequest &request, const ServerError &error)
{
    Dialect &dialect = request.dialect;
    if (request.maxTokens == 0 || dialect.maxTokensName.isEmpty() || !error.blames(dialect.maxTokensName))
        return {};
    const int most =
        error.captured(R"(\d > (\d+)|at most (\d+)|\[1, (\d+)\]|less than or equal to `?(\d+))").toInt();
    if (most > 0 && most < request.tokenLimit()) {
        dialect.mostTokens = most;
        return Tr::tr("The model writes at most %1 tokens, so the request asks for no more.").arg(most);
    }
    if (dialect.api == Api::Messages)
        return {};
    if (dialect.maxTokensName != "max_tokens")
        return goesWithout(std::exchange(dialect.maxTokensName, {}));
    dialect.maxTokensName = "max_completion_tokens";
    return usesInstead("max_tokens", dialect.maxTokensName);
}

QString adaptParameters(ChatRequest &request, const ServerError &error)
{
    Dialect &dialect = request.dialect;
    if (request.temperature && error.blames("temperature") && std::exchange(dialect.temperature, false))
        return goesWithout("temperature");
    if (!request.stop.isEmpty() && error.blames("stop|stop_sequences") && std::exchange(dialect.stop, false))
        return goesWithout("stop");
    if (error.blames("stream_options|include_usage") && std::exchange(dialect.streamOptions, false))
        return goesWithout("stream_options");
    if (error.blames("stream|streaming") && std::exchange(dialect.streams, false))
        return Tr::tr("The server does not stream this model's replies, so each comes whole.");
    if (error.says("cache_control") && std::exchange(dialect.cacheMarks, false))
        return goesWithout("cache_control");
    if (dialect.api == Api::Responses && error.says("reasoning.summar|'reasoning'")
        && std::exchange(dialect.reasoningSummary, false))
        return goesWithout("reasoning.summary");
    return {};
}

QString adaptEffort(ChatRequest &request, const ServerError &error)
{
    Dialect &dialect = request.dialect;
    if (!request.effort || dialect.effortForm == EffortForm::Refused
        || !(error.blames("reasoning(.effort)?|chat_template_kwargs") || error.says("effort|thinking")))
        return {};
    if (!request.tools.isEmpty() && dialect.api == Api::Chat && request.effort != Effort::None
        && error.says("tools.*reasoning_effort.{0,20}none") && std::exchange(dialect.reasonsWithTools, false))
        return Tr::tr(
            "On Chat Completions the model takes tools only without reasoning, so that is turned off.");
    // Whether it cannot stop reasoning or knows no effort at all, the next answer tells.
    if (request.effort == Effort::None && error.says("none|disabled|mandatory|only works in thinking")
        && std::exchange(dialect.canSkipReasoning, false))
        return Tr::tr("The model cannot do without reasoning, so it is asked for little.");
    if (dialect.api == Api::Messages
        && std::exchange(dialect.effortForm, EffortForm::Budget) != EffortForm::Budget)
        return usesInstead("adaptive thinking", "budget_tokens");
    dialect.effortForm = EffortForm::Refused;
    return Tr::tr("The server takes no reasoning effort for this model, so the request goes without one.");
}

QString adaptFormat(ChatRequest &request, const ServerError &error)
{
    Dialect &dialect = request.dialect;
    if (request.schema.isEmpty() || dialect.json == JsonMode::None
        || !(error.blames("(response|text|output).format|output_config|json.(schema|object|mode)|schemas?|"
                          "grammar|structured outputs?")
             || error.says("response_format")))
        return {};
    const bool triesObject = dialect.json == JsonMode::Schema && dialect.api != Api::Messages;
    dialect.json = triesObject ? JsonMode::Object : JsonMode::None;
    if (dialect.api == Api::Messages)
        return goesWithout(Tr::tr("this JSON schema"));
    return triesObject ? usesInstead("json_schema", "json_object") : goesWithout("response_format");
}

} // namespace

QString adaptToRefusal(ChatRequest &request, const ServerError &error)
{
    // Servers refuse these with all kinds of status.
    QList adapters{adaptApi, adaptPictures, adaptHistory};
    if (error.status() == 400 || error.status() == 422)
        adapters += {adaptTools, adaptLimit, adaptParameters, adaptEffort, adaptFormat};
    for (const auto adapt : std::as_const(adapters)) {
        if (QString change = adapt(request, error); !change.isEmpty()) {
            fitToApi(request.dialect);
            return change;
        }
    }
    return {};
}

} // namespace reins
