#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "util/Json.h"

namespace reins::test {

class ServerWindowsTest : public QObject
{
    Q_OBJECT

    static HttpResponse llamaProps(int window, int delayMs = 0)
    {
        const QJsonObject props{{"default_generation_settings", QJsonObject{{"n_ctx", window}}}};
        return {.chunks = {toJsonText(props)}, .delayMs = delayMs};
    }

    static HttpResponse ollamaModels(const QMap<QString, int> &windows)
    {
        QJsonArray models;
        for (const auto &[name, window] : windows.asKeyValueRange())
            models.append(QJsonObject{{"name", name + ":latest"}, {"context_length", window}});
        return {.chunks = {toJsonText(QJsonObject{{"models", models}})}};
    }

    /// A quarter of a small window is kept for the reply, which shows what window a request was made for.
    static int windowBehind(const HttpRequest &request)
    {
        return 4 * request.json().value("max_tokens").toInt();
    }

    static QStringList notesOf(EngineRig &rig, const QString &kind)
    {
        QStringList texts;
        for (const Event &note : rig.events(EventType::Note)) {
            if (note.toJson().value("kind").toString() == kind)
                texts.append(note.toJson().value("text").toString());
        }
        return texts;
    }

    /// Has the agent read long files, and finish.
    static void readFiles(EngineRig &rig, int files, const std::function<qint64(qint64 tokens)> &count)
    {
        for (int file = 0; file < files; ++file)
            makeFile(rig.file(QString::number(file)),
                     QByteArray("The tide comes in twice a day. ").repeated(80));
        rig.model.setFallback([files, count, next = 0](const HttpRequest &request) mutable {
            QString text = "A summary.";
            if (request.headers.value("x-reins-purpose") == "step") {
                text = next < files ? proposalText("read_file", {{"filename", QString::number(next++)}})
                                    : proposalText("task_complete", {{"reason", "Read."}});
            }
            return withUsage(streamOf(text), {.promptTokens = count(promptOf(request).size() / 4)});
        });
    }

private slots:
    void fitsPromptsToTheServersWindow()
    {
        EngineRig rig;
        rig.options.profile = "llama.cpp";
        rig.model.serve("/props", llamaProps(4000));
        rig.model.finishTwice("Done.");
        QCOMPARE(rig.runToEnd().value("answer"), "Done.");
        QCOMPARE(windowBehind(rig.model.requests().constFirst()), 4000);
        QCOMPARE(notesOf(rig, "window"),
                 QStringList{"The server gives scripted a window of 4000 tokens. That leaves an agent little "
                             "room. Raise --ctx-size on the server."});
        QCOMPARE(rig.model.allRequests().size(), 3);
    }

    void warnsOfAServerThatLeavesOutTheTools()
    {
        for (const bool counted : {true, false}) {
            EngineRig rig;
            rig.options.strategy = "tools";
            rig.model.setFallback([counted](const HttpRequest &request) {
                const qsizetype size = counted ? request.body.size() : promptOf(request).size();
                return withUsage(streamOf("Done."), {.promptTokens = size / 4});
            });
            QCOMPARE(rig.runToEnd().value("answer"), "Done.");
            QCOMPARE(notesOf(rig, "warning").filter("leave out the tools").size(), counted ? 0 : 1);
        }
    }

    void prefersTheWindowThatTheUserHasSet()
    {
        EngineRig rig;
        rig.options.contextWindow = 6000;
        rig.model.serve("/props", llamaProps(4000));
        rig.model.finishTwice("Done.");
        QCOMPARE(rig.runToEnd().value("answer"), "Done.");
        QCOMPARE(notesOf(rig, "window"), QStringList());
        QCOMPARE(windowBehind(rig.model.requests().constFirst()), 6000);
    }

    void resumesAStepWithTheWindowItHad()
    {
        EngineRig rig;
        rig.options.profile = "llama.cpp";
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.serve("/props", llamaProps(4000));
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.finishTwice("Done.");
        QCOMPARE(rig.start(), "");
        rig.nextHold();
        rig.restart();

        rig.model.serve("/props", llamaProps(6000));
        QCOMPARE(rig.resume(), "");
        rig.decide(rig.nextHold());
        QCOMPARE(rig.end().value("answer"), "Done.");
        QCOMPARE(rig.events(EventType::Run).constLast().toJson().value("context_window"), 4000);
        QCOMPARE(notesOf(rig, "notice").filter("thinks again"), QStringList());
        QCOMPARE(rig.model.requests().size(), 3);
        QCOMPARE(windowBehind(rig.model.requests().constLast()), 6000);
    }

