#include "sandbox/RunningJob.h"

#include "sandbox/InitProtocol.h"
#include "workspace/AfterFork.h"

#include <poll.h>
#include <pty.h>
#include <sys/ioctl.h>

namespace reins {

using namespace std::chrono_literals;

/// Our end and the program's.
static std::pair<FileDescriptor, FileDescriptor> openOutput(bool terminal)
{
    if (!terminal) {
        std::array<int, 2> ends{-1, -1};
        std::ignore = pipe2(ends.data(), O_CLOEXEC);
        return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
    }
    FileDescriptor master(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
    const winsize size{.ws_row = 50, .ws_col = 200};
    unlockpt(master.get());
    ioctl(master.get(), TIOCSWINSZ, &size);
    FileDescriptor slave(ioctl(master.get(), TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC));
    return {std::move(master), std::move(slave)};
}

Result<std::shared_ptr<RunningJob>> RunningJob::start(const std::shared_ptr<Container> &container,
                                                      const Container::Program &program,
                                                      const std::optional<QByteArray> &input)
{
    auto job = std::make_shared<RunningJob>();
    FileDescriptor output;
    FileDescriptor errors;
    FileDescriptor given;
    std::tie(job->m_streams[0].file, output) = openOutput(!input);
    if (input) {
        std::tie(job->m_streams[1].file, errors) = openOutput(false);
        // A file, so that a program which never reads it cannot hold us up.
        given =
            input->isEmpty() ? FileDescriptor(open("/dev/null", O_RDONLY | O_CLOEXEC)) : memoryFileOf(*input);
    }
    Result<FileDescriptor> socket =
        container->spawn(program,
                         input ? std::array{given.get(), output.get(), errors.get()}
                               : std::array{output.get(), output.get(), output.get()},
                         !input);
    if (!socket)
        return failure(socket.error());
    job->m_container = container;
    job->m_socket = std::move(*socket);
    job->m_hasTerminal = !input;
    job->m_reader = std::thread(&RunningJob::read, job.get());
    return job;
}

RunningJob::~RunningJob()
{
    if (!m_reader.joinable())
        return;
    end({});
    m_reader.join();
}

void RunningJob::read()
{
    const auto watch = [](const Stream &stream) {
        return pollfd{stream.isAtEnd ? -1 : stream.file.get(), POLLIN, 0};
    };
    while (state() != State::Ended) {
        std::array watched{watch(m_streams[0]), watch(m_streams[1]), pollfd{m_socket.get(), POLLIN, 0}};
        poll(watched.data(), watched.size(), -1);
        for (std::size_t i = 0; i < m_streams.size(); ++i) {
            if (watched.at(i).revents != 0)
                readSome(m_streams.at(i));
        }
        if (watched[2].revents != 0)
            hearKeeper();
    }
}

void RunningJob::readSome(Stream &stream)
{
    constexpr qsizetype chunk = 65'536;
    QByteArray bytes(chunk, Qt::Uninitialized);
    const ssize_t size = ::read(stream.file.get(), bytes.data(), chunk);
    stream.isAtEnd = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
    if (size <= 0)
        return;
    bytes.truncate(size);
    const std::scoped_lock lock(m_mutex);
    stream.text.feed(bytes);
    stream.hasNews = true;
    m_latestBytes += bytes;
    if (m_latestBytes.size() > 2 * chunk)
        m_latestBytes = m_latestBytes.last(chunk);
    m_quiet.setRemainingTime(300ms);
}

void RunningJob::hearKeeper()
{
    const init::Received heard = init::receive(m_socket.get());
    const init::Kind kind = heard.message.kind;
    // All that the program printed is in the pipes by now, but what it has left behind may go on printing.
    constexpr int mostReads = 32;
    for (Stream &stream : m_streams) {
        pollfd watched{stream.file.get(), POLLIN, 0};
        for (int i = 0;
             kind != init::Kind::Begun && i < mostReads && !stream.isAtEnd && poll(&watched, 1, 0) > 0; ++i)
            readSome(stream);
    }
    // The code has killed its keeper, so nothing else could end it.
    if (kind == init::Kind::None)
        killContainer();
    const std::scoped_lock lock(m_mutex);
    if (kind == init::Kind::Begun) {
        m_keeper = heard.sender;
        return;
    }
    m_exitCode = kind == init::Kind::None ? signalExitBase + SIGKILL : heard.message.value;
    m_state = kind == init::Kind::Exited ? State::Exited : State::Ended;
    m_changed.notify_all();
}

bool RunningJob::waitUntil(const std::function<bool()> &condition, QDeadlineTimer deadline,
                           const std::stop_token &stop)
{
    std::unique_lock lock(m_mutex);
    while (!condition() && !deadline.hasExpired() && !stop.stop_requested())
        m_changed.wait_for(lock, stop,
                           std::min<std::chrono::nanoseconds>(deadline.remainingTimeAsDuration(), 100ms),
                           condition);
    return condition();
}

bool RunningJob::waitFor(State state, QDeadlineTimer deadline, const std::stop_token &stop)
{
    return waitUntil([this, state] { return m_state >= state; }, deadline, stop);
}

void RunningJob::waitForNews(QDeadlineTimer deadline, const std::stop_token &stop)
{
    waitUntil(
        [this] {
            return m_state == State::Ended
                   || (std::ranges::any_of(m_streams, &Stream::hasNews) && m_quiet.hasExpired());
        },
        deadline, stop);
}

void RunningJob::noteReason(const QString &reason)
{
    const std::scoped_lock lock(m_mutex);
    if (m_state != State::Ended && m_reason.isEmpty())
        m_reason = reason;
}

void RunningJob::askToEnd(const QString &reason)
{
    noteReason(reason);
    init::send(m_socket.get(), {init::Kind::Terminate});
}

void RunningJob::end(const QString &reason, QDeadlineTimer grace)
{
    noteReason(reason);
    if (waitFor(State::Ended, grace))
        return;
    shutdown(m_socket.get(), SHUT_WR);
    if (waitFor(State::Ended, QDeadlineTimer(3s)))
        return;
    // The keeper does not answer. The reader takes this for its death.
    shutdown(m_socket.get(), SHUT_RDWR);
    waitFor(State::Ended, QDeadlineTimer(QDeadlineTimer::Forever));
}

void RunningJob::killContainer() const
{
    if (const std::shared_ptr<Container> container = m_container.lock())
        container->kill();
}

Result<> RunningJob::type(const QByteArray &text)
{
    if (state() == State::Ended)
        return failure("It has ended, so nothing was typed.");
    if (!m_hasTerminal)
        return failure(
            "Its input is closed. Only a process that was started with \"background\" can be typed to.");
    if (const ssize_t written = write(m_streams[0].file.get(), text.constData(), text.size());
        written < text.size())
        return failure(QString("It is not reading its input, and took only %1 bytes.")
                           .arg(std::max<ssize_t>(0, written)));
    const std::scoped_lock lock(m_mutex);
    m_quiet.setRemainingTime(300ms);
    return {};
}

RunningJob::State RunningJob::state() const
{
    const std::scoped_lock lock(m_mutex);
    return m_state;
}

int RunningJob::exitCode() const
{
    const std::scoped_lock lock(m_mutex);
    return m_exitCode;
}

QString RunningJob::reason() const
{
    const std::scoped_lock lock(m_mutex);
    return m_reason;
}

int RunningJob::keeper() const
{
    const std::scoped_lock lock(m_mutex);
    return m_state == State::Ended ? 0 : m_keeper;
}

RunningJob::Output RunningJob::takeNewOutput()
{
    const auto take = [](Stream &stream) {
        const qint64 first = std::exchange(stream.readLines, stream.text.endedLines());
        return std::exchange(stream.hasNews, false) ? stream.text.from(first) : QString();
    };
    const std::scoped_lock lock(m_mutex);
    return {take(m_streams[0]), take(m_streams[1])};
}

RunningJob::Output RunningJob::wholeOutput() const
{
    const std::scoped_lock lock(m_mutex);
    return {m_streams[0].text.text(), m_streams[1].text.text()};
}

QString RunningJob::screen() const
{
    constexpr qint64 mostLines = 200;
    std::unique_lock lock(m_mutex);
    const QByteArray bytes = m_latestBytes;
    lock.unlock();
    TerminalText screen;
    screen.feed(bytes);
    return screen.from(screen.endedLines() - mostLines);
}

} // namespace reins
