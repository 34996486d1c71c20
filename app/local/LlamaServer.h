#pragma once

#include "chat/Model.h"
#include "util/Async.h"
#include "workspace/Process.h"

#include <QDeadlineTimer>
#include <QNetworkAccessManager>

namespace reins::local {

/// One llama-server on a free loopback port, with a key of its own. It starts at once, and ends with this
/// object or with Reins, however Reins ends.
class LlamaServer
{
public:
    LlamaServer(const QString &program, LocalModel model);
    ~LlamaServer();
    Q_DISABLE_COPY_MOVE(LlamaServer)

    [[nodiscard]] const LocalModel &model() const { return m_model; }
    [[nodiscard]] const Endpoint &endpoint() const { return m_endpoint; }
    [[nodiscard]] bool isLoaded() const { return m_loaded; }
    [[nodiscard]] bool hasEnded() const { return m_process.isFinished(); }
    /// Once it has ended: why, in its own last words.
    [[nodiscard]] QString whyEnded() const;

    /// Any number may wait at once. A stop ends only the wait.
    Task<Result<>> waitUntilLoaded(std::stop_token stop);

private:
    Task<bool> isHealthy();

    LocalModel m_model;
    Endpoint m_endpoint;
    QNetworkAccessManager m_network;
    std::stop_source m_stop;
    QFuture<Result<ProcessResult>> m_process;
    QDeadlineTimer m_loadDeadline{std::chrono::minutes(10)};
    bool m_loaded = false;
};

} // namespace reins::local
