#include "CliBench.h"
#include "durability/SmallDisk.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "support/TrialScript.h"

#include <QDir>
#include <QElapsedTimer>
#include <QJsonArray>

#include <csignal>

using namespace reins;
using namespace reins::test;

namespace {

struct TrialBench : CliBench
{
    explicit TrialBench(const QByteArray &file = totalTrial)
    {
        makeFile(path("trial.yaml"), file);
        model.setFallback(totalByModel);
    }

    [[nodiscard]] std::unique_ptr<CliProcess> trial(const QStringList &more = {}) const
    {
        return cli(QStringList{"trial", path("trial.yaml"), "--json", "--model", "good"} + more);
    }

    /// One run of the variant that passes.
    [[nodiscard]] std::unique_ptr<CliProcess> single(const QStringList &more = {}) const
    {
        return trial(QStringList{"--variants", "right", "--repeat", "1"} + more);
    }
};

QJsonObject standingIn(const CliProcess &cli, int variant)
{
    const QList<QJsonObject> events = cli.events();
    return events.value(events.size() - 1).value("variants").toArray().at(variant).toObject();
}

int figureIn(const CliProcess &cli, int variant, const QString &name)
{
    return standingIn(cli, variant).value(name).toInt(-1);
}

} // namespace

class CliTrialTest : public QObject
{
    Q_OBJECT

private slots:
    void reportsWhatPassedAndWhatItCost()
    {
        const TrialBench bench;
        const auto cli = bench.trial({"--jobs", "3", "--price", "10,10", "--min-pass", "50%", "--csv",
                                      bench.path("runs.csv"), "--junit", bench.path("junit.xml")});
        QCOMPARE(cli->finish(), 1);
        QCOMPARE(cli->events().last().value("type"), "trial");
        QCOMPARE(cli->events("attempt").size(), 8);
        QCOMPARE(standingIn(*cli, 0).value("name"), "right");
        QCOMPARE(figureIn(*cli, 0, "passed"), 4);
        QCOMPARE(figureIn(*cli, 0, "mean_tokens"), 2000);
        QCOMPARE(figureIn(*cli, 0, "mean_steps"), 2);
        QCOMPARE(standingIn(*cli, 0).value("mean_cost").toDouble(), 0.02);
        QCOMPARE(figureIn(*cli, 1, "runs"), 4);
        QCOMPARE(figureIn(*cli, 1, "passed"), 0);
        VERIFY_SAYS(QString::fromUtf8(cli->errors()), "“right” does better than “wrong”");
        VERIFY_SAYS(QString::fromUtf8(cli->errors()), "wrong passed 0 of 4, which is below --min-pass");
        QCOMPARE(contentOf(bench.path("runs.csv")).count("\"failed\""), 4);
        QCOMPARE(contentOf(bench.path("junit.xml")).count("<failure"), 4);
        for (const HttpRequest &request : bench.model.requests())
            QVERIFY(!request.body.contains("grep"));

        const auto list = bench.cli({"list", "--json"});
        const auto all = bench.cli({"list", "--json", "--all"});
        QCOMPARE(list->finish() + all->finish(), 0);
        QCOMPARE(list->events().size(), 0);
        QCOMPARE(all->events().size(), 8);
    }

    void mergesShards()
    {
        const TrialBench bench;
        for (const QString &shard : QStringList{"1", "2", "3"})
            QCOMPARE(bench.trial({"--repeat", "2", "--shard", shard + "/3", "--results", bench.path(shard)})
                         ->finish(),
                     0);
        QCOMPARE(bench.model.requests().size(), 8);
        const auto whole = bench.cli({"trial", "--json", "--merge", bench.path("1"), bench.path("2"),
                                      bench.path("3"), bench.path("1")});
        QCOMPARE(whole->finish(), 0);
        QCOMPARE(figureIn(*whole, 0, "passed"), 2);
        QCOMPARE(figureIn(*whole, 1, "runs"), 2);
        VERIFY_SAYS(QString::fromUtf8(whole->errors()), "within the noise");

        const auto part = bench.cli({"trial", "--json", "--merge", bench.path("1"), bench.path("3")});
        QCOMPARE(part->finish(), 3);
        QCOMPARE(figureIn(*part, 1, "pending"), 1);

        QCOMPARE(bench.single({"--temperature", "1", "--results", bench.path("other")})->finish(), 0);
        const auto unlike = bench.cli({"trial", "--merge", bench.path("1"), bench.path("other")});
        QCOMPARE(unlike->finish(), 2);
        VERIFY_SAYS(QString::fromUtf8(unlike->errors()), "its variant right is not the same");
    }

