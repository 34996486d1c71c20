#include "archive/Archive.h"
#include "journal/Journal.h"
#include "sandbox/Sandbox.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/LocalBench.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

namespace reins::test {

class ForkTest : public QObject
{
    Q_OBJECT

    using Start = ForkRequest::Start;

    static void write(EngineRig &rig, const QString &name)
    {
        rig.model.propose("write_to_file", {{"filename", name}, {"text", "tea"}});
    }

    /// Writes a in step 1 and b in step 2, and finishes in step 3.
    static void runThreeSteps(EngineRig &rig)
    {
        write(rig, "a");
        write(rig, "b");
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
    }

private slots:
    void initTestCase()
    {
        if (const Result<> sandbox = Sandbox::probe(); !sandbox)
            QSKIP(qPrintable(sandbox.error()));
    }

    void carriesOnFromEveryStep_data() { addStrategyRows(); }
    void carriesOnFromEveryStep()
    {
        QFETCH(const QString, strategy);
        EngineRig rig;
        scriptNote(rig, strategy);
        makeFile(rig.file("given"), "mine");
        const QJsonObject end = rig.runToEnd();
        QCOMPARE(end["status"], "finished");
        const QString parent = rig.run;
        const QString workspace = rig.options.workspace;
        const QString tree = treeOf(workspace);
        const qsizetype events = Journal(rig.dataFolder()).events(parent).size();

        for (int step = 0; step <= end["steps"].toInt(); ++step) {
            rig.run = parent;
            ForkRequest request = forkRequestAt(rig, step);
            request.options.model = "other";
            const qsizetype asked = rig.model.requests().size();
            QCOMPARE(followFork(rig, request), QString());
            QCOMPARE(rig.end()["answer"], end["answer"]);
            QCOMPARE(treeOf(rig.options.workspace), tree);
            for (const HttpRequest &sent : rig.model.requests().mid(asked))
                QCOMPARE(sent.json().value("model"), "other");
            QCOMPARE(await(rig.engine->findRun(rig.run))->parent, parent);
            QCOMPARE(rig.replayDifference(), QString());
        }
        QCOMPARE(pairingFault(rig.model.requests()), QString());
        QCOMPARE(treeOf(workspace), tree);
        QCOMPARE(Journal(rig.dataFolder()).events(parent).size(), events);
    }

    void takesAnotherReply_data() { addStrategyRows(); }
    void takesAnotherReply()
    {
        QFETCH(const QString, strategy);
        EngineRig rig;
        scriptNote(rig, strategy);
        QCOMPARE(rig.runToEnd()["status"], "finished");
        ForkRequest request = forkRequestAt(rig, 0, Start::GivenReply);
        VERIFY_SAYS(request.reply, "first");
        request.reply.replace("first", "second");
        QCOMPARE(followFork(rig, request), QString());
        QCOMPARE(rig.end()["status"], "finished");
        QCOMPARE(contentOf(rig.file("note.txt")), "second");
        QCOMPARE(pairingFault(rig.model.requests()), QString());
        QCOMPARE(rig.replayDifference(), QString());
    }

    void takesAnotherCommand_data() { addStrategyRows(); }
    void takesAnotherCommand()
    {
        QFETCH(const QString, strategy);
        EngineRig rig;
        scriptNote(rig, strategy);
        QCOMPARE(rig.runToEnd()["status"], "finished");
        const qsizetype asked = rig.model.requests().size();
        QCOMPARE(followFork(rig, forkRequestAt(rig, rig.events(EventType::Command).first().step - 1,
                                               Start::HoldCommands)),
                 QString());
        const Hold hold = rig.nextHold();
        QCOMPARE(rig.model.requests().size(), asked);
        connect(rig.engine.get(), &Engine::held, &rig, [&rig](const Hold &later) { rig.decide(later); });
        QJsonObject args = commandIn(hold).call.args;
        for (QJsonValueRef argument : args)
            argument = argument.toString().replace("first", "second");
        rig.decide(hold, decision::RunCommand{.args = args});
        QCOMPARE(rig.end()["status"], "finished");
        QCOMPARE(contentOf(rig.file("note.txt")), "second");
        QCOMPARE(rig.replayDifference(), QString());
    }

    void passesOverFilesThatWereReadForTheModel()
    {
        EngineRig rig;
        rig.options.profile = "ollama";
        rig.options.task = "Copy in.txt to a.";
        makeFile(rig.file("in.txt"), "tea");
        runThreeSteps(rig);
        QCOMPARE(rig.events(EventType::Command).first().as<CommandEvent>()->call.name, "read_file");
        VERIFY_SAYS(forkRequestAt(rig, 0, Start::GivenReply).reply, "write_to_file");
        QCOMPARE(followFork(rig, forkRequestAt(rig, 0, Start::HoldCommands)), QString());
        QCOMPARE(commandIn(rig.nextHold()).call.name, "write_to_file");
    }

    void holdsOnlyTheFirstPromptEvenAfterARestart()
    {
        EngineRig rig;
        runThreeSteps(rig);
        QCOMPARE(followFork(rig, forkRequestAt(rig, 1, Start::HoldPrompts)), QString());
        QCOMPARE(rig.nextHold().step, 2);
        QCOMPARE(shellIn(rig.options.workspace, "ls"), "a\n");
        rig.restart();
        QCOMPARE(rig.resume(), QString());
        const Hold hold = rig.nextHold();
        ChatRequest edited = requestIn(hold);
        edited.messages.append(Message(role::user, {Section{.text = "Write c."}}));
        write(rig, "c");
        rig.model.finish("Forked.");
        rig.decide(hold, decision::SendRequest{.request = edited});
        QCOMPARE(rig.end()["answer"], "Forked.");
        QVERIFY(rig.prompt(3).endsWith("Write c."));
        QCOMPARE(rig.replayDifference(), QString());
    }

