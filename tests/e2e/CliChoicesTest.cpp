#include "CliBench.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class CliChoicesTest : public QObject
{
    Q_OBJECT

private slots:
    void answersAChoice_data()
    {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("choice");
        QTest::addColumn<QString>("text");
        QTest::newRow("y takes the first") << QByteArray("y\n") << "continue" << "";
        QTest::newRow("a label") << QByteArray(" STOP \r\n") << "stop" << "";
        QTest::newRow("other text") << QByteArray("Add one.\n") << "comment" << "Add one.";
        QTest::newRow("text is asked for") << QByteArray("comment\nstop\n") << "comment" << "stop";
        QTest::newRow("n pauses") << QByteArray("n\ny\n") << "" << "";
        QTest::newRow("the end of input pauses") << QByteArray() << "" << "";
    }

    void answersAChoice()
    {
        QFETCH(const QByteArray, input);
        QFETCH(const QString, choice);
        QFETCH(const QString, text);
        CliBench bench;
        bench.model.say("Print one number.");
        for (int round = 0; round < 2; ++round) {
            bench.model.say("1. Print it.");
            bench.model.say("```python\nprint(41)\n```");
            bench.model.say("{\"passed\": false, \"feedback\": \"One short.\"}");
        }
        const auto cli = bench.run({"--strategy", "code", "--rounds", "2", "--allow", "write_to_file",
                                    "--model-for", "review=strict"});
        QCOMPARE(cli->finish("y\n" + input), 3);
        QVERIFY(cli->errors().contains("y (continue), stop, n (pause), or your own words (comment): "));
        const QJsonObject answer = cli->events("answer").value(0);
        QCOMPARE(answer["choice"].toString(), choice);
        QCOMPARE(answer["text"].toString(), text);
        QCOMPARE(bench.model.requests().value(3).json().value("model"), "strict");
    }

    void printsTheCheck()
    {
        CliBench bench;
        bench.model.finish("Too early.");
        bench.proposeWrite("a.txt");
        bench.model.finish("Done.");
        const auto cli = bench.cli({"run", "--model", "scripted", "--agent", bench.path("agent.yaml"), "-c",
                                    "--check", "cat a.txt"});
        QCOMPARE(cli->finish(), 0);
        const QByteArray output = cli->output().simplified();
        QVERIFY2(output.contains("Check cat a.txt Failed") && output.contains("Check cat a.txt Passed"),
                 output.constData());
    }
};

REINS_TEST(CliChoicesTest)

} // namespace reins::test

#include "CliChoicesTest.moc"
