#include "support/Await.h"
#include "support/Files.h"
#include "support/Plans.h"
#include "support/Resuming.h"
#include "support/TestRegistry.h"

#include <QJsonArray>

namespace reins::test {

class ParallelTest : public QObject
{
    Q_OBJECT

    static QStringList thinkers(int count)
    {
        QStringList nodes;
        for (int id = 1; id <= count; ++id)
            nodes.append(nodeOf(id, "think", QString("'about': 't%1'").arg(id)));
        return nodes;
    }

    static HttpResponse echo(const HttpRequest &request, int delayMs)
    {
        HttpResponse response = streamOf(lastMessageOf(request).toUpper());
        response.delayMs = delayMs;
        return response;
    }

    /// Starts a plan of held commands, and gives their holds.
    static QList<Hold> holdAll(EngineRig &rig, const QStringList &commands)
    {
        useGraph(rig.options);
        rig.options.approval.mode = ApprovalMode::Ask;
        QStringList nodes;
        for (const QString &command : commands)
            nodes.append(nodeOf(static_cast<int>(nodes.size()), command,
                                command == "recall" ? QString("'query': 'x'") : QString()));
        rig.model.say(planOf(nodes));
        rig.start();
        rig.decide(rig.nextHold());
        return nextHolds(rig, commands.size());
    }

    static QList<Hold> nextHolds(EngineRig &rig, qsizetype count)
    {
        QList<Hold> holds;
        while (holds.size() < count)
            holds.append(rig.nextHold());
        return holds;
    }

    static void awaitResults(EngineRig &rig, int count)
    {
        QTRY_COMPARE_WITH_TIMEOUT(rig.events(EventType::Result).size(), count, 30'000);
    }

    /// The first node is slow, so nodes finish out of order.
    static Scenario branchingScenario()
    {
        const auto respond = [](const HttpRequest &request) {
            const QByteArray purpose = request.headers["x-reins-purpose"];
            if (purpose == "think")
                return echo(request, lastMessageOf(request) == "t1" ? 20 : 0);
            if (purpose == "if")
                return streamOf("{\"result\": false}");
            const QString both = "__&1.thought__ __&2.thought__";
            if (promptOf(request).contains("Node 5 failed"))
                return streamOf(planOf({nodeOf(7, "write_to_file", "'filename': 'a', 'text': '" + both + "'"),
                                        nodeOf(8, "tell_user", "'content': '" + both + "'")}));
            return streamOf(planOf(
                thinkers(2)
                + QStringList{nodeOf(3, "if", "'condition': '__&2.thought__'"),
                              nodeOf(4, "tell_user", "'content': 'never'",
                                     "'when': {'node': 3, 'field': 'result', 'equals': true}"),
                              nodeOf(5, "write_to_file", "'filename': 'a', 'text': '" + both + "'"),
                              nodeOf(6, "tell_user", "'content': '" + both + "'", "'after': [4, 5]")}));
        };
        return {.setUp =
                    [respond](EngineRig &rig) {
                        useGraph(rig.options);
                        rig.options.approval.mode = ApprovalMode::Ask;
                        rig.model.setFallback(respond);
                    },
                .verify =
                    [](EngineRig &rig, const Interruption &interruption) {
                        QCOMPARE(rig.events(EventType::Result).size(), interruption.inDoubt ? 6 : 5);
                    },
                .decide = [](const Hold &) { return Decision(); }};
    }

private slots:
    void resumesAfterAnyCrash() { verifyResumesAfterAnyCrash(branchingScenario()); }
    void resumesAfterAnyStop() { verifyResumesAfterAnyStop(branchingScenario()); }

    void runsEightAtOnceAndStopsThemAll()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.model.say(planOf(thinkers(12)));
        rig.model.setFallback([](const HttpRequest &request) { return echo(request, 600'000); });
        QCOMPARE(rig.start(), "");
        QTRY_COMPARE_WITH_TIMEOUT(rig.model.requests().size(), 9, 30'000);
        QCOMPARE(rig.events(EventType::Command).size(), 8);
        rig.engine->stop(rig.run);
        QCOMPARE(rig.end()["status"], "paused");
        QCOMPARE(rig.events(EventType::Suspended).size(), 8);

        rig.model.setFallback([](const HttpRequest &request) { return echo(request, 0); });
        QCOMPARE(rig.runToEnd()["status"], "finished");
        QCOMPARE(rig.events(EventType::Result).size(), 12);
    }

    void aPauseLetsRunningNodesEnd()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.model.say(planOf(thinkers(10)));
        rig.model.setFallback([&rig](const HttpRequest &request) {
            rig.engine->pause(rig.run);
            return echo(request, 200);
        });
        QCOMPARE(rig.runToEnd()["status"], "paused");
        QCOMPARE(rig.events(EventType::Result).size(), 8);

        rig.model.setFallback([](const HttpRequest &request) { return echo(request, 0); });
        QCOMPARE(rig.runToEnd()["status"], "finished");
        QCOMPARE(rig.model.requests().size(), 11);
    }

    void theBudgetCountsCallsInFlight()
    {
        EngineRig rig;
        useGraph(rig.options);
        // A think call may write 4,096 tokens, which here cost $4.
        rig.options.price = Price{.output = 1000};
        rig.options.budget = 10;
        rig.model.say(planOf(thinkers(8)));
        rig.model.setFallback([](const HttpRequest &request) { return echo(request, 50); });
        QCOMPARE(rig.runToEnd()["cause"], "budget");
        QCOMPARE(rig.events(EventType::Result).size(), 3);

        rig.options.budget = 100;
        QCOMPARE(rig.runToEnd()["status"], "finished");
        QCOMPARE(rig.model.requests().size(), 9);
    }

    void aRefusedCallReleasesTheHoldsBesideIt()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.model.say(planOf(thinkers(1) << nodeOf(2, "ask_user", "'question': 'Well?'")));
        rig.model.respond(errorOf(401, "Incorrect key", "invalid_api_key"));
        QCOMPARE(rig.runToEnd()["cause"], "server");
    }

    void holdsAreDecidedInAnyOrderAndSurviveAPause()
    {
        EngineRig rig;
        const QList<Hold> holds = holdAll(rig, QStringList(4, "list_files"));
        rig.decide(holds[2]);
        awaitResults(rig, 1);
        rig.decide(holds[0], decision::Pause());
        QCOMPARE(rig.end()["status"], "paused");

        rig.restart();
        QCOMPARE(rig.resume(), "");
        for (const Hold &hold : nextHolds(rig, 3)) {
            QVERIFY(hold.effect != holds[2].effect);
            rig.decide(hold);
        }
        QCOMPARE(rig.end()["status"], "finished");
        QCOMPARE(rig.events(EventType::Result).size(), 4);
    }

    void alwaysAllowAndNextReleaseWhatIsHeld()
    {
        EngineRig rig;
        const QList<Hold> holds =
            holdAll(rig, {"list_files", "recall", "list_files", "recall", "recall", "list_files"});
        rig.decide(holds[2], decision::RunCommand{.alwaysAllow = true});
        awaitResults(rig, 3);
        rig.decide(holds[4], decision::RunCommand{.approveNext = 1});
        awaitResults(rig, 5);
        rig.decide(holds[3]);
        QCOMPARE(rig.end()["status"], "finished");

        QStringList byUser;
        for (const Event &decision : rig.events(EventType::Decision)) {
            if (decision.toJson().value("by") == "user")
                byUser.append(decision.effect.text());
        }
        QCOMPARE(byUser,
                 (QStringList{holds[2].effect.text(), holds[4].effect.text(), holds[3].effect.text()}));
    }

    void nextNeverReleasesAnExternalCommand()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.options.sandbox.enabled = false;
        rig.model.say(
            planOf({nodeOf(1, "list_agents", ""), nodeOf(2, "execute_shell", "'command': 'true'")}));
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold());
        const QList<Hold> holds = nextHolds(rig, 2);
        QCOMPARE(commandIn(holds[1]).commandClass, CommandClass::External);
        rig.decide(holds[0], decision::RunCommand{.approveNext = 5});
        awaitResults(rig, 1);
        rig.engine->pause(rig.run);
        QCOMPARE(rig.end()["status"], "paused");
        QCOMPARE(rig.events(EventType::Decision).size(), 1);
    }

