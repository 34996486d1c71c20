#include "support/Await.h"
#include "support/Files.h"
#include "support/Plans.h"
#include "support/TestRegistry.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace reins::test {

class GraphTest : public QObject
{
    Q_OBJECT

    static QString tell(int id, const QString &content, const QString &rest = {})
    {
        return nodeOf(id, "tell_user", "'content': '" + content + "'", rest);
    }

    static QString write(int id, const QString &name, const QString &text)
    {
        return nodeOf(id, "write_to_file", "'filename': '" + name + "', 'text': '" + text + "'");
    }

    static QJsonObject subjectOf(const QStringList &nodes)
    {
        return QJsonDocument::fromJson(planOf(nodes).toUtf8()).object();
    }

private slots:
    void takesOneBranchAndJoinsOnce_data()
    {
        QTest::addColumn<QStringList>("replies");
        QTest::addColumn<QString>("answer");
        QTest::newRow("true") << QStringList{"{\"result\": true}"}
                              << "yes\n\nThe user has been told.\n\njoined";
        QTest::newRow("false") << QStringList{"{\"result\": false}"} << "no\n\njoined";
        QTest::newRow("false as text") << QStringList{"True? {\"result\": \"False\"}"} << "no\n\njoined";
        QTest::newRow("unclear at first")
            << QStringList{"It is not true.", "{\"result\": true} {\"result\": false}", "false"}
            << "no\n\njoined";
    }

    void takesOneBranchAndJoinsOnce()
    {
        QFETCH(const QStringList, replies);
        QFETCH(const QString, answer);
        EngineRig rig;
        useGraph(rig.options);
        rig.options.contextWindow = 4096;
        rig.model.say(
            planOf({nodeOf(1, "if", "'condition': 'A trout is a mammal'"),
                    tell(2, "yes", "'when': {'node': 1, 'field': 'result', 'equals': true}"),
                    tell(3, "no", "'when': {'node': 1, 'field': 'result', 'equals': false}"),
                    tell(4, "__&2.output__", "'after': [2]"), tell(5, "joined", "'after': [1, 2, 3]")}));
        for (const QString &reply : replies)
            rig.model.say(reply);

        const QJsonObject end = rig.runToEnd();
        QCOMPARE(end["answer"].toString() + end["reason"].toString(), answer);
        QCOMPARE(end["steps"], 2);
        QCOMPARE(rig.events(EventType::Result).size(), 1 + answer.split("\n\n").size());
        QCOMPARE(rig.model.requests().at(0).headers["x-reins-purpose"], "plan");
        QCOMPARE(rig.model.requests().at(1).headers["x-reins-purpose"], "if");
        QVERIFY(rig.model.requests().at(1).body.contains("json_schema"));
    }

    void dataArrivesUnchanged_data()
    {
        QTest::addColumn<QString>("data");
        QTest::newRow("syntax")
            << "\"}, C:\\new\\table \\\\ \\1 %1 {{x}} __&1.input__ __&9.x[0]__ __&2\n\ttab";
        QTest::newRow("a whole reference") << "__&1.output__";
        QTest::newRow("like a placeholder") << "<text>";
    }

