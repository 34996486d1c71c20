#pragma once

#include "chat/Chat.h"
#include "support/HttpServer.h"

#include <QQueue>

namespace reins::test {

/// One event of a Chat Completions stream.
QByteArray chunkOf(QJsonObject choice, const QJsonObject &usage = {});
/// A Chat Completions stream of the text, in pieces of the given number of characters.
HttpResponse streamOf(const QString &text, const QString &finishReason = "stop", int pieceLength = 40);
HttpResponse withUsage(HttpResponse stream, const Usage &usage);
HttpResponse errorOf(int status, const QString &message, const QString &code = {});

/// An autogpt reply.
QString proposalText(const QString &command, const QJsonObject &args, const QString &thought = "Next step.");

/// The text of a chat request's messages, one after another.
QString promptOf(const HttpRequest &request);

/// A model server that gives queued replies in order. When none is left it asks the fall-back, if there is
/// one, or else refuses.
class ScriptedModel
{
public:
    using Embedder = std::function<QJsonArray(const QString &text)>;

    ScriptedModel();

    [[nodiscard]] QString baseUrl() const { return m_server.url() + "/v1"; }
    /// The chat requests so far.
    [[nodiscard]] QList<HttpRequest> requests() const;
    [[nodiscard]] QList<HttpRequest> allRequests() const { return m_server.requests(); }

    void respond(const HttpResponse &response);
    void say(const QString &text) { respond(streamOf(text)); }
    void propose(const QString &command, const QJsonObject &args) { say(proposalText(command, args)); }
    void finish(const QString &answer) { propose("task_complete", {{"reason", answer}}); }
    /// For a server of small models, where a finish that follows no change is first questioned.
    void finishTwice(const QString &answer)
    {
        finish(answer);
        finish(answer);
    }

    void setFallback(HttpServer::Handler fallback);
    /// Answers every request for a path of the server, such as /props.
    void serve(const QByteArray &path, const HttpResponse &response);
    void setModels(const QStringList &models);
    /// Serves /v1/embeddings, which is otherwise not found.
    void setEmbedder(Embedder embedder);

private:
    HttpResponse handle(const HttpRequest &request);

    QMutex m_mutex;
    QQueue<HttpResponse> m_queue;
    HttpServer::Handler m_fallback;
    Embedder m_embedder;
    QHash<QByteArray, HttpResponse> m_pages;
    QStringList m_models = {"scripted"};
    HttpServer m_server;
};

} // namespace reins::test
