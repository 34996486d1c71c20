#include "llm/Protocol.h"
#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/Resuming.h"
#include "support/TestRegistry.h"
#include "util/Json.h"

namespace reins::test {

class ResumeTest : public QObject
{
    Q_OBJECT

    /// Appends A, B and C and finishes, going by the prompt alone, so that it can be asked twice.
    static HttpResponse appendLetters(const HttpRequest &request)
    {
        if (request.headers["x-reins-purpose"] == "setup")
            return streamOf(
                QString::fromUtf8(toJsonText(AgentProfile{"Abc", "spells", {"Spell ABC"}}.toJson())));
        const qsizetype done = promptOf(request).count("<result command");
        if (done == 3)
            return streamOf(proposalText("task_complete", {{"reason", "Spelt."}}));
        return streamOf(proposalText("append_to_file",
                                     {{"filename", "abc"}, {"text", QString("A\nB\nC\n").mid(2 * done, 2)}}));
    }

    static void setUpSpelling(EngineRig &rig)
    {
        rig.options.agent = {};
        rig.options.task = "Spell it";
        rig.model.setFallback(appendLetters);
    }

private slots:
    void carriesOnFromAnyEventAndRunsNothingTwice()
    {
        const auto verify = [](EngineRig &rig, const Interruption &crash) {
            QCOMPARE(contentOf(rig.file("abc")), "A\nB\nC\n");
            QCOMPARE(rig.model.requests().size(), 2 * crash.requestsBefore - crash.count(EventType::Reply));
            QCOMPARE(rig.events(EventType::Result).size(), 4);
            QCOMPARE(promptOf(rig.model.requests().last()).contains("outcome unknown"), crash.inDoubt);
        };
        verifyResumesAfterAnyCrash({.setUp = setUpSpelling, .verify = verify});
    }

    void carriesOnFromAStopAtAnyEvent() { verifyResumesAfterAnyStop({.setUp = setUpSpelling}); }

    void holdsTheSameCommandAgainWithoutAnotherCall()
    {
        EngineRig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.propose("write_to_file", {{"filename", "a"}, {"text", "1"}});
        QCOMPARE(rig.start(), "");
        const Hold before = rig.nextHold();
        rig.restart();
        QCOMPARE(await(rig.engine->findRun(rig.run))->status, RunStatus::Paused);

        QCOMPARE(rig.resume(), "");
        QCOMPARE(commandIn(rig.nextHold()).call, commandIn(before).call);
        QCOMPARE(rig.model.requests().size(), 1);
    }

    void tellsTheModelOfCommandsFromAStepThatNoLongerMatches()
    {
        EngineRig rig;
        rig.model.propose("append_to_file", {{"filename", "log"}, {"text", "once"}});
        rig.model.finish("First.");
        QCOMPARE(rig.runToEnd()["answer"], "First.");
        const qint64 result = rig.events(EventType::Result).first().seq;
        crashAfter(rig, result);

        makeFile(rig.dataFolder() + "/prompts/autogpt/next.txt", "What now?");
        rig.model.finish("Second.");
        QCOMPARE(rig.runToEnd()["answer"], "Second.");
        QCOMPARE(contentOf(rig.file("log")), "once");
        QVERIFY(rig.prompt(2).contains("interrupted after you had proposed append_to_file"));
    }

    void keepsAnEditThatARefusedKeyLeftUnsent()
    {
        EngineRig rig;
        rig.options.holdPrompts = true;
        rig.model.respond(errorOf(401, "Incorrect key", "invalid_api_key"));
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), "");
        const Hold hold = rig.nextHold();
        ChatRequest edited = requestIn(hold);
        appendMerged(edited.messages, Message(role::user, {{"added", "In Dutch."}}));
        rig.decide(hold, decision::SendRequest{.request = edited});
        QCOMPARE(rig.end()["status"], "failed");

        rig.secrets.modelKey = "right";
        QCOMPARE(rig.resume(), "");
        const Hold again = rig.nextHold();
        rig.decide(again, decision::SendRequest{.request = subjectOfHold<HeldRequest>(again).exchange.edit});
        QCOMPARE(rig.end()["answer"], "Done.");
        QCOMPARE(rig.model.requests().last().body, requestBody(edited));
        QCOMPARE(rig.model.requests().last().headers["authorization"], "Bearer right");
    }

    void holdsTheSamePromptAgainThoughItsSituationHasChanged()
    {
        EngineRig rig;
        rig.options.holdPrompts = true;
        QCOMPARE(rig.start(), "");
        const Hold before = rig.nextHold();
        rig.restart();
        // The steps left are in the prompt, as the time is.
        rig.options.maxSteps = 7;
        QCOMPARE(rig.resume(), "");
        QCOMPARE(requestIn(rig.nextHold()), requestIn(before));
    }

    void stopBreaksOffAStreamThatHangs()
    {
        EngineRig rig;
        rig.model.respond({.contentType = "text/event-stream", .ending = HttpResponse::Ending::Hang});
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), "");
        QTRY_COMPARE(rig.model.requests().size(), 1);
        rig.engine->stop(rig.run);
        QCOMPARE(rig.end()["reason"], "You stopped the run.");

        QVERIFY(await(rig.engine->sendMessage(rig.run, "Hurry")));
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QVERIFY(rig.prompt(1).contains("Hurry"));
    }

    void stopEndsCodeAndKeepsItsOutput()
    {
        EngineRig rig;
        rig.model.propose("execute_shell", {{"command", "echo early; touch started; sleep 600"}});
        QCOMPARE(rig.start(), "");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(rig.file("started")), 60'000);
        rig.engine->stop(rig.run);

        QCOMPARE(rig.end()["status"], "paused");
        QVERIFY(rig.events(EventType::Result).last().toJson().value("output").toString().contains("early"));
        QCOMPARE(rig.events(EventType::Files).last().toJson().value("by"), "agent");
    }

    void refusesASecondWriterOfARunOrAWorkspace()
    {
        EngineRig rig;
        rig.options.holdPrompts = true;
        QCOMPARE(rig.start(), "");
        rig.nextHold();

        Engine other(rig.dataFolder());
        QVERIFY(await(other.resume(rig.run, rig.options, {})).error().contains("another window"));
        QVERIFY(await(other.sendMessage(rig.run, "Hello")).error().contains("another window"));
        QVERIFY(await(other.start(rig.options, {})).error().contains("Another run is working"));
        rig.options.workspace = rig.folder.filePath("second");
        QCOMPARE(rig.start(), "");
        QCOMPARE(rig.nextHold().run, rig.run);
    }
};

REINS_TEST(ResumeTest)

} // namespace reins::test

#include "ResumeTest.moc"
