#include "CliBench.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class CliPromptsTest : public QObject
{
    Q_OBJECT

private slots:
    void carriesLessonsFromASpreadsheetToARunAndBack()
    {
        CliBench bench;
        makeFile(bench.path("in.csv"), "\xEF\xBB\xBFGoal;InstantiationPrompt;Constraints;Tips\r\n"
                                       "Zip the old logs;Be brief;\"No sudo\nNo rm\";=Use tar\r\n;;;\r\n");
        const auto first = bench.cli({"prompts", "import", bench.path("in.csv"), "--json"});
        QCOMPARE(first->finish(), 0);
        QCOMPARE(first->events(), QList<QJsonObject>({{{"added", 1}, {"replaced", 0}}}));

        QCOMPARE(bench.cli({"prompts", "export", bench.path("out.csv")})->finish(), 0);
        QByteArray exported = "Goal,InstantiationPrompt,Constraints,Tips\r\n"
                              "\"Zip the old logs\",\"Be brief\",\"No sudo\nNo rm\",\"\x27=Use tar\"\r\n";
        QCOMPARE(contentOf(bench.path("out.csv")), exported);
        const auto again = bench.cli({"prompts", "import", bench.path("out.csv")});
        QCOMPARE(again->finish(), 0);
        QVERIFY(again->output().contains("Replaced: 1."));
        const auto printed = bench.cli({"prompts", "export", "-"});
        QCOMPARE(printed->finish(), 0);
        QCOMPARE(printed->output(), exported.replace("\r\n", "\n"));

        bench.model.say("Final Answer: Done.");
        const auto run = bench.cli({"run", "--model", "scripted", "--strategy", "meta", "--task",
                                    "Zip the old logs", "--check", "true", "-c"});
        QCOMPARE(run->finish(), 0);
        QVERIFY(bench.lastPrompt().contains("No sudo") && bench.lastPrompt().contains("=Use tar"));
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QString>("verb");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("says");
        QTest::newRow("no file") << "import" << "none.csv" << QByteArray("No such file");
        QTest::newRow("no header") << "import" << "agent.yaml" << QByteArray("Goal,InstantiationPrompt");
        QTest::newRow("no folder") << "export" << "none/out.csv" << QByteArray("cannot be written");
        QTest::newRow("another verb") << "save" << "out.csv" << QByteArray("export or import");
    }

    void namesWhatIsWrong()
    {
        QFETCH(const QString, verb);
        QFETCH(const QString, file);
        QFETCH(const QByteArray, says);
        const CliBench bench;
        const auto cli = bench.cli({"prompts", verb, bench.path(file)});
        QCOMPARE(cli->finish(), 2);
        QVERIFY2(cli->errors().contains(says), cli->errors().constData());
    }
};

REINS_TEST(CliPromptsTest)

} // namespace reins::test

#include "CliPromptsTest.moc"
