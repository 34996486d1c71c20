#include "ChatFixture.h"
#include "support/TestRegistry.h"

#include <QTcpServer>

namespace reins::test {

class ChatFailuresTest : public QObject
{
    Q_OBJECT

    using Chat = ChatFixture;

private slots:
    void waitsWhileOllamaWritesACall()
    {
        Chat chat;
        chat.endpoint.profile = "ollama";
        chat.limits.stall = std::chrono::milliseconds(1);
        HttpResponse slow = streamOf("Hi", "stop", 1);
        slow.chunkDelayMs = 100;
        chat.model.respond(slow);
        QCOMPARE(chat.answer(), "Hi");
    }

    void namesCauseAndRemedy_data()
    {
        QTest::addColumn<HttpResponse>("response");
        QTest::addColumn<int>("requests");
        QTest::addColumn<QString>("pattern");
        const QByteArray hi = Chat::piece("Hi");
        QTest::newRow("wrong key") << errorOf(401, "Bad key sk-test-secret") << 1
                                   << "refused the API key.*401.*Enter";
        QTest::newRow("wrong key, with a challenge")
            << HttpResponse{.status = 401, .headers = {{"WWW-Authenticate", "Basic realm=x"}}} << 1
            << "refused the API key";
        QTest::newRow("wrong key, in a list")
            << Chat::plain(400, "[{`error`:{`message`:`API key not valid.`}}]") << 1 << "refused the API key";
        QTest::newRow("wrong path") << Chat::plain(404, "Not Found") << 1
                                    << "no model API.*Check the base URL";
        QTest::newRow("wrong path under 200")
            << Chat::plain(200, "{`error`:`Unexpected endpoint or method.`}") << 1 << "base URL";
        QTest::newRow("a web page") << Chat::plain(200, "<html>Welcome</html>") << 1 << "Welcome.*base URL";
        QTest::newRow("other JSON") << Chat::plain(200, "{`ok`:true}") << 1 << "like a model server";
        QTest::newRow("unknown model")
            << errorOf(404, "model 'tiny' not found") << 1 << "no model .tiny.*choose";
        QTest::newRow("no credit") << errorOf(429, "See your plan.", "insufficient_quota") << 1
                                   << "credit.*your plan.*billing";
        QTest::newRow("payment required") << errorOf(402, "Pay.") << 1 << "out of credit";
        QTest::newRow("rate limit") << errorOf(429, "Slow down.") << 7 << "rate limit.*Wait";
        QTest::newRow("a long wait") << HttpResponse{.status = 429, .headers = {{"Retry-After", "600"}}} << 1
                                     << "10 minutes";
        QTest::newRow("a wait until a date")
            << HttpResponse{.status = 503, .headers = {{"Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT"}}} << 1
            << "wait of";
        QTest::newRow("told not to retry")
            << HttpResponse{.status = 500, .headers = {{"x-should-retry", "false"}}} << 1 << "HTTP 500";
        QTest::newRow("a gateway's page") << Chat::plain(502, "<h1>Bad\ngateway" + QByteArray(9000, '.')) << 4
                                          << "HTTP 502: <h1>Bad gateway";
        QTest::newRow("another refusal") << errorOf(400, "Roles must alternate.") << 1 << "must alternate";
        QTest::newRow("error in the stream")
            << Chat::events({hi, "{`error`:{`message`:`Crashed`}}", "[DONE]"}) << 4 << "Crashed";
        QTest::newRow("broken chunk") << Chat::events({hi, "{`choices`:[", "[DONE]"}) << 4 << "failed";
        QTest::newRow("early close") << Chat::events({hi}) << 4 << "closed before";
        QTest::newRow("half a JSON body") << Chat::plain(200, "{`choices`:[") << 4 << "closed before";
        QTest::newRow("closed without a word")
            << HttpResponse{.ending = HttpResponse::Ending::Drop} << 4 << "closed before";
        QTest::newRow("stall") << Chat::events({hi}, HttpResponse::Ending::Hang) << 2 << "timed out";
        QTest::newRow("too long a stream") << Chat::events(QByteArrayList(10'000, hi)) << 1 << "too large";
        QTest::newRow("too large") << Chat::plain(200, QByteArray(200'000, 'x')) << 1 << "too large";
    }

    void namesCauseAndRemedy()
    {
        QFETCH(HttpResponse, response);
        QFETCH(QString, pattern);
        Chat chat;
        chat.limits.responseBytes = 100'000;
        if (response.ending == HttpResponse::Ending::Hang) {
            chat.endpoint.profile = "openai";
            chat.limits.stall = std::chrono::milliseconds(20);
        }
        chat.model.setFallback([response](const HttpRequest &) { return response; });
        const ChatResult result = chat.ask();
        QVERIFY(!result);
        const QString message = result.error().message;
        QVERIFY2(message.contains(QRegularExpression(pattern)), qPrintable(message));
        QVERIFY(message.contains(chat.model.baseUrl() + "/chat/completions"));
        QVERIFY(message.size() < 600);
        QVERIFY(!(message + chat.notices.join(' ')).contains(chat.endpoint.key));
        QTEST(static_cast<int>(chat.model.requests().size()), "requests");
        QCOMPARE(chat.notices.size(), chat.model.requests().size() - 1);
    }

    void asksForAMissingKey()
    {
        Chat chat;
        chat.endpoint.key.clear();
        chat.model.respond(errorOf(401, "No."));
        QVERIFY(chat.answer().contains("needs an API key"));
        QVERIFY(!chat.model.requests().constFirst().headers.contains("authorization"));
    }

    void sendsNothingWithAnUnusableKeyOrUrl()
    {
        Chat chat;
        chat.endpoint.key = "first line\r\nSecond: line";
        QVERIFY(chat.answer().contains("line break"));
        chat.endpoint = {.baseUrl = chat.model.baseUrl().replace("http", "htp")};
        QVERIFY(chat.answer().contains("starts with http"));
        QVERIFY(chat.model.requests().isEmpty());
    }

    void givesUpOnADeadServer()
    {
        Chat chat;
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        chat.endpoint.baseUrl = "127.0.0.1:" + QString::number(server.serverPort());
        server.close();
        const ChatError error = chat.ask().error();
        QCOMPARE(error.kind, ChatError::Kind::Unavailable);
        QVERIFY2(error.message.contains(QRegularExpression("Cannot connect.*is running")),
                 qPrintable(error.message));
    }

    void givesUpOnAServerThatNeverAnswers()
    {
        Chat chat;
        chat.limits.firstToken = std::chrono::milliseconds(20);
        chat.model.setFallback([](const HttpRequest &) { return HttpResponse{.delayMs = 600'000}; });
        QVERIFY(chat.answer().contains("fell silent"));
    }

    void startsAfreshAfterAFailedStream()
    {
        Chat chat;
        chat.model.respond(Chat::events({Chat::piece("Half")}));
        chat.model.respond({.status = 429, .headers = {{"Retry-After", "0.1"}}});
        chat.model.say("Whole");
        QCOMPARE(chat.answer(), "Whole");
        // The last reply is shown too if it arrives in pieces.
        QCOMPARE(chat.shown.mid(0, 2), QStringList({"Half", ""}));
        QVERIFY(chat.notices.constLast().endsWith("again in 0.1 s."));
    }

    void givesUpRefusedParametersInTurn()
    {
        Chat chat;
        chat.model.setFallback([](const HttpRequest &request) {
            for (const char *name : {"max_tokens", "max_completion_tokens", "temperature", "stop",
                                     "stream_options", "response_format"}) {
                if (request.json().contains(QLatin1StringView(name)))
                    return errorOf(400, "Unsupported parameter: " + QString::fromLatin1(name));
            }
            return streamOf("Act\nObservation: made up");
        });
        const ChatReply reply = chat.ask().value();
        QCOMPARE(reply.text, "Act");
        QCOMPARE(reply.dialect, (Dialect{{}, JsonMode::None, false, false, false}));
        QCOMPARE(chat.notices.size(), 7);
        QVERIFY(chat.model.requests().at(6).body.contains("json_object"));
    }

    void changesOnlyTheParameterNamed()
    {
        Chat chat;
        chat.model.respond(
            Chat::plain(400, "{`error`:{`message`:`Not with max_tokens.`,`param`:`temperature`}}"));
        chat.model.say("Hi");
        QVERIFY(chat.ask().value().dialect == Dialect{.temperature = false});
    }

    void reportsOverflow_data()
    {
        QTest::addColumn<HttpResponse>("response");
        QTest::addColumn<int>("prompt");
        QTest::addColumn<int>("window");
        const QByteArray llama =
            "{`error`:{`type`:`exceed_context_size_error`,`n_prompt_tokens`:900,`n_ctx`:512}}";
        QTest::newRow("code alone") << errorOf(400, "Too long.", "context_length_exceeded") << 0 << 0;
        QTest::newRow("llama.cpp") << Chat::plain(400, llama) << 900 << 512;
        QTest::newRow("llama.cpp with 500") << Chat::plain(500, llama) << 900 << 512;
        QTest::newRow("llama.cpp in a stream") << Chat::events({llama}) << 900 << 512;
        QTest::newRow("figures in the text") << errorOf(
            400,
            "maximum context length is 512 tokens; requested 1000 (900 in the messages), lower max_tokens")
                                             << 900 << 512;
        QTest::newRow("a bare string under 200") << Chat::plain(
            200, "{`error`:`keep the first 900 tokens when context overflows; context length of only 512`}")
                                                 << 900 << 512;
        QTest::newRow("a comparison")
            << errorOf(400, "prompt is too long: 900 tokens > 512 maximum") << 900 << 512;
    }

    void reportsOverflow()
    {
        QFETCH(HttpResponse, response);
        Chat chat;
        chat.model.respond(response);
        const ChatReply reply = chat.ask().value();
        QCOMPARE(reply.finish, Finish::Overflow);
        QTEST(static_cast<int>(reply.usage.promptTokens), "prompt");
        QTEST(reply.serverWindow, "window");
    }
};

REINS_TEST(ChatFailuresTest)

} // namespace reins::test

#include "ChatFailuresTest.moc"
