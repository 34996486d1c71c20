#include "engine/replay/Replay.h"
#include "mcp/ServerFile.h"
#include "sandbox/Sandbox.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/McpServers.h"
#include "support/MetaScript.h"
#include "support/Pictures.h"
#include "support/Plans.h"
#include "support/Resuming.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

namespace reins::test {

class McpRunTest : public QObject
{
    Q_OBJECT

    static void allowAll(EngineRig &rig, const ScriptedMcp &lab)
    {
        rig.options.mcpFile = lab.file();
        rig.options.approval.allow = {"lab__*"};
    }

    static QString endingOf(EngineRig &rig)
    {
        const QJsonObject end = rig.runToEnd();
        return end["answer"].toString() + end["reason"].toString();
    }

    /// One call of lab__echo, and then the end.
    static void scriptEcho(const QString &strategy, ScriptedModel &model)
    {
        const QJsonObject args{{"text", "tea"}, {"count", 2}};
        const QString action = "Action: lab__echo\nAction Input: " + toDisplayText(args);
        if (strategy == "autogpt") {
            model.propose("lab__echo", args);
            model.finish("Done.");
        } else if (strategy == "tools") {
            model.respond(streamOfCalls({callOf("1", "lab__echo", args)}));
            model.say("Done.");
        } else if (strategy == "graph") {
            model.say(planOf({nodeOf(1, "lab__echo", "'text': 'tea', 'count': 2"),
                              nodeOf(2, "think", "'about': '__&1.output__'")}));
            model.say("Done.");
        } else if (strategy == "code") {
            for (const QString &reply :
                 QStringList{"Print the echo.", "Action: execute_shell\nAction Input: ls", action,
                             "Final Answer: Ready.", "1. Print the file.",
                             "print(open('tool-results/1-1.txt').read().upper())",
                             R"({"passed": true, "feedback": "Done."})"})
                model.say(reply);
        } else {
            model.say(action);
            model.say("Final Answer: Done.");
            model.say(verdictText(true, "It echoed."));
        }
    }

private slots:
    void passesOnAllThatAServerSays()
    {
        EngineRig rig;
        const ScriptedMcp lab({"wordy"});
        allowAll(rig, lab);
        rig.options.strategy = "tools";
        rig.options.contextWindow = 100'000;
        rig.model.respond(streamOfCalls(
            {callOf("1", "lab__picture", {{"data", QString::fromLatin1(pictureFile(60, 40).toBase64())}})}));
        rig.model.say("Done.");
        QCOMPARE(endingOf(rig), "Done.");
        const HttpRequest sent = rig.model.requests().last();
        for (const char *part : {"Echo before you append.", "Never shouts.", "data:image/png;base64,"})
            QVERIFY2(sent.body.contains(part), part);
        VERIFY_SAYS(resultOf(sent, "1"), "{\"bars\":7}");
        QVERIFY(!sent.body.contains("oneOf"));
        QCOMPARE(rig.replayDifference(), "");
    }

    void honoursListsOfTools()
    {
        EngineRig rig;
        const ScriptedMcp lab;
        QJsonObject entry = lab.config.toJson();
        entry["includeTools"] = QJsonArray{"Echo", "lab__fail", "die"};
        entry["excludeTools"] = QJsonArray{"die", "ecko"};
        rig.options.mcpFile = rig.folder.filePath("mcp.json");
        makeFile(rig.options.mcpFile, toJsonText(QJsonObject{{"lab", entry}}));
        rig.options.strategy = "tools";
        rig.model.say("Done.");
        QCOMPARE(endingOf(rig), "Done.");
        const QByteArray body = rig.model.requests().first().body;
        QVERIFY(body.contains("lab__echo") && body.contains("lab__fail"));
        QCOMPARE(body.count("\"lab__"), 2);
        VERIFY_SAYS(rig.notes(), "names tools that it does not have: ecko.");
    }

    void servesEveryStrategyAndReplays_data()
    {
        QTest::addColumn<QString>("strategy");
        for (const QString &name : QStringList{"autogpt", "react", "meta", "graph", "code", "tools"})
            QTest::newRow(qPrintable(name)) << name;
    }

