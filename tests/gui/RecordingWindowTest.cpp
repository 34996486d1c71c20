#include "WindowRig.h"
#include "journal/Journal.h"
#include "support/Files.h"
#include "support/ShellScript.h"
#include "support/TestRegistry.h"

#include <QAction>
#include <QProcess>
#include <QTabWidget>

namespace reins::test {

class RecordingWindowTest : public QObject
{
    Q_OBJECT

    static bool runCli(const QStringList &arguments)
    {
        return QProcess::execute(QCoreApplication::applicationDirPath() + "/reins-cli", arguments) == 0;
    }

private slots:
    void showsARecordingAndUndoesItsChange()
    {
        WindowRig rig;
        makeFile(rig.file("notes.txt"), "tea\n");
        rig.model.say("I will **rewrite** notes.txt.");
        rig.model.say("It says coffee now.");
        QVERIFY(runCli({"record", "--data-dir", rig.engine->dataFolder(), "--workspace",
                        rig.options.workspace, "--base-url", rig.model.baseUrl(), "python3", "-c",
                        QString::fromUtf8(contentOf(":/data/recorded_client.py"))
                            + "ask('Switch')\nopen('notes.txt', 'w').write('coffee')\nask('Switch', 'I "
                              "will.', 'Done')"}));
        rig.restart();

        QVERIFY(rig.shows("ending", "recording of another program")
                && rig.shows("timeline", "It says coffee now."));
        QVERIFY(rig.shows("timeline", "I will rewrite notes.txt.")
                && rig.shows("timeline", "Changed\tnotes.txt"));
        QVERIFY(!rig.visible("message"));
        auto *tabs = rig.find("sidePanels")->findChild<QTabWidget *>("requestTabs");
        tabs->setCurrentIndex(2);
        QVERIFY(rig.shows("requestJson", "\"Done\""));
        rig.screenshot("recording");
        QVERIFY(rig.clickLink("See or undo changes") && rig.click("undoStep") && rig.click("applyRewind"));
        QTRY_COMPARE(contentOf(rig.file("notes.txt")), "tea\n");
    }

    void anImportedRecordingIsForkedOnlyOnceTheUserAgrees()
    {
        WindowRig rig;
        makeFile(rig.file("agent.py"), contentOf(":/data/recorded_client.py") + "ask('Switch')\n");
        rig.model.say("Done.");
        const QString elsewhere = rig.folder.filePath("elsewhere");
        const QString file = rig.folder.filePath("run.json");
        QVERIFY(runCli({"record", "--data-dir", elsewhere, "--workspace", rig.options.workspace, "--base-url",
                        rig.model.baseUrl(), "/usr/bin/python3", "agent.py"}));
        QVERIFY(runCli({"export", Journal(elsewhere).runs().constFirst().id, "--data-dir", elsewhere,
                        "--format", "json", "--files", "all", "-o", file}));
        QVERIFY(runCli({"import", file, "--data-dir", rig.engine->dataFolder(), "--workspace",
                        rig.folder.filePath("imported")}));
        rig.restart();

        QVERIFY(rig.shows("ending", "recording of another program"));
        auto *fork = rig.window->findChild<QAction *>("fork");
        QTRY_VERIFY(fork->isEnabled());
        fork->trigger();
        QVERIFY(rig.shows("programConsent", "/usr/bin/python3 agent.py"));
        QVERIFY(!rig.visible("startFork")->isEnabled());
        QVERIFY(rig.click("trustProgram") && rig.find("startFork"));
        QVERIFY(!rig.visible("programConsent"));
    }

    void asksBeforeAToolRunsAndReplays()
    {
        const HttpServer server(shellScript([](const QByteArray &) { return "rm notes.txt"; }));
        WindowRig rig;
        makeFile(rig.file("notes.txt"), "tea\n");
        makeFile(rig.file("agent.py"),
                 contentOf(":/data/recorded_client.py")
                     + "reply = post('/chat/completions', json.dumps(dict(model='m', "
                       "messages=[dict(role='user', content='Tidy')], tools=[dict(name='shell')])))\n"
                       "if b'rm notes.txt' in reply[2]:\n    os.remove('notes.txt')\n");
        rig.window->findChild<QAction *>("recordProgram")->trigger();
        QVERIFY(rig.type("recordCommand", "no-such-program")
                && rig.type("recordFolder", rig.options.workspace) && rig.type("recordServer", server.url()));
        QVERIFY(rig.click("startRecording")
                && rig.shows("recordProblem", "There is no program no-such-program"));
        QVERIFY(rig.type("recordCommand", "/usr/bin/python3 'agent.py'"));
        rig.screenshot("record-dialog");
        QVERIFY(rig.click("startRecording") && rig.shows("heldReply", "rm notes.txt"));
        rig.screenshot("record-approval");
        QVERIFY(rig.click("refuseCalls") && rig.shows("ending", "recording of another program"));
        QCOMPARE(contentOf(rig.file("notes.txt")), "tea\n");
        rig.window->findChild<QAction *>("replay")->trigger();
        QVERIFY(rig.shows("replayVerdict", "does today what it did"));
        QCOMPARE(server.requests().size(), 1);
    }
};

REINS_TEST(RecordingWindowTest)

} // namespace reins::test

#include "RecordingWindowTest.moc"
