#include "llm/ChatClient.h"

#include "llm/Adapting.h"
#include "llm/ModelTable.h"
#include "llm/Protocol.h"
#include "llm/ReplyReader.h"
#include "llm/RequestFailure.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTimer>

namespace reins {
namespace {

/// Reads the response to one request, and shows it to the observer at the frame rate.
class ChatAttempt
{
public:
    ChatAttempt(const ChatRequest &request, const ChatObserver &observer, const ChatLimits &limits,
                bool isLocal)
        : m_reader(protocolOf(request.dialect.api), request.stop)
        , m_observer(observer)
        , m_limits(limits)
        , m_stall(isLocal || !request.tools.isEmpty() ? limits.firstToken : limits.stall)
    {
        m_clock.start();
        m_frame.setSingleShot(true);
        m_frame.setInterval(std::chrono::milliseconds(34));
        QObject::connect(&m_frame, &QTimer::timeout, &m_frame, [this] { show(); });
    }

    HttpCall::Timeout receive(const QByteArray &bytes)
    {
        m_reader.feed(bytes);
        if (!m_firstTokenMs && length() > 0)
            m_firstTokenMs = elapsedMs();
        if (!m_reader.wantsMore())
            return std::nullopt;
        if (!m_frame.isActive())
            show();
        if (m_reader.state() == ReplyReader::State::Whole)
            return m_limits.brief;
        return m_firstTokenMs ? m_stall : m_limits.firstToken;
    }

    void finish()
    {
        m_frame.stop();
        m_reader.finish();
    }

    [[nodiscard]] bool succeeded() const
    {
        return m_reader.state() == ReplyReader::State::Whole || m_reader.state() == ReplyReader::State::Done;
    }

    [[nodiscard]] ChatReply reply() const
    {
        ChatReply reply = m_reader.reply();
        reply.totalMs = elapsedMs();
        reply.firstTokenMs = m_firstTokenMs.value_or(reply.totalMs);
        return reply;
    }

    [[nodiscard]] std::optional<ServerError> serverError(const HttpOutcome &outcome) const
    {
        if (m_reader.state() == ReplyReader::State::Failed && !isCutOff(outcome))
            return ServerError(outcome.status, m_reader.evidence());
        if (outcome.status >= 300)
            return ServerError(outcome.status, outcome.body);
        return std::nullopt;
    }

    [[nodiscard]] RequestFailure fault(const ServerAddress &address, const HttpOutcome &outcome) const
    {
        return m_reader.state() == ReplyReader::State::Foreign && outcome.end != HttpOutcome::End::TooLarge
                   ? RequestFailure::ofForeignBody(address, m_reader.evidence())
                   : RequestFailure::ofTransport(address, outcome);
    }

    void discard() const
    {
        if (m_observer.discarded && (length() > 0 || m_reader.reply().usage.total() > 0))
            m_observer.discarded(reply());
    }

    void announceRetry(const QString &notice) const
    {
        if (m_observer.progress && m_shown > 0)
            m_observer.progress({}, {}, {});
        if (m_observer.notice)
            m_observer.notice(notice);
    }

private:
    /// Its last chunk is then broken through no fault of the server's.
    static bool isCutOff(const HttpOutcome &outcome) { return outcome.end == HttpOutcome::End::TooLarge; }
    [[nodiscard]] int elapsedMs() const { return static_cast<int>(m_clock.elapsed()); }
    [[nodiscard]] qsizetype length() const
    {
        const ChatReply &reply = m_reader.reply();
        qsizetype sum = reply.text.size() + reply.reasoning.size();
        for (const ToolCall &call : reply.calls)
            sum += call.name.size() + call.arguments.size();
        return sum;
    }

    void show()
    {
        if (!m_observer.progress || length() == m_shown)
            return;
        m_shown = length();
        m_frame.start();
        m_observer.progress(m_reader.reply().text, m_reader.reply().reasoning, m_reader.reply().callsText());
    }

