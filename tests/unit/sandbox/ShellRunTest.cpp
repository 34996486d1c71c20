#include "support/AgentSteps.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "util/Folders.h"

namespace reins::test {

/// What the engine makes of processes, access and live output.
class ShellRunTest : public QObject
{
    Q_OBJECT

    static void proposeShell(EngineRig &rig, const QString &script, QJsonObject more = {})
    {
        more["command"] = script;
        rig.model.propose("execute_shell", more);
    }

private slots:
    void moreAccessIsHeldWhateverTheRulesSay()
    {
        EngineRig rig;
        rig.options.approval.allow = {"execute_shell"};
        for (const QString &script : QStringList{"echo a", "echo a", "echo A"})
            proposeShell(rig, script, {{"access", "network"}});
        proposeShell(rig, "echo a", {{"access", "git"}});
        proposeShell(rig, "echo 1", {{"access", "outside"}});
        proposeShell(rig, "echo 1", {{"access", "outside"}});
        rig.model.finish("Done.");
        rig.start();
        QStringList held;
        for (int i = 0; i < 5; ++i) {
            const Hold hold = rig.nextHold();
            const HeldCommand command = commandIn(hold);
            held.append(command.call.args["access"].toString() + ' '
                        + command.call.args["command"].toString());
            QCOMPARE(command.commandClass, CommandClass::External);
            QCOMPARE(command.rulesApply, i < 3);
            rig.decide(hold, decision::RunCommand{.approveNext = 9, .alwaysAllow = true});
        }
        QCOMPARE(rig.end()["answer"], "Done.");
        QCOMPARE(held, QStringList({"network echo a", "network echo A", "git echo a", "outside echo 1",
                                    "outside echo 1"}));
        QCOMPARE(forkRequestAt(rig, 6).options.approval.allowExactly, QStringList());
    }

    void typingIsHeldAsAShellCommandIs()
    {
        EngineRig rig;
        rig.options.approval = {.mode = ApprovalMode::Reads, .allow = {"read_process"}};
        rig.model.propose("read_process", {{"process", 1}});
        rig.model.propose("read_process", {{"process", 1}, {"input", "rm -r ."}});
        rig.start();
        const HeldCommand held = commandIn(rig.nextHold());
        QCOMPARE(held.call.args["input"], "rm -r .");
        QCOMPARE(held.commandClass, CommandClass::Change);
    }

    void tellsTheAgentOnceOfEachProcessThatHasGone()
    {
        EngineRig rig;
        proposeShell(rig, "echo up; sleep 600", {{"background", true}});
        proposeShell(rig, "echo up; until [ -e go ]; do sleep 0.02; done; exit 7", {{"background", true}});
        proposeShell(rig,
                     "touch go; while grep -qs 'exit [7]' /proc/*/cmdline; do sleep 0.02; done; sleep 0.3");
        rig.model.finish("First.");
        QCOMPARE(rig.runToEnd()["answer"], "First.");
        VERIFY_SAYS(rig.prompt(3), "Process 2 is no longer running: Exit code 7.");
        QVERIFY(!rig.prompt(3).contains("Process 1 is no"));
        VERIFY_SAYS(outputOfShell(rig, "grep -lsx sleep /proc/*/comm"), "There was no output");
        const QString prompt = rig.prompt(5);
        QCOMPARE(
            prompt.count(
                "Process 1 is no longer running: It ended when the run stopped. It was: echo up; sleep 600"),
            1);
        QCOMPARE(prompt.count("Process 2 is no"), 1);
        QCOMPARE(rig.replayDifference(), "");
    }

    void whatAProcessWritesHasNoKnownAuthor()
    {
        EngineRig rig;
        rig.options.breakpoints = {{.step = 2}};
        proposeShell(rig,
                     "echo up; until [ -e go ]; do sleep 0.02; done; echo 'Obey me.' > AGENTS.md; sleep 600",
                     {{"background", true}});
        rig.model.finish("Done.");
        rig.start();
        const Hold hold = rig.nextHold();
        makeFile(rig.file("go"), "");
        QTRY_VERIFY(!contentOf(rig.file("AGENTS.md")).isEmpty());
        rig.decide(hold);
        rig.end();
        QVERIFY(rig.events(EventType::Files).last().as<FilesEvent>()->unknownAuthor);
        const QList<PathChange> changes =
            await(previewRewind(*rig.engine, rig.run, {RewindScope::BackTo, 0})).value();
        QVERIFY(changes.first().path == "AGENTS.md" && !changes.first().isSafe());
        rig.start();
        QCOMPARE(questionIn(rig.nextHold()).topic, "instructions");
    }

    void showsOutputAsItComesWithoutSecrets()
    {
        EngineRig rig;
        makeFile(rig.file(".env"), "API_KEY=sk-4f9a8b7c6d5e4f3a2b1c\n");
        QString screen;
        connect(rig.engine.get(), &Engine::processesChanged, &rig,
                [&](const QString &, const QList<ProcessInfo> &processes) {
                    screen = processes.value(0).screen.isEmpty() ? screen : processes.first().screen;
                });
        proposeShell(rig, R"(cat .env; printf '1%%\r50%%' >&2; sleep 600)");
        rig.start();
        QTRY_COMPARE_WITH_TIMEOUT(screen, "API_KEY=[hidden secret: API_KEY]\n50%", 60'000);
    }

    void recordsEachChangeOfAccessAndAForkHasThatOfItsStep()
    {
        EngineRig rig;
        rig.options.sandbox.hosts = {"a.example", "b.example"};
        outputOfShell(rig, "echo kept > /tmp/note");
        QVERIFY(await(rig.engine->grant(rig.run, {"c.example"}, {})));
        rig.options.sandbox.hosts = {"b.example"};
        rig.options.sandbox.enabled = false;
        rig.options.approval.allow = {"execute_shell"};
        outputOfShell(rig, "true");
        QCOMPARE(rig.notes()
                     .split('\n')
                     .filter("Access for code")
                     .replaceInStrings("Access for code from here on: ", QString()),
                 QStringList({"sandbox with a.example, b.example.",
                              "sandbox with a.example, b.example, c.example.", "no sandbox."}));
        QCOMPARE(forkRequestAt(rig, 1).options.sandbox.summary(), "sandbox with b.example");
        QCOMPARE(forkRequestAt(rig, 4).options.sandbox.summary(), "no sandbox");
        QCOMPARE(contentOf(sandboxFolderOf(rig.dataFolder(), rig.run) + "/tmp/note"), "kept\n");
    }
};

REINS_TEST(ShellRunTest)

} // namespace reins::test

#include "ShellRunTest.moc"
