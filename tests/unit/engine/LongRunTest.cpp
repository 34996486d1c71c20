#include "llm/TokenCounter.h"
#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "util/Json.h"

namespace reins::test {

class LongRunTest : public QObject
{
    Q_OBJECT

    static constexpr int steps = 200;

    /// Counts as OpenAI does, from the bytes that were sent.
    static int promptTokens(const HttpRequest &request)
    {
        int tokens = 3;
        for (const QJsonValue message : request.json().value("messages").toArray())
            tokens += 4 + countTokens("o200k_base", message["content"].toString());
        return tokens;
    }

    static QList<HttpRequest> requestsFor(const EngineRig &rig, const QByteArray &purpose)
    {
        QList<HttpRequest> requests = rig.model.requests();
        requests.removeIf(
            [&](const HttpRequest &request) { return request.headers["x-reins-purpose"] != purpose; });
        return requests;
    }

    /// An agent that reads a fact, then 198 logs of varied length, and only then thinks of the fact again.
    /// Its summaries are as long as it can make them, and never hold the fact.
    static void prepareSurvey(EngineRig &rig, const QString &model, int window)
    {
        rig.options.model = model;
        rig.options.contextWindow = window;
        rig.options.maxSteps = steps;
        rig.options.agent.goals = QStringList{"Survey every harbour log", "Open the lighthouse at the end"};
        makeFile(rig.file("1.txt"), "The lighthouse door code is 48213.\n");
        for (int i = 2; i < steps; ++i) {
            const QByteArray line =
                "Vessel " + QByteArray::number(i) + " berthed at dawn with timber and salt.\n";
            makeFile(rig.file(QString("%1.txt").arg(i)),
                     line.repeated(i % 50 == 0 ? 2000 : 1 + (i * 7) % 30));
        }
        rig.model.setFallback([step = 0](const HttpRequest &request) mutable {
            if (request.headers["x-reins-purpose"] == "summary")
                return streamOf(QString("I read more of the harbour logs. ").repeated(300), "length", 2000);
            if (++step == steps)
                return streamOf(proposalText("task_complete", {{"reason", "Surveyed."}}));
            const QString thought = step == steps - 1 ? QString("Soon I need the code for that door.")
                                                      : QString("On to the next log.");
            return streamOf(proposalText("read_file", {{"filename", QString("%1.txt").arg(step)}}, thought),
                            "stop", 400);
        });
    }

private slots:
    void fitsASmallWindowKeepsItsGoalsAndRecalls_data()
    {
        QTest::addColumn<QString>("model");
        QTest::newRow("exact counts") << "gpt-4o";
        QTest::newRow("estimates") << "scripted";
    }

    void fitsASmallWindowKeepsItsGoalsAndRecalls()
    {
        QFETCH(const QString, model);
        EngineRig rig;
        prepareSurvey(rig, model, 4096);
        QCOMPARE(rig.runToEnd()["answer"], "Surveyed.");

        for (const HttpRequest &request : rig.model.requests())
            QCOMPARE_LE(promptTokens(request) + request.json()["max_tokens"].toInt(), 4096);
        const QList<HttpRequest> requests = requestsFor(rig, "step");
        QCOMPARE(requests.size(), steps);
        for (const HttpRequest &request : requests) {
            QVERIFY(
                promptOf(request).contains("1. Survey every harbour log\n2. Open the lighthouse at the end"));
            const QJsonArray messages = request.json()["messages"].toArray();
            for (qsizetype i = 1; i < messages.size(); ++i)
                QCOMPARE(messages[i]["role"].toString(), i % 2 == 1 ? role::user : role::assistant);
        }
        QVERIFY(promptOf(requests.last()).contains("I read more of the harbour logs."));
        QVERIFY(!promptOf(requests[steps - 2]).contains("48213"));
        QVERIFY(promptOf(requests.last()).contains("48213"));
    }