    void servesEveryStrategyAndReplays()
    {
        QFETCH(const QString, strategy);
        if (const Result<> sandbox = Sandbox::probe(); !sandbox && strategy == "code")
            QSKIP(qPrintable(sandbox.error()));
        const ScriptedMcp lab;
        EngineRig rig;
        allowAll(rig, lab);
        rig.options.strategy = strategy;
        rig.options.contextWindow = 32'000;
        scriptEcho(strategy, rig.model);
        const QHash<QString, QString> answers{{"code", "ECHO: TEATEA\n\nDone."},
                                              {"graph", "The plan ran: lab__echo, think."}};
        QCOMPARE(endingOf(rig), answers.value(strategy, "Done."));
        QCOMPARE(lab.calls(), 1);
        QVERIFY(rig.model.requests().last().body.contains("echo: teatea"));
        const QByteArray offer = rig.model.requests().at(strategy == "code" ? 1 : 0).body;
        QVERIFY(offer.contains("lab__notes_list") && offer.contains("Does echo."));
        if (strategy == "tools") {
            QVERIFY(offer.contains(R"({"type":"object","properties":{"text":{"type":"string"},)"
                                   R"("count":{"type":"integer","minimum":1}},"required":["text"]})"));
        }

        rig.restart();
        QVERIFY(!lab.hasProcessLeft());
        QVERIFY(QFile::remove(rig.options.mcpFile));
        const Result<ReplayReport> report = await(replayRun(*rig.engine, rig.run));
        QVERIFY(report);
        QVERIFY2(!report->difference && report->requests > 0, qPrintable(report->verdict()));
        QCOMPARE(lab.processes().size(), 1);
    }

    void holdsAToolUnlessARuleOrItsClassCoversIt()
    {
        ScriptedMcp lab;
        lab.config.toolClasses = {{"picture", CommandClass::Read}};
        lab.config.disabledTools = {"flood"};
        EngineRig rig;
        rig.options.mcpFile = lab.file();
        rig.options.approval.allow = {"lab__fail", "lab__ehco"};
        rig.options.approval.deny = {"LAB__die"};
        for (const QString &tool : QStringList{"picture", "fail", "die", "flood"})
            rig.model.propose("lab__" + tool, {});
        for (const QString &text : QStringList{"rejected", "edited", "always", "unasked"})
            rig.model.propose("lab__echo", {{"text", text}});
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), QString());

        const Hold first = rig.nextHold();
        QCOMPARE(commandIn(first).commandClass, CommandClass::External);
        VERIFY_SAYS(commandIn(first).preview.warning, "outside the sandbox");
        QCOMPARE(lab.calls(), 2);
        rig.decide(first, decision::RejectCommand());
        rig.decide(rig.nextHold(),
                   decision::RunCommand{.args = QJsonObject{{"text", "mine"}}, .approveNext = 5});
        rig.decide(rig.nextHold(), decision::RunCommand{.alwaysAllow = true});
        QCOMPARE(rig.end()["answer"], "Done.");

