#include "CliBench.h"
#include "support/TestRegistry.h"

#include <QDirIterator>
#include <QTest>

#include <csignal>

namespace reins::test {

class CliResumeTest : public QObject
{
    Q_OBJECT

    static QString reasonOf(const CliProcess &cli)
    {
        return cli.events("end").value(0).value("reason").toString();
    }

private slots:
    void resumesAfterAWrongKeyAndKeepsNoKey()
    {
        CliBench bench;
        bench.variables["OPENAI_API_KEY"] = "sk-wrong-0123456789";
        bench.model.respond(errorOf(401, "Incorrect API key provided: sk-wrong-0123456789"));
        const auto first = bench.run();
        QCOMPARE(first->finish(), 1);
        QVERIFY2(reasonOf(*first).contains("401") && reasonOf(*first).contains("OPENAI_API_KEY"),
                 qPrintable(reasonOf(*first)));
        QVERIFY(first->errors().contains("reins-cli resume " + first->run().toUtf8()));

        bench.variables["OPENAI_API_KEY"] = "sk-right-0123456789";
        bench.model.finish("Done.");
        const auto second = bench.resume(first->run());
        QCOMPARE(second->finish(), 0);
        QCOMPARE(bench.model.requests().last().headers.value("authorization"), "Bearer sk-right-0123456789");

        QByteArray everything = first->output() + first->errors() + second->output() + second->errors();
        QDirIterator files(bench.folder.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
        while (files.hasNext())
            everything += contentOf(files.next());
        QVERIFY(everything.contains("SQLite format"));
        QVERIFY(!everything.contains("sk-wrong-0123456789") && !everything.contains("sk-right-0123456789"));
    }

    void resumesAfterAWrongUrl()
    {
        CliBench bench;
        const auto first = bench.run({"--base-url", bench.model.baseUrl() + "/wrong"});
        QCOMPARE(first->finish(), 1);
        QVERIFY2(reasonOf(*first).contains("/wrong/chat/completions")
                     && reasonOf(*first).contains("base URL"),
                 qPrintable(reasonOf(*first)));
        bench.model.finish("Done.");
        QCOMPARE(bench.resume(first->run(), {"--base-url", bench.model.baseUrl()})->finish(), 0);
    }

    void resumesAfterADeadServer()
    {
        CliBench bench;
        const QString dead = ScriptedModel().baseUrl();
        const auto first = bench.run({"--base-url", dead});
        QCOMPARE(first->finish(), 3);
        QVERIFY2(reasonOf(*first).contains(dead) && reasonOf(*first).contains("running"),
                 qPrintable(reasonOf(*first)));
        bench.model.finish("Done.");
        QCOMPARE(bench.resume(first->run(), {"--base-url", bench.model.baseUrl()})->finish(), 0);
    }

    void takesAMessageAndNewOptions()
    {
        CliBench bench;
        bench.proposeWrite("a");
        const auto first = bench.run({"-c", "-l", "1"});
        QCOMPARE(first->finish(), 3);
        const auto moved = bench.resume(first->run(), {"--workspace", bench.path("other")});
        QCOMPARE(moved->finish(), 2);
        QVERIFY(moved->errors().contains("keeps its workspace"));

        bench.proposeWrite("b");
        bench.model.finish("Done.");
        const auto second = bench.resume(first->run(), {"--max-steps", "5", "--message", "Add b too"});
        QCOMPARE(second->finish(), 0);
        QCOMPARE(second->events().first().value("type"), "run");
        QVERIFY(bench.lastPrompt().contains("Add b too"));
        const auto show = bench.cli({"show", first->run(), "--json"});
        QCOMPARE(show->finish(), 0);
        QCOMPARE(show->output(), first->output() + second->output());
    }

    void stopsOnASignal_data()
    {
        QTest::addColumn<int>("number");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QByteArray>("waitsAt");
        QTest::newRow("at a question") << SIGINT << QStringList() << QByteArray("Run it?");
        QTest::newRow("in the editor")
            << SIGTERM << QStringList{"--hold-prompts"} << QByteArray("temperature:");
        QTest::newRow("in a model call")
            << SIGTERM << QStringList{"-c"} << QByteArray("\"type\":\"request\",\"run\"");
    }

    void stopsOnASignal()
    {
        QFETCH(const int, number);
        QFETCH(const QStringList, options);
        QFETCH(const QByteArray, waitsAt);
        CliBench bench;
        bench.variables["EDITOR"] = "tail -n +1 -f";
        bench.proposeWrite("a");
        bench.model.setFallback(
            [](const HttpRequest &) { return HttpResponse{.ending = HttpResponse::Ending::Hang}; });
        const auto first = bench.run(options);
        QVERIFY(first->waitFor(waitsAt));
        first->sendSignal(number);
        QCOMPARE(first->exitStatus(), 3);
        QCOMPARE(reasonOf(*first), "You stopped the run.");

        ScriptedModel next;
        next.finish("Done.");
        bench.variables["EDITOR"] = "true";
        QCOMPARE(bench.resume(first->run(), {"-c", "--base-url", next.baseUrl()})->finish(), 0);
    }

    void neverRunsACommandTwiceAfterAKill()
    {
        CliBench bench;
        bench.model.propose("execute_shell", {{"command", "echo once >> count; sleep 600"}});
        const auto first = bench.run({"-c"});
        QVERIFY2(first->waitFor("\"approved\""), first->errors().constData());
        QTRY_COMPARE_WITH_TIMEOUT(contentOf(bench.path("work/count")), "once\n", 60000);
        first->sendSignal(SIGKILL);
        QCOMPARE(first->exitStatus(), -1);

        bench.model.finish("Done.");
        const auto second = bench.resume(first->run());
        QCOMPARE(second->finish(), 0);
        QCOMPARE(second->events("result").first().value("ok"), false);
        QVERIFY(bench.lastPrompt().contains("outcome unknown", Qt::CaseInsensitive));
        QCOMPARE(contentOf(bench.path("work/count")), "once\n");
    }

    void refusesASecondWriter()
    {
        CliBench bench;
        bench.proposeWrite("a");
        bench.model.finish("Done.");
        const auto first = bench.run();
        QVERIFY(first->waitFor("Run it?"));
        for (const QStringList &options : {QStringList(), QStringList{"--message", "Hello"}}) {
            const auto sameRun = bench.resume(first->run(), options);
            QCOMPARE(sameRun->finish("y\n"), 2);
            QVERIFY2(sameRun->errors().contains("another"), sameRun->errors().constData());
        }
        const auto sameWorkspace = bench.run();
        QCOMPARE(sameWorkspace->finish("y\n"), 2);
        QVERIFY(sameWorkspace->errors().contains("Another run is working in"));
        QCOMPARE(first->finish("y\n"), 0);
    }
};

REINS_TEST(CliResumeTest)

} // namespace reins::test

#include "CliResumeTest.moc"
