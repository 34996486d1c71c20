#include "CliBench.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/TrialScript.h"

namespace reins::test {

class CliAttemptsTest : public QObject
{
    Q_OBJECT

    /// Each attempt writes the next of the totals, and notes what it found.
    struct Bench : CliBench
    {
        explicit Bench(const QStringList &commands, const std::function<void()> &meanwhile = [] {})
        {
            makeFile(path("work/total.txt"), "0\n");
            makeFile(path("work/test.sh"), "grep -qx 42 total.txt\n");
            model.setFallback(
                [left = std::make_shared<QStringList>(commands), meanwhile](const HttpRequest &request) {
                    meanwhile();
                    const bool begins = !request.body.contains("Thought: Next.") && !left->isEmpty();
                    return runThenFinish(request,
                                         begins ? QString("cat total.txt >> found.txt; " + left->takeFirst())
                                                : QString("true"));
                });
        }

        [[nodiscard]] std::unique_ptr<CliProcess> attempt(const QStringList &more = {}) const
        {
            return cli(QStringList{"run", "--json", "--model", "m", "--strategy", "react", "--task", "Add up",
                                   "--approve", "workspace", "--workspace", path("work"), "--check",
                                   "sh test.sh", "--attempts", "3", "--max-steps", "2"}
                       + more);
        }
    };

private slots:
    void appliesTheFirstThatPasses()
    {
        const Bench bench({"echo 41 > total.txt", "echo 42 > total.txt", "echo 43 > total.txt"});
        const auto run = bench.attempt();
        QVERIFY2(run->finish() == 0, run->errors());
        QCOMPARE(contentOf(bench.path("work/total.txt")) + contentOf(bench.path("work/found.txt")),
                 "42\n0\n");
        QCOMPARE(run->events("end").size(), 3);
        QCOMPARE(run->events().last()["run"], run->run());
        QCOMPARE(run->events().last()["answer"], "Done.");
        QCOMPARE(bench.cli({"rewind", run->run(), "--undo"})->finish(), 0);
        QCOMPARE(contentOf(bench.path("work/total.txt")), "0\n");
    }

    void aFollowUpKnowsWhatTheWinnerDid()
    {
        const Bench bench({"echo 42 > total.txt"});
        const auto run = bench.attempt();
        QCOMPARE(run->finish(), 0);
        const qsizetype earlier = bench.model.requests().size();
        QCOMPARE(bench.resume(run->run(), {"--message", "Are you sure?"})->finish(), 0);
        const QString prompt = promptOf(bench.model.requests().value(earlier));
        for (const QString &part :
             QStringList{"Add up", "total.txt", "this answer: \"Done.\"", "Are you sure?"})
            VERIFY_SAYS(prompt, part);
    }

    void leavesTheFolderAsItWasIfNoneDoes()
    {
        const Bench bench(
            {"echo 41 > total.txt", "echo true > test.sh", "echo 43 > total.txt", "echo 42 > total.txt"});
        const auto run = bench.attempt();
        QCOMPARE(run->finish(), 1);
        QCOMPARE(contentOf(bench.path("work/total.txt")), "0\n");
        QVERIFY(!QFile::exists(bench.path("work/found.txt")));
        const QList<QJsonObject> ends = run->events("end");
        const auto comparison =
            bench.cli({"compare", ends.at(0)["run"].toString(), ends.at(2)["run"].toString()});
        comparison->finish();
        VERIFY_SAYS(QString::fromUtf8(comparison->output()), "echo 43");
        QCOMPARE(bench.resume(run->run())->finish(), 0);
        QCOMPARE(contentOf(bench.path("work/total.txt")), "42\n");
    }

    void keepsWhatTheUserHasWrittenMeanwhile_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("total");
        QTest::newRow("another file") << "notes.txt" << QByteArray("42\n");
        QTest::newRow("the same line") << "total.txt" << QByteArray("mine\n");
    }
    void keepsWhatTheUserHasWrittenMeanwhile()
    {
        QFETCH(const QString, file);
        QFETCH(const QByteArray, total);
        const auto path = std::make_shared<QString>();
        const Bench bench({"echo 41 > total.txt", "echo 42 > total.txt"},
                          [path] { makeFile(*path, "mine\n"); });
        *path = bench.path("work/" + file);
        QCOMPARE(bench.attempt()->finish(), total == "42\n" ? 0 : 1);
        QCOMPARE(contentOf(*path) + contentOf(bench.path("work/total.txt")), "mine\n" + total);
    }

    void laterAttemptsHaveTheUsersEditsAndAttachments()
    {
        const Bench bench({"true", "true", "true", "cp given.txt total.txt"});
        makeFile(bench.path("given.txt"), "7\n");
        const auto run = bench.attempt({"--attach", bench.path("given.txt")});
        QCOMPARE(run->finish(), 1);
        makeFile(bench.path("work/test.sh"), "grep -qx 7 total.txt\n");
        QCOMPARE(bench.resume(run->run())->finish(), 0);
        QCOMPARE(contentOf(bench.path("work/total.txt")) + contentOf(bench.path("work/given.txt"))
                     + contentOf(bench.path("work/test.sh")),
                 "7\n7\ngrep -qx 7 total.txt\n");
    }

    void sharesOneBudgetAndNeedsACheck()
    {
        const Bench bench({"true", "true", "true"});
        const auto run = bench.attempt({"--price", "10,10", "--budget", "0.025"});
        QCOMPARE(run->finish(), 3);
        QCOMPARE(run->events().last()["cause"], "budget");
        const qsizetype paid = bench.model.requests().size();
        QCOMPARE_LE(paid, 3);
        QCOMPARE(run->events().last()["tokens"].toInt(), 1000 * paid);
        QCOMPARE(bench.resume(run->run())->finish(), 3);
        QCOMPARE(bench.model.requests().size(), paid);
        QCOMPARE(bench.run({"--attempts", "2"})->finish(), 2);
    }
};

REINS_TEST(CliAttemptsTest)

} // namespace reins::test

#include "CliAttemptsTest.moc"
