#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/Plans.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

#include <QCryptographicHash>

namespace reins::test {

/// What Anthropic's models ask of a whole run. The single requests are in data/quirks.
class ClaudeTest : public QObject
{
    Q_OBJECT

    /// What a thinking block after these blocks is signed with.
    static QString signatureAfter(const QJsonArray &blocks, qsizetype count)
    {
        QCryptographicHash hash(QCryptographicHash::Sha256);
        for (qsizetype place = 0; place < count; ++place)
            hash.addData(blocks.at(place)["text"].toString().toUtf8());
        return QString::fromLatin1(hash.result().toHex());
    }

    static HttpResponse listUnlessASignatureIsStale(const HttpRequest &request)
    {
        const QJsonArray blocks = historyOf(request);
        for (qsizetype place = 0; place < blocks.size(); ++place) {
            if (blocks.at(place)["type"] == "thinking"
                && blocks.at(place)["signature"] != signatureAfter(blocks, place))
                return errorOf(400, "messages.1.content.0: Invalid `signature` in `thinking` block");
        }
        const QString id = 'c' + QString::number(blocks.size());
        return messagesStreamOf({}, {callOf(id, "read_file", {{"filename", id}})},
                                signatureAfter(blocks, blocks.size()));
    }

private slots:
    void sendsThinkingBackUntilAnEditMakesItStale()
    {
        EngineRig rig;
        rig.options.strategy = "tools";
        rig.options.profile = "anthropic";
        rig.options.maxSteps = 5;
        rig.options.breakpoints = {{.step = 3}};
        rig.model.setFallback(listUnlessASignatureIsStale);
        rig.start();
        const Hold hold = rig.nextHold();
        ChatRequest edited = requestIn(hold);
        changeSections(edited.messages, [](const Message &message, Section &section) {
            if (message.role() == role::system)
                section.text.prepend("Be brief. ");
            return true;
        });
        rig.decide(hold, decision::SendRequest{edited, EditScope::Run});
        QCOMPARE(rig.end()["steps"], 5);

        QList<qsizetype> thoughts;
        for (const HttpRequest &request : rig.model.requests())
            thoughts.append(request.body.count("\"signature\""));
        QCOMPARE(thoughts, QList<qsizetype>({0, 1, 2, 0, 1, 2}));
        VERIFY_SAYS(rig.notes(), "earlier reasoning was bound to a prompt that has changed");
        QCOMPARE(rig.events(EventType::Reply).first().toJson().value("reasoning"), "Let me see.");
    }

    void asksAgainWithoutAFieldForReasoning()
    {
        EngineRig rig;
        rig.options.profile = "anthropic";
        rig.model.setFallback([](const HttpRequest &request) {
            if (!request.body.contains("reasoning"))
                return replyTo(request, proposalText("task_complete", {{"reason", "Done."}}));
            return HttpResponse{
                .chunks = {
                    R"({"type": "message", "content": [], "stop_reason": "refusal", "stop_details": {"category": "reasoning_extraction"}})"}};
        });
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QCOMPARE(rig.model.requests().size(), 2);
        QCOMPARE(rig.replayDifference(), "");
    }

    void aRefusedSchemaLeavesTheOthersOn()
    {
        EngineRig rig;
        rig.options.profile = "anthropic";
        rig.options.agent = {};
        rig.options.task = "Keep notes";
        rig.model.respond(errorOf(400, "output_config.format.schema: too many unions"));
        rig.model.respond(
            messagesStreamOf(R"({"name": "Scout", "role": "a clerk", "goals": ["Keep notes"]})"));
        rig.model.respond(messagesStreamOf(proposalText("task_complete", {{"reason", "Done."}})));
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QList<bool> schemas;
        for (const HttpRequest &request : rig.model.requests())
            schemas.append(request.json().contains("output_config"));
        QCOMPARE(schemas, QList({true, false, true}));
        QVERIFY(!rig.model.requests().first().body.contains("maxItems"));
    }
};

REINS_TEST(ClaudeTest)

} // namespace reins::test

#include "ClaudeTest.moc"
