#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/Resuming.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

namespace reins::test {

/// The help that small models get, and that others do not.
class SmallModelTest : public QObject
{
    Q_OBJECT

    static void actAsLlamaCpp(EngineRig &rig, bool keepsCalls = true)
    {
        rig.model.serve(
            "/props", {.chunks = {R"({"default_generation_settings": {"n_ctx": 8192}, "chat_template_caps": )"
                                  R"({"supports_tools": true, "supports_tool_calls": )"
                                  + QByteArray(keepsCalls ? "true" : "false") + "}}"}});
    }

    static QString tagged(const QString &file) { return "<tool_call>\n" + call(file) + "\n</tool_call>"; }

    static QString call(const QString &file)
    {
        return QString(R"({"name": "write_to_file", "arguments": {"filename": "%1", "text": "x"}})")
            .arg(file);
    }

    static bool allows(const EngineRig &rig, qsizetype request, const QByteArray &command)
    {
        return rig.model.requests().value(request).body.contains(R"("enum":[")" + command + R"("])");
    }

private slots:
    void listsFewerCommandsInASmallWindow()
    {
        const auto lists = [](const std::function<void(RunOptions &)> &change) {
            EngineRig rig;
            change(rig.options);
            rig.model.propose("list_agents", {});
            rig.model.finish("Done.");
            rig.runToEnd();
            if (!rig.events(EventType::Result).value(0).toJson().value("ok").toBool())
                QTest::qFail("The command did not run.", __FILE__, __LINE__);
            return rig.prompt(0).contains("- list_agents(");
        };
        QVERIFY(!lists([](RunOptions &) {}));
        QVERIFY(lists([](RunOptions &options) { options.contextWindow = 32'768; }));
        QVERIFY(lists([](RunOptions &options) { options.listAllCommands = true; }));
        QVERIFY(lists([](RunOptions &options) { options.task = "Use list_agents."; }));
        QVERIFY(lists([](RunOptions &options) { options.approval.allow = {"list_agents"}; }));
    }

    void takesTheFirstOfSeveralActions()
    {
        const QString action = "Thought: Next.\nAction: write_to_file\nAction Input: {\"filename\": \"%1\", "
                               "\"text\": \"x\"}\n\n";
        for (const bool small : {true, false}) {
            EngineRig rig;
            if (small)
                actAsLlamaCpp(rig);
            rig.options.strategy = "react";
            rig.options.check = "true";
            rig.model.say(action.arg("first.txt") + action.arg("imagined.txt")
                          + "Final Answer: Both are written.");
            rig.model.say("Final Answer: Done.");
            QCOMPARE(rig.runToEnd().value("answer"), "Done.");
            QCOMPARE(QFile::exists(rig.file("first.txt")), small);
            QVERIFY(!QFile::exists(rig.file("imagined.txt")));
            QCOMPARE(rig.prompt(1).contains("imagined.txt"), !small);
        }
    }

    void barsTheCommandOfALoopAndStillPausesAtTheFifth()
    {
        for (const bool small : {true, false}) {
            EngineRig rig;
            if (small)
                actAsLlamaCpp(rig);
            rig.model.setFallback([](const HttpRequest &) {
                return streamOf(proposalText("execute_shell", {{"command", "echo >> count"}}));
            });
            const QJsonObject end = rig.runToEnd();
            QCOMPARE(end["cause"], "loop");
            QCOMPARE(end["steps"], 5);
            QCOMPARE(contentOf(rig.file("count")).size(), small ? 2 : 5);
            QVERIFY(rig.model.requests().at(1).body.contains(R"("enum":["execute_shell"])"));
            QCOMPARE(rig.model.requests().at(2).body.contains(R"("enum":["execute_shell"])"), !small);
            QCOMPARE(rig.replayDifference(), "");
        }
    }

    void looksAtTheEvidenceOnceUnlessACheckFollows()
    {
        for (const QString &check : {QString(), QString("true")}) {
            EngineRig rig;
            actAsLlamaCpp(rig);
            rig.options.contextWindow = 4096;
            rig.options.check = check;
            rig.options.task = "Write notes.txt and sum.csv.";
            rig.model.propose("execute_shell", {{"command", "touch notes.txt"}});
            rig.model.finish("First.");
            rig.model.finish("Second.");
            QCOMPARE(rig.runToEnd()["answer"], check.isEmpty() ? QString("Second.") : QString("First."));
            QCOMPARE(rig.prompt(2).contains(
                         "You have changed notes.txt.\nThe request names sum.csv, and there is no"),
                     check.isEmpty());
            QCOMPARE(rig.replayDifference(), "");
        }
    }

    void doubtsANumberThatNoResultHasShown()
    {
        for (const QString &saved : {QString("37"), QString("85")}) {
            EngineRig rig;
            actAsLlamaCpp(rig);
            rig.options.task = "Write the sum of a.txt to b.txt.";
            makeFile(rig.file("a.txt"), "37\n48\n");
            rig.model.propose("write_to_file", {{"filename", "b.txt"}, {"text", saved}});
            rig.model.finish("Done.");
            QCOMPARE(rig.runToEnd()["answer"], "Done.");
            QCOMPARE(rig.prompt(1).contains("No result has shown the number " + saved), saved == "85");
            QCOMPARE(rig.model.requests().last().body.contains(R"("enum":["task_complete"])"), saved == "37");
        }
    }

    void getsAShortFileWholeAndOnlyAGlimpseOfALongOne()
    {
        EngineRig rig;
        actAsLlamaCpp(rig);
        makeFile(rig.file("short"), "one\ntwo\nthree\n");
        makeFile(rig.file("long"), QByteArray("The tide comes in.\n").repeated(3000));
        rig.model.propose("read_file", {{"filename", "short"}, {"offset", 2}, {"limit", 1}});
        rig.model.propose("read_file", {{"filename", "long"}});
        rig.model.propose("execute_python_code", {{"code", "print(tide)"}});
        rig.model.finishTwice("Done.");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        VERIFY_SAYS(rig.prompt(1), "one\ntwo\nthree\n");
        VERIFY_SAYS(rig.prompt(2), "too long to read through");
        QVERIFY(rig.prompt(2).count("The tide comes in.") < 60);
        VERIFY_SAYS(rig.prompt(3), "'tide' is not defined\nThe mistake is in the code that you just sent");
    }

    void endsTheHelpWhenTheRunMovesToAnotherServer()
    {
        EngineRig rig;
        rig.options.profile = "ollama";
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.propose("list_files", {});
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), "");
        rig.nextHold();
        rig.restart();
        rig.options.profile = "vllm";
        rig.options.approval.mode = ApprovalMode::All;
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
    }

    void finishesAtOnceWhenNothingIsAmiss_data()
    {
        QTest::addColumn<QString>("then");
        QTest::addColumn<QString>("gap");
        QTest::newRow("tested") << "true" << "";
        QTest::newRow("failing") << "false" << "The last program that you ran failed.";
        QTest::newRow("untested") << "" << "You have not run the project's tests";
    }

    void finishesAtOnceWhenNothingIsAmiss()
    {
        QFETCH(QString, then);
        QFETCH(QString, gap);
        EngineRig rig;
        actAsLlamaCpp(rig);
        makeFile(rig.file("test_sum.txt"), "");
        rig.model.propose("write_to_file", {{"filename", "sum.py"}, {"text", "pass"}});
        if (!then.isEmpty())
            rig.model.propose("execute_shell", {{"command", then}});
        rig.model.finish("First.");
        rig.model.finish("Second.");
        QCOMPARE(rig.runToEnd()["answer"], gap.isEmpty() ? QString("First.") : QString("Second."));
        const HttpRequest last = rig.model.requests().last();
        QVERIFY(gap.isEmpty() || promptOf(last).contains(gap));
        QCOMPARE(last.body.contains(R"("enum":["task_complete"])"), gap.isEmpty());
        QVERIFY(!rig.model.requests().first().body.contains(R"("enum":["write_to_file"])"));
    }

    void readsTheShortFilesThatTheTaskNamesWhereNobodyNeedsToApprove()
    {
        for (const ApprovalMode mode : {ApprovalMode::Reads, ApprovalMode::Ask}) {
            EngineRig rig;
            actAsLlamaCpp(rig);
            rig.options.approval.mode = mode;
            rig.options.check = "true";
            rig.options.task = "Compare data.txt with long.txt, secrets.json and .env. Do not open a.txt.";
            for (const char *name : {"data.txt", "a.txt", ".env", "secrets.json"})
                makeFile(rig.file(QString::fromUtf8(name)), "Content of " + QByteArray(name));
            makeFile(rig.file("long.txt"), QByteArray("Content of\n").repeated(2000));
            rig.model.finish("Done.");
            QCOMPARE(rig.runToEnd()["answer"], "Done.");
            QCOMPARE(rig.prompt(0).count("Content of"), mode == ApprovalMode::Reads ? 1 : 0);
            QCOMPARE(rig.replayDifference(), "");
        }
    }

    void readsTheFewFilesThatAFileNamesOrImports()
    {
        EngineRig rig;
        actAsLlamaCpp(rig);
        rig.options.check = "true";
        rig.options.task = "Look at index.txt. Do not open private.txt.";
        makeFile(rig.file("index.txt"), "See second.txt, private.txt and secret.txt\n");
        makeFile(rig.file("second.txt"), "Content of second, and see third.txt\n");
        makeFile(rig.file("check.py"), "from shop.cart import total\n");
        makeFile(rig.file("all.md"), "third.txt, a.txt and b.txt\n");
        for (const char *name : {"third.txt", "a.txt", "b.txt", "private.txt", "secret.txt", "shop/cart.py"})
            makeFile(rig.file(QString::fromUtf8(name)), "Content of " + QByteArray(name));
        rig.model.propose("read_file", {{"filename", "check.py"}});
        rig.model.propose("read_file", {{"filename", "all.md"}});
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        VERIFY_SAYS(rig.prompt(0), "Content of second");
        VERIFY_SAYS(rig.prompt(1), "Content of shop/cart.py");
        QCOMPARE(rig.prompt(2).count("Content of"), 2);
        QCOMPARE(rig.replayDifference(), "");
    }

    void readsTheCodeOfATinyProjectAndAFileThatAChangeFailedOn()
    {
        for (const int files : {4, 5}) {
            EngineRig rig;
            actAsLlamaCpp(rig);
            rig.options.check = "true";
            for (int number = 1; number <= files; ++number)
                makeFile(rig.file(QString("part%1.py").arg(number)), "# Content of a part\n");
            makeFile(rig.file("diary.txt"), "Content of the diary\n");
            rig.model.propose("write_to_file", {{"filename", "diary.txt"}, {"text", "x"}});
            rig.model.finish("Done.");
            QCOMPARE(rig.runToEnd()["answer"], "Done.");
            QCOMPARE(rig.prompt(0).count("Content of"), files == 4 ? 4 : 0);
            VERIFY_SAYS(rig.prompt(1), "Content of the diary");
        }
    }

    void readsNoLinkAndNoFileThatTheUserRuledOut()
    {
        EngineRig rig;
        actAsLlamaCpp(rig);
        rig.options.check = "true";
        rig.options.task = "Mend the bug. Do not open keys.py.";
        rig.options.maxSteps = 1;
        makeFile(rig.file("AGENTS.md"), "Never read Vault.py.\n");
        for (const char *name : {"main.py", "src/keys.py", "vault.py", ".env", "diary.md"})
            makeFile(rig.file(QString::fromUtf8(name)), "Content of " + QByteArray(name));
        QVERIFY(QFile::link(".env", rig.file("settings.py")));
        makeFile(rig.file("index.md"), "diary.md\n");
        rig.model.propose("list_files", {});
        rig.model.propose("read_file", {{"filename", "index.md"}});
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["cause"], "step_limit");
        QVERIFY(await(rig.engine->sendMessage(rig.run, "Do not look at diary.md.")));
        QVERIFY(await(rig.engine->sendMessage(rig.run, "Go on.")));
        rig.options.maxSteps = 5;
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        VERIFY_SAYS(rig.prompt(2), "Content of main.py");
        QCOMPARE(rig.prompt(2).count("Content of"), 1);
    }

