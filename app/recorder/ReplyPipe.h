#pragma once

#include <QByteArray>
#include <QElapsedTimer>
#include <QList>
#include <QString>

#include <condition_variable>
#include <mutex>
#include <optional>
#include <stop_token>

namespace reins {

using HttpHeaders = QList<std::pair<QByteArray, QByteArray>>;

/// What the server answered.
struct RelayedReply
{
    /// 0 if it did not.
    int status = 0;
    QByteArray body;
    /// Why it is not whole, if it is not.
    QString problem;
    int firstByteMs = 0;
    int totalMs = 0;
    HttpHeaders headers;

    [[nodiscard]] bool succeeded() const { return status >= 200 && status < 300; }
};

/// A response on its way from the thread that fetches it to the one that serves it.
class ReplyPipe
{
public:
    struct Head
    {
        int status = 0;
        HttpHeaders headers;
    };
    enum class State : quint8 { Open, Whole, BrokenOff };

    ReplyPipe() { m_clock.start(); }

    /// Only the first counts.
    void begin(const Head &head);
    void write(const QByteArray &bytes);
    void end(State state);

    // Each waits a moment at most, so that the caller can look whether its client is still there.
    std::optional<Head> takeHead();
    /// The state is Open for as long as there are bytes.
    std::pair<QByteArray, State> take(qsizetype most);

    RelayedReply soFar();

    /// It is requested when the client has gone.
    std::stop_source abandoned;

private:
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::optional<Head> m_head;
    QElapsedTimer m_clock;
    RelayedReply m_reply;
    qsizetype m_taken = 0;
    State m_state = State::Open;
};

} // namespace reins