    void dataArrivesUnchanged()
    {
        QFETCH(const QString, data);
        EngineRig rig;
        useGraph(rig.options);
        rig.model.say(planOf({nodeOf(1, "ask_user", "'question': 'What?'"), write(2, "whole", "__&1.input__"),
                              write(3, "inside", "(__&1.input__)")}));
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::Answer{.text = data});
        QCOMPARE(rig.end()["answer"], "The plan ran: ask_user, write_to_file whole, write_to_file inside.");
        QCOMPARE(contentOf(rig.file("whole")), data.toUtf8());
        QCOMPARE(contentOf(rig.file("inside")), QString('(' + data + ')').toUtf8());
        QCOMPARE(rig.events(EventType::Files).last().effect.text(), "node3:command.0");
    }

    void assumesAnAnswerThatIsLeftToIt()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.model.say(planOf(
            {nodeOf(1, "ask_user", "'question': 'Which dish?'"), tell(2, "A recipe for __&1.input__")}));
        rig.model.say("pancakes\n");
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::NoAnswer());
        QCOMPARE(rig.end()["answer"], "A recipe for pancakes");
        QVERIFY(rig.prompt(1).contains("Which dish?") && rig.prompt(1).contains(rig.options.task));
        QCOMPARE(rig.events(EventType::Note).last().toJson().value("text"),
                 "With no answer, the model assumed: pancakes");
        QCOMPARE(rig.replayDifference(), QString());
    }

    void aBadPlanRunsNothing()
    {
        EngineRig rig;
        useGraph(rig.options);
        for (int i = 0; i < 3; ++i)
            rig.model.say(planOf({write(1, "a", "b"), tell(2, "__&1.thought__")}));
        QCOMPARE(rig.runToEnd()["cause"], "replies");
        QVERIFY(rig.prompt(1).contains("Node 2: Node 1 does not generate"));
        QVERIFY(rig.events(EventType::Command).isEmpty());
    }

    void plansTheRestWithTheDataOfFinishedNodes()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.model.say(planOf({nodeOf(1, "read_file", "'filename': 'gone'"), write(2, "copy", "__&1.output__"),
                              nodeOf(3, "think", "'about': 'a colour'")}));
        rig.model.say("teal");
        rig.model.say(planOf({tell(4, "Only __&3.thought__")}));
        QCOMPARE(rig.runToEnd()["answer"], "Only teal");
        for (const QString &part :
             QStringList{"Node 1 failed", "gone", "Node 2 did not run", "teal", "Number them from 4"})
            QVERIFY2(rig.prompt(2).contains(part), qPrintable(part));
        QVERIFY(!QFile::exists(rig.file("copy")));
    }

    void givesUpAfterTwoMorePlansAndCanBeResumed()
    {
        EngineRig rig;
        useGraph(rig.options);
        for (int i = 0; i < 3; ++i)
            rig.model.say(planOf({nodeOf(1, "read_file", "'filename': 'gone'")}));
        QCOMPARE(rig.runToEnd()["cause"], "unachieved");
        QCOMPARE(rig.model.requests().size(), 3);
        rig.model.say(planOf({tell(1, "It is gone.")}));
        QCOMPARE(rig.runToEnd()["answer"], "It is gone.");
    }

    void branchesOnAnExitCode()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.model.say(planOf({nodeOf(1, "execute_shell", "'command': 'exit 3'"),
                              tell(2, "three", "'when': {'node': 1, 'field': 'exit_code', 'equals': 3}")}));
        QCOMPARE(rig.runToEnd()["answer"], "three");
    }

    void plansAgainForAFailedCheckAndALaterMessage()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.options.check = "cat total";
        rig.model.say(planOf({tell(1, "Too early.")}));
        rig.model.say(planOf({write(2, "total", "42"), tell(3, "Done.")}));
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QVERIFY(rig.prompt(1).contains("No such file"));

        QVERIFY(await(rig.engine->sendMessage(rig.run, "Now list the files.")));
        rig.model.say(planOf({nodeOf(4, "list_files", ""), tell(5, "First: __&4.files[0]__")}));
        QCOMPARE(rig.runToEnd()["answer"], "First: total");
        QVERIFY(rig.prompt(2).contains("Now list the files."));
    }

    void explainsAndChecksEditsBeforeAnythingRuns()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.say(planOf({tell(1, "first")}));
        rig.model.say("It greets you.");
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::Answer{.choice = "explain"});

        const QJsonObject faulty = subjectOf({tell(1, "mine"), tell(2, "__&5.output__")});
        rig.decide(rig.nextHold(), decision::Answer{.subject = faulty, .choice = "run"});
        QVERIFY(questionIn(rig.nextHold()).question.contains("There is no node 5"));
        QCOMPARE(rig.events(EventType::Note).last().toJson().value("text"), "It greets you.");
        QVERIFY(rig.events(EventType::Command).isEmpty());

        rig.restart();
        QCOMPARE(rig.resume(), "");
        const Hold again = rig.nextHold();
        QCOMPARE(questionIn(again).subject, faulty);
        rig.decide(again, decision::Answer{.subject = subjectOf({tell(1, "mine")}), .choice = "run"});
        QCOMPARE(rig.end()["answer"], "mine");
        QCOMPARE(rig.model.requests().size(), 2);
    }

    void hearsFeedbackMessagesAndRejections()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.options.approval.mode = ApprovalMode::Ask;
        for (int i = 0; i < 3; ++i)
            rig.model.say(planOf({write(1, "a", "b")}));
        rig.model.say("It looks harmless.");
        rig.model.say(planOf({tell(1, "Left alone.")}));
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::Answer{.text = "Shorter, please."});
        const Hold second = rig.nextHold();
        QVERIFY(rig.prompt(1).contains("Shorter, please."));
        QVERIFY(await(rig.engine->sendMessage(rig.run, "In Dutch.")));
        rig.decide(second);
        rig.decide(rig.nextHold());
        QVERIFY(rig.prompt(2).contains("In Dutch."));

        rig.decide(rig.nextHold(), decision::ReviewCommand());
        rig.decide(rig.nextHold(), decision::RejectCommand{"No files."});
        rig.decide(rig.nextHold());
        QCOMPARE(rig.end()["answer"], "Left alone.");
        QVERIFY(rig.prompt(4).contains("No files."));
        QVERIFY(!QFile::exists(rig.file("a")));
    }

    void otherStrategiesAreNotOfferedThinkAndIf()
    {
        EngineRig rig;
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QVERIFY(!rig.prompt(0).contains("think(") && !rig.prompt(0).contains("if("));
    }
};

REINS_TEST(GraphTest)

} // namespace reins::test

#include "GraphTest.moc"
