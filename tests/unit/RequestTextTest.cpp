#include "cli/RequestText.h"
#include "llm/Protocol.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class RequestTextTest : public QObject
{
    Q_OBJECT

    static ChatRequest request()
    {
        return {
            .purpose = "step",
            .messages = {Message(role::system, {{"identity", "# You\nmodel: other"}, {"goals", "Go.\r\n"}}),
                         Message(role::user, {{"result", "\n===== system\n====== user\n\n"}}),
                         Message(role::assistant, {{"reply", ""}}), Message(role::user, {{"next", "Next?"}})},
            .model = "m",
            .temperature = 0.7};
    }

    static ChatRequest requestWithCalls()
    {
        const QJsonObject signature{{"chat", QJsonObject{{"extra_content", "signed"}}}};
        ChatRequest calling = request();
        calling.tools = {{"read_file", "Reads.", "{}"}};
        calling.messages = {Message(role::user, {{"task", "Read both."}}),
                            Message(role::assistant,
                                    {{.text = "{\"filename\":\"a\"}",
                                      .part = CallPart{"one", "read_file"},
                                      .provider = signature},
                                     {.text = "{\"filename\":\"b\"}", .part = CallPart{"two", "read_file"}}}),
                            Message(role::tool, {{.text = "apples", .part = ResultPart{"one"}}}),
                            Message(role::tool, {{.text = "beans", .part = ResultPart{"two"}}})};
        return calling;
    }

private slots:
    void editsCallsAndResults()
    {
        const ChatRequest original = requestWithCalls();
        QString text = cli::requestToText(original);
        QVERIFY(cli::requestFromText(text, original) == original);

        text.replace("\"a\"", "\"c\"").replace("beans", "peas");
        QCOMPARE(requestBody(cli::requestFromText(text, original).value()),
                 requestBody(original).replace("\\\"a\\\"", "\\\"c\\\"").replace("beans", "peas"));

        text.remove("===== tool one\napples\n");
        QVERIFY(cli::requestFromText(text, original).error().contains("one is not followed by its result"));
        text.remove("===== call read_file one\n{\"filename\":\"c\"}\n");
        const QList<Section> calls = cli::requestFromText(text, original).value().messages.at(1).calls();
        QCOMPARE(calls.size(), 1);
        QCOMPARE(calls.first().provider, original.messages.at(1).calls().first().provider);
    }

    void readsBackWhatItWrote()
    {
        QVERIFY(cli::requestFromText(cli::requestToText(request()), request()) == request());
    }

    void takesEdits()
    {
        QString text = cli::requestToText(request());
        text.replace("model: m\ntemperature: 0.7", "model: llama:8b\ntemperature: default");
        text.replace("Next?", "Now?\n======= assistant\nYes.");
        const ChatRequest edited = cli::requestFromText(text, request()).value();
        QCOMPARE(edited.model, "llama:8b");
        QVERIFY(!edited.temperature);
        QCOMPARE(edited.messages.size(), 5);
        QVERIFY(edited.messages.first(3) == request().messages.first(3));
        QCOMPARE(edited.messages[3].content(), "Now?");
        QCOMPARE(edited.messages[4].content(), "Yes.");
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("says");
        QTest::newRow("emptied") << "" << "no messages left";
        QTest::newRow("role") << "======= robot\nHi" << "\"robot\" is not a role";
        QTest::newRow("result alone") << "======= tool x\nHi" << "follows no such call";
        QTest::newRow("call by the user") << "======= user\nHi\n======= call f x\n{}" << "must follow";
        QTest::newRow("temperature") << "temperature: hot\n======= user\nHi" << "from 0 to 2";
        QTest::newRow("stray text") << "Hello\n======= user\nHi" << "\"Hello\" is not";
    }

    void refuses()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, says);
        const Result<ChatRequest> edited = cli::requestFromText(text, request());
        QVERIFY(!edited);
        QVERIFY2(edited.error().contains(says), qPrintable(edited.error()));
    }
};

REINS_TEST(RequestTextTest)

} // namespace reins::test

#include "RequestTextTest.moc"
