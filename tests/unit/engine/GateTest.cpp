#include "engine/gates/Approval.h"
#include "llm/Protocol.h"
#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

namespace reins::test {

class GateTest : public QObject
{
    Q_OBJECT

    static void proposeWrites(EngineRig &rig, const QStringList &files)
    {
        rig.options.approval.mode = ApprovalMode::Ask;
        for (const QString &file : files)
            rig.model.propose("write_to_file", {{"filename", file}, {"text", "new\n"}});
        rig.model.finish("Done.");
    }

private slots:
    void eachModeLetsOneMoreClassThrough()
    {
        for (const ApprovalMode mode :
             {ApprovalMode::Ask, ApprovalMode::Reads, ApprovalMode::Workspace, ApprovalMode::All}) {
            QVERIFY(allowedByRules({mode}, "x", CommandClass::Free));
            QCOMPARE(allowedByRules({mode}, "x", CommandClass::Read), mode != ApprovalMode::Ask);
            QCOMPARE(allowedByRules({mode}, "x", CommandClass::Change),
                     mode == ApprovalMode::Workspace || mode == ApprovalMode::All);
            QCOMPARE(allowedByRules({mode}, "x", CommandClass::Network), mode == ApprovalMode::All);
            QVERIFY(!allowedByRules({mode}, "x", CommandClass::External));
            QVERIFY(allowedByRules({mode, {"x"}}, "x", CommandClass::External));
            QVERIFY(!allowedByRules({mode, {"x"}, {"x"}}, "x", CommandClass::Read));
        }
    }

    void sendsAnEditedRequestExactlyAndKeepsBothForms()
    {
        EngineRig rig;
        rig.options.holdPrompts = true;
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), "");

        const Hold hold = rig.nextHold();
        QVERIFY(rig.model.requests().isEmpty());
        ChatRequest edited = requestIn(hold);
        edited.messages.append(Message(role::user, {{"added", "Be brief."}}));
        edited.model = "other";
        edited.temperature = 0.25;
        QVERIFY(await(rig.engine->setHoldPrompts(rig.run, false)));
        rig.decide(hold, decision::SendRequest{.request = edited});

        QCOMPARE(rig.end()["status"], "finished");
        QCOMPARE(rig.model.requests().first().body, requestBody(edited));
        QVERIFY(!rig.prompt(1).contains("Be brief."));
        QCOMPARE(*await(rig.engine->request(rig.run, rig.events(EventType::Request).first().seq)),
                 requestIn(hold));
        QCOMPARE(*await(rig.engine->request(rig.run, rig.events(EventType::RequestEdited).first().seq)),
                 edited);
    }

    void runsEditedArgumentsAndTellsTheModel()
    {
        EngineRig rig;
        proposeWrites(rig, {"a"});
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::RunCommand{.args = QJsonObject{{"filename", "a"}}});
        const Hold again = rig.nextHold();
        QVERIFY2(commandIn(again).preview.warning.contains("text"),
                 qPrintable(commandIn(again).preview.warning));
        rig.decide(again, decision::RunCommand{.args = QJsonObject{{"filename", "a"}, {"text", "mine"}}});

        QCOMPARE(rig.end()["status"], "finished");
        QCOMPARE(contentOf(rig.file("a")), "mine");
        QVERIFY(rig.prompt(1).contains("changed the arguments"));
    }

    void holdsAgainWhenTheFileChangesAfterItWasShown()
    {
        EngineRig rig;
        makeFile(rig.file("a"), "old\n");
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.propose("delete_file", {{"filename", "a"}});
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), "");
        const Hold first = rig.nextHold();
        QVERIFY(commandIn(first).preview.text.contains("-old"));
        makeFile(rig.file("a"), "the user's\n");
        rig.decide(first);

        const Hold second = rig.nextHold();
        QVERIFY(commandIn(second).preview.text.contains("-the user's"));
        rig.decide(first);
        rig.decide(second, decision::RejectCommand{"Leave my file"});
        QCOMPARE(rig.end()["status"], "finished");
        QCOMPARE(contentOf(rig.file("a")), "the user's\n");
        QVERIFY(rig.prompt(1).contains("Leave my file"));
    }

    void approvesTheNextFewAndThenAsks()
    {
        EngineRig rig;
        proposeWrites(rig, {"a", "b", "c", "d"});
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::RunCommand{.approveNext = 2});
        QCOMPARE(commandIn(rig.nextHold()).call.args.value("filename"), "d");
    }

    void nextFewNeverCoversCodeOutsideTheSandbox()
    {
        EngineRig rig;
        rig.options.sandbox.enabled = false;
        rig.model.propose("execute_shell", {{"command", "true"}});
        rig.model.propose("execute_shell", {{"command", "echo 2"}});
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::RunCommand{.approveNext = 5});
        QCOMPARE(commandIn(rig.nextHold()).call.args.value("command"), "echo 2");
    }

    void alwaysAllowLastsUntilItIsTakenBack()
    {
        EngineRig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.propose("write_to_file", {{"filename", "a"}, {"text", "1"}});
        rig.model.propose("write_file", {{"filename", "b"}, {"text", "2"}});
        rig.model.propose("read_file", {{"filename", "b"}});
        proposeWrites(rig, {"c"});
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::RunCommand{.alwaysAllow = true});

        const Hold read = rig.nextHold();
        QCOMPARE(commandIn(read).call.name, "read_file");
        QCOMPARE(await(rig.engine->options(rig.run))->approval.allow, QStringList{"write_to_file"});
        QVERIFY(await(rig.engine->setApprovalRules(rig.run, {})));
        rig.decide(read);
        QCOMPARE(commandIn(rig.nextHold()).call.args.value("filename"), "c");
    }

    void neitherOffersNorRunsADeniedCommand()
    {
        EngineRig rig;
        rig.options.approval.deny = {"BASH"};
        rig.options.approval.allow = {"execute_shell"};
        rig.model.propose("bash", {{"command", "touch made"}});
        rig.model.finish("Done.");

        QCOMPARE(rig.runToEnd()["status"], "finished");
        QVERIFY(!rig.model.requests().first().body.contains("execute_shell"));
        QVERIFY(!QFile::exists(rig.file("made")));
        QVERIFY(rig.prompt(1).contains("denied"));
    }

    void selfReviewRunsNothing()
    {
        EngineRig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.propose("write_to_file", {{"filename", "a"}, {"text", "1"}});
        rig.model.say("Too hasty.");
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::ReviewCommand());

        QCOMPARE(rig.end()["status"], "finished");
        QCOMPARE(rig.model.requests().at(1).headers["x-reins-purpose"], "self-review");
        QVERIFY(rig.prompt(2).contains("Too hasty."));
        QVERIFY(!QFile::exists(rig.file("a")));
    }

    void asksAnUnansweredQuestionAgainOnResume()
    {
        EngineRig rig;
        rig.model.propose("ask_user", {{"question", "Which city?"}});
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), "");
        QCOMPARE(questionIn(rig.nextHold()).question, "Which city?");
        rig.restart();

        QCOMPARE(rig.resume(), "");
        rig.decide(rig.nextHold(), decision::Answer{.text = "Ghent"});
        QCOMPARE(rig.end()["status"], "finished");
        QVERIFY(rig.prompt(1).contains("The user answers: Ghent"));
    }
};

REINS_TEST(GateTest)

} // namespace reins::test

#include "GateTest.moc"
