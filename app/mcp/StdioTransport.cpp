#include "mcp/StdioTransport.h"

#include "core/Json.h"
#include "core/Tr.h"
#include "workspace/Supervisor.h"

#include <QFile>
#include <QJsonDocument>
#include <QTimer>

#include <csignal>

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace reins::mcp {

/// Gives the program's end of a stream, or -1.
static int openStream(QLocalSocket &ours)
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return -1;
    ours.setSocketDescriptor(ends[0]);
    return ends[1];
}

StdioTransport::StdioTransport(const ProcessRequest &process, ServerLog &log)
    : m_log(log)
{
    const std::array streams{openStream(m_input), openStream(m_output), openStream(m_errors)};
    if (std::ranges::min(streams) >= 0)
        m_supervisor = startSupervised(process, streams);
    if (m_supervisor < 0) {
        const QString reason = qt_error_string(errno);
        fail(Tr::tr("It could not be started: %1.").arg(reason));
    }
    for (const int stream : streams)
        ::close(stream);

    QObject::connect(&m_output, &QLocalSocket::readyRead, &m_input, [this] { readOutput(); });
    QObject::connect(&m_errors, &QLocalSocket::readyRead, &m_input,
                     [this] { m_log.append(m_errors.readAll()); });
    for (const QLocalSocket *stream : {&m_output, &m_errors})
        QObject::connect(stream, &QLocalSocket::disconnected, &m_input, [this] { reapOnceSilent(); });
}

StdioTransport::~StdioTransport()
{
    QObject::disconnect(&m_output, nullptr, &m_input, nullptr);
    QObject::disconnect(&m_errors, nullptr, &m_input, nullptr);
    if (m_supervisor > 0) {
        kill(m_supervisor, SIGTERM);
        reap();
    }
}

Task<Answer> StdioTransport::exchange(Outgoing request, std::stop_token stop)
{
    if (!isOpen())
        co_return Answer{.end = Answer::End::Unreachable, .problem = m_problem};
    const qint64 id = request.message["id"].toInteger();
    Completion<Answer> answered;
    m_waiting.emplace(id, &answered);
    const QObject timerOwner;
    QTimer::singleShot(std::chrono::milliseconds(request.deadline.remainingTime()), &timerOwner,
                       [&answered] { answered.complete({.end = Answer::End::TimedOut}); });
    const std::stop_callback onStop(stop, [&answered] { answered.complete({.end = Answer::End::Stopped}); });
    write(request.message);
    Answer answer = co_await answered.future();
    m_waiting.erase(id);
    co_return answer;
}

Task<> StdioTransport::notify(Outgoing notification)
{
    write(notification.message);
    co_return;
}

Task<> StdioTransport::close()
{
    using namespace std::chrono_literals;
    m_input.disconnectFromServer();
    if (m_supervisor > 0)
        co_await sleepFor(1000ms, m_ended.get_token());
    if (m_supervisor > 0) {
        terminateProgram();
        co_await sleepFor(500ms, m_ended.get_token());
    }
    if (m_supervisor > 0) {
        kill(m_supervisor, SIGTERM);
        co_await sleepFor(5s, m_ended.get_token());
    }
}

void StdioTransport::write(const QJsonObject &message)
{
    if (m_input.state() == QLocalSocket::ConnectedState)
        m_input.write(toJsonText(message) + '\n');
}

void StdioTransport::readOutput()
{
    const QByteArrayList pieces = m_output.readAll().split('\n');
    for (qsizetype i = 0; i < pieces.size() && isOpen(); ++i) {
        m_line += pieces[i];
        if (m_line.size() > largestMessage || m_input.bytesToWrite() > 4 * largestMessage)
            fail(tooLargeProblem());
        else if (i + 1 < pieces.size())
            readLine(std::exchange(m_line, {}));
    }
}

void StdioTransport::readLine(const QByteArray &line)
{
    const QJsonObject message = QJsonDocument::fromJson(line).object();
    if (const auto waiting = m_waiting.find(answeredId(message)); waiting != m_waiting.end())
        waiting->second->complete({.message = message, .text = line});
    else if (const QJsonObject reply = replyTo(message); !reply.isEmpty())
        write(reply);
    else if (!message.contains("jsonrpc")) // Many servers print a greeting where their messages go.
        m_log.append(line + '\n');
}

/// The supervisor holds both streams open until it exits.
void StdioTransport::reapOnceSilent()
{
    if (m_supervisor < 0 || m_output.state() == QLocalSocket::ConnectedState
        || m_errors.state() == QLocalSocket::ConnectedState)
        return;
    if (isOpen())
        readLine(std::exchange(m_line, {}));
    fail(Tr::tr("It ended with exit code %1.").arg(reap()));
    m_ended.request_stop();
}

int StdioTransport::reap()
{
    int status = 0;
    while (waitpid(m_supervisor, &status, 0) < 0 && errno == EINTR) {
    }
    m_supervisor = -1;
    return exitCodeOf(status);
}

/// The supervisor itself answers SIGTERM by killing, which would give the program no time to tidy up.
void StdioTransport::terminateProgram() const
{
    QFile children(QString("/proc/%1/task/%1/children").arg(m_supervisor));
    if (!children.open(QFile::ReadOnly))
        return;
    if (const pid_t program = children.readAll().split(' ').value(0).toInt(); program > 1)
        kill(-program, SIGTERM);
}

void StdioTransport::fail(const QString &problem)
{
    if (isOpen())
        m_problem = problem;
    for (const auto &[id, answered] : m_waiting)
        answered->complete({.end = Answer::End::Lost, .problem = m_problem});
}

} // namespace reins::mcp
