#include "chat/ReplyText.h"
#include "engine/fork/Fork.h"
#include "engine/replay/Replay.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/MetaScript.h"
#include "support/Plans.h"
#include "support/Resuming.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

namespace reins::test {

class BreakpointsTest : public QObject
{
    Q_OBJECT

    static Breakpoint at(const QString &text) { return Breakpoint::parse(text).value(); }
    static QString writing(const QString &file)
    {
        return proposalText("write_to_file", {{"filename", file}, {"text", "tea"}});
    }

    /// Lets everything through until the run ends, and says what was held, as in "request 2".
    static QStringList holdsOfRun(EngineRig &rig)
    {
        QStringList held;
        const QObject owner;
        connect(rig.engine.get(), &Engine::held, &owner, [&](const Hold &hold) {
            held.append(nameOf(hold.kind()) + ' ' + QString::number(hold.step));
            rig.decide(hold);
        });
        const QJsonObject end = rig.runToEnd();
        return end["status"] == "finished" ? held : QStringList(end["reason"].toString());
    }

    static void verifyReplays(EngineRig &rig)
    {
        const Result<ReplayReport> report = await(replayRun(*rig.engine, rig.run));
        QVERIFY(report.has_value());
        QVERIFY2(!report->difference, qPrintable(report->verdict()));
    }

private slots:
    void refusesBadText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("says");
        QTest::newRow("empty") << "" << "not a condition of a breakpoint";
        QTest::newRow("unknown") << "request,soon" << "\"soon\" is not a condition";
        QTest::newRow("step") << "step=0" << "whole number from 1";
        QTest::newRow("twice") << "step=1,step=2" << "two breakpoints";
        QTest::newRow("no text") << "contains=" << "takes some text";
        QTest::newRow("every") << "every,failure" << "no condition but step";
    }

