#include "workspace/Process.h"

#include "workspace/Supervisor.h"

#include <QDeadlineTimer>
#include <QFile>

#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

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

/// A pipe from the program, and what has come through it.
struct OutputPipe
{
    explicit OutputPipe(qsizetype limit)
        : kept(limit)
    {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) == 0) {
            std::ignore = ours.open(ends[0], QIODevice::ReadOnly, QFile::AutoCloseHandle);
            std::ignore = theirs.open(ends[1], QIODevice::WriteOnly, QFile::AutoCloseHandle);
        }
    }

    void readSome()
    {
        std::array<char, 65536> buffer{};
        const ssize_t size = read(ours.handle(), buffer.data(), buffer.size());
        if (size > 0)
            kept.append(QByteArray(buffer.data(), size));
        else if (size == 0 || errno != EINTR)
            ours.close();
    }

    QFile ours;
    QFile theirs;
    HeadAndTail kept;
};

/// Input comes from a file in memory, so that a program which never reads it cannot hold us up.
bool openProcessInput(QFile &file, const QByteArray &input)
{
    if (input.isEmpty()) {
        file.setFileName("/dev/null");
        return file.open(QIODevice::ReadOnly);
    }
    return file.open(memfd_create("input", MFD_CLOEXEC), QIODevice::ReadWrite, QFile::AutoCloseHandle)
           && file.write(input) == input.size() && file.seek(0);
}

/// Whether both pipes came to their end in time. The supervisor holds them open until it exits.
bool drainPipes(OutputPipe &output, OutputPipe &errors, QDeadlineTimer deadline, const std::stop_token &stop)
{
    constexpr int stopCheckMilliseconds = 50;
    while (output.ours.isOpen() || errors.ours.isOpen()) {
        if (deadline.hasExpired() || stop.stop_requested())
            return false;
        std::array<pollfd, 2> pipes{{{output.ours.handle(), POLLIN, 0}, {errors.ours.handle(), POLLIN, 0}}};
        poll(pipes.data(), pipes.size(), stopCheckMilliseconds);
        if (pipes[0].revents != 0)
            output.readSome();
        if (pipes[1].revents != 0)
            errors.readSome();
    }
    return true;
}

} // namespace

bool ProcessResult::wasKilled() const
{
    return exitCode == 128 + SIGKILL;
}

Result<ProcessResult> runProcess(const ProcessRequest &request, const std::stop_token &stop)
{
    if (stop.stop_requested())
        return failure("Stopped before it started.");
    QFile input;
    OutputPipe output(request.outputBytes);
    OutputPipe errors(request.outputBytes);
    const bool ready =
        output.theirs.isOpen() && errors.theirs.isOpen() && openProcessInput(input, request.input);
    Supervisor supervisor;
    const Result<> started =
        ready ? supervisor.start(request, {input.handle(), output.theirs.handle(), errors.theirs.handle()})
              : failure(qt_error_string());
    if (!started)
        return failure(QString("%1 could not be started: %2.").arg(request.command.first(), started.error()));
    output.theirs.close();
    errors.theirs.close();

    auto end = ProcessResult::End::Exited;
    if (!drainPipes(output, errors, QDeadlineTimer(request.timeout), stop)) {
        end = stop.stop_requested() ? ProcessResult::End::Stopped : ProcessResult::End::TimedOut;
        supervisor.endAll();
        if (!drainPipes(output, errors, QDeadlineTimer(std::chrono::seconds(5)), {}))
            supervisor.killItself();
    }
    return ProcessResult{end, supervisor.wait(), output.kept.text(), errors.kept.text()};
}

} // namespace reins
