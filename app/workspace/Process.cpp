#include "workspace/Process.h"

#include "workspace/Supervisor.h"

#include <QEventLoop>
#include <QTimer>

namespace reins {

namespace {

/// Keeps the start and the end of a stream of any length.
class HeadAndTail
{
public:
    explicit HeadAndTail(qsizetype limit)
        : m_half(limit / 2)
    {
    }

    void append(const QByteArray &bytes)
    {
        const qsizetype room = std::min(m_half - m_head.size(), bytes.size());
        m_head.append(bytes.first(room));
        m_tail.append(bytes.sliced(room));
        const qsizetype excess = std::max<qsizetype>(0, m_tail.size() - m_half);
        m_tail.remove(0, excess);
        m_leftOut += excess;
    }

    [[nodiscard]] QString text() const
    {
        if (m_leftOut == 0)
            return QString::fromUtf8(m_head + m_tail);
        return QString::fromUtf8(m_head)
               + QString("\n[%1 bytes are left out here. To see them, send the output to a file.]\n")
                     .arg(m_leftOut)
               + QString::fromUtf8(m_tail);
    }

private:
    qsizetype m_half;
    QByteArray m_head;
    QByteArray m_tail;
    qint64 m_leftOut = 0;
};

/// Waits in an event loop, since waitForFinished() overlooks its time limit while output keeps coming.
ProcessResult::End waitForProcess(QProcess &process, std::chrono::seconds timeout,
                                  const std::stop_token &stop)
{
    using enum ProcessResult::End;
    constexpr std::chrono::seconds grace{5};
    constexpr std::chrono::seconds longestTimer = std::chrono::days(24);
    ProcessResult::End end = Exited;
    QEventLoop loop;
    const auto endAs = [&](ProcessResult::End cause) {
        if (end != Exited || process.state() == QProcess::NotRunning)
            return;
        end = cause;
        process.terminate();
        QTimer::singleShot(grace, &loop, [&process] { process.kill(); });
    };
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
    QTimer::singleShot(std::min(timeout, longestTimer), Qt::PreciseTimer, &loop, [&] { endAs(TimedOut); });
    const std::stop_callback onStop(
        stop, [&] { QMetaObject::invokeMethod(&loop, [&] { endAs(Stopped); }, Qt::QueuedConnection); });

    // Once the application has quit, exec() may return at once.
    if (process.state() != QProcess::NotRunning)
        loop.exec();
    if (process.state() != QProcess::NotRunning) {
        endAs(Stopped);
        process.waitForFinished();
    }
    return end;
}

} // namespace

Result<ProcessResult> runProcess(const ProcessRequest &request, const std::stop_token &stop)
{
    HeadAndTail output(request.outputBytes);
    HeadAndTail errors(request.outputBytes);
    QProcess process;
    QObject::connect(&process, &QProcess::readyReadStandardOutput, &process,
                     [&] { output.append(process.readAllStandardOutput()); });
    QObject::connect(&process, &QProcess::readyReadStandardError, &process,
                     [&] { errors.append(process.readAllStandardError()); });
    process.setWorkingDirectory(request.folder);
    process.setProcessEnvironment(request.environment);
    supervise(process, request.memoryBytes);

    if (stop.stop_requested())
        return failure("Stopped before it started.");
    process.start(request.command.first(), request.command.mid(1));
    if (!process.waitForStarted())
        return failure(QString("%1 could not be started: %2.").arg(process.program(), process.errorString()));
    if (!request.input.isEmpty())
        process.write(request.input);
    process.closeWriteChannel();

    const ProcessResult::End end = waitForProcess(process, request.timeout, stop);
    const bool crashed = process.exitStatus() == QProcess::CrashExit;
    return ProcessResult{end, process.exitCode() + (crashed ? signalExitBase : 0), output.text(),
                         errors.text()};
}

} // namespace reins
