#include "WindowRig.h"
#include "support/TestRegistry.h"

namespace reins::test {

class ProjectWindowTest : public QObject
{
    Q_OBJECT

private slots:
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