    void makesFewExtraCallsAndRepeatsItsPrefix()
    {
        EngineRig rig;
        prepareSurvey(rig, "gpt-4o", 16'384);
        QCOMPARE(rig.runToEnd()["answer"], "Surveyed.");

        double sent = 0;
        double repeated = 0;
        QString previous;
        for (const HttpRequest &request : rig.model.requests()) {
            const QString prompt = promptOf(request);
            sent += static_cast<double>(prompt.size());
            repeated += static_cast<double>(std::ranges::mismatch(prompt, previous).in1 - prompt.begin());
            previous = prompt;
        }
        const double callsPerStep = static_cast<double>(rig.model.requests().size()) / steps;
        qInfo("%.3f calls a step; %.1f%% of the prompt text repeats", callsPerStep, 100 * repeated / sent);
        QVERIFY(!requestsFor(rig, "summary").isEmpty());
        QCOMPARE_LE(callsPerStep, 1.1);
        QCOMPARE_GE(repeated / sent, 0.85);
    }

    void shrinksToWhatTheServerTakes_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("window named") << "This model's maximum context length is 4096 tokens.";
        QTest::newRow("window not named") << "Too long.";
    }

    void shrinksToWhatTheServerTakes()
    {
        QFETCH(const QString, message);
        EngineRig rig;
        makeFile(rig.file("big.txt"), QByteArray("Gulls circled over the grey water.\n").repeated(3000));
        rig.model.setFallback([message, step = 0](const HttpRequest &request) mutable {
            if (promptTokens(request) + request.json()["max_tokens"].toInt() > 4096)
                return errorOf(400, message, "context_length_exceeded");
            if (request.headers["x-reins-purpose"] == "summary")
                return streamOf("I read about gulls.");
            return streamOf(++step > 6
                                ? proposalText("task_complete", {{"reason", "Read."}})
                                : proposalText("read_file", {{"filename", "big.txt"}, {"offset", step}}));
        });

        QCOMPARE(rig.runToEnd()["answer"], "Read.");
        QVERIFY(promptOf(rig.model.requests().last()).contains("grey water.\n[Lines 6 to "));
        QVERIFY(promptOf(rig.model.requests().last()).contains("Write the notes"));
        const auto overflowed = [](const Event &reply) {
            return reply.toJson().value("finish").toString() == "overflow";
        };
        const qsizetype overflows = std::ranges::count_if(rig.events(EventType::Reply), overflowed);
        QVERIFY2(overflows >= 1 && overflows <= 3, qPrintable(QString::number(overflows)));
    }

    void pausesWhenTheGoalsAloneDoNotFit()
    {
        EngineRig rig;
        rig.options.contextWindow = 4096;
        rig.options.agent.goals = QStringList{QString("Count every boat. ").repeated(1000)};
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["cause"], "context");
        QVERIFY(rig.model.requests().isEmpty());
        rig.options.contextWindow = 16'384;
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
    }

    void correctsItsEstimateByTheServersUsage()
    {
        EngineRig rig;
        rig.options.holdPrompts = true;
        QCOMPARE(rig.start(), "");
        const Hold first = rig.nextHold();
        rig.model.respond(withUsage(streamOf(proposalText("list_files", {{"directory", "."}})),
                                    {.promptTokens = requestIn(first).tokens() * 2LL}));
        rig.decide(first);
        rig.nextHold();

        const QList<Event> requests = rig.events(EventType::Request);
        QCOMPARE(requests.first().toJson().value("exact_tokens"), false);
        QCOMPARE(requests.first().toJson().value("token_scale"), 1);
        QCOMPARE(requests.last().toJson().value("token_scale"), 2);
    }

    void pricesCachedTokensAndPausesAtTheBudget()
    {
        EngineRig rig;
        makeFile(rig.dataFolder() + "/models.json",
                 toJsonText(QJsonObject{
                     {"scripted", QJsonObject{{"input", 10}, {"cached_input", 1}, {"output", 100}}}}));
        rig.options.budget = 0.25;
        const Usage usage{.promptTokens = 2000, .cachedTokens = 1000, .completionTokens = 1100};
        for (const QString &file : QStringList{"a", "b"})
            rig.model.respond(withUsage(streamOf(proposalText("read_file", {{"filename", file}})), usage));
        rig.model.finish("Done.");

        const QJsonObject end = rig.runToEnd();
        QCOMPARE(end["cause"], "budget");
        QCOMPARE(end["cost"].toDouble(), 2 * 0.121);
        QCOMPARE(end["tokens"], 6200);
        QCOMPARE(rig.model.requests().size(), 2);
        QVERIFY(rig.prompt(1).contains("$0.129 left"));
        rig.options.budget = 1;
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
    }
};

REINS_TEST(LongRunTest)

} // namespace reins::test

#include "LongRunTest.moc"
