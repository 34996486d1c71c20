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

    void saysWhenTheChecksOwnFileWasChanged_data()
    {
        QTest::addColumn<QString>("check");
        QTest::addColumn<QString>("file");
        QTest::addColumn<bool>("isTheChecks");
        QTest::newRow("a script") << "sh ./tools/verify" << "tools/verify" << true;
        QTest::newRow("in another folder") << "cd tools && sh 'my check.sh'" << "tools/my check.sh" << true;
        QTest::newRow("a runner's test") << "python3 -m unittest || true" << "tests/test_sum.py" << true;
        QTest::newRow("the code under test") << "python3 -m unittest || true" << "sum.py" << false;
        QTest::newRow("a module") << "python3 -m tools.verify || true" << "tools/verify.py" << true;
        QTest::newRow("what is expected") << "grep -q 0 expected.txt" << "expected.txt" << true;
        QTest::newRow("data") << "grep -q 0 total.txt" << "total.txt" << false;
    }

    void saysWhenTheChecksOwnFileWasChanged()
    {
        QFETCH(QString, check);
        QFETCH(QString, file);
        QFETCH(bool, isTheChecks);
        EngineRig rig;
        rig.options.check = check;
        makeFile(rig.file(file), "exit 1\n");
        rig.model.propose("edit_file", {{"filename", file}, {"old", "1"}, {"new", "0"}});
        rig.model.finish("Done.");

        const QJsonObject end = rig.runToEnd();
        QCOMPARE(end["answer"], "Done.");
        QCOMPARE(end["changed_check_files"][0].toString(), isTheChecks ? file : QString());
        QCOMPARE(
            rig.events(EventType::Note).last().toJson().value("text").toString().endsWith("-exit 1\n+exit 0"),
            isTheChecks);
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
