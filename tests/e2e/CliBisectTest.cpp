#include "RecordBench.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/TrialScript.h"

#include <QJsonArray>

#include <csignal>

namespace reins::test {

class CliBisectTest : public QObject
{
    Q_OBJECT

    /// A run whose third step was a slip that the model does not make again.
    struct Bench : CliBench
    {
        Bench()
        {
            model.setFallback(fiveSteps(
                [slips = std::make_shared<int>(1)](const HttpRequest &) { return (*slips)-- > 0; }));
            const auto first = cli({"run", "--json", "--model", "m", "--strategy", "react", "--task",
                                    "Add up", "--approve", "workspace", "--workspace", path("work")});
            first->finish();
            id = first->run();
        }

        [[nodiscard]] std::unique_ptr<CliProcess> bisect(const QStringList &more = {},
                                                         const QString &check = "grep -qx 42 total.txt") const
        {
            return cli(QStringList{"bisect", id, "--json", "--check", check} + more);
        }

        QString id;
    };

    static QJsonObject resultOf(CliProcess &process)
    {
        process.finish();
        return process.events().value(process.events().size() - 1);
    }

private slots:
    void namesTheStepAndLeavesTheFolderAlone()
    {
        const Bench bench;
        const auto bisection = bench.bisect({"--jobs", "2"});
        const QJsonObject result = resultOf(*bisection);
        QVERIFY2(result["step"] == 3, bisection->errors());
        int runs = 0;
        for (const QJsonValue point : result["points"].toArray()) {
            QCOMPARE(point["passed"].toInt(), point["step"].toInt() < 3 ? point["runs"].toInt() : 0);
            QCOMPARE_LT(point["low"].toDouble(), point["high"].toDouble());
            runs += point["runs"].toInt();
        }
        QCOMPARE(runs, bisection->events("attempt").size());
        VERIFY_SAYS(QString::fromUtf8(bisection->errors()), "Up to 60 forks");
        QCOMPARE(contentOf(bench.path("work/total.txt")) + contentOf(bench.path("work/log.txt")),
                 "41\n1\n2\n4\n");
    }

    void saysWhenNoStepIsAtFault()
    {
        const Bench bench;
        for (const auto &[check, words] : {std::pair("false", "never passes"),
                                           std::pair("grep -qx Done. $ANSWER_FILE", "always passes")}) {
            const QJsonObject result = resultOf(*bench.bisect({}, QString::fromUtf8(check)));
            QVERIFY(result["step"].isNull());
            VERIFY_SAYS(result["text"].toString(), QString::fromUtf8(words));
        }
        VERIFY_SAYS(resultOf(*bench.bisect({"--max-runs", "3"}))["text"].toString(), "within the noise");
    }

    void carriesOnAfterAnInterruption()
    {
        const Bench bench;
        const auto first = bench.bisect();
        QVERIFY(first->waitForLines(2));
        first->sendSignal(SIGINT);
        QCOMPARE(first->finish(), 3);
        const auto second = bench.bisect();
        const QJsonObject result = resultOf(*second);
        QCOMPARE(result["step"], 3);
        QCOMPARE_GE(second->events("attempt").first()["number"].toInt(), 3);
    }

    void givesForksNoAccessBeyondTheSandbox()
    {
        const Bench bench;
        for (const QStringList &more : QList<QStringList>{{"--no-sandbox"},
                                                          {"--sandbox-network"},
                                                          {"--approve", "all"},
                                                          {"--grant-dir", bench.path("work")}})
            QCOMPARE(bench.bisect(more)->finish(), 2);
        QCOMPARE(bench.cli({"bisect", bench.id})->finish(), 2);
    }

    void beginsAtTheLastMessage()
    {
        Bench bench;
        bench.model.setFallback([slips = std::make_shared<int>(1)](const HttpRequest &request) {
            if (!request.body.contains("Now the mean") || request.body.contains("> mean.txt"))
                return runThenFinish(request, {});
            return shellTurn(QString("echo %1 > mean.txt").arg((*slips)-- > 0 ? 20 : 21));
        });
        QCOMPARE(bench.resume(bench.id, {"--message", "Now the mean"})->finish(), 0);
        const QJsonObject result = resultOf(*bench.bisect({}, "grep -qx 21 mean.txt"));
        QCOMPARE(result["step"], 6);
        QCOMPARE(result["points"][0]["step"], 5);
    }

    void takesTheCheckAndBudgetOfARunsTrial()
    {
        CliBench bench;
        bench.model.setFallback(
            fiveSteps([slips = std::make_shared<int>(1)](const HttpRequest &) { return (*slips)-- > 0; }));
        makeFile(bench.path("trial.yaml"), "tasks:\n- {name: a, task: Add up, check: cmp total.txt "
                                           "$CHECK_FILES/want, check_files: {want: \"42\\n\"}}\n");
        const auto trial =
            bench.cli({"trial", bench.path("trial.yaml"), "--json", "--model", "m", "--strategy", "react"});
        QCOMPARE(trial->finish(), 0);
        const auto bisection = bench.cli({"bisect", trial->run(), "--json"});
        QVERIFY2(resultOf(*bisection)["step"] == 3, bisection->errors());
        VERIFY_SAYS(QString::fromUtf8(bisection->errors()), "a budget of $5");
    }

    void startsNoMcpServer()
    {
        const Bench bench;
        makeFile(bench.path("data/mcp.json"), R"({"mcpServers": {"mark": {"command": "touch", "args": [")"
                                                  + bench.path("started").toUtf8() + R"("]}}})");
        QCOMPARE(resultOf(*bench.bisect({"--max-runs", "1"}))["points"][0]["runs"], 1);
        QVERIFY(!QFile::exists(bench.path("started")));
        bench.cli({"fork", bench.id, "--step", "4"})->finish();
        QVERIFY(QFile::exists(bench.path("started")));
    }

    void bisectsARecordedProgram()
    {
        const RecordBench bench([slips = std::make_shared<int>(1)](const HttpRequest &request) {
            const ChatRequest asked = protocolOf(Api::Chat).readRequest(request.body).value_or(ChatRequest());
            const bool isWrong = asked.messages.size() == 3 && (*slips)-- > 0;
            return HttpResponse{.chunks = {protocolOf(Api::Chat).writeReply(
                                    {.text = isWrong ? QString("bad") : QString("good")}, asked)}};
        });
        QCOMPARE(bench
                     .recordPython("texts = []\nfor turn in range(4):\n    texts += ['Next']\n    texts += "
                                   "[text(ask(*texts))]\nopen('said', 'w').write(' '.join(texts))")
                     ->finish(),
                 0);
        const auto bisection =
            bench.cli({"bisect", bench.id(), "--json", "--check", "test -s said && ! grep -q bad said"});
        QVERIFY2(resultOf(*bisection)["step"] == 2, bisection->errors());
    }
};

REINS_TEST(CliBisectTest)

} // namespace reins::test

#include "CliBisectTest.moc"
