#pragma once

#include "chat/Chat.h"
#include "util/Result.h"

#include <QMap>

#include <functional>
#include <memory>

namespace reins {

/// Reads the chunks of one reply. A reply that is not streamed is a single chunk.
class ChunkReader
{
public:
    /// Whole: the text is complete, and usage figures may follow.
    enum class Progress : quint8 { More, Whole, Done };
    /// Adds to the reply's text. It gives false once that has met a stop word, after which nothing counts but
    /// the usage.
    using AddText = std::function<bool(const QString &text)>;

    /// Reading ends with the first call beyond these.
    static constexpr int mostCalls = 1000;

    ChunkReader() = default;
    virtual ~ChunkReader() = default;
    Q_DISABLE_COPY_MOVE(ChunkReader)

    /// The error that a chunk reports in this API's own way, if it does.
    [[nodiscard]] virtual std::optional<QJsonValue> errorIn(const QJsonObject &chunk) const = 0;
    virtual Progress read(const QJsonObject &chunk, ChatReply &reply, const AddText &addText) = 0;
    /// Whether a body that was not streamed, and has been read, was a reply at all.
    [[nodiscard]] virtual bool wasReply(const QJsonObject &body) const = 0;
    /// Called at the end of the body.
    virtual void finish(ChatReply & /*reply*/) {}
};

/// One API of model servers, from both sides. Each has a folder beside this file.
struct Protocol
{
    Api api = Api::Chat;
    /// For people, such as "Chat Completions".
    QString title;
    /// Where a request is posted, below the base URL.
    QString path;
    /// Beside the profile's, in the same form.
    QMap<QString, QString> headers;
    /// Optional. Takes out of a dialect what this API never has. It is called again after each refusal.
    void (*narrow)(Dialect &dialect) = nullptr;

    QByteArray (*writeRequest)(const ChatRequest &request) = nullptr;
    std::unique_ptr<ChunkReader> (*makeReader)() = nullptr;

    /// Reads another program's request. writeRequest() gives back all of it, what Reins does not know
    /// included.
    Result<ChatRequest> (*readRequest)(const QByteArray &body) = nullptr;
    /// The body that answers such a request: server-sent events if isStreamed(), and otherwise JSON.
    QByteArray (*writeReply)(const ChatReply &reply, const ChatRequest &request) = nullptr;
};

/// In the order of Api.
const QList<Protocol> &protocols();
/// Chat Completions for Api::Auto.
const Protocol &protocolOf(Api api);

/// Whether the request asks for its reply in pieces.
bool isStreamed(const ChatRequest &request);

/// The exact bytes that are posted.
QByteArray requestBody(const ChatRequest &request);

} // namespace reins
