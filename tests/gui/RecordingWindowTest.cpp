#include "WindowRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QProcess>
#include <QTabWidget>

namespace reins::test {

class RecordingWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void showsARecordingAndUndoesItsChange()
    {
        WindowRig rig;
        makeFile(rig.file("notes.txt"), "tea\n");
        rig.model.say("I will **rewrite** notes.txt.");
        rig.model.say("It says coffee now.");
        QProcess recorder;
        recorder.start(QCoreApplication::applicationDirPath() + "/reins-cli",
                       {"record", "--data-dir", rig.engine->dataFolder(), "--workspace",
                        rig.options.workspace, "--base-url", rig.model.baseUrl(), "python3", "-c",
                        QString::fromUtf8(contentOf(":/data/recorded_client.py"))
                            + "ask('Switch')\nopen('notes.txt', 'w').write('coffee')\nask('Switch', 'I "
                              "will.', 'Done')"});
        QVERIFY(recorder.waitForFinished() && recorder.exitCode() == 0);
        rig.restart();

        QVERIFY(rig.shows("ending", "recording of another program")
                && rig.shows("timeline", "It says coffee now."));
        QVERIFY(rig.shows("timeline", "I will rewrite notes.txt.")
                && rig.shows("timeline", "Changed\tnotes.txt"));
        QVERIFY(!rig.visible("message") && !rig.text("timeline").contains("Fork"));
        auto *tabs = rig.find("sidePanels")->findChild<QTabWidget *>("requestTabs");
        tabs->setCurrentIndex(2);
        QVERIFY(rig.shows("requestJson", "\"Done\""));
        rig.screenshot("recording");
        QVERIFY(rig.clickLink("See or undo changes") && rig.click("undoStep") && rig.click("applyRewind"));
        QTRY_COMPARE(contentOf(rig.file("notes.txt")), "tea\n");
    }
};

REINS_TEST(RecordingWindowTest)

} // namespace reins::test

#include "RecordingWindowTest.moc"
