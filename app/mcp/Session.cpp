#include "mcp/Session.h"

#include "mcp/HttpTransport.h"
#include "mcp/StdioTransport.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QRegularExpression>

namespace reins::mcp {

static constexpr QLatin1StringView currentVersion("2026-07-28");
static constexpr int unsupportedVersion = -32022;

static QStringList legacyVersions()
{
    return {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
}

static QJsonObject clientInfo()
{
    return {{"name", "reins"}, {"version", REINS_VERSION}};
}

static int errorCodeOf(const Answer &answer)
{
    return answer.message["error"]["code"].toInt();
}

static QByteArray headerValue(const QString &text)
{
    static const QRegularExpression plain(R"(\A(?! |=\?base64\?)[ -~]*+(?<! )\z)");
    return text.contains(plain) ? text.toLatin1() : QByteArray("=?base64?" + text.toUtf8().toBase64() + "?=");
}

/// Whether a server that did not take `server/discover` may take `initialize`.
static bool mayBeLegacy(const Answer &answer)
{
    constexpr int headerMismatch = -32020;
    constexpr int missingCapability = -32021;
    const int code = errorCodeOf(answer);
    return answer.end != Answer::End::Unreachable && answer.end != Answer::End::Stopped
           && code != headerMismatch && code != missingCapability;
}

Session::Session(Launch launch, ServerLog &log)
    : m_launch(std::move(launch))
    , m_log(log)
{
    connect();
}

void Session::connect()
{
    m_log = {};
    if (m_launch.url.isEmpty())
        m_transport = std::make_unique<StdioTransport>(m_launch.process, m_log);
    else
        m_transport = std::make_unique<HttpTransport>(m_launch.url, m_launch.headers);
}

Task<Answer> Session::open(bool legacy, QDeadlineTimer deadline, std::stop_token stop)
{
    if (!legacy) {
        // Some legacy servers leave an unknown request unanswered, and some die of it.
        constexpr qint64 longestProbeMs = 3000;
        const QDeadlineTimer soon(std::min(longestProbeMs, deadline.remainingTime() / 2));
        Answer discovered = co_await discover(soon, stop);
        if (discovered.succeeded() || !mayBeLegacy(discovered))
            co_return discovered;
    }
    Answer initialized = co_await initialize(deadline, stop);
    // One that is slow to start dies of the probe only now.
    if (!legacy && !initialized.succeeded() && !isOpen()) {
        connect();
        co_return co_await initialize(deadline, stop);
    }
    // A current server that was only slow to start refuses the handshake.
    if (!legacy && initialized.message.value("error").isObject()) {
        Answer discovered = co_await discover(deadline, stop);
        if (discovered.succeeded() || errorCodeOf(discovered) == unsupportedVersion)
            co_return discovered;
    }
    co_return initialized;
}

static Answer noCommonVersion(const QStringList &offered)
{
    return {.end = Answer::End::Refused,
            .problem = Tr::tr("It speaks protocol version “%1”, and Reins speaks %2 and %3.")
                           .arg(offered.join(", "), currentVersion, legacyVersions().join(", "))};
}

Task<Answer> Session::discover(QDeadlineTimer deadline, std::stop_token stop)
{
    m_version = currentVersion;
    Answer answer = co_await request("server/discover", {}, deadline, stop);
    const QJsonObject result = answer.result();
    m_serverInfo = result["_meta"]["io.modelcontextprotocol/serverInfo"].toObject();
    const QStringList offered = toStringList(result["supportedVersions"]);
    m_instructions = result["instructions"].toString();
    if (answer.succeeded() && !offered.contains(currentVersion))
        co_return noCommonVersion(offered);
    co_return answer;
}

Task<Answer> Session::initialize(QDeadlineTimer deadline, std::stop_token stop)
{
    m_version.clear();
    const QJsonObject params{{"protocolVersion", legacyVersions().at(0)},
                             {"capabilities", QJsonObject()},
                             {"clientInfo", clientInfo()}};
    Answer answer = co_await request("initialize", params, deadline, stop);
    if (!answer.succeeded())
        co_return answer;
    const QJsonObject result = answer.result();
    m_serverInfo = result["serverInfo"].toObject();
    m_instructions = result["instructions"].toString();
    m_version = result["protocolVersion"].toString();
    if (!legacyVersions().contains(m_version))
        co_return noCommonVersion({m_version});
    co_await m_transport->notify(frame("notifications/initialized", {}));
    co_return answer;
}

Task<Answer> Session::request(QString method, QJsonObject params, QDeadlineTimer deadline,
                              std::stop_token stop, QMap<QString, QString> mirrored)
{
    if (stop.stop_requested())
        co_return Answer{.end = Answer::End::Unreachable, .problem = Tr::tr("The user stopped it.")};
    const qint64 id = ++m_lastId;
    Outgoing outgoing = frame(method, params);
    outgoing.message["id"] = id;
    outgoing.deadline = deadline;
    for (const QString &name : isLegacy() ? QStringList() : mirrored.keys())
        outgoing.headers.insert("mcp-param-" + name.toLower().toLatin1(), headerValue(mirrored.value(name)));

    Answer answer = co_await m_transport->exchange(outgoing, stop);
    const bool givenUp = answer.end == Answer::End::TimedOut || answer.end == Answer::End::Stopped;
    // Over HTTP, the current style takes the closed stream as the cancellation.
    if (givenUp && method.startsWith("tools/") && (isLegacy() || m_launch.url.isEmpty()))
        co_await m_transport->notify(frame("notifications/cancelled", {{"requestId", id}}));
    co_return answer;
}

Outgoing Session::frame(const QString &method, QJsonObject params) const
{
    Outgoing outgoing{.message = {{"jsonrpc", "2.0"}, {"method", method}}};
    if (!m_version.isEmpty())
        outgoing.headers.insert("mcp-protocol-version", m_version.toLatin1());
    if (!isLegacy()) {
        params["_meta"] = QJsonObject{{"io.modelcontextprotocol/protocolVersion", m_version},
                                      {"io.modelcontextprotocol/clientCapabilities", QJsonObject()},
                                      {"io.modelcontextprotocol/clientInfo", clientInfo()}};
        outgoing.headers.insert("mcp-method", method.toLatin1());
        if (params.contains("name"))
            outgoing.headers.insert("mcp-name", headerValue(params.value("name").toString()));
    }
    outgoing.message["params"] = params;
    return outgoing;
}

bool Session::isLegacy() const
{
    return m_version != currentVersion;
}

QString Session::identity() const
{
    const QString server =
        QString(m_serverInfo["name"].toString() + ' ' + m_serverInfo["version"].toString()).simplified();
    return server.isEmpty() ? Tr::tr("protocol %1").arg(m_version)
                            : Tr::tr("%1, protocol %2").arg(server.left(100), m_version);
}

} // namespace reins::mcp
