#include "llm/ApiChoice.h"
#include "llm/Protocol.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

#include <QTest>

namespace reins::test {

class ResponsesTest : public QObject
{
    Q_OBJECT

private slots:
    void choosesTheApi_data()
    {
        QTest::addColumn<QString>("server");
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("plain");
        QTest::addColumn<QString>("withTools");
        const auto row = [](const char *name, const QString &server, const QString &model,
                            const QString &paths) {
            QTest::newRow(name) << server << model << paths.section(' ', 0, 0) << paths.section(' ', 1);
        };
        const QString openAi = "https://api.openai.com/v1";
        row("older", openAi, "gpt-4o", "chat chat");
        row("5.4", openAi, "gpt-5.4-mini", "chat chat");
        row("5.6", openAi, "gpt-5.6-terra", "chat responses");
        row("6", openAi, "GPT-6-astra", "chat responses");
        row("6.1", openAi, "gpt-6.1-sol", "chat responses");
        row("pro", openAi, "o3-pro", "responses responses");
        row("codex", openAi, "gpt-5.3-codex", "responses responses");
        row("Azure", "https://shop.openai.azure.com/openai/v1", "gpt-6-sol", "chat responses");
        row("Azure deployment", "https://shop.openai.azure.com/openai/deployments/d", "gpt-6-sol",
            "chat chat");
        row("unknown server", "https://api.openai.com.example/v1", "gpt-5-pro", "chat chat");
    }

    void choosesTheApi()
    {
        QFETCH(const QString, server);
        QFETCH(const QString, model);
        QFETCH(const QString, plain);
        QFETCH(const QString, withTools);
        const auto pathOf = [&server](const ChatRequest &request, Api choice) {
            return protocolOf(addressedTo({server}, choice, request).dialect.api).path.section('/', 1, 1);
        };
        const ChatRequest calling{.model = model, .tools = {{"look", "Looks.", "{}"}}};
        QCOMPARE(pathOf({.model = model}, Api::Auto), plain);
        QCOMPARE(pathOf(calling, Api::Auto), withTools);
        QCOMPARE(pathOf(calling, Api::Chat), "chat");
        QCOMPARE(pathOf({.model = model}, Api::Responses), "responses");
    }

    void runsAutoGptWithItsSchemaAndReasoning()
    {
        EngineRig rig;
        rig.options.api = Api::Responses;
        rig.model.respond(
            responsesStreamOf(proposalText("write_to_file", {{"filename", "a"}, {"text", "tea"}})));
        rig.model.respond(responsesStreamOf(proposalText("task_complete", {{"reason", "Written."}})));
        QCOMPARE(rig.runToEnd().value("answer").toString(), "Written.");
        QCOMPARE(contentOf(rig.file("a")), "tea");

        const HttpRequest last = rig.model.requests().last();
        const QJsonObject json = last.json();
        QCOMPARE(last.target, "/v1/responses");
        QCOMPARE(json["text"]["format"]["type"].toString(), "json_schema");
        QCOMPARE(json["text"]["format"]["schema"]["required"][0].toString(), "thoughts");
        QVERIFY(json["max_output_tokens"].toInt() > 0);
        QCOMPARE(json["input"][2]["encrypted_content"].toString(), "sealed");
        QCOMPARE(json["input"][3]["id"].toString(), "msg");
    }

    void givesUpARefusedSchema()
    {
        EngineRig rig;
        rig.options.api = Api::Responses;
        rig.model.respond(errorOf(400, "Invalid parameter: 'text.format' is not supported with this model."));
        rig.model.respond(responsesStreamOf(proposalText("task_complete", {{"reason", "Done."}})));
        QCOMPARE(rig.runToEnd().value("answer").toString(), "Done.");
        QCOMPARE(rig.model.requests().last().json().value("text")["format"]["type"].toString(),
                 "json_object");
    }

    void appliesStopWordsItself()
    {
        EngineRig rig;
        rig.options.api = Api::Responses;
        rig.options.strategy = "react";
        rig.model.respond(responsesStreamOf("Action: list_files\nAction Input: .\nObservation: made up"));
        rig.model.respond(responsesStreamOf("Final Answer: None."));
        QCOMPARE(rig.runToEnd().value("answer").toString(), "None.");
        QVERIFY(!rig.model.requests().first().json().contains("stop"));
        QVERIFY(rig.events(EventType::Reply).first().toJson().value("text").toString().endsWith("Input: ."));
    }

    void sendsReasoningOnlyToItsModelAndApi_data()
    {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("api");
        QTest::addColumn<bool>("replayed");
        QTest::newRow("the same") << "scripted" << "responses" << true;
        QTest::newRow("another model") << "other" << "responses" << false;
        QTest::newRow("another API") << "scripted" << "chat" << false;
    }

    void sendsReasoningOnlyToItsModelAndApi()
    {
        QFETCH(const QString, model);
        QFETCH(const QString, api);
        QFETCH(const bool, replayed);
        EngineRig rig;
        rig.options.api = Api::Responses;
        rig.options.strategy = "tools";
        rig.options.maxSteps = 1;
        rig.model.respond(responsesStreamOf({}, {callOf("a", "tell_user", {{"content", "Hello"}})}));
        rig.model.setFallback([](const HttpRequest &request) { return replyTo(request, "Done."); });
        QCOMPARE(rig.runToEnd().value("status").toString(), "paused");
        rig.restart();
        rig.options.maxSteps = 2;
        rig.options.model = model;
        rig.options.api = enumNamed<Api>(api).value();
        QCOMPARE(rig.runToEnd().value("answer").toString(), "Done.");
        QCOMPARE(rig.model.requests().last().body.contains("sealed"), replayed);
        QVERIFY(resultOf(rig.model.requests().last(), "a").contains("has been told"));
        QCOMPARE(pairingFault(rig.model.requests()), QString());
    }
};

REINS_TEST(ResponsesTest)

} // namespace reins::test

#include "ResponsesTest.moc"
