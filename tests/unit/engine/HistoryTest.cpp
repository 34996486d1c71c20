#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

namespace reins::test {

/// What stays in a conversation, and in what order.
class HistoryTest : public QObject
{
    Q_OBJECT

    static bool isSummary(const HttpRequest &request)
    {
        return request.headers.value("x-reins-purpose") == "summary";
    }

    /// The agent reads one file after another for ever. Every seventh reply is unusable.
    static void readForEver(EngineRig &rig, int lines)
    {
        for (int number = 0; number < 3; ++number) {
            makeFile(rig.file(QString("part%1.txt").arg(number)),
                     QString("Part %1 tells of the harbour and its boats.\n")
                         .arg(number)
                         .toUtf8()
                         .repeated(lines));
        }
        rig.model.setFallback([strategy = rig.options.strategy,
                               count = std::make_shared<int>()](const HttpRequest &request) {
            if (isSummary(request))
                return streamOf("I read some parts.");
            if (++*count % 7 == 0)
                return streamOf("{\"cut", "length");
            const QString file = QString("part%1.txt").arg(*count % 3);
            if (strategy == "tools")
                return streamOfCalls({callOf(QString("c%1").arg(*count), "read_file", {{"filename", file}})});
            if (strategy == "autogpt")
                return streamOf(
                    proposalText("read_file", {{"filename", file}}, "The harbour and its boats."));
            if (strategy == "graph")
                return streamOf(R"({"nodes": [{"id": )" + QString::number(*count)
                                + R"(, "command": "read_file", "args": {"filename": "gone"}}]})");
            return streamOf("Thought: The harbour.\nAction: "
                            + (strategy == "meta" ? QString("execute_shell\nAction Input: cat ")
                                                  : QString("read_file\nAction Input: "))
                            + file);
        });
    }

    static void sayAndGoOn(EngineRig &rig, const QString &message, int steps)
    {
        QVERIFY(await(rig.engine->sendMessage(rig.run, message)));
        rig.options.maxSteps = steps;
        rig.runToEnd();
    }

private slots:
    void eachRequestExtendsTheLast_data()
    {
        QTest::addColumn<QString>("strategy");
        for (const char *name : {"autogpt", "react", "tools", "meta", "graph"})
            QTest::newRow(name) << name;
    }

    void eachRequestExtendsTheLast()
    {
        QFETCH(QString, strategy);
        EngineRig rig;
        rig.options.strategy = strategy;
        rig.options.maxSteps = strategy == "graph" ? 2 : 7;
        readForEver(rig, 60);
        rig.runToEnd();
        makeFile(rig.file("added.txt"), "");
        sayAndGoOn(rig, "Count the boats too.", 7);

        const QList<HttpRequest> requests = rig.model.requests();
        int compared = 0;
        for (qsizetype i = 1; i < requests.size(); ++i) {
            if (isSummary(requests.at(i)) || isSummary(requests.at(i - 1)))
                continue;
            const QJsonArray before = historyOf(requests.at(i - 1));
            const QJsonArray after = historyOf(requests.at(i));
            QVERIFY(after.size() > before.size());
            for (qsizetype place = 0; place < before.size(); ++place)
                QCOMPARE(after.at(place), before.at(place));
            QCOMPARE(requests.at(i).json()["tools"], requests.at(i - 1).json()["tools"]);
            ++compared;
        }
        QVERIFY(compared >= 3);
        QCOMPARE(rig.prompt(requests.size() - 1).count("The user says: Count the boats too."), 1);
        QCOMPARE(rig.replayDifference(), "");
    }

    void whatRunsShareComesFirst()
    {
        EngineRig rig;
        makeFile(rig.file("AGENTS.md"), "Use tabs.");
        rig.model.finish("Done.");
        rig.runToEnd();
        const QString prompt = rig.prompt(0);
        QVERIFY(prompt.indexOf("Reply with one JSON object") < prompt.indexOf("Use tabs."));
        QVERIFY(prompt.indexOf("Use tabs.") < prompt.indexOf("Scout"));
    }