    void subAgentsGetKeysInPlanOrder()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.model.say(planOf({nodeOf(1, "start_agent", "'name': 'A', 'task': 't', 'prompt': 'slow'"),
                              nodeOf(2, "start_agent", "'name': 'B', 'task': 't', 'prompt': 'fast'"),
                              nodeOf(3, "message_agent", "'key': '__&2.key__', 'message': 'more'"),
                              nodeOf(4, "tell_user", "'content': '__&1.key__ __&2.key__ __&3.output__'")}));
        rig.model.setFallback([](const HttpRequest &request) {
            return echo(request, lastMessageOf(request) == "slow" ? 100 : 0);
        });
        QCOMPARE(rig.runToEnd()["answer"], "0 1 MORE");
        QVERIFY(rig.prompt(3).contains("FAST") && !rig.prompt(3).contains("SLOW"));
    }

    void filesChangeInPlanOrderEachUnderItsOwnNode()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.model.say(planOf({nodeOf(1, "execute_shell", "'command': 'sleep 0.1; echo A > log'"),
                              nodeOf(2, "append_to_file", "'filename': 'log', 'text': 'B'"),
                              nodeOf(3, "read_file", "'filename': 'log'"),
                              nodeOf(4, "execute_shell", "'command': 'printf C >> log'"),
                              nodeOf(5, "tell_user", "'content': '__&3.output__'")}));
        QCOMPARE(rig.runToEnd()["answer"], "A\nB");
        QCOMPARE(contentOf(rig.file("log")), "A\nBC");
        QStringList changers;
        for (const Event &files : rig.events(EventType::Files))
            changers.append(files.effect.branch());
        QCOMPARE(changers.join(' '), "node1 node2 node4");
    }

    void runsTheLargestPlanInASmallWindow()
    {
        EngineRig rig;
        useGraph(rig.options);
        rig.options.contextWindow = 4096;
        QStringList nodes{nodeOf(0, "read_file", "'filename': 'gone'")};
        for (int id = 1; id < 200; ++id)
            nodes.append(nodeOf(id, "tell_user", "'content': 'x'"));
        rig.model.say(planOf(nodes));
        rig.model.say(planOf({nodeOf(200, "tell_user", "'content': 'y'")}));
        QCOMPARE(rig.runToEnd()["answer"], "x\n\ny");
        QVERIFY(rig.events(EventType::Request).last().toJson().value("tokens").toInt() <= 3072);
        QVERIFY(rig.prompt(1).contains("Node 0 failed"));
    }
};

REINS_TEST(ParallelTest)

} // namespace reins::test

#include "ParallelTest.moc"
