#include "agent/Origins.h"
#include "llm/CurlLine.h"
#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/LocalBench.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

#include <QProcess>
#include <QStandardPaths>

namespace reins::test {

/// Origins, the curl line and Try again.
class ExplainTest : public QObject
{
    Q_OBJECT

    static ChatRequest lastRequest(EngineRig &rig)
    {
        return await(rig.engine->request(rig.run, rig.events(EventType::Request).last().seq)).value();
    }

private slots:
    void saysWhatWasLeftOutAndWhy()
    {
        EngineRig rig;
        rig.options.contextWindow = 3000;
        rig.options.listAllCommands = true;
        makeFile(rig.dataFolder() + "/prompts/autogpt/next.txt", "Go on.");
        rig.options.maxSteps = 5;
        rig.model.setFallback([step = 0](const HttpRequest &request) mutable {
            return streamOf(request.headers["x-reins-purpose"] == "summary"
                                ? QString("Files were read.")
                                : proposalText("read_file", {{"filename", QString::number(++step)}}));
        });
        for (int file = 1; file <= 5; ++file)
            makeFile(rig.file(QString::number(file)), QByteArray("word\n").repeated(3000));
        QCOMPARE(rig.runToEnd()["cause"], nameOf(StopCause::StepLimit));

        QHash<QString, OriginText> origins;
        for (const OriginText &origin : originsOf(lastRequest(rig).messages)) {
            QVERIFY2(!origin.origin.isEmpty(), qPrintable(origin.label));
            origins.insert(origin.label, origin);
        }
        QCOMPARE(origins["next"].origin, "Your version of the template autogpt/next");
        QCOMPARE(origins["goals"].origin, "The task and goals of this run · Shipped template autogpt/goals");
        QCOMPARE(origins["goals"].leftOut, "");
        VERIFY_SAYS(origins["commands"].leftOut, "without their descriptions");
        VERIFY_SAYS(origins["summary"].leftOut, "The history here begins at step ");
        VERIFY_SAYS(origins["result, step 4"].origin, "A command's result in step 4");
        VERIFY_SAYS(origins["result, step 4"].leftOut, "This page ends after line");
    }

    void theCurlLineSendsWhatReinsSends_data()
    {
        QTest::addColumn<QString>("profile");
        QTest::addColumn<QString>("api");
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("user");
        QTest::newRow("chat") << "" << "chat" << "OPENAI_API_KEY" << "";
        QTest::newRow("responses") << "" << "responses" << "OPENAI_API_KEY" << "";
        QTest::newRow("azure") << "azure" << "chat" << "AZURE_OPENAI_API_KEY" << "";
        QTest::newRow("anthropic") << "anthropic" << "chat" << "ANTHROPIC_API_KEY" << "";
        QTest::newRow("password") << "" << "chat" << "OPENAI_API_KEY" << "ann@";
    }

    void theCurlLineSendsWhatReinsSends()
    {
        QFETCH(const QString, profile);
        QFETCH(const QString, api);
        QFETCH(const QString, variable);
        QFETCH(const QString, user);
        if (QStandardPaths::findExecutable("curl").isEmpty())
            QSKIP("curl is not installed.");
        const HttpServer server([](const HttpRequest &request) { return replyTo(request, "Done."); });
        EngineRig rig;
        rig.options.strategy = "tools";
        rig.options.task = "It's $HOME, `date`, 100%s \\n \"é\"!\n";
        rig.options.baseUrl = server.url().replace("://", "://" + user) + "/v1";
        rig.options.profile = profile;
        rig.options.api = enumNamed<Api>(api).value();
        rig.secrets.modelKey = "sk-very-secret";
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        const QList<HttpRequest> before = server.requests();

        const QString line = curlLine(rig.options.endpoint(rig.secrets.modelKey), lastRequest(rig)).value();
        QVERIFY(!line.contains("very-secret") && !line.contains('\n'));
        QProcess shell;
        shell.setEnvironment({"PATH=" + qEnvironmentVariable("PATH"), variable + "=sk-very-secret"});
        shell.start("/bin/sh", {"-c", line});
        QVERIFY(shell.waitForFinished() && shell.readAll().contains("Done."));
        const HttpRequest copy = server.requests().value(before.size());
        QCOMPARE(copy.target, before.last().target);
        QCOMPARE(copy.body, before.last().body);
        for (const QByteArray &name : QByteArrayList{"authorization", "api-key", "x-api-key",
                                                     "anthropic-version", "content-type", "x-reins-purpose"})
            QCOMPARE(copy.headers[name], before.last().headers[name]);
    }

    void triesAnotherModelAndRecordsNothing()
    {
        EngineRig rig;
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["status"], "finished");
        const qsizetype events = await(rig.engine->events(rig.run))->size();
        const ChatRequest request = lastRequest(rig);

        rig.model.respond(withUsage(streamOf("Other."), {.promptTokens = 1'000'000}));
        const Result<ReplyEvent> tried =
            await(rig.engine->tryRequest(rig.options, {}, request, "gpt-5-mini", {}));
        QCOMPARE(tried->reply.text, "Other.");
        QVERIFY(tried->cost > 0);
        QVERIFY(rig.model.requests().last().json().contains("max_completion_tokens"));
        QCOMPARE(rig.prompt(1), rig.prompt(0));

        rig.model.respond({.ending = HttpResponse::Ending::Hang});
        std::stop_source stop;
        const auto hanging =
            rig.engine->tryRequest(rig.options, {}, request, request.model, stop.get_token());
        QTRY_COMPARE(rig.model.requests().size(), 3);
        stop.request_stop();
        QVERIFY(!await(hanging));
        QCOMPARE(await(rig.engine->events(rig.run))->size(), events);
    }

    void triesALocalModel()
    {
        EngineRig rig;
        const LocalBench bench(rig.model.baseUrl());
        rig.options.localModel = bench.modelFile();
        rig.model.finishTwice("Done.");
        QCOMPARE(rig.runToEnd()["status"], "finished");
        const ChatRequest request = lastRequest(rig);
        rig.restart();
        const RunOptions options = await(rig.engine->options(rig.run)).value();
        rig.model.say("Again.");
        const Result<ReplyEvent> tried =
            await(rig.engine->tryRequest(options, {}, request, options.model, {}));
        const Result<ReplyEvent> other = await(rig.engine->tryRequest(options, {}, request, "gpt-4o", {}));
        rig.engine.reset();
        const Result<QString> line = curlLine(options.endpoint({}), request);
        QVERIFY(tried && !other && !line);
        QCOMPARE(tried->reply.text, "Again.");
        VERIFY_SAYS(other.error(), "no server to ask for gpt-4o");
        VERIFY_SAYS(line.error(), "local model");
    }
};

REINS_TEST(ExplainTest)

} // namespace reins::test

#include "ExplainTest.moc"
