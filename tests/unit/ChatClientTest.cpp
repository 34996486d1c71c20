#include "ChatFixture.h"
#include "llm/Protocol.h"
#include "support/TestRegistry.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace reins::test {

class ChatClientTest : public QObject
{
    Q_OBJECT

    using Chat = ChatFixture;

private slots:
    void sendsTheRequestAsShown()
    {
        Chat chat;
        chat.endpoint.key = " sk-test-secret\r\n";
        chat.request.messages = {Message(role::user, {{.text = QString(1'000'000, u'é')}})};
        chat.model.say("Hi");
        QCOMPARE(chat.answer(), "Hi");
        const HttpRequest sent = chat.model.requests().constFirst();
        QCOMPARE(sent.body, requestBody(chat.request));
        QCOMPARE(sent.headers["authorization"], "Bearer sk-test-secret");
        QCOMPARE(sent.headers["x-reins-purpose"], "step");
    }

    void readsAReply_data()
    {
        QTest::addColumn<HttpResponse>("response");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("finish");
        const QByteArray hi = Chat::piece("Hi");
        const QByteArray length = "{`choices`:[{`finish_reason`:`length`}]}";
        QTest::newRow("empty choices and no delta")
            << Chat::events({"{`choices`:[]}", hi, length, "{`choices`:[{`finish_reason`:null}]}", "[DONE]"})
            << "Hi" << "length";
        QTest::newRow("no DONE") << Chat::events({hi, length}) << "Hi" << "length";
        QTest::newRow("open after DONE")
            << Chat::events({hi, "[DONE]"}, HttpResponse::Ending::Hang) << "Hi" << "stop";
        QTest::newRow("keep-alives") << Chat::plain(200,
                                                    ": wait\r\n\r\ndata:\n\ndata:" + hi + "\n\ndata:[DONE]")
                                     << "Hi" << "stop";
        QTest::newRow("plain JSON") << Chat::plain(
            200, "\n{`choices`:[{`message`:{`content`:`Hi`}}],`error`:null}")
                                    << "Hi" << "stop";
        QTest::newRow("refusal") << Chat::events({"{`choices`:[{`delta`:{`refusal`:`No`}}]}", "[DONE]"})
                                 << "No"
                                 << "filtered";
        QTest::newRow("filter") << streamOf("Hi", "content_filter") << "Hi" << "filtered";
        QTest::newRow("a stop word across chunks")
            << streamOf("Act\nObservation: made up", "length", 3) << "Act" << "stop";
        QTest::newRow("no end after a stop word")
            << Chat::events({Chat::piece("Act\\nObservation:"), Chat::piece(QByteArray(3000, 'x'))},
                            HttpResponse::Ending::Hang)
            << "Act" << "stop";

        HttpResponse bytewise{.chunkDelayMs = 1};
        for (const char byte : streamOf("é中😀").chunks.join())
            bytewise.chunks.append(QByteArray(1, byte));
        QTest::newRow("a byte at a time") << bytewise << "é中😀" << "stop";
    }

    void readsAReply()
    {
        QFETCH(HttpResponse, response);
        Chat chat;
        chat.model.respond(response);
        const ChatResult reply = chat.ask();
        QVERIFY2(reply, qPrintable(reply.error().message));
        QTEST(reply->text, "text");
        QTEST(nameOf(reply->finish), "finish");
        QVERIFY(reply->usage.estimated);
    }

    void readsReasoningAndUsage()
    {
        const QByteArray usage =
            "{`usage`:{`prompt_tokens`:9,`completion_tokens`:2,`prompt_tokens_details`:{`cached_tokens`:4}}}";
        Chat chat;
        chat.model.respond(
            Chat::events({"{`choices`:[{`delta`:{`reasoning_content`:`a`,`reasoning`:`a`}}],`usage`:null}",
                          "{`choices`:[{`delta`:{`reasoning`:`b`}}]}", Chat::piece("Hi\\nObservation: x"),
                          usage, "[DONE]"}));
        const ChatReply reply = chat.ask().value();
        QCOMPARE(reply.text, "Hi");
        QCOMPARE(reply.reasoning, "ab");
        QCOMPARE(reply.usage, (Usage{9, 4, 2, false}));
    }

