#include "CliBench.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

#include <QTest>

namespace reins::test {

class CliToolsTest : public QObject
{
    Q_OBJECT

private slots:
    void asksAboutEachCallAndSendsAnEditedResult()
    {
        CliBench bench;
        bench.variables["EDITOR"] = "sed -i s/apples/pears/";
        makeFile(bench.path("work/a"), "apples");
        makeFile(bench.path("work/b"), "beans");
        bench.model.respond(
            responsesStreamOf("I will read both.", {callOf("1", "read_file", {{"filename", "a"}}),
                                                    callOf("2", "read_file", {{"filename", "b"}})}));
        bench.model.respond(responsesStreamOf("Fruit and greens."));
        const auto cli =
            bench.cli({"run", "--strategy", "tools", "--api", "responses", "--hold-prompts", "--task",
                       "Read them", "--model", "scripted", "--workspace", bench.path("work")});
        QCOMPARE(cli->finish("y\ny\n"), 0);
        const QString shown = QString::fromUtf8(cli->output() + cli->errors());
        QVERIFY2(shown.contains("I will read both.") && shown.contains("Fruit and greens."),
                 qPrintable(shown));

        const HttpRequest last = bench.model.requests().last();
        QCOMPARE(last.target, "/v1/responses");
        QVERIFY(resultOf(last, "1").contains("pears") && resultOf(last, "2").contains("beans"));
        QVERIFY(last.body.contains("sealed"));
        QCOMPARE(last.json().value("tools")[0]["strict"], QJsonValue(false));
        QCOMPARE(pairingFault({last}), QString());
    }

    void refusesAnUnknownApi()
    {
        const CliBench bench;
        const auto cli = bench.run({"--api", "grpc"});
        QVERIFY(cli->finish() != 0);
        QVERIFY(cli->errors().contains("auto, chat, responses"));
    }
};

REINS_TEST(CliToolsTest)

} // namespace reins::test

#include "CliToolsTest.moc"