    void keepsTheUsersWordsAndRecallsAMemoryOnce()
    {
        EngineRig rig;
        rig.options.task = "List the boats, by  name.";
        rig.options.maxSteps = 1;
        readForEver(rig, 60);
        rig.runToEnd();
        sayAndGoOn(rig, "Leave out the “Marigold”.", 30);

        const QList<HttpRequest> requests = rig.model.requests();
        QVERIFY(std::ranges::count_if(requests, isSummary) >= 2);
        int recalls = 0;
        for (const HttpRequest &request : requests.sliced(1)) {
            if (isSummary(request))
                continue;
            const QString prompt = promptOf(request);
            VERIFY_SAYS(prompt, rig.options.task);
            VERIFY_SAYS(prompt, "The user says: Leave out the “Marigold”.");
            QStringList recalled = prompt.split("From your memory").sliced(1);
            for (QString &memories : recalled)
                memories = memories.section("</result>", 0, 0);
            recalls += static_cast<int>(recalled.size());
            QCOMPARE(recalled.removeDuplicates(), 0);
        }
        QVERIFY(recalls > 0);
    }

    void fillsALargeWindowBeforeItSummarises()
    {
        EngineRig rig;
        rig.options.maxSteps = 12;
        rig.model.serve("/v1/models",
                        {.chunks = {R"({"data": [{"id": "scripted", "max_model_len": 1000000}]})"}});
        rig.options.profile = "vllm";
        readForEver(rig, 600);
        rig.runToEnd();
        QVERIFY(rig.events(EventType::Request).last().toJson().value("tokens").toInt() > 60'000);
        QVERIFY(std::ranges::none_of(rig.model.requests(), isSummary));
    }

    void dropsTheOldestMessageWhenTheyOutgrowTheWindow()
    {
        EngineRig rig;
        rig.options.maxSteps = 1;
        readForEver(rig, 5);
        rig.runToEnd();
        const auto message = [](int number) -> QString {
            return QString("Letter %1. ").arg(number) + QString("Mind the tide. ").repeated(350) + "End.";
        };
        for (int number = 1; number <= 4; ++number)
            sayAndGoOn(rig, message(number), 1);

        const QString prompt = rig.prompt(rig.model.requests().size() - 1);
        VERIFY_SAYS(prompt, message(4));
        VERIFY_SAYS(prompt, message(3));
        QVERIFY(!prompt.contains("Letter 1."));
        const auto tellsOfIt = [](const Event &note) {
            return note.toJson().value("text").toString().contains(
                "oldest is left out from here on: “The user says: Letter 1.");
        };
        QCOMPARE(std::ranges::count_if(rig.events(EventType::Note), tellsOfIt), 1);
    }

    void pausesForAMessageThatCannotFitUntilAnotherComes()
    {
        EngineRig rig;
        rig.model.finish("First.");
        rig.runToEnd();
        QVERIFY(await(rig.engine->sendMessage(rig.run, QString("Mind the tide. ").repeated(5000))));
        QCOMPARE(rig.runToEnd()["cause"], "context");
        QVERIFY(await(rig.engine->sendMessage(rig.run, "Never mind.")));
        rig.model.finish("Second.");
        QCOMPARE(rig.runToEnd()["answer"], "Second.");
    }

    void aMessageRenewsTheStepsUnlessTheUserSetALimit()
    {
        for (const bool renews : {true, false}) {
            EngineRig rig;
            rig.options.maxSteps = 3;
            rig.options.messagesRenewSteps = renews;
            readForEver(rig, 1);
            QCOMPARE(rig.runToEnd()["steps"], 3);
            QCOMPARE(rig.runToEnd()["steps"], 3);
            QVERIFY(await(rig.engine->sendMessage(rig.run, "Go on.")));
            QCOMPARE(rig.runToEnd()["steps"], renews ? 6 : 3);
        }
        QVERIFY(RunOptions::fromJson({{"max_steps", 50}}).messagesRenewSteps);
        QVERIFY(!RunOptions::fromJson({{"max_steps", 8}}).messagesRenewSteps);
    }
};

REINS_TEST(HistoryTest)

} // namespace reins::test

#include "HistoryTest.moc"