    void joinsTheUrl_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("target");
        QTest::newRow("slash") << " http://%1/v1/ " << "/v1/chat/completions";
        QTest::newRow("endpoint") << "http://%1/v1/chat/completions/" << "/v1/chat/completions";
        QTest::newRow("no v1") << "http://%1" << "/chat/completions";
        QTest::newRow("no scheme") << "%1/v1" << "/v1/chat/completions";
        QTest::newRow("query") << "http://%1/d/chat/completions?v=2" << "/d/chat/completions?v=2";
    }

    void joinsTheUrl()
    {
        QFETCH(QString, typed);
        const HttpServer server(
            [](const HttpRequest &request) { return streamOf(QString::fromUtf8(request.target)); });
        Chat chat;
        chat.endpoint.baseUrl = typed.arg(QUrl(server.url()).authority());
        QTEST(chat.answer(), "target");
    }

    void followsRedirectsOnlyWithinTheServer()
    {
        const ScriptedModel other;
        Chat chat;
        chat.model.respond({.status = 307, .headers = {{"Location", "/v1/chat/completions"}}});
        chat.model.respond(
            {.status = 307, .headers = {{"Location", other.baseUrl().toUtf8() + "/chat/completions"}}});
        QVERIFY(chat.answer().contains("redirects to " + other.baseUrl()));
        QCOMPARE(chat.model.requests().size(), 2);
        QVERIFY(other.requests().isEmpty());
    }

    void showsTextThatAPauseFollowsAndStopsThere()
    {
        Chat chat;
        HttpResponse response =
            Chat::events({Chat::piece("a"), Chat::piece("b")}, HttpResponse::Ending::Hang);
        response.chunkDelayMs = 5;
        chat.model.respond(response);
        chat.observer.progress = [&chat](const QString &text, const QString &, const QString &) {
            if (text == "ab")
                inWorker([stop = chat.stop]() mutable { stop.request_stop(); });
        };
        QCOMPARE(chat.ask().error().kind, ChatError::Kind::Cancelled);
    }

    void stopsWhileWaitingToRetry()
    {
        Chat chat;
        chat.model.respond({.status = 429, .headers = {{"Retry-After", "100"}}});
        chat.observer.notice = [&chat](const QString &) { chat.stop.request_stop(); };
        QCOMPARE(chat.ask().error().kind, ChatError::Kind::Cancelled);
        QCOMPARE(chat.model.requests().size(), 1);
    }

    void waitsLongerForTheFirstToken()
    {
        Chat chat;
        chat.limits.stall = std::chrono::milliseconds(20);
        chat.model.respond(
            {.chunks = {": ping\n\n", streamOf("Hi").chunks.join()}, .delayMs = 100, .chunkDelayMs = 100});
        QCOMPARE(chat.answer(), "Hi");
    }

    void runsManyRequestsAtOnce()
    {
        Chat chat;
        chat.model.setFallback(
            [](const HttpRequest &) { return Chat::events({}, HttpResponse::Ending::Hang); });
        ChatClient client;
        std::vector<Task<ChatResult>> tasks(14);
        for (Task<ChatResult> &task : tasks)
            task = client.complete(chat.endpoint, chat.request, {}, chat.stop.get_token());
        const bool allArrived =
            QTest::qWaitFor([&chat] { return chat.model.requests().size() == 14; }, 30'000);
        chat.stop.request_stop();
        for (Task<ChatResult> &task : tasks)
            QCOMPARE(await(std::move(task)).error().kind, ChatError::Kind::Cancelled);
        QVERIFY(allArrived);
    }

    void keepsItsConnection()
    {
        Chat chat;
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        int connections = 0;
        connect(&server, &QTcpServer::newConnection, &server, [&] {
            ++connections;
            QTcpSocket *socket = server.nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket, [socket, &chat] {
                if (!socket->peek(socket->bytesAvailable()).endsWith(requestBody(chat.request)))
                    return;
                socket->readAll();
                const QByteArray body = streamOf("Hi").chunks.join();
                socket->write("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
                              + QByteArray::number(body.size(), 16) + "\r\n" + body + "\r\n0\r\n\r\n");
            });
        });
        ChatClient client;
        const Endpoint endpoint{.baseUrl = "127.0.0.1:" + QString::number(server.serverPort())};
        for (int i = 0; i < 20; ++i)
            QCOMPARE(await(client.complete(endpoint, chat.request, {}, {})).value().text, "Hi");
        QVERIFY2(connections <= 2, qPrintable(QString::number(connections)));
    }

    void listsOnlyChatModels()
    {
        Chat chat;
        chat.model.setModels({"qwen3:8b", "gpt-4o", "text-embedding-3-small", "nomic-embed-text", "whisper-1",
                              "tts-1", "gpt-4o-audio-preview", "gpt-image-1", "dall-e-3", "gpt-5.5-pro",
                              "gpt-5.3-codex", "o3-pro-2025-06-10", "omni-moderation-latest",
                              "models/gemini-3.5-pro"});
        ChatClient client;
        QCOMPARE(await(client.listModels(chat.endpoint, {})).value(),
                 QStringList({"gemini-3.5-pro", "gpt-4o", "gpt-5.3-codex", "gpt-5.5-pro", "o3-pro-2025-06-10",
                              "qwen3:8b"}));
        const Endpoint wrong{.baseUrl = chat.model.baseUrl() + "/x"};
        QVERIFY(await(client.listModels(wrong, {}))
                    .error()
                    .contains("no model API at " + wrong.baseUrl + "/models"));
    }
};

REINS_TEST(ChatClientTest)

} // namespace reins::test

#include "ChatClientTest.moc"