    void refusesBadText()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, says);
        const Result<Breakpoint> parsed = Breakpoint::parse(text);
        QVERIFY(!parsed);
        VERIFY_SAYS(parsed.error(), says);
    }

    void holdsWhatMeetsTheConditions_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("held");
        QTest::newRow("purpose") << "purpose=step" << "request 1, request 2, request 3, request 4";
        QTest::newRow("other purpose") << "purpose=summary" << "";
        QTest::newRow("step") << "step=2" << "request 2";
        QTest::newRow("text") << "contains=Missing, Too.txt" << "request 3, request 4";
        QTest::newRow("size") << "tokens=3000" << "request 4";
        QTest::newRow("failure") << "failure" << "request 3";
        QTest::newRow("reply") << "reply,contains=read_file" << "reply 2, reply 3";
        QTest::newRow("reply after failure") << "reply,failure" << "reply 3";
        QTest::newRow("every") << "every,step=1" << "request 1, reply 1, command 1";
    }

    void holdsWhatMeetsTheConditions()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, held);
        EngineRig rig;
        rig.options.model = "gpt-4o";
        rig.options.breakpoints = {at(text)};
        makeFile(rig.file("long.txt"), QByteArray("word ").repeated(2500));
        rig.model.say(writing("a.txt"));
        rig.model.propose("read_file", {{"filename", "missing, too.txt"}});
        rig.model.propose("read_file", {{"filename", "long.txt"}});
        rig.model.finish("Done.");
        QCOMPARE(holdsOfRun(rig).join(", "), held);
        QCOMPARE(rig.model.requests().size(), 4);
    }

    void theUserCanPlayTheModel_data()
    {
        QTest::addColumn<QString>("strategy");
        QTest::addColumn<QStringList>("replies");
        const auto row = [](const char *strategy, const QStringList &replies) {
            QTest::newRow(strategy) << QString::fromLatin1(strategy) << replies;
        };
        const QString args = R"({"filename": "a.txt", "text": "tea"})";
        row("autogpt", {writing("a.txt"), proposalText("task_complete", {{"reason", "Done."}})});
        row("react", {"Action: write_to_file\nAction Input: " + args, "Final Answer: Done."});
        row("tools", {"First this.\r\n===== call write_to_file\r\n" + args, "Done."});
        row("code", {"Write tea.", "1. Write it.", "```python\nopen('a.txt', 'w').write('tea')\n```",
                     R"({"passed": true, "feedback": "Done."})"});
        row("meta", {shellActionText("printf tea > a.txt"), "Final Answer: Done.",
                     verdictText(true, "It is there.")});
        row("graph", {planOf({nodeOf(1, "write_to_file", "'filename': 'a.txt', 'text': 'tea'")})});
    }

    void theUserCanPlayTheModel()
    {
        QFETCH(const QString, strategy);
        QFETCH(QStringList, replies);
        EngineRig rig;
        rig.options.strategy = strategy;
        rig.options.task = "Write tea.";
        rig.options.breakpoints = {at("every")};
        connect(rig.engine.get(), &Engine::held, &rig, [&](const Hold &hold) {
            if (hold.kind() != Hold::Kind::Request)
                rig.decide(hold);
            else if (replies.isEmpty())
                rig.decide(hold, decision::Pause());
            else
                rig.decide(hold, decision::SendRequest{.reply = replyFromText(replies.takeFirst(), {})});
        });
        const QJsonObject end = rig.runToEnd();
        QVERIFY2(end["status"] == "finished", qPrintable(end["reason"].toString()));
        QCOMPARE(contentOf(rig.file("a.txt")), "tea");
        QCOMPARE(rig.model.requests().size(), 0);
        QCOMPARE(end["tokens"], 0);
        verifyReplays(rig);
    }

    void aHeldReplyOutlastsARestartAndItsEditCounts()
    {
        EngineRig rig;
        rig.options.breakpoints = {at("reply,step=1")};
        rig.options.price = Price{1, 1, 1};
        rig.model.respond(
            withUsage(streamOf(writing("bad.txt")), {.promptTokens = 900, .completionTokens = 100}));
        rig.model.respond(withUsage(streamOf(proposalText("task_complete", {{"reason", "Done."}})),
                                    {.promptTokens = 990, .completionTokens = 10}));
        QCOMPARE(rig.start(), "");
        QCOMPARE(rig.nextHold().breakpoint, "any reply in step 1");
        rig.restart();
        QCOMPARE(rig.resume(), "");
        const Hold hold = rig.nextHold();
        QCOMPARE(replyIn(hold).text, writing("bad.txt"));
        rig.decide(hold, decision::UseReply{replyFromText(writing("good.txt"), replyIn(hold))});
        QCOMPARE(rig.end()["tokens"], 2000);
        QVERIFY(QFile::exists(rig.file("good.txt")) && !QFile::exists(rig.file("bad.txt")));
        QVERIFY(rig.prompt(1).contains("good.txt") && !rig.prompt(1).contains("bad.txt"));
        QCOMPARE(rig.events(EventType::Reply).first().toJson().value("text"), writing("bad.txt"));
        verifyReplays(rig);

        const Result<ForkPoint> point = await(forkPoint(*rig.engine, rig.run, 0));
        QCOMPARE(point->reply, writing("good.txt"));
        ForkRequest fork{
            .parent = rig.run, .options = point->options, .start = ForkRequest::Start::HoldCommands};
        fork.options.workspace = rig.folder.filePath("fork");
        QVERIFY(await(rig.engine->startFork(fork, {})).has_value());
        QCOMPARE(commandIn(rig.nextHold()).call.args.value("filename"), "good.txt");
    }

    void editsTheCallsOfAReply_data()
    {
        QTest::addColumn<QString>("api");
        QTest::newRow("chat") << "chat";
        QTest::newRow("responses") << "responses";
    }

    void editsTheCallsOfAReply()
    {
        QFETCH(const QString, api);
        EngineRig rig;
        rig.options.strategy = "tools";
        rig.options.api = enumNamed<Api>(api).value();
        rig.options.breakpoints = {at("reply,contains=delete_file")};
        rig.model.setFallback([](const HttpRequest &request) {
            return request.body.contains("call_b")
                       ? replyTo(request, "Done.")
                       : replyTo(
                             request, {},
                             {callOf("call_a", "delete_file", {{"filename", "keep.txt"}}),
                              callOf("call_b", "write_to_file", {{"filename", "bad.txt"}, {"text", "tea"}})});
        });
        makeFile(rig.file("keep.txt"), "mine");
        QCOMPARE(rig.start(), "");
        const Hold hold = rig.nextHold();
        const QString text = replyToText(replyIn(hold)).section('\n', 2).replace("bad", "good")
                             + "\n===== call read_file\n{\"filename\": \"keep.txt\"}";
        rig.decide(hold, decision::UseReply{replyFromText(text, replyIn(hold))});
        QCOMPARE(rig.end()["answer"], "Done.");
        QCOMPARE(contentOf(rig.file("good.txt")) + contentOf(rig.file("keep.txt")), "teamine");
        QCOMPARE(pairingFault(rig.model.requests()), "");
        VERIFY_SAYS(resultOf(rig.model.requests().last(), "call_b"), "good.txt");
        verifyReplays(rig);
    }

    void aRemovedBreakpointHoldsNoMore()
    {
        EngineRig rig;
        rig.options.breakpoints = {at("reply")};
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::Pause());
        QCOMPARE(rig.end()["status"], "paused");
        rig.options.breakpoints.clear();
        QCOMPARE(holdsOfRun(rig), QStringList());
        QCOMPARE(rig.model.requests().size(), 1);
    }

    void editedAndWrittenRepliesSurviveAnyCrash()
    {
        const auto setUp = [](EngineRig &rig) {
            rig.options.breakpoints = {at("reply,step=1"), at("step=2")};
            rig.model.setFallback(
                [](const HttpRequest & /*request*/) { return streamOf(writing("bad.txt")); });
        };
        const auto decide = [](const Hold &hold) -> Decision {
            if (hold.as<HeldReply>())
                return decision::UseReply{replyFromText(writing("good.txt"), replyIn(hold))};
            return decision::SendRequest{
                .reply = replyFromText(proposalText("task_complete", {{"reason", "By hand."}}), {})};
        };
        const auto verify = [](EngineRig &rig, const Interruption & /*interruption*/) {
            QVERIFY(QFile::exists(rig.file("good.txt")) && !QFile::exists(rig.file("bad.txt")));
        };
        verifyResumesAfterAnyCrash({.setUp = setUp, .verify = verify, .decide = decide});
    }
};

REINS_TEST(BreakpointsTest)

} // namespace reins::test

#include "BreakpointsTest.moc"
