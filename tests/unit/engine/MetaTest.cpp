#include "support/Await.h"
#include "support/Files.h"
#include "support/MetaScript.h"
#include "support/Resuming.h"
#include "support/TestRegistry.h"

namespace reins::test {

class MetaTest : public QObject
{
    Q_OBJECT

    static void setUpGoal(EngineRig &rig)
    {
        rig.options.strategy = "meta";
        rig.options.agent = {};
        rig.options.task = "Write the sales total to a file";
    }

    static void scriptFailure(EngineRig &rig, const QString &command, const QJsonArray &tips = {})
    {
        scriptEpisode(rig.model, command);
        rig.model.say(verdictText(false, "Yes, it ran, and yes, it says true; but the total is missing."));
        rig.model.say(lessonsText({"Never guess."}, tips));
    }

    static void scriptSuccess(EngineRig &rig, const QString &command = "echo 42 > total")
    {
        scriptEpisode(rig.model, command, "It is 42.");
        rig.model.say(verdictText(true, "No error, no doubt."));
    }

    /// Fails once, and succeeds once it has been given the tip.
    static HttpResponse learnFromOneFailure(const HttpRequest &request)
    {
        const QString prompt = promptOf(request);
        if (request.headers["x-reins-purpose"] == "improve")
            return streamOf(lessonsText({}, {"Add the rows up."}));
        const bool lastWasStopped = prompt.section("<result command", -1).contains("Stopped by the user");
        if (prompt.contains("<result command") && !lastWasStopped)
            return streamOf("Final Answer: Written.");
        return streamOf(shellActionText(prompt.contains("Add the rows up.") ? QString("echo 42 > total")
                                                                            : QString("touch guess")));
    }

private slots:
    void addsUpLessonsAndJudgesByRealOutput()
    {
        EngineRig rig;
        setUpGoal(rig);
        rig.options.tips = {"Prices are in cents."};
        scriptFailure(rig, "echo $((6 * 111)) | tee guess", {"Use awk.", "prices are in cents"});
        scriptFailure(rig, "ls guess", {"Use awk.", "Skip the header."});
        scriptSuccess(rig);
        QCOMPARE(rig.runToEnd()["answer"], "It is 42.");

        const QJsonObject first = rig.model.requests().first().json();
        QVERIFY(first["messages"][1]["content"].toString().contains("\n\nThe goal: " + rig.options.task));
        QCOMPARE(rig.model.requests().at(2).headers["x-reins-purpose"], "evaluate");
        QVERIFY(rig.prompt(2).contains("666"));
        QVERIFY(rig.prompt(3).contains(rig.options.task));
        QVERIFY(rig.prompt(3).contains("666") && rig.prompt(3).contains("the total is missing"));
        QVERIFY(!rig.prompt(4).contains("666"));
        QVERIFY(rig.prompt(5).contains("No such file"));
        QVERIFY(rig.prompt(8).contains("- Prices are in cents.\n- Use awk.\n- Skip the header.\n"));
        QCOMPARE(rig.prompt(8).count("Never guess."), 1);
        const Lessons kept = await(rig.engine->library())->value(0);
        QCOMPARE(kept.goal, rig.options.task);
        QCOMPARE(kept.tips, QStringList({"Prices are in cents.", "Use awk.", "Skip the header."}));
        QVERIFY(rig.prompt(0).startsWith(kept.prompt));
    }

    void asksAgainForAVerdictThatIsNotTrueOrFalse()
    {
        EngineRig rig;
        setUpGoal(rig);
        scriptEpisode(rig.model, "true");
        rig.model.say("Yes, accomplished: true.");
        rig.model.say(verdictText(true, "a") + verdictText(false, "b"));
        rig.model.say("{\"accomplished\": \"maybe\"}");
        QCOMPARE(rig.runToEnd()["cause"], "replies");
        QVERIFY(await(rig.engine->library())->isEmpty());
    }

    void startsFromTheEntryForASimilarGoal()
    {
        for (const bool similar : {true, false}) {
            EngineRig rig;
            setUpGoal(rig);
            const QString goal =
                similar ? QString("Write the sales total to the terminal") : "Delete the file";
            QVERIFY(await(rig.engine->addToLibrary({{goal, "Be brief.", {}, {"Use awk."}}})));
            scriptSuccess(rig);
            QCOMPARE(rig.runToEnd()["status"], "finished");
            QCOMPARE(rig.prompt(0).startsWith("Be brief.") && rig.prompt(0).contains("Use awk."), similar);
            QCOMPARE(rig.events(EventType::Note).at(1).toJson().value("text").toString().contains(goal),
                     similar);
        }
    }

    void offersTheShellAloneForFifteenSteps()
    {
        EngineRig rig;
        setUpGoal(rig);
        rig.options.contextWindow = 4096;
        rig.options.rounds = 1;
        rig.model.setFallback([step = std::make_shared<int>()](const HttpRequest &request) {
            if (request.headers["x-reins-purpose"] != "step")
                return streamOf(verdictText(false, "It never ended."));
            if (++*step == 1)
                return streamOf(
                    "Action: write_to_file\nAction Input: {\"filename\": \"a\", \"text\": \"b\"}");
            return streamOf(shellActionText(QString("seq %1 3000").arg(*step)));
        });
        QCOMPARE(rig.runToEnd()["cause"], "rounds");
        QVERIFY(rig.prompt(1).contains("The commands are: execute_shell."));
        QCOMPARE(rig.events(EventType::Result).size(), 15);
        const QString judged = promptOf(rig.model.requests().last());
        QCOMPARE(judged.count("$ seq"), 14);
        QVERIFY(rig.events(EventType::Request).last().toJson().value("tokens").toInt() < 3072);
    }

