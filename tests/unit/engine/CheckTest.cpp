#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

namespace reins::test {

class CheckTest : public QObject
{
    Q_OBJECT

private slots:
    void anAgentCarriesOnUntilTheCheckPasses()
    {
        EngineRig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.options.approval.allow = {"write_to_file"};
        rig.options.check = "cat total.txt && grep -qx 42 total.txt";
        rig.model.finish("Too early.");
        rig.model.propose("write_to_file", {{"filename", "total.txt"}, {"text", "42\n"}});
        rig.model.finish("Done.");

        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QVERIFY(rig.prompt(1).contains("check fails"));
        QVERIFY(rig.prompt(1).contains("total.txt: No such file"));
        QCOMPARE(rig.prompt(2).count("check fails"), 1);
    }

    void aModelCannotRunCodeAsTheCheck()
    {
        EngineRig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.propose("run_check", {{"command", "touch made"}});
        rig.model.finish("Done.");

        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QVERIFY(!QFile::exists(rig.file("made")));
        QVERIFY(!rig.model.requests().first().body.contains("run_check"));
    }
};

REINS_TEST(CheckTest)

} // namespace reins::test

#include "CheckTest.moc"
