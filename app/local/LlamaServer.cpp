#include "local/LlamaServer.h"

#include "local/Catalogue.h"
#include "local/ModelFile.h"
#include "util/Tr.h"

#include <QNetworkProxy>
#include <QNetworkReply>
#include <QRegularExpression>
#include <QTcpServer>
#include <QUuid>

namespace reins::local {

static QString freeLoopbackPort()
{
    QTcpServer probe;
    probe.setProxy(QNetworkProxy::NoProxy);
    return QString::number(probe.listen(QHostAddress::LocalHost) ? probe.serverPort() : 0);
}

/// Anyone on the computer can read a command line, so the key goes here. So do the settings that the user may
/// override, or that an older llama-server would refuse as options.
static QProcessEnvironment serverEnvironment(const QString &key)
{
    static const QRegularExpression secret("KEY|TOKEN$|SECRET|PASSWORD");
    QProcessEnvironment environment;
    // Agents write out their thoughts anyway, and hidden ones take minutes on a processor.
    environment.insert("LLAMA_ARG_REASONING", "off");
    // Left alone, these two caches grow to several times the size of a small model.
    environment.insert("LLAMA_ARG_CACHE_RAM", "512");
    environment.insert("LLAMA_ARG_CTX_CHECKPOINTS", "8");
    const QProcessEnvironment ours = QProcessEnvironment::systemEnvironment();
    for (const QString &name : ours.keys()) {
        if (!name.contains(secret))
            environment.insert(name, ours.value(name));
    }
    environment.insert("LLAMA_API_KEY", key);
    return environment;
}

/// Flash attention pays on a GPU. On a processor it makes replies much slower once the prompt is long.
static ProcessRequest tunedForProcessor(ProcessRequest request, int window, const std::stop_token &stop)
{
    // Without it, memory grows quickly with the window, and a compressed cache does not work.
    constexpr int largestWindow = 32'768;
    static const QRegularExpression noDevice(R"(Available devices:\s*(\(none\)\s*)?\z)");
    QProcessEnvironment &environment = request.environment;
    if (window > largestWindow || environment.contains("LLAMA_ARG_FLASH_ATTN")
        || environment.contains("LLAMA_ARG_CACHE_TYPE_V"))
        return request;
    const Result<ProcessResult> devices = runProcess({.command = {request.command.first(), "--list-devices"},
                                                      .environment = environment,
                                                      .timeout = std::chrono::seconds(20),
                                                      .outputBytes = 8192},
                                                     stop);
    if (devices && devices->output.contains(noDevice))
        environment.insert("LLAMA_ARG_FLASH_ATTN", "off");
    return request;
}

LlamaServer::LlamaServer(const QString &program, LocalModel model)
    : m_model(std::move(model))
{
    const QString port = freeLoopbackPort();
    m_endpoint = {.baseUrl = "http://127.0.0.1:" + port + "/v1",
                  .key = QUuid::createUuid().toString(QUuid::Id128),
                  .profile = "llama.cpp"};
    m_network.setProxy(QNetworkProxy::NoProxy);
    // One slot, since several would share the window.
    const ProcessRequest request{
        .command = QStringList{program, "--model", m_model.file, "--host", "127.0.0.1", "--port", port,
                               "--ctx-size", QString::number(m_model.contextWindow), "--parallel", "1"}
                   + samplingOf(m_model.file),
        .environment = serverEnvironment(m_endpoint.key),
        .timeout = std::chrono::years(10),
        .outputBytes = 8192};
    m_process = inWorker([request, window = m_model.contextWindow, stop = m_stop.get_token()] {
        return runProcess(tunedForProcessor(request, window, stop), stop);
    });
}

LlamaServer::~LlamaServer()
{
    m_stop.request_stop();
    m_process.waitForFinished();
}

QString LlamaServer::whyEnded() const
{
    constexpr qsizetype linesShown = 4;
    const Result<ProcessResult> result = m_process.result();
    if (!result)
        return result.error();
    const QString name = modelName(m_model.file);
    if (result->wasKilled()) {
        return Tr::tr("llama-server was killed while it served %1, perhaps for lack of memory. Close other "
                      "programs, or choose a smaller model or context window.")
            .arg(name);
    }
    QStringList lines = (result->output + result->errors).split('\n', Qt::SkipEmptyParts);
    if (const QStringList errors = lines.filter("error", Qt::CaseInsensitive); !m_loaded && !errors.isEmpty())
        lines = errors;
    const QString cause = m_loaded ? Tr::tr("llama-server ended with status %2 while it served %1.")
                                   : Tr::tr("llama-server could not load %1 (status %2). The file may be "
                                            "damaged, too large, or too new for this llama.cpp.");
    lines = lines.last(std::min(linesShown, lines.size()));
    lines.prepend(cause.arg(name, QString::number(result->exitCode)));
    return lines.join('\n').replace(m_endpoint.key, "[key]");
}

Task<Result<>> LlamaServer::waitUntilLoaded(std::stop_token stop)
{
    while (!m_loaded) {
        if (stop.stop_requested())
            co_return failure(Tr::tr("Stopped while the model was loading."));
        if (hasEnded())
            co_return failure(whyEnded());
        if (m_loadDeadline.hasExpired()) {
            m_stop.request_stop();
            co_return failure(Tr::tr("%1 has not loaded in ten minutes. Choose a smaller model.")
                                  .arg(modelName(m_model.file)));
        }
        if (co_await isHealthy())
            m_loaded = true;
        else
            co_await sleepFor(std::chrono::milliseconds(50), stop);
    }
    co_return Result<>();
}

Task<bool> LlamaServer::isHealthy()
{
    QNetworkRequest request(QUrl(m_endpoint.baseUrl).resolved(QUrl("/health")));
    request.setRawHeader("Authorization", "Bearer " + m_endpoint.key.toLatin1());
    request.setTransferTimeout(1000);
    Completion<bool> healthy;
    const std::unique_ptr<QNetworkReply> reply(m_network.get(request));
    QObject::connect(reply.get(), &QNetworkReply::finished, reply.get(),
                     [&] { healthy.complete(reply->error() == QNetworkReply::NoError); });
    co_return co_await healthy.future();
}

} // namespace reins::local