    void turnsToPythonOnlyForJsonThatItWroteWhole()
    {
        EngineRig rig;
        actAsLlamaCpp(rig);
        rig.options.check = "true";
        makeFile(rig.file("log.json"), "{}\n{}\n");
        rig.model.propose("append_to_file", {{"filename", "log.json"}, {"text", "{}\n"}});
        rig.model.propose("write_to_file", {{"filename", "new.json"}, {"text", "{"}});
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QVERIFY(allows(rig, 1, "read_file") && !allows(rig, 2, "read_file"));
    }

    void refusesToLoseMostOfTheUsersFile()
    {
        for (const bool small : {true, false}) {
            EngineRig rig;
            if (small)
                actAsLlamaCpp(rig);
            rig.options.check = "true";
            makeFile(rig.file("list"), "nails\nglue\n");
            rig.model.propose("read_file", {{"filename", "list"}});
            rig.model.propose("write_to_file", {{"filename", "list"}, {"text", "nails\nglue\nwire\n"}});
            rig.model.propose("write_to_file", {{"filename", "list"}, {"text", "tape\n"}});
            rig.model.finish("Done.");
            QCOMPARE(rig.runToEnd()["answer"], "Done.");
            QCOMPARE(contentOf(rig.file("list")),
                     small ? QByteArray("nails\nglue\nwire\n") : QByteArray("tape\n"));
        }
    }