    void keepsAWindowOnlyForTheServerThatToldIt()
    {
        EngineRig rig;
        rig.options.profile = "llama.cpp";
        rig.model.serve("/props", llamaProps(4000));
        QCOMPARE(rig.runToEnd().value("status"), "failed");
        rig.model.serve("/props", errorOf(503, "Loading model"));
        QCOMPARE(rig.runToEnd().value("status"), "failed");
        QCOMPARE(windowBehind(rig.model.requests().at(1)), 4000);

        ScriptedModel other;
        other.finishTwice("Done.");
        rig.options.baseUrl = other.baseUrl();
        QCOMPARE(rig.runToEnd().value("answer"), "Done.");
        QCOMPARE(windowBehind(other.requests().constFirst()), defaultContextWindow);
    }

    void asksAgainOnceTheModelIsLoaded()
    {
        EngineRig rig;
        rig.options.profile = "ollama";
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.serve("/api/ps", ollamaModels({}));
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.finishTwice("Done.");
        QCOMPARE(rig.start(), "");
        const Hold hold = rig.nextHold();
        rig.model.serve("/api/ps", ollamaModels({{"scripted", 4096}}));
        rig.decide(hold);
        QCOMPARE(rig.end().value("answer"), "Done.");
        QCOMPARE(windowBehind(rig.model.requests().constFirst()), defaultContextWindow);
        QCOMPARE(windowBehind(rig.model.requests().constLast()), 4096);
    }

    void goesOnWithoutASlowAnswerAndUsesItLater()
    {
        EngineRig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.serve("/props", llamaProps(4000, 1000));
        rig.model.serve("/api/ps", {.contentType = "text/html", .chunks = {"<html>"}});
        rig.model.serve("/api/v1/models", {.ending = HttpResponse::Ending::Drop});
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.finishTwice("Done.");
        QCOMPARE(rig.start(), "");
        const Hold hold = rig.nextHold();
        // This answer comes after the run's own.
        QCOMPARE(await(rig.engine->probeServer(rig.options.endpoint({}))).profile, "llama.cpp");
        rig.decide(hold);
        QCOMPARE(rig.end().value("answer"), "Done.");
        QCOMPARE(windowBehind(rig.model.requests().constFirst()), defaultContextWindow);
        QCOMPARE(windowBehind(rig.model.requests().constLast()), 4000);
    }

    void reportsASilentCut_data()
    {
        QTest::addColumn<int>("files");
        QTest::addColumn<int>("percent");
        QTest::addColumn<int>("most");
        QTest::addColumn<int>("warnings");
        QTest::newRow("nothing is cut") << 8 << 100 << 100'000 << 0;
        QTest::newRow("a thriftier tokenizer") << 8 << 75 << 100'000 << 0;
        QTest::newRow("old messages are dropped") << 6 << 100 << 4096 << 1;
        QTest::newRow("the first prompt is cut") << 0 << 100 << 300 << 1;
    }

    void reportsASilentCut()
    {
        QFETCH(const int, files);
        QFETCH(const int, percent);
        QFETCH(const int, most);
        EngineRig rig;
        rig.options.profile = "ollama";
        rig.options.contextWindow = 32'000;
        readFiles(rig, files, [=](qint64 tokens) { return std::min<qint64>(tokens * percent / 100, most); });
        QCOMPARE(rig.runToEnd().value("answer"), "Read.");
        QTEST(static_cast<int>(notesOf(rig, "warning").filter("OLLAMA_CONTEXT_LENGTH").size()), "warnings");
    }

    void summarisesWithTheCheapModelInItsOwnWindow()
    {
        EngineRig rig;
        rig.options.profile = "ollama";
        rig.options.cheapModel = "small";
        rig.model.serve("/api/ps", ollamaModels({{"scripted", 8000}, {"small", 2000}}));
        readFiles(rig, 9, std::identity());
        QCOMPARE(rig.runToEnd().value("answer"), "Read.");
        QVERIFY(!notesOf(rig, "summary").isEmpty());
        QCOMPARE(notesOf(rig, "warning"), QStringList());
        for (const Event &request : rig.events(EventType::Request)) {
            const bool isSummary = request.toJson().value("purpose").toString() == "summary";
            QCOMPARE(request.toJson().value("model").toString(),
                     QLatin1StringView(isSummary ? "small" : "scripted"));
            QVERIFY(!isSummary || request.toJson().value("tokens").toInt() < 2000);
        }
    }

    void givesSubAgentsTheCheapModel()
    {
        EngineRig rig;
        rig.options.cheapModel = "small";
        rig.model.propose("start_agent", {{"name", "Aide"}, {"task", "Count"}, {"prompt", "How many?"}});
        rig.model.say("Three.");
        rig.model.finishTwice("Done.");
        QCOMPARE(rig.runToEnd().value("answer"), "Done.");
        QCOMPARE(rig.model.requests().at(1).json().value("model"), "small");
        QCOMPARE(rig.model.requests().at(2).json().value("model"), "scripted");
    }
};

REINS_TEST(ServerWindowsTest)

} // namespace reins::test

#include "ServerWindowsTest.moc"
