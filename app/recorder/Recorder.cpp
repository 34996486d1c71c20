#include "recorder/Recorder.h"

#include "recorder/CallReading.h"
#include "recorder/RecordedRun.h"
#include "strategies/Registry.h"
#include "util/Tr.h"

#include <QPromise>
#include <QUuid>

namespace reins {

static QStringList credentialsOf(const IncomingRequest &request)
{
    QStringList keys;
    for (const char *name : {"authorization", "x-api-key", "api-key"}) {
        if (const QByteArray value = request.header(name); !value.isEmpty())
            keys.append(QString::fromLatin1(value).section(u' ', -1));
    }
    return keys;
}

Recorder::Recorder(Engine &engine, Routes routes, QString workspace)
    : m_engine(engine)
    , m_routes(std::move(routes))
    , m_workspace(std::move(workspace))
    , m_id(QUuid::createUuid().toString(QUuid::WithoutBraces))
{
    // A connection to the database belongs to the thread that opened it.
    m_writer.setMaxThreadCount(1);
    m_writer.setExpiryTimeout(-1);
}

Recorder::~Recorder()
{
    m_server.reset();
    m_writer.start([this] { m_run.reset(); });
    m_writer.waitForDone();
}

QFuture<void> Recorder::record(const std::function<void()> &work)
{
    // Waiting for a future of QtConcurrent's could run its work on the waiting thread.
    const auto done = std::make_shared<QPromise<void>>();
    done->start();
    m_writer.start([this, work, done] {
        try {
            if (!m_hasFailed)
                work();
        } catch (const StorageError &error) {
            m_hasFailed = true;
            emit failed(error.message);
        }
        done->finish();
    });
    return done->future();
}

Task<quint16> Recorder::start(QStringList command)
{
    const RunSummary summary{.id = m_id,
                             .strategy = recordedProgram,
                             .workspace = m_workspace,
                             .created = QDateTime::currentDateTime()};
    co_await record([&] { m_run = std::make_unique<RecordedRun>(m_engine, summary, command); });
    m_server = std::make_unique<LoopbackServer>(LoopbackServer::Handlers{
        std::bind_front(&Recorder::admits, this), std::bind_front(&Recorder::serve, this)});
    co_return m_server->port();
}

bool Recorder::admits(const IncomingRequest &request) const
{
    return request.header("Origin").isEmpty() && m_routes.resolve(request.target).has_value();
}

void Recorder::serve(const IncomingRequest &request, const std::shared_ptr<ReplyPipe> &pipe)
{
    constexpr int contentTooLarge = 413;
    constexpr int upgradeRequired = 426;
    if (request.isTooLarge) {
        refuseRequest(
            *pipe, contentTooLarge,
            Tr::tr("Reins passes on requests of up to %1 MiB.").arg(LoopbackServer::largestBodyMiB));
        return;
    }
    // Codex takes this status for a hint to use plain HTTP.
    if (request.header("Upgrade").toLower() == "websocket") {
        refuseRequest(*pipe, upgradeRequired, Tr::tr("Reins does not record WebSockets."));
        return;
    }
    const Routes::Destination destination = m_routes.resolve(request.target).value_or(Routes::Destination());
    const std::optional<Api> api =
        request.method == "POST" ? apiOfPath(destination.url.path()) : std::nullopt;
    const ProgramCall call{api ? ++m_calls : 0, api.value_or(Api::Chat), destination.baseUrl,
                           request.body,        credentialsOf(request),  pipe};
    // However the recording fails, this promise ends with the work that holds it.
    auto filesSeen = std::make_shared<QPromise<void>>();
    filesSeen->start();
    QFuture<void> snapshot = filesSeen->future();
    if (api)
        record([this, call, filesSeen] { m_run->beginCall(call, [&] { filesSeen->finish(); }); });
    filesSeen.reset();
    QMetaObject::invokeMethod(
        this, [=, this, id = call.id] { forward(request, destination.url, pipe, id); }, Qt::QueuedConnection);
    // The server works meanwhile, but the program must not act on its reply before the files have been seen.
    snapshot.waitForFinished();
}

Task<> Recorder::forward(IncomingRequest request, QUrl url, std::shared_ptr<ReplyPipe> pipe, qint64 call)
{
    ++m_forwarding;
    const RelayedReply reply = co_await relayRequest(m_pool, request, url, pipe);
    if (call > 0)
        record([this, call, reply] { m_run->endCall(call, reply); });
    --m_forwarding;
}

Task<> Recorder::finish(QString reason)
{
    // This abandons what is under way, which then needs a few turns of the event loop to end.
    co_await inWorker([this] { m_server.reset(); });
    while (m_forwarding > 0)
        co_await sleepFor(std::chrono::milliseconds(5), {});
    co_await record([&] { m_run->end(reason); });
}

} // namespace reins