    void hasAShortFileWrittenAgainAfterAFailedEdit()
    {
        EngineRig rig;
        actAsLlamaCpp(rig);
        makeFile(rig.file("a.py"), "print(one)\n");
        rig.model.propose("list_files", {});
        rig.model.propose("edit_file", {{"filename", "a.py"}, {"old", "two"}, {"new", "1"}});
        rig.model.propose("write_to_file", {{"filename", "a.py"}, {"text", "print(one\n"}});
        rig.model.finish("First.");
        rig.model.propose("write_to_file", {{"filename", "a.py"}, {"text", "print(1)\n"}});
        rig.model.finish("Second.");
        QCOMPARE(rig.runToEnd()["answer"], "Second.");
        QVERIFY(allows(rig, 1, "edit_file") && !allows(rig, 2, "edit_file"));
        VERIFY_SAYS(rig.prompt(2), "write all of a.py again");
        VERIFY_SAYS(rig.prompt(4), "a.py still has a syntax error.");
    }

    void narrowsTheSchemaToWhatTheRequestGivesCauseFor_data()
    {
        QTest::addColumn<QString>("task");
        QTest::addColumn<QByteArray>("command");
        QTest::addColumn<bool>("allowed");
        QTest::newRow("deleting after a read") << "Summarise a.txt." << QByteArray("delete_file") << false;
        QTest::newRow("asked to delete") << "Remove what a.txt lists." << QByteArray("delete_file") << true;
        QTest::newRow("unlisted") << "Summarise a.txt." << QByteArray("start_agent") << false;
        QTest::newRow("named") << "Use start_agent." << QByteArray("start_agent") << true;
        QTest::newRow("writing") << "Summarise a.txt." << QByteArray("write_to_file") << true;
        QTest::newRow("writing a sum") << "Add up a.txt." << QByteArray("write_to_file") << false;
    }

