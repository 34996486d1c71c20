#include "journal/StoredEvent.h"
#include "journal/StoredRequest.h"
#include "llm/ReplyReader.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "util/OrderedJson.h"

#include <QJsonDocument>
#include <QTest>

namespace reins::test {

/// The other side of each API: reading another program's request, and answering it.
class ProtocolTest : public QObject
{
    Q_OBJECT

    static void addEveryApi()
    {
        QTest::addColumn<Api>("api");
        for (const Protocol &protocol : protocols())
            QTest::newRow(qPrintable(protocol.title)) << protocol.api;
    }

    static QByteArray foreignBody(Api api)
    {
        const OrderedJson bodies = parseOrderedJson(contentOf(":/data/foreign-requests.json"));
        return compactJson(memberOf(bodies, qPrintable(nameOf(api))));
    }

    static QJsonObject parsed(const QByteArray &body) { return QJsonDocument::fromJson(body).object(); }

    template <typename Kind>
    static QList<Section> sectionsOf(const ChatRequest &request)
    {
        QList<Section> found;
        for (const Message &message : request.messages)
            found += message.sections();
        found.removeIf([](const Section &section) { return !std::holds_alternative<Kind>(section.part); });
        return found;
    }

private slots:
    void takesAPatchForACall()
    {
        const Protocol &protocol = protocolOf(Api::Responses);
        const QByteArray items =
            R"([{"type":"custom_tool_call","call_id":"c1","name":"apply_patch","input":"*** Delete File: a"},)"
            R"({"type":"shell_call","call_id":"c2","action":{"commands":["ls"]}}])";
        ReplyReader reader(protocol, {});
        reader.feed(R"({"status":"completed","output":)" + items + '}');
        reader.finish();
        QCOMPARE(reader.reply().calls.size(), 2);
        QCOMPARE(reader.reply().calls.first().arguments, "*** Delete File: a");
        QCOMPARE(QJsonDocument::fromJson(protocol.writeReply(
                     reader.reply(), {.foreignFields = "{}"}))["output"][1]["action"]["commands"][0],
                 "ls");

        const QByteArray body = R"({"model":"m","input":)" + items.chopped(1)
                                + R"(,{"type":"custom_tool_call_output","call_id":"c1","output":"Done"}]})";
        const ChatRequest request = protocol.readRequest(body).value_or(ChatRequest());
        QCOMPARE(request.messages.last().answers(), "c1");
        QCOMPARE(QJsonDocument::fromJson(protocol.writeRequest(request)), QJsonDocument::fromJson(body));
    }

    void passesOnWhatItDoesNotKnow_data() { addEveryApi(); }
    void passesOnWhatItDoesNotKnow()
    {
        QFETCH(const Api, api);
        const ChatRequest request = protocolOf(api).readRequest(foreignBody(api)).value();
        const QByteArray sent = requestBody(request);
        QCOMPARE(parsed(sent), parsed(foreignBody(api)));
        QVERIFY(sent.contains("\"properties\":{\"zone\""));
        QVERIFY(sent.contains("{\"z\":1,\"a\":[null]}"));

        const QJsonObject stored =
            StoredJson::ofText(RequestChain().store(request, 1, false).text()).object();
        QCOMPARE(requestBody(readStoredRequest(1, [&stored](qint64) { return QJsonObject(stored); })), sent);
    }

    void tellsThePartsApart_data() { addEveryApi(); }
    void tellsThePartsApart()
    {
        QFETCH(const Api, api);
        const ChatRequest request = protocolOf(api).readRequest(foreignBody(api)).value();
        QCOMPARE(request.model, "m");
        QCOMPARE(request.maxTokens, 64);
        QCOMPARE(request.tools.first().name, "clock");
        QVERIFY(!isStreamed(request));
        QCOMPARE(std::get<PicturePart>(sectionsOf<PicturePart>(request).at(0).part).url.left(14),
                 "data:image/png");
        QCOMPARE(sectionsOf<CallPart>(request).at(0).readableText().remove(' '), "clock{\"zone\":\"CET\"}");
        QCOMPARE(sectionsOf<ResultPart>(request).at(0).callId(), "c1");
        QCOMPARE(sectionsOf<ResultPart>(request).at(0).text, "noon");
        QCOMPARE(sectionsOf<OpaquePart>(request).size(), api == Api::Chat ? 1 : 2);
        QCOMPARE(sectionsOf<ReasoningPart>(request).size(), api == Api::Chat ? 0 : 1);
    }

    void anEditChangesOnlyItsText_data() { addEveryApi(); }
    void anEditChangesOnlyItsText()
    {
        QFETCH(const Api, api);
        ChatRequest request = protocolOf(api).readRequest(foreignBody(api)).value();
        for (Message &message : request.messages) {
            QList<Section> sections = message.sections();
            for (Section &section : sections)
                section.text.replace("What time", "What day");
            message = Message(message.role(), sections);
        }
        QCOMPARE(parsed(requestBody(request)), parsed(foreignBody(api).replace("What time", "What day")));
    }

    void refusesWhatIsNoRequest_data() { addEveryApi(); }
    void refusesWhatIsNoRequest()
    {
        QFETCH(const Api, api);
        const auto read = protocolOf(api).readRequest;
        VERIFY_SAYS(read("[1").error(), "not a JSON object");
        VERIFY_SAYS(read("{}").error(), "The request has no");
        VERIFY_SAYS(read("{\"messages\": 1, \"input\": 1}").error(), "a list");
    }

    void readsBackTheReplyThatItWrites_data() { addEveryApi(); }
    void readsBackTheReplyThatItWrites()
    {
        QFETCH(const Api, api);
        const ChatReply withCalls{.text = "Let me look.\n\ndata: é",
                                  .usage = {.promptTokens = 30, .cachedTokens = 10, .completionTokens = 5},
                                  .calls = {{"c1", "clock", "{\"zone\":\"CET\"}"}, {"c2", "clock", "{}"}}};
        const ChatReply cutOff{.text = "It is", .finish = Finish::Length, .usage = withCalls.usage};
        for (const bool streamed : {false, true}) {
            for (const ChatReply &reply : {withCalls, cutOff}) {
                const QByteArray body =
                    protocolOf(api).writeReply(reply, {.foreignFields = compactJson({{"stream", streamed}})});
                QCOMPARE(body.startsWith('{'), !streamed);
                ReplyReader reader(protocolOf(api), {});
                reader.feed(body);
                reader.finish();
                QCOMPARE(reader.state(), ReplyReader::State::Done);
                QCOMPARE(toJsonValue(reader.reply()), toJsonValue(reply));
            }
        }
    }

    void takesNoObjectWithTooManyKeysToKeepInOrder()
    {
        QJsonObject wide;
        while (wide.size() < mostOrderedKeys)
            wide.insert(QString::number(wide.size()), QJsonObject{{"a", "b:c"}});
        QCOMPARE(std::ssize(parseOrderedJson(QJsonDocument(wide).toJson())), mostOrderedKeys);
        wide.insert("more", 1);
        QVERIFY(parseOrderedJson(QJsonDocument(wide).toJson()).is_null());
    }
};

REINS_TEST(ProtocolTest)

} // namespace reins::test

#include "ProtocolTest.moc"
