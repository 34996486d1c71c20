#include "CliBench.h"
#include "support/LocalBench.h"
#include "support/TestRegistry.h"

#include <QTest>

#include <csignal>

namespace reins::test {

class CliLocalModelTest : public QObject
{
    Q_OBJECT

    struct Bench : CliBench
    {
        Bench() { variables.insert(local.variables()); }

        [[nodiscard]] std::unique_ptr<CliProcess> runOn(const QString &file,
                                                        const QStringList &more = {}) const
        {
            return cli(QStringList{"run", "--json", "--local-model", file, "--agent", path("agent.yaml"),
                                   "--workspace", path("work")}
                       + more);
        }

        LocalBench local{model.baseUrl()};
    };

private slots:
    void endsTheServerWhenKilledAndStartsAnotherOnResume()
    {
        Bench b;
        b.proposeWrite("notes.txt");
        const auto first = b.runOn(b.local.modelFile());
        QVERIFY2(first->waitFor("\"held\""), first->errors().constData());
        QVERIFY(LocalBench::isAlive(b.local.starts().value(0)));
        first->sendSignal(SIGKILL);
        first->exitStatus();
        QTRY_VERIFY(!LocalBench::isAlive(b.local.starts().value(0)));

        b.model.finishTwice("Noted.");
        const auto second = b.resume(first->run());
        QCOMPARE(second->finish("y\n"), 0);
        QCOMPARE(contentOf(b.path("work/notes.txt")), "tea\n");
        const QList<QJsonObject> starts = b.local.starts();
        QCOMPARE(starts.size(), 2);
        QVERIFY(starts[0]["environment"]["LLAMA_API_KEY"] != starts[1]["environment"]["LLAMA_API_KEY"]);
        QVERIFY(!LocalBench::isAlive(starts[1]));
    }

    void movesARunToAServer()
    {
        Bench b;
        b.proposeWrite("notes.txt");
        const auto first = b.runOn(b.local.modelFile());
        QCOMPARE(first->finish(), 3);
        const auto unclear = b.resume(first->run(), {"--model", "scripted"});
        QCOMPARE(unclear->finish(), 2);
        QVERIFY2(unclear->errors().contains("--base-url"), unclear->errors().constData());

        b.model.finishTwice("Noted.");
        b.model.finishTwice("Noted.");
        QCOMPARE(
            b.resume(first->run(), {"--base-url", b.model.baseUrl(), "--model", "scripted"})->finish("y\n"),
            0);
        QCOMPARE(b.model.requests().constLast().json().value("model"), "scripted");
        QCOMPARE(b.local.starts().size(), 1);
    }

    void downloadsWhatItNeedsOnlyWhenAsked()
    {
        Bench b;
        b.local.uninstallServer();
        const auto model = b.cli({"download", "Qwen3.5-2B"});
        QCOMPARE(model->finish(), 0);
        const QString file = QString::fromUtf8(model->output()).trimmed();
        const auto refused = b.runOn(file);
        QCOMPARE(refused->finish(), 2);
        QVERIFY2(refused->errors().contains("download llama.cpp"), refused->errors().constData());
        QCOMPARE(b.local.ranges().size(), 1);

        QCOMPARE(b.cli({"download", "llama.cpp"})->finish(), 0);
        b.model.finishTwice("Done.");
        QCOMPARE(b.runOn(file)->finish(), 0);
    }

    void refusesBadUsage()
    {
        const Bench b;
        const auto refusal = [](const std::unique_ptr<CliProcess> &cli) {
            return cli->finish() == 2 ? cli->errors() : QByteArray();
        };
        QVERIFY(refusal(b.runOn(b.path("agent.yaml"))).contains("is not a GGUF model"));
        QVERIFY(refusal(b.runOn(b.local.modelFile(), {"--model", "x"})).contains("--local-model"));
        QVERIFY(refusal(b.cli({"download", "gpt"})).contains("qwen3.5-4b"));
        QVERIFY(b.local.starts().isEmpty());
    }
};

REINS_TEST(CliLocalModelTest)

} // namespace reins::test

#include "CliLocalModelTest.moc"
