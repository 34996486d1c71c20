#include "mcp/StdioTransport.h"

#include "util/Json.h"
#include "util/Tr.h"

#include <QJsonDocument>
#include <QTimer>

namespace reins::mcp {

StdioTransport::StdioTransport(const ProcessRequest &process, ServerLog &log)
    : m_log(log)
{
    const Result<Supervisor::Streams> sockets = m_supervisor.startWithSockets(process);
    if (!sockets) {
        fail(Tr::tr("It could not be started: %1.").arg(sockets.error()));
        return;
    }
    m_input.setSocketDescriptor(sockets->at(0));
    m_output.setSocketDescriptor(sockets->at(1));
    m_errors.setSocketDescriptor(sockets->at(2));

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
    m_supervisor.endAll();
    m_supervisor.wait();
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
    if (m_supervisor.isStarted())
        co_await sleepFor(1000ms, m_ended.get_token());
    if (m_supervisor.isStarted()) {
        m_supervisor.askProgramToEnd();
        co_await sleepFor(500ms, m_ended.get_token());
    }
    if (m_supervisor.isStarted()) {
        m_supervisor.endAll();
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
    if (const Result<> checked = checkNesting(line); !checked) {
        fail(checked.error());
        return;
    }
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
    if (!m_supervisor.isStarted() || m_output.state() == QLocalSocket::ConnectedState
        || m_errors.state() == QLocalSocket::ConnectedState)
        return;
    if (isOpen())
        readLine(std::exchange(m_line, {}));
    fail(Tr::tr("It ended with exit code %1.").arg(m_supervisor.wait()));
    m_ended.request_stop();
}

void StdioTransport::fail(const QString &problem)
{
    if (isOpen())
        m_problem = problem;
    for (const auto &[id, answered] : m_waiting)
        answered->complete({.end = Answer::End::Lost, .problem = m_problem});
}

} // namespace reins::mcp