    void narrowsTheSchemaToWhatTheRequestGivesCauseFor()
    {
        QFETCH(QByteArray, command);
        QFETCH(QString, task);
        EngineRig rig;
        actAsLlamaCpp(rig);
        rig.options.task = task;
        makeFile(rig.file("a.txt"), "37\n48\n");
        rig.model.finishTwice("Done.");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QTEST(allows(rig, 0, command), "allowed");
    }

    void carriesToolsAsTextWhereTheTemplateDropsThem()
    {
        verifyResumesAfterAnyCrash(
            {.setUp =
                 [](EngineRig &rig) {
                     actAsLlamaCpp(rig, false);
                     rig.options.strategy = "tools";
                     rig.model.setFallback([](const HttpRequest &request) {
                         return streamOf(promptOf(request).contains("command=\"write_to_file\"")
                                             ? "Done."
                                             : "I will write it.\n" + tagged("a"));
                     });
                 },
             .verify =
                 [](EngineRig &rig, const Interruption &) {
                     const HttpRequest last = rig.model.requests().last();
                     QVERIFY(!last.json().contains("tools") && !last.body.contains("tool_call_id"));
                     VERIFY_SAYS(promptOf(last), "write_to_file");
                 }});
    }

    void goesOverToTextWhenToolsAreRefused()
    {
        EngineRig rig;
        rig.options.profile = "ollama";
        rig.options.strategy = "tools";
        rig.options.check = "true";
        rig.model.respond(streamOfCalls({callOf("c1", "list_files", {})}));
        rig.model.respond(errorOf(400, "registry.ollama.ai/library/gemma3 does not support tools"));
        rig.model.say(R"({"thought": "Write it.", )" + call("a").sliced(1));
        rig.model.say(
            R"({"thought": "It is there.", "name": "task_complete", "arguments": {"answer": "Done."}})");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QVERIFY(QFile::exists(rig.file("a")));
        VERIFY_SAYS(rig.prompt(2), R"({"name": "list_files", "arguments": {}})");
        QVERIFY(!rig.model.requests().at(2).body.contains("tool_call_id"));
    }