    void outlivesItsParent()
    {
        EngineRig rig;
        makeFile(rig.file("a"), "mine");
        runThreeSteps(rig);
        const ForkRequest request = forkRequestAt(rig, 2);
        rig.model.finish("Forked.");
        QCOMPARE(followFork(rig, request), QString());
        QCOMPARE(rig.end()["answer"], "Forked.");
        QVERIFY(await(deleteRun(*rig.engine, request.parent)));
        QCOMPARE(rig.replayDifference(), QString());
        QCOMPARE(rewindAll(rig, {RewindScope::BackTo, 0}), QString());
        QCOMPARE(shellIn(rig.options.workspace, "cat *"), "mine");
    }

    void noOldApprovalCoversANewCommand()
    {
        EngineRig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        write(rig, "a");
        write(rig, "b");
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), QString());
        rig.decide(rig.nextHold(), decision::RunCommand{.approveNext = 5, .alwaysAllow = true});
        QCOMPARE(rig.end()["answer"], "Done.");

        write(rig, "b");
        QCOMPARE(followFork(rig, forkRequestAt(rig, 1)), QString());
        QCOMPARE(commandIn(rig.nextHold()).call.args["filename"], "b");
        QVERIFY(!QFile::exists(rig.file("b")));
    }

    void sealedReasoningGoesOnlyToItsModel()
    {
        EngineRig rig;
        scriptNote(rig, "tools/responses");
        QCOMPARE(rig.runToEnd()["status"], "finished");
        const QString parent = rig.run;
        for (const QString &model : QStringList{"scripted", "other"}) {
            rig.run = parent;
            ForkRequest request = forkRequestAt(rig, 0, Start::GivenReply);
            request.reply.replace("first", "second");
            request.options.model = model;
            QCOMPARE(followFork(rig, request), QString());
            QCOMPARE(rig.end()["status"], "finished");
            QCOMPARE(rig.model.requests().last().body.contains("sealed"), model == "scripted");
        }
    }

    void aFinishedRunGoesOnWithAMessage()
    {
        EngineRig rig;
        rig.options.strategy = "AutoGPT";
        runThreeSteps(rig);
        QVERIFY(await(rig.engine->sendMessage(rig.run, "Once more.")));
        rig.model.finish("Again.");
        QCOMPARE(rig.runToEnd()["answer"], "Again.");
        const ForkPoint point = *await(forkPoint(*rig.engine, rig.run, 3));
        QVERIFY(point.finished);
        QCOMPARE(point.message, "Once more.");

        ForkRequest request = forkRequestAt(rig, 3, Start::GivenReply);
        VERIFY_SAYS(followFork(rig, request), "Give the fork a message");
        request.start = Start::AsUsual;
        request.message = "In French.";
        rig.model.finish("Fini.");
        QCOMPARE(followFork(rig, request), QString());
        QCOMPARE(rig.end()["answer"], "Fini.");
        QVERIFY(rig.prompt(4).contains("In French.") && !rig.prompt(4).contains("Once more."));
    }

    void forksAndReplaysALocalModelsRun()
    {
        EngineRig rig;
        const LocalBench bench(rig.model.baseUrl());
        const auto closeFirst = qScopeGuard([&rig] { rig.engine.reset(); });
        rig.options.localModel = bench.modelFile();
        runThreeSteps(rig);
        rig.model.finish("Forked.");
        QCOMPARE(followFork(rig, forkRequestAt(rig, 1)), QString());
        QCOMPARE(rig.end()["answer"], "Forked.");
        QCOMPARE(rig.model.requests().last().json().value("model"), "Tiny");
        rig.restart();
        QVERIFY(QFile::remove(bench.modelFile()));
        QCOMPARE(rig.replayDifference(), QString());
    }

    void saysWhichFilesItLacks()
    {
        EngineRig rig;
        shellIn(rig.options.workspace, makeTooLarge + QString("huge"));
        runThreeSteps(rig);
        rig.model.finish("Forked.");
        QCOMPARE(followFork(rig, forkRequestAt(rig, 1)), QString());
        QCOMPARE(rig.end()["answer"], "Forked.");
        QCOMPARE(shellIn(rig.options.workspace, "ls"), "a\n");
        const QList<Event> notes = rig.events(EventType::Note);
        QVERIFY(std::ranges::any_of(notes, [](const Event &note) {
            return note.toJson().value("text").toString().contains("huge: no copy");
        }));
    }

    void refusesWhatCannotWork()
    {
        EngineRig rig;
        runThreeSteps(rig);
        makeFile(rig.folder.filePath("full/.hidden"), "mine");
        const auto refusal = [&rig](const std::function<void(ForkRequest &)> &spoil) {
            ForkRequest request = forkRequestAt(rig, 1, Start::GivenReply);
            spoil(request);
            return followFork(rig, request);
        };
        VERIFY_SAYS(refusal([](ForkRequest &fork) { fork.step = 4; }), "has not finished a step 4");
        VERIFY_SAYS(refusal([](ForkRequest &fork) { fork.reply = " "; }), "The reply is empty");
        VERIFY_SAYS(refusal([](ForkRequest &fork) { fork.options.strategy = "react"; }),
                    "keeps their strategy");
        VERIFY_SAYS(refusal([&](ForkRequest &fork) { fork.options.workspace = rig.file("in"); }),
                    "of its own");
        VERIFY_SAYS(refusal([&](ForkRequest &fork) { fork.options.workspace = rig.folder.filePath("full"); }),
                    "is not empty");
        QCOMPARE(await(rig.engine->runs())->size(), 1);
    }
};

REINS_TEST(ForkTest)

} // namespace reins::test

#include "ForkTest.moc"