    ReplyReader m_reader;
    const ChatObserver &m_observer;
    const ChatLimits &m_limits;
    std::chrono::milliseconds m_stall;
    QElapsedTimer m_clock;
    QTimer m_frame;
    std::optional<int> m_firstTokenMs;
    qsizetype m_shown = 0;
};

bool isUsersOwn(const Endpoint &endpoint)
{
    const Profile &profile = profileOf(endpoint);
    return profile.servesSmallModels || (!profile.isHosted() && isLoopback(QUrl(endpoint.baseUrl)));
}

HttpCall chatCall(const ServerAddress &address, const ChatRequest &request, const ChatLimits &limits,
                  ChatAttempt &attempt)
{
    HttpCall call{.request = address.request(),
                  .body = requestBody(request),
                  .connectTime = limits.connect,
                  .firstByteTime = limits.firstToken,
                  .maxBytes = limits.responseBytes,
                  .receive = [&attempt](const QByteArray &bytes) { return attempt.receive(bytes); }};
    call.request.setRawHeader("Content-Type", "application/json");
    call.request.setRawHeader("Accept", "text/event-stream, application/json");
    call.request.setRawHeader("X-Reins-Purpose", QUrl::toPercentEncoding(request.purpose));
    return call;
}

ChatReply replyTo(const ChatRequest &request, ChatReply reply)
{
    reply.dialect = request.dialect;
    // On Chat Completions, only a conversation with tools needs the provider's fields again.
    if (request.tools.isEmpty())
        reply.provider.remove(nameOf(Api::Chat));
    // Through the Responses API, llama.cpp does not say that it has cut a reply off.
    if (request.dialect.api == Api::Responses && reply.finish == Finish::Stop && request.maxTokens > 0
        && reply.usage.completionTokens == request.tokenLimit())
        reply.finish = Finish::Length;
    return reply;
}

/// Shortened at random, so that runs which failed together do not come back together.
std::chrono::milliseconds backOffPause(std::chrono::milliseconds first, int retriesSoFar)
{
    const std::chrono::milliseconds full = first * (1U << static_cast<unsigned>(std::min(retriesSoFar, 4)));
    return full * QRandomGenerator::global()->bounded(75, 101) / 100;
}

QString retryNotice(const RequestFailure &fault, std::chrono::milliseconds pause)
{
    const QString seconds = QString::number(std::chrono::duration<double>(pause).count(), 'f', 1);
    return Tr::tr("%1 Trying again in %2 s.").arg(fault.cause, seconds);
}

QStringList chatModelsIn(const QJsonArray &models)
{
    QStringList names;
    for (const QJsonValue model : models) {
        // Gemini lists its models under this prefix, and takes them without it.
        const QString name = model["id"].toString();
        if (!name.isEmpty() && isChatModel(name))
            names.append(name.startsWith("models/gemini") ? name.section('/', 1) : name);
    }
    names.sort(Qt::CaseInsensitive);
    names.removeDuplicates();
    return names;
}

std::optional<Embeddings> embeddingsIn(const QJsonObject &response, qsizetype count)
{
    const qint64 tokens = response["usage"]["prompt_tokens"].toInteger();
    Embeddings embeddings{.vectors = QList<QList<float>>(count),
                          .usage = {.promptTokens = tokens, .estimated = tokens == 0}};
    qsizetype position = 0;
    for (const QJsonValue item : response["data"].toArray()) {
        const qint64 index = item["index"].toInteger(position++);
        if (index < 0 || index >= count)
            return std::nullopt;
        for (const QJsonValue number : item["embedding"].toArray())
            embeddings.vectors[index].append(static_cast<float>(number.toDouble()));
    }
    return embeddings.vectors.contains(QList<float>()) ? std::nullopt : std::optional(embeddings);
}

} // namespace

ChatClient::ChatClient()
    : ChatClient(ChatLimits())
{
}

ChatClient::ChatClient(const ChatLimits &limits)
    : m_limits(limits)
    , m_pool(std::make_unique<HttpPool>())
{
}

ChatClient::~ChatClient() = default;

Task<ChatResult> ChatClient::complete(Endpoint endpoint, ChatRequest request, ChatObserver observer,
                                      std::stop_token stop)
{
    const std::pair limited(endpoint.baseUrl, request.model);
    for (int retries = 0;;) {
        while (!m_quietUntil.value(limited).hasExpired() && !stop.stop_requested())
            co_await sleepFor(std::chrono::milliseconds(m_quietUntil.value(limited).remainingTime()), stop);
        const Result<ServerAddress> address = ServerAddress::ofApi(endpoint, request.dialect.api);
        if (!address)
            co_return std::unexpected(
                ChatError{.kind = ChatError::Kind::Refused, .message = address.error()});
        ChatAttempt attempt(request, observer, m_limits, isUsersOwn(endpoint));
        HttpCall call = chatCall(*address, request, m_limits, attempt);
        call.maySendBody = observer.maySend;
        const HttpOutcome outcome = co_await m_pool->send(std::move(call), stop);
        attempt.finish();
        if (outcome.end == HttpOutcome::End::Cancelled) {
            attempt.discard();
            co_return std::unexpected(RequestFailure::ofTransport(*address, outcome).error());
        }
        if (attempt.succeeded())
            co_return replyTo(request, attempt.reply());

        attempt.discard();
        const std::optional<ServerError> error = attempt.serverError(outcome);
        if (const std::optional<ChatReply> reply = error ? error->asReply() : std::nullopt)
            co_return replyTo(request, *reply);
        if (const QString change = error ? adaptToRefusal(request, *error) : QString(); !change.isEmpty()) {
            attempt.announceRetry(change);
            continue;
        }
        const RequestFailure fault = error
                                         ? RequestFailure::ofServer(*address, outcome, *error, request.model)
                                         : attempt.fault(*address, outcome);
        if (retries >= fault.retries)
            co_return std::unexpected(fault.error());
        const std::chrono::milliseconds pause = fault.pause.value_or(backOffPause(m_limits.backOff, retries));
        if (error && error->isRateLimit())
            m_quietUntil.insert(limited, std::max(m_quietUntil.value(limited), QDeadlineTimer(pause)));
        ++retries;
        attempt.announceRetry(retryNotice(fault, pause));
        co_await sleepFor(pause, stop);
    }
}

Task<Result<QStringList>> ChatClient::listModels(Endpoint endpoint, std::stop_token stop)
{
    const Profile &profile = profileOf(endpoint);
    const Result<ServerAddress> address = ServerAddress::resolve(endpoint, profile.modelsPath);
    if (!address)
        co_return failure(address.error());
    if (!address->deployment().isEmpty())
        co_return QStringList{address->deployment()};
    const HttpCall call{.request = address->request(),
                        .connectTime = m_limits.connect,
                        .firstByteTime = m_limits.brief,
                        .maxBytes = m_limits.responseBytes};
    const HttpOutcome outcome = co_await m_pool->send(call, stop);

    const QJsonDocument document = QJsonDocument::fromJson(outcome.body);
    const QJsonObject root = document.object();
    if (profile.mayLackModels && (outcome.status == 400 || outcome.status == 404))
        co_return QStringList();
    if (outcome.status >= 300 || root.contains("error")) {
        const ServerError error(outcome.status, outcome.body);
        co_return failure(RequestFailure::ofServer(*address, outcome, error, {}).error().message);
    }
    if (outcome.end != HttpOutcome::End::Finished || outcome.error != QNetworkReply::NoError)
        co_return failure(RequestFailure::ofTransport(*address, outcome).error().message);
    if (!document.isArray() && !root.contains("data"))
        co_return failure(RequestFailure::ofForeignBody(*address, outcome.body).error().message);
    co_return chatModelsIn(root["data"].toArray(document.array()));
}

Task<Result<Embeddings>> ChatClient::embed(Endpoint endpoint, QString model, QStringList texts,
                                           std::stop_token stop)
{
    const Result<ServerAddress> address = ServerAddress::resolve(endpoint, "/embeddings");
    if (!address)
        co_return failure(address.error());
    HttpCall call{.request = address->request(),
                  .body =
                      toJsonText(QJsonObject{{"model", model}, {"input", QJsonArray::fromStringList(texts)}}),
                  .connectTime = m_limits.connect,
                  .firstByteTime = m_limits.stall,
                  .maxBytes = m_limits.responseBytes};
    call.request.setRawHeader("Content-Type", "application/json");
    call.request.setRawHeader("X-Reins-Purpose", "embed");

    for (int retries = 0;; ++retries) {
        const HttpOutcome outcome = co_await m_pool->send(call, stop);
        RequestFailure fault = RequestFailure::ofTransport(*address, outcome);
        if (outcome.status >= 300) {
            fault =
                RequestFailure::ofServer(*address, outcome, ServerError(outcome.status, outcome.body), model);
        } else if (outcome.end == HttpOutcome::End::Finished && outcome.error == QNetworkReply::NoError) {
            if (auto embeddings = embeddingsIn(QJsonDocument::fromJson(outcome.body).object(), texts.size()))
                co_return std::move(*embeddings);
            fault = RequestFailure::ofForeignBody(*address, outcome.body);
        }
        if (retries >= fault.retries)
            co_return failure(fault.error().message);
        co_await sleepFor(fault.pause.value_or(backOffPause(m_limits.backOff, retries)), stop);
    }
}

} // namespace reins