    void neverTakesACallInTheTextForTheAnswer_data()
    {
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("outcome");
        const QString fenced = "```json\n" + call("a") + "\n```";
        const QString list = '[' + call("a") + ", " + call("b") + ']';
        const QString python = R"([write_to_file(filename="a", text="x")])";
        QTest::newRow("bare") << call("a") << "run";
        QTest::newRow("fenced") << fenced << "run";
        QTest::newRow("list") << list << "run";
        QTest::newRow("tools tag") << QString("<tools>" + call("a") + "</tools>") << "run";
        QTest::newRow("Mistral's") << QString("[TOOL_CALLS]" + list) << "run";
        QTest::newRow("OpenAI's") << QString(R"({"tool_calls": [{"function": )" + call("a") + "}]}") << "run";
        QTest::newRow("prose and a tag") << QString("Let me see.\n" + tagged("a")) << "run";
        QTest::newRow("prose and a fence") << QString("Let me see.\n" + fenced) << "asked again";
        QTest::newRow("prose and a list") << QString("Let me see. " + list) << "asked again";
        QTest::newRow("quoted") << QString("The log has `<tool_call>" + call("a") + "</tool_call>`, you see.")
                                << "asked again";
        QTest::newRow("made-up result") << QString(tagged("a") + "\nIt is written.") << "asked again";
        QTest::newRow("flat") << R"({"name": "write_to_file", "filename": "a"})" << "asked again";
        QTest::newRow("nested") << QString(R"({"command": )" + call("a") + '}') << "asked again";
        QTest::newRow("positional") << "First:\n```\nread_file('a')\n```" << "asked again";
        QTest::newRow("Python") << python << "asked again";
        QTest::newRow("prose and Python") << QString("Let me see. " + python) << "asked again";
        QTest::newRow("XML") << "Sure.\n<function=write_to_file>\n<parameter=filename>a</parameter>"
                             << "asked again";
        QTest::newRow("broken")
            << R"(<tool_call>{"name": "write_to_file", "arguments": {"text": "a "b""}}</tool_call>)"
            << "asked again";
        QTest::newRow("other JSON") << R"(The record is {"name": "Ada", "arguments": 3}.)" << "answer";
        QTest::newRow("a name in prose") << "I used read_file (twice) and [search_files]." << "answer";
    }

    void neverTakesACallInTheTextForTheAnswer()
    {
        QFETCH(QString, reply);
        QFETCH(QString, outcome);
        EngineRig rig;
        rig.options.strategy = "tools";
        rig.model.say(reply);
        rig.model.say("Done.");
        QCOMPARE(rig.runToEnd()["answer"], outcome == "answer" ? reply : QString("Done."));
        QCOMPARE(QFile::exists(rig.file("a")), outcome == "run");
        QCOMPARE(rig.prompt(1).contains("could not be used"), outcome == "asked again");
        QCOMPARE(pairingFault(rig.model.requests()), "");
    }
};

REINS_TEST(SmallModelTest)

} // namespace reins::test

#include "SmallModelTest.moc"
