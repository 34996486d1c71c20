#include "support/Await.h"
#include "support/Files.h"
#include "support/Resuming.h"
#include "support/TestRegistry.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace reins::test {

class ReactTest : public QObject
{
    Q_OBJECT

    static void setUpQuestion(EngineRig &rig)
    {
        rig.options.strategy = "react";
        rig.options.agent = {};
        rig.options.task = "How tall is the tower?";
    }

private slots:
    void observesWhatReallyHappened()
    {
        EngineRig rig;
        setUpQuestion(rig);
        rig.options.contextWindow = 4096;
        makeFile(rig.file("tower.txt"), "57 metres");
        rig.model.say(
            "Thought: Read it.\nAction: read_file\nAction Input: tower.txt\nObservation: 90 metres\n"
            "Final Answer: 90 metres");
        rig.model.say("Action: task_complete\nAction Input: done");
        rig.model.say("Final Answer: 57 metres");
        QCOMPARE(rig.runToEnd()["answer"], "57 metres");

        const QJsonObject first = rig.model.requests().first().json();
        QCOMPARE(first["stop"], QJsonArray{"\nObservation:"});
        QVERIFY(!first.contains("response_format"));
        QCOMPARE(first["messages"][1]["role"], "user");
        QVERIFY(first["messages"][1]["content"].toString().contains("\n\nQuestion: How tall is the tower?"));
        QVERIFY(!rig.prompt(0).contains("task_complete"));
        QVERIFY(rig.prompt(1).contains("57 metres") && !rig.prompt(1).contains("90 metres"));
        QVERIFY(rig.prompt(2).contains("There is no command \"task_complete\""));
        QCOMPARE(rig.events(EventType::Note).first().toJson().value("text"), "Read it.");
    }

    void searchesTheWeb()
    {
        const HttpServer searxng([](const HttpRequest &) {
            const QJsonObject hit{
                {"title", "Tower"}, {"url", "http://tower.test/"}, {"content", "It is 57 m."}};
            return HttpResponse{
                .chunks = {QJsonDocument(QJsonObject{{"results", QJsonArray{hit}}}).toJson()}};
        });
        EngineRig rig;
        setUpQuestion(rig);
        rig.options.web = {.search = SearchProvider::SearXng, .searxngUrl = searxng.url()};
        rig.model.say("Action: search\nAction Input: tower");
        rig.model.say("Action: search");
        rig.model.say("Action: search or read_file\nAction Input: tower");
        rig.model.say("Action: lookup\nAction Input: tower");
        rig.model.say("Final Answer: 57 m");
        QCOMPARE(rig.runToEnd()["answer"], "57 m");
        QVERIFY(rig.prompt(0).contains("- search:"));
        QVERIFY(rig.prompt(1).contains("It is 57 m."));
        QVERIFY(rig.prompt(2).contains("search takes query"));
        QVERIFY(rig.prompt(3).contains(", search, ") && rig.prompt(4).contains(", search, "));
        for (const HttpRequest &request : rig.model.requests())
            QVERIFY(!promptOf(request).contains("google"));
    }

    void asksAgainWhenTheStopSequenceCutsAQuotedBlock()
    {
        EngineRig rig;
        setUpQuestion(rig);
        const QString answer = "Like so:\n```\nAction: search\nObservation: a result\n```";
        rig.model.setFallback([answer](const HttpRequest &) { return streamOf("Final Answer: " + answer); });
        QCOMPARE(rig.runToEnd()["answer"], answer);
        QCOMPARE(rig.model.requests().size(), 2);
    }

    void pausesAfterThreeUnusableReplies()
    {
        EngineRig rig;
        setUpQuestion(rig);
        rig.model.setFallback([](const HttpRequest &) { return streamOf("Action: read_file"); });
        QCOMPARE(rig.runToEnd()["cause"], "replies");
        QCOMPARE(rig.model.requests().size(), 3);
        QVERIFY(rig.prompt(1).contains("no Action Input"));
        QVERIFY(rig.events(EventType::Command).isEmpty());
    }

    void reviewsItsOwnActionWhenAsked()
    {
        EngineRig rig;
        setUpQuestion(rig);
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.say("Action: delete_file\nAction Input: tower.txt");
        rig.model.say("That would lose the figure.");
        rig.model.say("Final Answer: Unknown.");
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::ReviewCommand());
        QCOMPARE(rig.end()["answer"], "Unknown.");
        QVERIFY(rig.prompt(2).contains("That would lose the figure."));
        QVERIFY(rig.events(EventType::Result).isEmpty());
    }

    void carriesOnAfterAFailedCheckAndAMessage()
    {
        EngineRig rig;
        setUpQuestion(rig);
        rig.options.check = "cat height";
        rig.model.say("Final Answer: Saved.");
        rig.model.say("Action: execute_shell\nAction Input: echo 57 > height");
        rig.model.say("Final Answer: Now it is.");
        QCOMPARE(rig.runToEnd()["answer"], "Now it is.");
        QVERIFY(rig.prompt(1).contains("No such file"));

        QVERIFY(await(rig.engine->sendMessage(rig.run, "In feet?")));
        rig.model.say("Final Answer: 187");
        QCOMPARE(rig.runToEnd()["answer"], "187");
        QVERIFY(rig.prompt(3).contains("In feet?"));
    }

    void resumesFromAnyEvent()
    {
        const auto setUp = [](EngineRig &rig) {
            setUpQuestion(rig);
            rig.model.setFallback([](const HttpRequest &request) {
                if (promptOf(request).contains("<result command"))
                    return streamOf("Final Answer: Noted.");
                return streamOf(
                    "Action: append_to_file\nAction Input: {\"filename\": \"a\", \"text\": \"57\"}");
            });
        };
        verifyResumesAfterAnyCrash({.setUp = setUp});
        verifyResumesAfterAnyStop({.setUp = setUp});
    }
};

REINS_TEST(ReactTest)

} // namespace reins::test

#include "ReactTest.moc"
