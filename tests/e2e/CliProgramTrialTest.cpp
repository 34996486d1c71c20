#include "RecordBench.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/TrialScript.h"

namespace reins::test {

class CliProgramTrialTest : public QObject
{
    Q_OBJECT

    static QStringList outcomesOf(const CliProcess &trial)
    {
        QStringList outcomes;
        for (const QJsonObject &attempt : trial.events("attempt"))
            outcomes.append(attempt["outcome"].toString() + u'/' + attempt["ending"].toString());
        return outcomes;
    }

private slots:
    void runsAnotherProgramWithTheTrialsModelKeyAndLimits()
    {
        const RecordBench bench;
        makeFile(
            bench.path("agent.py"),
            contentOf(":/data/recorded_client.py")
                + "import sys\nopen('key', 'w').write(os.environ['OPENAI_API_KEY'])\nask(sys.argv[1])\nwhile "
                  "sys.argv[2:]:\n    open('key', 'w')\n    ask('More')\n");
        makeFile(bench.path("trial.yaml"),
                 "tasks:\n- {name: ask, task: 'Say $(it) \"now\"', check: 'grep -qx none key && grep -q tidy "
                 "$ANSWER_FILE'}\n"
                 "variants:\n- {name: once, command: [/usr/bin/python3, agent.py, '{task}']}\n"
                 "- {name: endless, command: [/usr/bin/python3, agent.py, '{task}', again]}\n");
        const auto trial =
            bench.cli({"trial", bench.path("trial.yaml"), "--json", "--model", "gpt-4o", "--max-steps", "3"});
        QVERIFY2(trial->finish() == 0, trial->errors());
        QCOMPARE(outcomesOf(*trial), (QStringList{"passed/finished", "failed/step_limit"}));
        const QList<HttpRequest> requests = bench.server.requests();
        QCOMPARE(requests.size(), 4);
        QCOMPARE(requests.first().json()["model"], "gpt-4o");
        QCOMPARE(requests.first().headers["authorization"], "Bearer " + bench.key.toUtf8());
        const auto shown = bench.cli({"show", trial->events("attempt").first()["run"].toString()});
        shown->finish();
        VERIFY_SAYS(QString::fromUtf8(shown->output()), "Say $(it) \"now\"");

        const auto costly = bench.cli({"trial", bench.path("trial.yaml"), "--variants", "endless", "--model",
                                       "m", "--price", "10,10", "--budget", "0.03"});
        QCOMPARE(costly->finish(), 3);
        QCOMPARE_LE(bench.server.requests().size(), 4 + 4);
    }

    void laysAVariantsFilesOverTheTasks()
    {
        CliBench bench;
        bench.model.setFallback([](const HttpRequest &request) {
            return runThenFinish(request, request.body.contains("Be careful") ? QString("cp right total.txt")
                                                                              : QString("true"));
        });
        makeFile(bench.path("trial.yaml"), "tasks:\n- {name: total, task: Add up, files: {right: '42', "
                                           "AGENTS.md: Hurry}, check: grep -qx 42 total.txt}\n"
                                           "variants:\n- {name: plain, strategy: react}\n- {name: rules, "
                                           "strategy: react, files: {AGENTS.md: Be careful}}\n");
        const auto trial = bench.cli({"trial", bench.path("trial.yaml"), "--json", "--model", "m"});
        QCOMPARE(trial->finish(), 0);
        QCOMPARE(outcomesOf(*trial), (QStringList{"failed/finished", "passed/finished"}));
    }

    void doesNotCountAProgramThatCannotStart()
    {
        const CliBench bench;
        makeFile(bench.path("trial.yaml"), "tasks:\n- {name: a, task: b, check: 'false'}\nvariants:\n- "
                                           "{name: c, command: [/usr/bin/python3, agnet.py]}\n");
        const auto trial = bench.cli({"trial", bench.path("trial.yaml"), "--json", "--model", "m"});
        QCOMPARE(trial->finish(), 3);
        VERIFY_SAYS(trial->events().first()["reason"].toString(), "agnet.py");
    }

    void takesTasksFromTheSuite()
    {
        const CliBench bench;
        makeFile(bench.path("trial.yaml"), "suite: [write, edit]\n");
        const auto trial = bench.cli({"trial", bench.path("trial.yaml"), "--dry-run", "--json"});
        QCOMPARE(trial->finish(), 0);
        QCOMPARE(trial->events("task").size(), 2);
        makeFile(bench.path("trial.yaml"), "suite: [wright]\n");
        QCOMPARE(bench.cli({"trial", bench.path("trial.yaml"), "--dry-run"})->finish(), 2);
    }

    void refusesACommandThatCannotRun_data()
    {
        QTest::addColumn<QByteArray>("variant");
        QTest::addColumn<QString>("words");
        QTest::newRow("one string") << QByteArray("command: python3 agent.py") << "a list of words";
        QTest::newRow("bare braces") << QByteArray("command: [python3, {task}]") << "in quotes";
        QTest::newRow("missing") << QByteArray("command: [no-such-agent]") << "no program no-such-agent";
        QTest::newRow("the checks") << QByteArray("command: [cat, trial.yaml]") << "must not see";
        QTest::newRow("a strategy too")
            << QByteArray("command: [cat], strategy: react") << "takes no strategy";
    }
    void refusesACommandThatCannotRun()
    {
        QFETCH(const QByteArray, variant);
        QFETCH(const QString, words);
        const CliBench bench;
        makeFile(bench.path("trial.yaml"),
                 "tasks:\n- {name: a, task: b, check: 'false'}\nvariants:\n- {name: c, " + variant + "}\n");
        const auto trial = bench.cli({"trial", bench.path("trial.yaml"), "--model", "m"});
        QCOMPARE(trial->finish(), 2);
        VERIFY_SAYS(QString::fromUtf8(trial->errors()), words);
    }
};

REINS_TEST(CliProgramTrialTest)

} // namespace reins::test

#include "CliProgramTrialTest.moc"
