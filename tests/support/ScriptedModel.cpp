#include "support/ScriptedModel.h"

#include "llm/Protocol.h"
#include "util/Json.h"
#include "util/OrderedJson.h"

namespace reins::test {

QByteArray chunkOf(QJsonObject choice, const QJsonObject &usage)
{
    const bool hasChoice = !choice.isEmpty();
    choice["index"] = 0;
    QJsonObject chunk{{"id", "c"},
                      {"object", "chat.completion.chunk"},
                      {"created", 1},
                      {"model", "m"},
                      {"choices", hasChoice ? QJsonArray{choice} : QJsonArray()}};
    if (!usage.isEmpty())
        chunk["usage"] = usage;
    return "data: " + toJsonText(chunk) + "\n\n";
}

static bool isChatPath(const QByteArray &target)
{
    return std::ranges::any_of(protocols(),
                               [&target](const Protocol &api) { return target.endsWith(api.path.toUtf8()); });
}

HttpResponse streamOf(const QString &text, const QString &finishReason, int pieceLength)
{
    HttpResponse response{.contentType = "text/event-stream"};
    const std::u32string characters = text.toStdU32String();
    for (std::size_t i = 0; i < characters.size(); i += pieceLength) {
        const QString piece = QString::fromStdU32String(characters.substr(i, pieceLength));
        response.chunks.append(chunkOf({{"delta", QJsonObject{{"content", piece}}}}));
    }
    response.chunks.append(chunkOf({{"delta", QJsonObject()}, {"finish_reason", finishReason}}));
    response.chunks.append("data: [DONE]\n\n");
    return response;
}

HttpResponse withUsage(HttpResponse stream, const Usage &usage)
{
    const QJsonObject figures{{"prompt_tokens", usage.promptTokens},
                              {"completion_tokens", usage.completionTokens},
                              {"total_tokens", usage.total()},
                              {"prompt_tokens_details", QJsonObject{{"cached_tokens", usage.cachedTokens}}}};
    stream.chunks.insert(stream.chunks.size() - 1, chunkOf({}, figures));
    return stream;
}

HttpResponse errorOf(int status, const QString &message, const QString &code)
{
    const QJsonObject error{{"message", message}, {"code", code}};
    // The header keeps tests of retries quick.
    return {.status = status,
            .chunks = {toJsonText(QJsonObject{{"error", error}})},
            .headers = {{"retry-after-ms", "1"}}};
}

QString proposalText(const QString &command, const QJsonObject &args, const QString &thought)
{
    const OrderedJson thoughts{{"text", thought},
                               {"reasoning", "It moves the goal on."},
                               {"plan", "- do this\n- check it"},
                               {"criticism", "I should not rush."},
                               {"speak", "Working on it."}};
    const OrderedJson call{{"name", command}, {"args", args}};
    return QString::fromUtf8(compactJson({{"thoughts", thoughts}, {"command", call}}));
}

QString promptOf(const HttpRequest &request)
{
    QStringList contents;
    for (const QJsonValue message : request.json().value("messages").toArray())
        contents.append(message["content"].toString());
    return contents.join('\n');
}

ScriptedModel::ScriptedModel()
    : m_server([this](const HttpRequest &request) { return handle(request); })
{
}

QList<HttpRequest> ScriptedModel::requests() const
{
    QList<HttpRequest> requests = m_server.requests();
    requests.removeIf([](const HttpRequest &request) { return !isChatPath(request.target); });
    return requests;
}

void ScriptedModel::respond(const HttpResponse &response)
{
    const QMutexLocker lock(&m_mutex);
    m_queue.enqueue(response);
}

void ScriptedModel::setFallback(HttpServer::Handler fallback)
{
    const QMutexLocker lock(&m_mutex);
    m_fallback = std::move(fallback);
}

void ScriptedModel::serve(const QByteArray &path, const HttpResponse &response)
{
    const QMutexLocker lock(&m_mutex);
    m_pages.insert(path, response);
}

void ScriptedModel::setModels(const QStringList &models)
{
    const QMutexLocker lock(&m_mutex);
    m_models = models;
}

void ScriptedModel::setEmbedder(Embedder embedder)
{
    const QMutexLocker lock(&m_mutex);
    m_embedder = std::move(embedder);
}

HttpResponse ScriptedModel::handle(const HttpRequest &request)
{
    const QMutexLocker lock(&m_mutex);
    if (m_pages.contains(request.target))
        return m_pages.value(request.target);
    if (request.target.split('?').first() == "/v1/models") {
        QJsonArray models;
        for (const QString &model : std::as_const(m_models))
            models.append(QJsonObject{{"id", model}});
        return {.chunks = {toJsonText(QJsonObject{{"data", models}})}};
    }
    if (request.target == "/v1/embeddings" && m_embedder) {
        QJsonArray data;
        for (const QString &text : toStringList(request.json().value("input")))
            data.prepend(QJsonObject{{"index", data.size()}, {"embedding", m_embedder(text)}});
        return {.chunks = {toJsonText(QJsonObject{{"data", data}})}};
    }
    if (std::ranges::none_of(protocols(), [&request](const Protocol &api) {
            return request.target == "/v1" + api.path.toUtf8();
        }))
        return errorOf(404, "No such path.");
    if (!m_queue.isEmpty())
        return m_queue.dequeue();
    return m_fallback ? m_fallback(request) : errorOf(400, "The script has no reply left.");
}

} // namespace reins::test
