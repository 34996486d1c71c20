#include "local/ServerPool.h"
#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/LocalBench.h"
#include "support/TestRegistry.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>

#include <csignal>

namespace reins::test {

class LocalRunTest : public QObject
{
    Q_OBJECT

    struct Rig : EngineRig
    {
        Rig() { options.localModel = bench.modelFile(); }
        ~Rig() override { engine.reset(); }
        Q_DISABLE_COPY_MOVE(Rig)

        QString finishRun()
        {
            model.finishTwice("Done.");
            const QJsonObject end = runToEnd();
            return end["reason"].toString(end["status"].toString());
        }

        LocalBench bench{model.baseUrl()};
    };

private slots:
    void servesOnLoopbackWithAKeyThatIsNeverShown()
    {
        Rig rig;
        rig.options.budget = 1;
        rig.options.embeddingModel = "of-another-server";
        rig.secrets.modelKey = "sk-for-another-server";
        qputenv("SOME_API_KEY", "private");
        const QString outcome = rig.finishRun();
        qunsetenv("SOME_API_KEY");
        QCOMPARE(outcome, "finished");

        const QJsonObject start = rig.bench.starts().value(0);
        const QString key = start["environment"]["LLAMA_API_KEY"].toString();
        QCOMPARE(start["host"], "127.0.0.1");
        QCOMPARE(start["ctx_size"], "8192");
        QCOMPARE(start["environment"]["LLAMA_ARG_FLASH_ATTN"], "off");
        QVERIFY(start["environment"]["SOME_API_KEY"].isUndefined());
        QVERIFY(key.size() >= 32);
        QVERIFY(!QJsonDocument(start["arguments"].toArray()).toJson().contains(key.toUtf8()));
        QCOMPARE(rig.model.requests().value(0).headers["authorization"],
                 QByteArray("Bearer " + key.toUtf8()));
        QCOMPARE(rig.model.requests().value(0).json().value("model"), "Tiny");
        QCOMPARE(rig.events(EventType::Note).value(0).toJson().value("text"), "Loading Tiny…");
        for (QDirIterator files(rig.dataFolder(), QDir::Files); files.hasNext();)
            QVERIFY(!contentOf(files.next()).contains(key.toUtf8()));

        QVERIFY(LocalBench::isAlive(start));
        rig.engine.reset();
        QVERIFY(!LocalBench::isAlive(start));
    }

    void sharesOneServerUntilAnotherModelIsWanted()
    {
        Rig rig;
        rig.model.say("OK");
        QVERIFY(await(rig.engine->testConnection(rig.options.endpoint({}), "Tiny")));
        QCOMPARE(rig.finishRun(), "finished");
        rig.run.clear();
        QCOMPARE(rig.finishRun(), "finished");
        QCOMPARE(rig.bench.starts().size(), 1);

        rig.run.clear();
        rig.options.localModel = rig.bench.path("Other.gguf");
        makeFile(rig.options.localModel, ggufOf("phi3", 4096));
        QCOMPARE(rig.finishRun(), "finished");
        const QList<QJsonObject> starts = rig.bench.starts();
        QCOMPARE(starts.value(1).value("ctx_size"), "4096");
        QCOMPARE(rig.events(EventType::Run).value(0).toJson().value("context_window"), 4096);
        QVERIFY(!LocalBench::isAlive(starts.first()));
    }

    void endsOnlyAServerThatNobodyHolds()
    {
        const LocalBench bench;
        local::ServerPool pool(bench.path("data"), std::chrono::milliseconds(20));
        const local::ServerPool::Lease held = *pool.lease({bench.modelFile()});
        local::ServerPool::Lease other = *pool.lease({bench.modelFile(), 2048});
        QVERIFY(await(held->waitUntilLoaded({})) && await(other->waitUntilLoaded({})));
        const auto living = [&] { return std::ranges::count_if(bench.starts(), LocalBench::isAlive); };
        QCOMPARE(living(), 2);
        other.reset();
        QTRY_COMPARE(living(), 1);
        QVERIFY(!held->hasEnded());
    }

    void stopsWhileLoading()
    {
        Rig rig;
        rig.bench.holdLoading(true);
        QCOMPARE(rig.start(), "");
        QTRY_COMPARE(rig.bench.starts().size(), 1);
        rig.engine->stop(rig.run);
        QCOMPARE(rig.end().value("cause"), "user");
        QVERIFY(rig.model.requests().isEmpty());

        rig.bench.holdLoading(false);
        QCOMPARE(rig.finishRun(), "finished");
        QCOMPARE(rig.bench.starts().size(), 1);
    }

    void replacesAServerThatDied()
    {
        Rig rig;
        rig.model.respond({.delayMs = 60'000});
        QCOMPARE(rig.start(), "");
        QTRY_COMPARE(rig.model.requests().size(), 1);
        const int pid = rig.bench.starts().value(0).value("pid").toInt();
        QVERIFY(pid > 0 && kill(pid, SIGKILL) == 0);
        const QJsonObject end = rig.end();
        QCOMPARE(end["status"], "paused");
        QVERIFY2(end["reason"].toString().contains("lack of memory"), qPrintable(end["reason"].toString()));

        QCOMPARE(rig.finishRun(), "finished");
        QCOMPARE(rig.bench.starts().size(), 2);
    }

    void saysWhyAModelDoesNotLoad()
    {
        Rig rig;
        makeFile(rig.options.localModel, ggufOf("unknown"));
        const QString reason = rig.finishRun();
        QVERIFY2(reason.contains("could not load Tiny") && reason.endsWith("unknown model architecture"),
                 qPrintable(reason));
    }

    void makesNoRunWithoutAFileOrAServer()
    {
        Rig rig;
        rig.bench.uninstallServer();
        QVERIFY(rig.start().contains("llama-server, which is not installed"));
        QFile::remove(rig.options.localModel);
        QVERIFY(rig.start().contains("There is no model file"));
        QVERIFY(await(rig.engine->runs())->isEmpty());
    }
};

REINS_TEST(LocalRunTest)

} // namespace reins::test

#include "LocalRunTest.moc"
