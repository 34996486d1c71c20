#pragma once

#include "chat/Exchange.h"
#include "chat/Model.h"
#include "util/Async.h"
#include "util/Result.h"

#include <QDeadlineTimer>

#include <functional>
#include <memory>

namespace reins {

struct ChatObserver
{
    /// The reply so far, at most 30 times a second. All are empty when a retry starts again.
    std::function<void(const QString &text, const QString &reasoning, const QString &calls)> progress;
    /// A line for the user about a retry, or a parameter that was given up.
    std::function<void(const QString &notice)> notice;
    /// What had arrived of a reply that broke off or was stopped. The server bills it all the same.
    std::function<void(const ChatReply &part)> discarded;
    /// See HttpCall::maySendBody.
    std::function<bool()> maySend;
};

/// How long a client waits, and how much it takes.
struct ChatLimits
{
    std::chrono::milliseconds connect = std::chrono::seconds(6);
    /// Silence before the first token. A model on a CPU reads a long prompt for minutes.
    std::chrono::milliseconds firstToken = std::chrono::minutes(15);
    /// Silence after it. Some servers send nothing while they write a tool call, and the user's own may take
    /// long over anything, so those get the longer wait.
    std::chrono::milliseconds stall = std::chrono::minutes(2);
    /// Silence where little is left to do: a list of models, or the usage figures after a whole reply.
    std::chrono::milliseconds brief = std::chrono::seconds(10);
    /// The pause before the first retry. It doubles each time.
    std::chrono::milliseconds backOff{500};
    /// Of a response as it is sent: some 200,000 tokens of a stream.
    qint64 responseBytes = qint64{64} * 1024 * 1024;
};

struct Embeddings
{
    /// One for each text, in order.
    QList<QList<float>> vectors;
    Usage usage;
};

class HttpPool;

/// Speaks every Protocol. Use it on one thread, and keep it until its tasks have ended.
class ChatClient
{
public:
    ChatClient();
    explicit ChatClient(const ChatLimits &limits);
    ~ChatClient();
    Q_DISABLE_COPY_MOVE(ChatClient)

    /// A request that is too long for the window is no error: it gives a reply with Finish::Overflow. A reply
    /// without usage figures has usage.estimated set and zero counts, for the caller to fill in.
    Task<ChatResult> complete(Endpoint endpoint, ChatRequest request, ChatObserver observer,
                              std::stop_token stop);

    /// The server's chat models, by name.
    Task<Result<QStringList>> listModels(Endpoint endpoint, std::stop_token stop);

    Task<Result<Embeddings>> embed(Endpoint endpoint, QString model, QStringList texts, std::stop_token stop);

private:
    ChatLimits m_limits;
    std::unique_ptr<HttpPool> m_pool;
    /// When one call meets a rate limit, all wait. By base URL and model.
    QHash<std::pair<QString, QString>, QDeadlineTimer> m_quietUntil;
};

} // namespace reins