    void keepsFilesAndSaysWhatRan_data()
    {
        QTest::addColumn<bool>("chosen");
        QTest::addColumn<bool>("network");
        QTest::addColumn<bool>("sandboxed");
        QTest::newRow("by choice") << true << false << true;
        QTest::newRow("with the network") << false << true << true;
        QTest::newRow("with no sandbox") << false << false << false;
    }

    void keepsFilesAndSaysWhatRan()
    {
        QFETCH(const bool, chosen);
        QFETCH(const bool, network);
        QFETCH(const bool, sandboxed);
        EngineRig rig;
        setUpGoal(rig);
        rig.options.keepFailedEpisodes = chosen;
        rig.options.sandbox = {.enabled = sandboxed, .network = network};
        rig.options.approval.allow = {"execute_shell"};
        scriptFailure(rig, "echo made > state");
        scriptSuccess(rig);
        QCOMPARE(rig.runToEnd()["status"], "finished");
        QCOMPARE(contentOf(rig.file("state")), "made\n");
        QVERIFY(rig.prompt(4).contains("$ echo made > state"));
    }

    void deploysOnlyOnceEverythingIsGranted()
    {
        const HttpServer cloud([](const HttpRequest &request) {
            return HttpResponse{.status = request.headers["authorization"] == "key-4711" ? 200 : 401,
                                .chunks = {"deployed"}};
        });
        EngineRig rig;
        setUpGoal(rig);
        const QString tools = rig.folder.filePath("tools");
        const QString keys = rig.folder.filePath("keys");
        makeFile(keys + "/credentials", "key-4711");
        makeFile(tools + "/deploy",
                 "#!/usr/bin/python3\nimport sys, urllib.request as r\n"
                 "q = r.Request(sys.argv[1], headers={\"Authorization\": open(sys.argv[2]).read()})\n"
                 "print(r.build_opener(r.ProxyHandler({})).open(q).read().decode())\n");
        QVERIFY(QFile::setPermissions(tools + "/deploy", QFile::ReadOwner | QFile::ExeOwner));
        const QString deploy = QString("%1/deploy %2 %3/credentials > receipt").arg(tools, cloud.url(), keys);
        rig.options.check = "grep deployed receipt";

        const QList<SandboxPolicy> tooLittle{{.network = true, .folders = {keys}},
                                             {.network = true, .folders = {tools}},
                                             {.folders = {tools, keys}}};
        rig.options.rounds = 0;
        for (const SandboxPolicy &grants : tooLittle) {
            rig.options.sandbox = grants;
            ++rig.options.rounds;
            scriptEpisode(rig.model, deploy);
            QCOMPARE(rig.runToEnd()["cause"], "rounds");
            QVERIFY(cloud.requests().isEmpty());
            rig.model.say(lessonsText({}, {}));
        }
        rig.options.sandbox = {.network = true, .folders = {tools, keys}};
        ++rig.options.rounds;
        scriptEpisode(rig.model, deploy, "Deployed.");
        QCOMPARE(rig.runToEnd()["answer"], "Deployed.");
        QCOMPARE(cloud.requests().size(), 1);
        QVERIFY(rig.prompt(2).contains("grep deployed receipt"));
        QVERIFY(rig.prompt(9).contains("Network: granted.\nOther folders: " + tools));
    }

    void carriesOnAfterTheEndWithoutUndoingItsSuccess()
    {
        EngineRig rig;
        setUpGoal(rig);
        scriptSuccess(rig);
        QCOMPARE(rig.runToEnd()["status"], "finished");
        QVERIFY(await(rig.engine->sendMessage(rig.run, "Copy it too.")));
        scriptFailure(rig, "rm total");
        scriptSuccess(rig, "cp total copy");
        QCOMPARE(rig.runToEnd()["status"], "finished");
        QCOMPARE(contentOf(rig.file("copy")), "42\n");
        QVERIFY(rig.prompt(5).contains("Copy it too.") && rig.prompt(7).contains("Copy it too."));
    }

    void runsAStoppedCheckAgain()
    {
        EngineRig rig;
        setUpGoal(rig);
        rig.options.check = "test -e begun || { touch begun; sleep 600; }";
        rig.model.say("Final Answer: Done.");
        QCOMPARE(rig.start(), "");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(rig.file("begun")), 60'000);
        rig.engine->stop(rig.run);
        QCOMPARE(rig.end()["status"], "paused");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
    }

    void resumesFromAnyEvent()
    {
        const auto setUp = [](EngineRig &rig) {
            setUpGoal(rig);
            rig.options.check = "grep 42 total";
            rig.model.setFallback(learnFromOneFailure);
        };
        const auto verify = [](EngineRig &rig, const Interruption &) {
            QCOMPARE(await(rig.engine->library())->value(0).tips, QStringList{"Add the rows up."});
        };
        verifyResumesAfterAnyCrash({.setUp = setUp, .verify = verify, .undone = {"guess"}});
        verifyResumesAfterAnyStop({setUp, verify});
    }
};

REINS_TEST(MetaTest)

} // namespace reins::test

#include "MetaTest.moc"
