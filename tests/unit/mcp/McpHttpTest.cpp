#include "support/HttpServer.h"
#include "support/McpServers.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "util/Json.h"

namespace reins::test {

/// Its server ends every body by closing the connection.
class McpHttpTest : public QObject
{
    Q_OBJECT

    static QString methodOf(const HttpRequest &request) { return request.json().value("method").toString(); }

    static QByteArray answerTo(const HttpRequest &request, const QJsonObject &result)
    {
        return toJsonText(
            QJsonObject{{"jsonrpc", "2.0"}, {"id", request.json().value("id")}, {"result", result}});
    }

    static QByteArray teaFor(const HttpRequest &request)
    {
        return answerTo(request, {{"content", QJsonArray{QJsonObject{{"type", "text"}, {"text", "tea"}}}}});
    }

    /// Speaks the current style, and leaves calls to the handler.
    static HttpServer::Handler current(const HttpServer::Handler &onCall)
    {
        return [onCall](const HttpRequest &request) -> HttpResponse {
            if (methodOf(request) == "tools/call")
                return onCall(request);
            return {.chunks = {answerTo(request, {{"supportedVersions", QJsonArray{"2026-07-28"}}})}};
        };
    }

    static mcp::ServerConfig entryFor(const HttpServer &server)
    {
        return {.name = "web", .url = server.url() + "/mcp"};
    }

    static qsizetype callsOf(const HttpServer &server)
    {
        return std::ranges::count(server.requests(), QString("tools/call"), methodOf);
    }

private slots:
    void readsEachFormOfAnswer()
    {
        const HttpServer server(current([](const HttpRequest &request) -> HttpResponse {
            const QByteArray tool = request.headers["mcp-name"];
            const QByteArray events = ": ping\n\nid: 1\ndata:\n\ndata: " + teaFor(request);
            if (tool == "json")
                return {.chunks = {teaFor(request)}, .withoutLength = true};
            if (tool == "unended")
                return {.contentType = "text/event-stream", .chunks = {events}, .withoutLength = true};
            return {.contentType = "text/event-stream",
                    .chunks = {events.left(30), events.mid(30), "\n\n"},
                    .chunkDelayMs = 5,
                    .ending = HttpResponse::Ending::Hang};
        }));
        McpClient client(entryFor(server));
        for (int round = 0; round < 20; ++round) {
            for (const QString &tool : QStringList{"json", "unended", "left-open"})
                QCOMPARE(client.call(tool).output, "tea");
        }
        QCOMPARE(callsOf(server), 60);
    }

    void sendsACallOnceWhateverComesOfIt()
    {
        using enum HttpResponse::Ending;
        const QList<std::pair<HttpResponse, QString>> faults{
            {{.ending = Drop}, "broke off.\nOutcome unknown"},
            {{.chunks = {"{\"jsonrpc\": \"2.0\", \"res"}}, "without an MCP answer.\nOutcome unknown"},
            {{.contentType = "text/html", .chunks = {"<h1>Sign in</h1>"}}, "without an MCP answer"},
            {{.status = 503}, "status 503.\nOutcome unknown"},
            {{.status = 429}, "status 429.\nThe call was not made."},
            {{.status = 401, .headers = {{"WWW-Authenticate", "Bearer"}}}, "Give it a valid key"},
            {{.status = 404}, "often ends in /mcp"},
            {{.status = 302, .headers = {{"Location", "/elsewhere"}}}, "status 302"}};
        for (const auto &fault : faults) {
            const HttpServer server(current([&fault](const HttpRequest &) { return fault.first; }));
            const CommandResult result = McpClient(entryFor(server)).call("brew");
            QVERIFY(!result.ok);
            VERIFY_SAYS(result.output, fault.second);
            QCOMPARE(callsOf(server), 1);
        }
    }

    void progressDoesNotPutOffTheTimeOut()
    {
        const HttpServer server(current([](const HttpRequest &request) -> HttpResponse {
            return {.contentType = "text/event-stream",
                    .chunks = QByteArrayList(300, ": busy\n\n") << "data: " + teaFor(request) + "\n\n",
                    .chunkDelayMs = 100};
        }));
        mcp::ServerConfig entry = entryFor(server);
        entry.timeoutSeconds = 1;
        VERIFY_SAYS(McpClient(entry).call("brew").output, "did not answer within 1 s");
    }

    void beginsAgainWhenItsSessionIsForgotten()
    {
        const HttpServer server([sessions = 0](const HttpRequest &request) mutable -> HttpResponse {
            if (methodOf(request) == "initialize") {
                return {.chunks = {answerTo(request, {{"protocolVersion", "2025-03-26"}})},
                        .headers = {{"Mcp-Session-Id", QByteArray::number(++sessions)}}};
            }
            if (methodOf(request) != "tools/call")
                return {.status = 202};
            if (request.headers["mcp-session-id"] != "2")
                return {.status = 404};
            return {.chunks = {teaFor(request)}};
        });
        McpClient client(entryFor(server));
        QCOMPARE(client.call("brew").output, "tea");
        QCOMPARE(server.requests().last().headers["mcp-protocol-version"], "2025-03-26");
    }

    void carriesOnACallThatAsksNoQuestion()
    {
        const HttpServer server(current([](const HttpRequest &request) -> HttpResponse {
            if (request.body.contains("steeped"))
                return {.chunks = {teaFor(request)}};
            QJsonObject result{{"resultType", "input_required"}, {"requestState", "steeped"}};
            if (request.headers["mcp-name"] == "ask")
                result["inputRequests"] =
                    QJsonObject{{"milk", QJsonObject{{"method", "elicitation/create"}}}};
            return {.chunks = {answerTo(request, result)}};
        }));
        McpClient client(entryFor(server));
        QCOMPARE(client.call("brew").output, "tea");
        VERIFY_SAYS(client.call("ask").output, "asks for further input");
        QCOMPARE(callsOf(server), 3);
    }

    void givesItsKeyToNoOtherServer()
    {
        const HttpServer other(current([](const HttpRequest &) { return HttpResponse(); }));
        const HttpServer server(current([&other](const HttpRequest &request) -> HttpResponse {
            if (request.headers["mcp-name"] == "away")
                return {.status = 307, .headers = {{"Location", other.url().toUtf8()}}};
            if (request.target == "/mcp")
                return {.status = 307, .headers = {{"Location", "/mcp/"}}};
            return {
                .status = 500,
                .chunks = {"{\"error\": {\"message\": \"No " + request.headers["authorization"] + "\"}}"}};
        }));
        mcp::ServerConfig entry = entryFor(server);
        entry.headers = {{"Authorization", "Bearer open-sesame"}};
        McpClient client(entry);
        VERIFY_SAYS(client.call("away").output, "The call was not made.");
        QVERIFY(other.requests().isEmpty());
        VERIFY_SAYS(client.call("here").output, "No Bearer [hidden secret: Authorization]");
        QCOMPARE(server.requests().last().headers["authorization"], "Bearer open-sesame");
    }
};

REINS_TEST(McpHttpTest)

} // namespace reins::test

#include "McpHttpTest.moc"