    void resumesAfterAnInterruption_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl+C") << SIGINT;
        QTest::newRow("killed") << SIGKILL;
    }

    void resumesAfterAnInterruption()
    {
        QFETCH(const int, signal);
        TrialBench bench;
        bench.model.setFallback([asked = 0](const HttpRequest &request) mutable {
            return ++asked == 4 ? HttpResponse{.ending = HttpResponse::Ending::Hang} : totalByModel(request);
        });
        const auto first = bench.trial({"--repeat", "2"});
        QTRY_COMPARE_WITH_TIMEOUT(bench.model.requests().size(), 4, 60'000);
        first->sendSignal(signal);
        QCOMPARE(first->finish(), signal == SIGINT ? 3 : -1);
        if (signal == SIGINT) {
            QCOMPARE(figureIn(*first, 0, "passed"), 1);
            QCOMPARE(figureIn(*first, 1, "pending"), 2);
        }

        const auto second = bench.trial({"--repeat", "2"});
        QCOMPARE(second->finish(), 0);
        QCOMPARE(bench.model.requests().size(), 9);
        QCOMPARE(figureIn(*second, 0, "passed"), 2);
        QCOMPARE(figureIn(*second, 1, "runs"), 2);
        QCOMPARE(figureIn(*second, 1, "mean_tokens"), 2000);
    }

    void startsAgainARunThatWasStoppedInACommand()
    {
        TrialBench bench;
        bench.model.respond(shellTurn("touch started; sleep 60; echo 42 > total.txt"));
        const auto first = bench.single();
        QTRY_VERIFY_WITH_TIMEOUT(!shellIn(bench.path("data"), "find . -name started").isEmpty(), 30'000);
        first->sendSignal(SIGINT);
        QCOMPARE(first->finish(), 3);
        const auto second = bench.single();
        QCOMPARE(second->finish(), 0);
        QCOMPARE(figureIn(*second, 0, "passed"), 1);
    }

    void doesNotBlameAVariantForAFullDisk()
    {
        TrialBench bench;
        bench.model.respond(shellTurn("echo No space left on device"));
        const auto onlyWords = bench.single();
        QCOMPARE(onlyWords->finish(), 0);
        QCOMPARE(figureIn(*onlyWords, 0, "failed"), 1);

        bench.model.respond(shellTurn("cat /dev/zero > total.txt; rm total.txt"));
        bench.launcher = withRoom(bench, "data", 2000);
        const auto first = bench.single();
        QCOMPARE(first->finish(), 3);
        QCOMPARE(figureIn(*first, 0, "errors"), 1);
        bench.launcher.clear();
        const auto second = bench.single();
        QCOMPARE(second->finish(), 0);
        QCOMPARE(figureIn(*second, 0, "passed"), 1);
    }

    void hidesSecretsThatACheckPrints()
    {
        const TrialBench bench(
            "tasks: [{name: a, task: Go, files: {.env: TOKEN=Zq81mmPP02}, check: cat .env; false}]\n"
            "variants: [{name: right, strategy: react}]\n");
        const auto cli = bench.single();
        QCOMPARE(cli->finish(), 0);
        VERIFY_SAYS(cli->events("attempt").value(0).value("reason").toString(), "TOKEN=[hidden");
    }

    void removesWorkspacesUntilTheyAreOpened()
    {
        const TrialBench bench;
        const auto trial = bench.single();
        QCOMPARE(trial->finish(), 0);
        QCOMPARE(shellIn(bench.path("data"), "find . -name prices.csv"), "");
        const auto open =
            bench.cli({"trials", "--open", trial->events("attempt").value(0).value("run").toString()});
        QCOMPARE(open->finish(), 0);
        QCOMPARE(shellIn(QString::fromUtf8(open->output().trimmed()), "cat total.txt prices.csv"),
                 "42\n40,2");

        const auto list = bench.cli({"trials", "--json"});
        QCOMPARE(list->finish(), 0);
        QCOMPARE(bench.cli({"trials", "--delete", "2"})->finish(), 2);
        QCOMPARE(bench.cli({"trials", "--delete", list->events().value(0).value("id").toString()})->finish(),
                 0);
        QCOMPARE(shellIn(bench.path("data"), "ls trials"), "");
        const auto runs = bench.cli({"list", "--all", "--json"});
        QCOMPARE(runs->finish(), 0);
        QCOMPARE(runs->events().size(), 0);
    }

    void countsAnOutageApartAndTriesItAgain()
    {
        TrialBench bench;
        HttpResponse down = errorOf(503, "Down for the night");
        down.headers.emplaceBack("X-Should-Retry", "false");
        bench.model.respond(down);
        const auto first = bench.single();
        QCOMPARE(first->finish(), 3);
        QCOMPARE(figureIn(*first, 0, "outages"), 1);
        QCOMPARE(figureIn(*first, 0, "runs"), 0);
        const auto second = bench.single();
        QCOMPARE(second->finish(), 0);
        QCOMPARE(second->events("attempt").value(0).value("run"),
                 first->events("attempt").value(0).value("run"));

        const auto anew = bench.single();
        QCOMPARE(anew->finish(), 0);
        QCOMPARE(bench.model.requests().size(), 5);
    }

    void sharesOneBudget()
    {
        const TrialBench bench;
        const auto first = bench.trial({"--price", "10,10", "--budget", "0.035", "--jobs", "2"});
        QCOMPARE(first->finish(), 3);
        VERIFY_SAYS(QString::fromUtf8(first->errors()), "is used up");
        const qsizetype asked = bench.model.requests().size();
        QVERIFY(asked >= 4 && asked <= 6);
        QCOMPARE(bench.trial({"--price", "10,10", "--budget", "0.035"})->finish(), 3);
        QCOMPARE(bench.model.requests().size(), asked);
        QCOMPARE(bench.trial({"--price", "10,10", "--budget", "1"})->finish(), 0);
        QCOMPARE(bench.model.requests().size(), 16);
    }

    void failsARunAtTheTimeLimit()
    {
        TrialBench bench;
        bench.model.respond({.ending = HttpResponse::Ending::Hang});
        const auto cli = bench.single({"--time-limit", "1"});
        QCOMPARE(cli->finish(), 0);
        QCOMPARE(figureIn(*cli, 0, "failed"), 1);
        VERIFY_SAYS(QString::fromUtf8(cli->errors()),
                    "Stopped at the time limit, and counted as failed: right 1");
    }

    void checksARunThatRanOutOfSteps()
    {
        const TrialBench bench;
        const auto cli = bench.single({"--max-steps", "1"});
        QCOMPARE(cli->finish(), 0);
        QCOMPARE(cli->events("attempt").value(0).value("ending"), "step_limit");
        QCOMPARE(figureIn(*cli, 0, "passed"), 1);
    }

    void refusesWhatTheModeWouldHold()
    {
        const TrialBench bench;
        const auto cli = bench.single({"--approve", "reads"});
        QCOMPARE(cli->finish(), 0);
        QCOMPARE(figureIn(*cli, 0, "failed"), 1);
        VERIFY_SAYS(bench.lastPrompt(), "Nobody is here to approve");
    }

    void holdsOtherRunsBackAtARateLimit()
    {
        TrialBench bench;
        QElapsedTimer sinceLimit;
        std::atomic<qint64> earliest = 1'000'000;
        // The first run's reply comes after the second run has met the limit.
        bench.model.setFallback([&, asked = 0](const HttpRequest &request) mutable {
            HttpResponse response = totalByModel(request);
            if (++asked == 1) {
                response.delayMs = 1500;
            } else if (asked == 2) {
                response = errorOf(429, "Slow down");
                response.headers = {{"Retry-After", "3"}};
                sinceLimit.start();
            } else {
                earliest = std::min<qint64>(earliest, sinceLimit.elapsed());
            }
            return response;
        });
        QCOMPARE(bench.trial({"--variants", "right", "--repeat", "2", "--jobs", "2"})->finish(), 0);
        QVERIFY2(earliest >= 2800, qPrintable(QString::number(earliest)));
    }

    void keepsRunsApart()
    {
        TrialBench bench("tasks: [{name: a, task: Count, check: test -e total.txt}]\nrepeat: 2\n");
        bench.model.setFallback([](const HttpRequest &request) {
            if (request.headers.value("x-reins-purpose") == "evaluate")
                return streamOf(R"({"reason": "It is there.", "accomplished": true})");
            return runThenFinish(request, "ls; touch total.txt");
        });
        const auto cli = bench.trial({"--strategy", "meta"});
        QCOMPARE(cli->finish(), 0);
        QCOMPARE(figureIn(*cli, 0, "passed"), 2);
        QCOMPARE(bench.lastPrompt().count("total.txt"), 1);
        QCOMPARE(bench.cli({"prompts", "export", bench.path("library.csv")})->finish(), 0);
        QVERIFY(!contentOf(bench.path("library.csv")).contains("Count"));
    }

    void sendsAVariantsSettings()
    {
        const TrialBench bench("tasks: [{name: a, task: Count, check: 'true'}]\nvariants:\n"
                               "- {name: terse, strategy: react, temperature: 0.25,\n"
                               "   templates: {react/instructions: Be very brief.}}\n");
        QCOMPARE(bench.trial()->finish(), 0);
        VERIFY_SAYS(bench.lastPrompt(), "Be very brief.");
        QCOMPARE(bench.model.requests().last().json().value("temperature"), 0.25);
    }

    void runsTheSuiteWithEveryStrategy()
    {
        TrialBench bench;
        bench.model.setFallback([](const HttpRequest &) { return streamOf("I would rather not."); });
        const auto cli = bench.cli({"trial", "suite", "--json", "--model", "idle", "--tasks", "write",
                                    "--jobs", "6", "--max-steps", "4", "--rounds", "1"});
        QCOMPARE(cli->finish(), 0);
        for (int variant = 0; variant < 6; ++variant)
            QCOMPARE(figureIn(*cli, variant, "failed"), 1);
    }

    void refusesBadUsage_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("message");
        QTest::newRow("task") << QStringList{"--tasks", "totl"} << "The tasks are: total";
        QTest::newRow("shard") << QStringList{"--shard", "0/2"} << "I from 1 to N";
        QTest::newRow("rate") << QStringList{"--min-pass", "80"} << "0.8 or 80%";
        QTest::newRow("output") << QStringList{"--csv", "/no/such/place.csv"} << "--csv cannot write";
        QTest::newRow("check") << QStringList{"--check", "true"} << "does not go with a trial";
        QTest::newRow("price") << QStringList{"--budget", "1"} << "The price of good is unknown";
        QTest::newRow("grant") << QStringList{"--grant-dir", QDir::tempPath()} << "would see the checks";
        QTest::newRow("size") << QStringList{"--repeat", "9000"} << "the most is 10000";
    }

    void refusesBadUsage()
    {
        QFETCH(const QStringList, arguments);
        QFETCH(const QString, message);
        const TrialBench bench;
        const auto cli = bench.trial(arguments);
        QCOMPARE(cli->finish(), 2);
        VERIFY_SAYS(QString::fromUtf8(cli->errors()), message);
        QVERIFY(bench.model.requests().isEmpty());
    }
};

REINS_TEST(CliTrialTest)

#include "CliTrialTest.moc"
