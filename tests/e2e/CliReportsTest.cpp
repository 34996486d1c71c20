#include "CliBench.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class CliReportsTest : public QObject
{
    Q_OBJECT

private slots:
    void printsTheEndOfALongFailure()
    {
        CliBench bench;
        bench.model.propose("execute_shell", {{"command", "seq 1001 1100; exit 1"}});
        bench.model.finish("Done.");
        const auto cli = bench.cli({"run", "--model", "scripted", "--agent", bench.path("agent.yaml"), "-c"});
        QCOMPARE(cli->finish(), 0);
        const QByteArray output = cli->output().simplified();
        QVERIFY2(output.contains("1001 1002") && output.contains("1099 1100")
                     && !output.contains("1049 1050"),
                 output.constData());
    }

    void countsTokens_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("encoding");
        QTest::addColumn<QByteArray>("says");
        const auto row = [](const char *name, const QByteArray &file, const char *encoding,
                            const QByteArray &says) { QTest::newRow(name) << file << encoding << says; };
        row("plain", "hello world", "o200k_base", "2\n");
        row("empty", "", "cl100k_base", "0\n");
        row("carriage returns", "a\rb\r\nc", "cl100k_base", "5\n");
        row("latin-1", "caf\xE9", "cl100k_base", "Save it as UTF-8");
        row("other encoding", "a", "gpt2", "--encoding o200k_base");
    }

    void countsTokens()
    {
        QFETCH(const QByteArray, file);
        QFETCH(const QString, encoding);
        QFETCH(const QByteArray, says);
        const CliBench bench;
        makeFile(bench.path("text"), file);
        const auto cli = bench.cli({"tokens", "--encoding", encoding, bench.path("text")});
        const int status = cli->finish();
        QVERIFY2(status == 0 ? cli->output() == says : status == 2 && cli->errors().contains(says),
                 cli->output() + cli->errors());
    }

    void showsUsageAndTheWayOn()
    {
        CliBench bench;
        bench.proposeWrite("a.txt");
        const auto cli = bench.run({"-c", "--max-steps", "1", "--price", "1,2"});
        QCOMPARE(cli->finish(), 3);
        QVERIFY(cli->errors().contains("--max-steps 2\n"));
        const auto poor = bench.resume(cli->run(), {"--max-steps", "2", "--budget", "0.0001"});
        QCOMPARE(poor->finish(), 3);
        QVERIFY2(poor->errors().contains("--budget 0.01\n"), poor->errors());
        const auto show = bench.cli({"show", cli->run()});
        QCOMPARE(show->finish(), 0);
        QCOMPARE(show->output().count("calls: 1, tokens: "), 1);
    }

    void listsSourcesWithTheirText()
    {
        const HttpServer site([](const HttpRequest &) {
            return HttpResponse{.contentType = "text/html",
                                .chunks = {"<title>Tea</title><p>Oolong is half oxidised.</p>"}};
        });
        CliBench bench;
        bench.model.propose("browse_website",
                            {{"url", site.url() + "/tea"}, {"question", "What is oolong?"}});
        bench.model.setFallback([](const HttpRequest &) { return streamOf("A tea."); });
        const auto cli = bench.run({"--allow-host", site.url(), "--max-steps", "1"});
        QCOMPARE(cli->finish(), 3);
        const auto list = bench.cli({"sources", cli->run(), "--json"});
        QCOMPARE(list->finish(), 0);
        QCOMPARE(list->events().value(0).value("url"), site.url() + "/tea");
        const auto text = bench.cli({"sources", cli->run(), "--text", "1"});
        QCOMPARE(text->finish(), 0);
        QVERIFY(text->output().contains("half oxidised"));
        QCOMPARE(bench.cli({"sources", cli->run(), "--text", "2"})->finish(), 2);
        const auto show = bench.cli({"show", cli->run()});
        QCOMPARE(show->finish(), 0);
        QVERIFY(show->output().contains("Tea <http://127.0.0.1"));
    }

    void listsAndDeletesMemories()
    {
        CliBench bench;
        bench.model.propose("remember", {{"text", "Oolong is best"}});
        bench.model.finish("Noted.");
        const auto cli = bench.run({"-c"});
        QCOMPARE(cli->finish(), 0);
        const auto list = bench.cli({"memories", cli->run(), "--json"});
        QCOMPARE(list->finish(), 0);
        QStringList deletion{"memories", cli->run(), "--delete"};
        for (const QJsonObject &memory : list->events())
            deletion.append(QString::number(memory["id"].toInteger()));
        QCOMPARE(bench.cli(deletion + QStringList{"999"})->finish(), 2);
        const auto kept = bench.cli({"memories", cli->run()});
        QCOMPARE(kept->finish(), 0);
        QVERIFY(kept->output().contains("[your note] Oolong is best"));
        QCOMPARE(bench.cli(deletion)->finish(), 0);
        const auto none = bench.cli({"memories", cli->run()});
        QCOMPARE(none->finish(), 0);
        QCOMPARE(none->output(), "This run has no memories.\n");
    }
};

REINS_TEST(CliReportsTest)

} // namespace reins::test

#include "CliReportsTest.moc"
