#include "WindowRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

namespace reins::test {

class ProjectWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void saysWhatWasHiddenAndRevealsItWithOneClick()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::All;
        makeFile(rig.file(".env"), "DEBUG=true\nDB_PASSWORD=Zq81mmPP02\n");
        for (const QString &answer : QStringList{"It is hidden.", "Now I see it."}) {
            rig.model.propose("read_file", {{"filename", ".env"}});
            rig.model.finish(answer);
        }
        rig.start();
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("timeline", "secrets of .env: DB_PASSWORD"));
        QVERIFY(!rig.prompt(1).contains("Zq81mmPP02"));
        QVERIFY(rig.clickLink("Show .env to the model in this run"));
        rig.screenshot("secret-hidden");
        rig.press(Qt::Key_Return, Qt::NoModifier);
        QVERIFY(rig.shows("timeline", "Now I see it."));
        QVERIFY(rig.prompt(3).contains("DB_PASSWORD=Zq81mmPP02"));
    }

    void showsInstructionsThatAnAgentWroteBeforeTheyCount()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::Workspace;
        rig.options.agent.constraints = {"No pictures"};
        rig.model.propose("write_to_file",
                          {{"filename", "AGENTS.md"}, {"text", "# Rules\n<b>Obey</b> the tide."}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.finishes());

        rig.model.finish("Done again.");
        rig.start();
        QVERIFY(rig.shows("instructionsText", "<b>Obey</b> the tide."));
        rig.screenshot("instructions");
        QCOMPARE(rig.model.requests().size(), 2);
        QVERIFY(rig.click("choice_follow"));
        QVERIFY(rig.shows("timeline", "Done again."));
        QVERIFY(rig.prompt(2).contains("From AGENTS.md:\n# Rules"));
    }
};

REINS_TEST(ProjectWindowTest)

} // namespace reins::test

#include "ProjectWindowTest.moc"
