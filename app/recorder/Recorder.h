#pragma once

#include "recorder/Forwarding.h"
#include "recorder/Routes.h"

#include <QThreadPool>

#include <atomic>

namespace reins {

class Engine;
class RecordedRun;

/// Passes a program's model calls on to their servers, and records them with the files of a workspace. A
/// failure to record ends the recording and nothing else. Use it on one thread with an event loop.
class Recorder : public QObject
{
    Q_OBJECT

public:
    /// The workspace is absolute, with links resolved, and the caller holds its lock.
    Recorder(Engine &engine, Routes routes, QString workspace);
    ~Recorder() override;
    Q_DISABLE_COPY_MOVE(Recorder)

    /// Ends once the first snapshot is taken. Gives the port to point the program at, or 0.
    Task<quint16> start(QStringList command);
    /// Await it before the recorder is destroyed. An empty reason means that the program has succeeded.
    Task<> finish(QString reason);

    [[nodiscard]] QString run() const { return m_id; }
    [[nodiscard]] qint64 calls() const { return m_calls; }

signals:
    /// Once at most, on any thread.
    void failed(const QString &problem);

private:
    [[nodiscard]] bool admits(const IncomingRequest &request) const;
    /// On the connection's thread.
    void serve(const IncomingRequest &request, const std::shared_ptr<ReplyPipe> &pipe);
    Task<> forward(IncomingRequest request, QUrl url, std::shared_ptr<ReplyPipe> pipe, qint64 call);
    /// Queues work for the journal's thread.
    QFuture<void> record(const std::function<void()> &work);

    Engine &m_engine;
    Routes m_routes;
    QString m_workspace;
    QString m_id;
    HttpPool m_pool;
    int m_forwarding = 0;
    std::atomic<qint64> m_calls = 0;
    /// These two belong to the one thread of m_writer.
    std::unique_ptr<RecordedRun> m_run;
    bool m_hasFailed = false;
    QThreadPool m_writer;
    std::unique_ptr<LoopbackServer> m_server;
};

} // namespace reins
