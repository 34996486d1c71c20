#include "CliBench.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class CliAutoGptTest : public QObject
{
    Q_OBJECT

private slots:
    void runsFromAutoGptsFilesAndFlags()
    {
        CliBench bench;
        makeFile(bench.path(".env"),
                 "OPENAI_API_KEY=sk-from-file\nFAST_LLM_MODEL=fast\nSMART_LLM_MODEL=smart\n"
                 "FAST_TOKEN_LIMIT=4000\nTEMPERATURE=0\n");
        makeFile(bench.path("prompt.yaml"), "constraints:\n- Write in French\n");
        bench.model.propose("analyze_code", {{"code", "x = 1"}});
        bench.model.say("Fine.");
        const auto cli = bench.cli({"run", "--json", "-C", bench.path("agent.yaml"), "-c", "-l", "1", "-P",
                                    bench.path("prompt.yaml"), "--env-file", bench.path(".env")});
        QCOMPARE(cli->finish(), 3);
        QCOMPARE(cli->events("run").first()["context_window"], 4000);
        QVERIFY(!cli->output().contains("sk-from-file"));
        const HttpRequest step = bench.model.requests().first();
        QCOMPARE(step.headers["authorization"], "Bearer sk-from-file");
        QCOMPARE(step.json()["model"], "fast");
        QCOMPARE(step.json()["temperature"], 0);
        QVERIFY(promptOf(step).contains("Constraints:\n- Write in French\n\n"));
        QCOMPARE(bench.model.requests().last().json()["model"], "smart");

        bench.model.finish("Done.");
        QCOMPARE(bench.resume(cli->run(), {"-l", "2", "--env-file", bench.path(".env"), "--model", "other"})
                     ->finish(),
                 0);
        QVERIFY(bench.lastPrompt().contains("Write in French"));
        QCOMPARE(bench.model.requests().last().json()["model"], "other");
    }

    void aMissingFileIsBadInput()
    {
        const CliBench bench;
        for (const QString &option : QStringList{"--env-file", "-P"}) {
            const auto cli = bench.run({option, bench.path("absent")});
            QCOMPARE(cli->finish(), 2);
            QVERIFY(cli->errors().contains("absent: No such file"));
        }
        QVERIFY(bench.model.requests().isEmpty());
    }

    void goesOnWithoutAVoice()
    {
        CliBench bench;
        bench.variables["REINS_SPEECH_ENGINE"] = "none-such";
        bench.model.finish("Done.");
        const auto cli = bench.run({"--speak"});
        QCOMPARE(cli->finish(), 0);
        QVERIFY2(cli->errors().contains("Speech is off"), cli->errors().constData());
    }
};

REINS_TEST(CliAutoGptTest)

} // namespace reins::test

#include "CliAutoGptTest.moc"