        QStringList sent;
        for (const QJsonObject &call : lab.received("tools/call"))
            sent.append(call["params"]["arguments"]["text"].toString(call["params"]["name"].toString()));
        QCOMPARE(sent, (QStringList{"picture", "fail", "mine", "always", "unasked"}));
        QVERIFY(!rig.prompt(0).contains("lab__die") && !rig.prompt(0).contains("lab__flood"));
        VERIFY_SAYS(rig.notes(), "A rule names “lab__ehco”");
    }

    void refusesAnUnknownServerOrAFileThatTheAgentCouldRewrite()
    {
        const ScriptedMcp lab;
        EngineRig rig;
        rig.options.mcpFile = lab.file();
        rig.options.approval.deny = {"lob__*"};
        VERIFY_SAYS(rig.start(), "MCP tools are named lab__TOOL");
        rig.options.approval.deny.clear();
        rig.options.mcpFile = rig.file("mcp.json");
        makeFile(rig.options.mcpFile, contentOf(lab.file()));
        VERIFY_SAYS(rig.start(), "the agent could rewrite it");
        QVERIFY(lab.processes().isEmpty());
    }

    void outlivesItsServersAndJournalsNoKey()
    {
        qputenv("REINS_TEST_KEY", "sesame-from-outside");
        ScriptedMcp lab;
        lab.config.env = {{"API_KEY", "${REINS_TEST_KEY}"}, {"TOKEN", "sesame-written-out"}};
        lab.config.timeoutSeconds = 2;
        ScriptedMcp broken({"crash"});
        broken.config.name = "broken";
        ScriptedMcp off;
        off.config.name = "off";
        off.config.disabled = true;
        EngineRig rig;
        QVERIFY(mcp::saveServers(rig.dataFolder(), {broken.config, off.config}));
        allowAll(rig, lab);
        for (const QString &tool : QStringList{"die", "hang", "leak"})
            rig.model.propose("lab__" + tool, {});
        rig.model.finish("Done.");
        QCOMPARE(endingOf(rig), "Done.");

        VERIFY_SAYS(rig.prompt(1), "exit code 3");
        VERIFY_SAYS(rig.prompt(2), "did not answer within 2 s");
        VERIFY_SAYS(rig.prompt(3), "[hidden secret: TOKEN]");
        VERIFY_SAYS(rig.notes(), "“broken” did not start");
        QVERIFY(off.processes().isEmpty() && !rig.prompt(3).contains("sesame"));
        QTRY_VERIFY_WITH_TIMEOUT(!lab.hasProcessLeft(), 60'000);
        QCOMPARE(filesHolding(rig.dataFolder(), "sesame"), QStringList());
    }

    void hidesSecretsInTheLogOfAServerThatDidNotStart()
    {
        ScriptedMcp lab;
        lab.config.command = "sh";
        lab.config.args = {"-c", "cat .env >&2; exit 1"};
        lab.config.cwd = "${workspaceFolder}";
        EngineRig rig;
        allowAll(rig, lab);
        makeFile(rig.file(".env"), "DB_PASSWORD=Zq81mmPP02\n");
        rig.model.finish("Done.");
        QCOMPARE(endingOf(rig), "Done.");
        VERIFY_SAYS(rig.notes(), "DB_PASSWORD=[hidden");
    }

    void recordsWhatAToolChangesAndNeverRepeatsItAfterACrash()
    {
        ScriptedMcp lab;
        lab.config.cwd = "${workspaceFolder}";
        EngineRig rig;
        allowAll(rig, lab);
        makeFile(rig.file("log.txt"), "old\n");
        rig.model.propose("lab__append", {{"path", "log.txt"}, {"text", "new\n"}});
        rig.model.finish("Done.");
        QCOMPARE(endingOf(rig), "Done.");
        const QList<Event> snapshots = rig.events(EventType::Files);
        QCOMPARE(snapshots.size(), 2);
        QCOMPARE(snapshots.last().toJson().value("by"), "agent");
        QCOMPARE(*await(rig.engine->fileVersion(rig.run, snapshots.first().seq, "log.txt")), "old\n");
        QCOMPARE(*await(rig.engine->fileVersion(rig.run, snapshots.last().seq, "log.txt")), "old\nnew\n");

        QVERIFY(crashAfter(rig, rig.events(EventType::Decision).first().seq).inDoubt);
        rig.model.propose("lab__echo", {{"text", "back"}});
        rig.model.finish("Resumed.");
        QCOMPARE(endingOf(rig), "Resumed.");
        VERIFY_SAYS(rig.prompt(2).toLower(), "outcome unknown");
        VERIFY_SAYS(rig.prompt(3), "echo: back");
        QCOMPARE(contentOf(rig.file("log.txt")), "old\nnew\n");
        QCOMPARE(rig.events(EventType::Tools).size(), 1);
    }

    void stopsACallAndKeepsTheToolsOfAServerThatIsDown()
    {
        ScriptedMcp lab;
        EngineRig rig;
        allowAll(rig, lab);
        rig.model.propose("lab__hang", {});
        QCOMPARE(rig.start(), QString());
        QTRY_COMPARE_WITH_TIMEOUT(lab.calls(), 1, 60'000);
        rig.engine->stop(rig.run);
        QCOMPARE(rig.end()["status"], "paused");
        rig.restart();
        QCOMPARE(lab.received("notifications/cancelled").size(), 1);

        lab.config.args.append("crash");
        allowAll(rig, lab);
        rig.model.propose("lab__echo", {{"text", "anyone?"}});
        rig.model.finish("Done.");
        QCOMPARE(endingOf(rig), "Done.");
        VERIFY_SAYS(rig.notes(), "It is tried again");
        VERIFY_SAYS(rig.prompt(2), "The call was not made.");
        QCOMPARE(lab.calls(), 1);
    }

    void stopsWhileAServerStarts()
    {
        ScriptedMcp lab({"mute"});
        lab.config.startSeconds = 3600;
        EngineRig rig;
        allowAll(rig, lab);
        QCOMPARE(rig.start(), QString());
        QTRY_VERIFY_WITH_TIMEOUT(lab.hasProcessLeft(), 60'000);
        rig.engine->stop(rig.run);
        QCOMPARE(rig.end()["status"], "paused");
        QVERIFY(!lab.hasProcessLeft() && rig.model.requests().isEmpty());
    }
};

REINS_TEST(McpRunTest)

} // namespace reins::test

#include "McpRunTest.moc"
