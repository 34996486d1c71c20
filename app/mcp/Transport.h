#pragma once

#include "mcp/Launch.h"

#include <QDeadlineTimer>

namespace reins::mcp {

inline constexpr qsizetype largestMessage = 16LL * 1024 * 1024;

/// A JSON-RPC message on its way to a server.
struct Outgoing
{
    QJsonObject message;
    /// Only HTTP sends them.
    Headers headers;
    QDeadlineTimer deadline;
};

/// What became of a request. After Lost, TimedOut or Stopped, nobody knows whether it was carried out.
struct Answer
{
    /// Unreachable: it never got through. Refused: it was turned away unread. SessionOver: the same, because
    /// the server has forgotten us.
    enum class End : quint8 { Answered, Unreachable, Refused, SessionOver, Lost, TimedOut, Stopped };

    [[nodiscard]] bool succeeded() const { return end == End::Answered && message["result"].isObject(); }
    [[nodiscard]] QJsonObject result() const { return message["result"].toObject(); }

    End end = End::Answered;
    QJsonObject message;
    /// The message as it was written.
    QByteArray text;
    QString problem;
};

/// The end of what a program wrote beside its messages.
class ServerLog
{
public:
    void append(const QByteArray &bytes);
    [[nodiscard]] QString text() const;

private:
    QByteArray m_bytes;
    bool m_cut = false;
};

/// Carries messages to one server and back. Use it on one thread, and await close() before destroying it.
class Transport
{
public:
    Transport() = default;
    virtual ~Transport() = default;
    Q_DISABLE_COPY_MOVE(Transport)

    [[nodiscard]] virtual bool isOpen() const = 0;
    /// Sends a request, once, and waits for its answer.
    virtual Task<Answer> exchange(Outgoing request, std::stop_token stop) = 0;
    /// Ends once whatever is sent next will arrive after it.
    virtual Task<> notify(Outgoing notification) = 0;
    virtual Task<> close() = 0;

protected:
    /// Our reply to a message that is a request from the server, or else nothing.
    static QJsonObject replyTo(const QJsonObject &message);
    /// The id of the request that a message answers, or else 0.
    static qint64 answeredId(const QJsonObject &message);
    static QString tooLargeProblem();
    /// Refuses a message that is nested too deep. Its data would go into the run, which could then not be
    /// imported, or even read back.
    static Result<> checkNesting(const QByteArray &text);
};

} // namespace reins::mcp
