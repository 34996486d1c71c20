#pragma once

#include "sandbox/Container.h"
#include "sandbox/TerminalText.h"

#include <QDeadlineTimer>

#include <condition_variable>
#include <stop_token>
#include <thread>

namespace reins {

/// A program in a container, with all that it starts. A thread of its own reads their output. Safe on any
/// thread.
class RunningJob
{
public:
    /// Exited: the program has ended, but not all that it started.
    enum class State : quint8 { Running, Exited, Ended };

    struct Output
    {
        QString output;
        QString errors;
    };

    /// With no input, the program gets a terminal, which then has both its streams.
    static Result<std::shared_ptr<RunningJob>> start(const std::shared_ptr<Container> &container,
                                                     const Container::Program &program,
                                                     const std::optional<QByteArray> &input);
    RunningJob() = default;
    ~RunningJob();
    Q_DISABLE_COPY_MOVE(RunningJob)

    /// Whether it came so far in time.
    bool waitFor(State state, QDeadlineTimer deadline, const std::stop_token &stop = {});
    /// Until it has ended, or has printed something unread and then been quiet for a moment.
    void waitForNews(QDeadlineTimer deadline, const std::stop_token &stop);
    void askToEnd(const QString &reason);
    /// Blocks until all have ended, and kills those that have not by the deadline.
    void end(const QString &reason, QDeadlineTimer grace = QDeadlineTimer(0));

    Result<> type(const QByteArray &text);

    [[nodiscard]] State state() const;
    [[nodiscard]] int exitCode() const;
    /// What end() was given. Empty if it ended by itself.
    [[nodiscard]] QString reason() const;
    /// The process that all of them descend from, or 0.
    [[nodiscard]] int keeper() const;

    /// What it has printed since the last call.
    Output takeNewOutput();
    [[nodiscard]] Output wholeOutput() const;
    /// The last lines of both streams, in the order in which they came.
    [[nodiscard]] QString screen() const;

private:
    struct Stream
    {
        FileDescriptor file;
        bool isAtEnd = false;
        TerminalText text;
        qint64 readLines = 0;
        bool hasNews = false;
    };

    void read();
    void readSome(Stream &stream);
    void hearKeeper();
    void noteReason(const QString &reason);
    void killContainer() const;
    bool waitUntil(const std::function<bool()> &condition, QDeadlineTimer deadline,
                   const std::stop_token &stop);

    std::weak_ptr<Container> m_container;
    FileDescriptor m_socket;
    bool m_hasTerminal = false;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::array<Stream, 2> m_streams;
    QByteArray m_latestBytes;
    QDeadlineTimer m_quiet;
    State m_state = State::Running;
    int m_exitCode = 0;
    int m_keeper = 0;
    QString m_reason;
    std::thread m_reader;
};

} // namespace reins
