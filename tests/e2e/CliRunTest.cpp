#include "CliBench.h"
#include "support/TestRegistry.h"

#include <QDir>
#include <QTest>

namespace reins::test {

class CliRunTest : public QObject
{
    Q_OBJECT

private slots:
    void runsFromATaskToItsEnd()
    {
        CliBench bench;
        bench.model.say("Name: Scout\nDescription: a clerk\nGoals:\n- Keep notes");
        bench.proposeWrite("a.txt");
        bench.model.finish("Noted.");
        const auto cli = bench.cli({"run", "--json", "--task", "Note tea", "--base-url",
                                    bench.model.baseUrl(), "--workspace", bench.path("work")});
        QCOMPARE(cli->finish("Be brief\ny\ny\n"), 0);
        QVERIFY(cli->errors().contains("Using the server's model scripted"));
        QVERIFY(cli->errors().contains("+tea"));
        QVERIFY(bench.lastPrompt().contains("Be brief"));
        QCOMPARE(contentOf(bench.path("work/a.txt")), "tea\n");
        QCOMPARE(cli->events().first().value("type"), "run");
        QCOMPARE(cli->events().last().value("type"), "end");
        QCOMPARE(cli->events().last().value("answer"), "Noted.");
        QCOMPARE(cli->events("command").first().value("args")["filename"], "a.txt");
        QCOMPARE(cli->events("result").last().value("step"), 2);

        const auto show = bench.cli({"show", cli->run().left(8), "--json"});
        QCOMPARE(show->finish(), 0);
        QCOMPARE(show->output(), cli->output());
        const auto list = bench.cli({"list", "--json"});
        QCOMPARE(list->finish(), 0);
        QCOMPARE(list->run(), cli->run());
        QCOMPARE(list->events().first().value("status"), "finished");
    }

    void takesAnswers_data()
    {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<int>("status");
        QTest::addColumn<QStringList>("files");
        QTest::newRow("each") << QByteArray("y\n\n Y\r\ny") << 0 << QStringList{"a", "b", "c"};
        QTest::newRow("next two") << QByteArray("y -2\n") << 3 << QStringList{"a", "b"};
        QTest::newRow("bad count") << QByteArray("y -0\ny -3\n") << 0 << QStringList{"a", "b", "c"};
        QTest::newRow("pause") << QByteArray("y\nn\ny\n") << 3 << QStringList{"a"};
        QTest::newRow("feedback") << QByteArray("yellow instead\ny\ny\n") << 0 << QStringList{"b", "c"};
        QTest::newRow("end of input") << QByteArray() << 3 << QStringList();
    }

    void takesAnswers()
    {
        QFETCH(const QByteArray, input);
        QFETCH(const int, status);
        QFETCH(const QStringList, files);
        CliBench bench;
        for (const QString &file : QStringList{"a", "b", "c"})
            bench.proposeWrite(file);
        bench.model.finish("Done.");
        QCOMPARE(bench.run()->finish(input), status);
        QCOMPARE(QDir(bench.path("work")).entryList(QDir::Files), files);
        QCOMPARE(bench.lastPrompt().contains("yellow instead"), input.contains("yellow"));
    }

    void asksForASelfReview()
    {
        CliBench bench;
        bench.proposeWrite("a");
        bench.model.say("That file is not needed.");
        bench.model.finish("Done.");
        QCOMPARE(bench.run()->finish("s\n"), 0);
        QCOMPARE(bench.model.requests().at(1).headers.value("x-reins-purpose"), "self-review");
        QVERIFY(!QFile::exists(bench.path("work/a")));
    }

    void answersAQuestion_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("heard");
        QTest::newRow("answered") << "ask" << QByteArray("Sencha 緑\n") << 0 << "Sencha 緑";
        QTest::newRow("waits") << "ask" << QByteArray() << 3 << "Keep notes";
        QTest::newRow("nobody") << "reads" << QByteArray() << 0 << "Nobody is there";
    }

    void answersAQuestion()
    {
        QFETCH(const QString, mode);
        QFETCH(const QByteArray, input);
        QFETCH(const int, status);
        QFETCH(const QString, heard);
        CliBench bench;
        bench.model.propose("ask_user", {{"question", "Which tea?"}});
        bench.model.finish("Done.");
        const auto cli = bench.run({"--approve", mode});
        QCOMPARE(cli->finish(input), status);
        QVERIFY(cli->errors().contains("Which tea?"));
        QVERIFY(bench.lastPrompt().contains(heard));
    }

    void holdsPromptsInTheEditor_data()
    {
        QTest::addColumn<QString>("editor");
        QTest::addColumn<QString>("says");
        QTest::addColumn<int>("edits");
        QTest::newRow("edited") << "sed -i 's/Keep notes/Brew tea/'" << "" << 1;
        QTest::newRow("unchanged") << "cat" << "" << 0;
        QTest::newRow("failed") << "false" << "nothing was sent" << 0;
        QTest::newRow("unreadable") << "sed -i 's/= user/= robot/'" << "Your edit is kept in" << 0;
        QTest::newRow("unset") << "" << "EDITOR is not set" << 0;
    }

    void holdsPromptsInTheEditor()
    {
        QFETCH(const QString, editor);
        QFETCH(const QString, says);
        QFETCH(const int, edits);
        CliBench bench;
        bench.variables["EDITOR"] = editor;
        bench.model.finish("Done.");
        const auto cli = bench.run({"--hold-prompts"});
        QCOMPARE(cli->finish(), says.isEmpty() ? 0 : 3);
        QVERIFY2(cli->errors().contains(says.toUtf8()), cli->errors().constData());
        QCOMPARE(bench.model.requests().size(), says.isEmpty() ? 1 : 0);
        QCOMPARE(cli->events("request_edited").size(), edits);
        QCOMPARE(bench.lastPrompt().contains("Brew tea"), edits == 1);
    }

    void printsControlCharactersHarmlessly()
    {
        CliBench bench;
        bench.model.say(
            proposalText("write_to_file", {{"filename", "a"}, {"text", "x\x1b[2Jy\rz"}}, "\x1b]0;title\a"));
        bench.model.finish("Done\u009b.");
        const auto cli =
            bench.cli({"run", "-C", bench.path("agent.yaml"), "--base-url", bench.model.baseUrl()});
        QCOMPARE(cli->finish("y\n"), 0);
        QVERIFY2(cli->output().contains("Thought     \\u001b]0;title\\u0007"), cli->output().constData());
        QVERIFY(cli->output().contains("Answer      Done\\u009b."));
        QVERIFY(!cli->output().contains('\x1b') && !cli->output().contains('\r'));
        QCOMPARE(QDir(bench.path("home/Reins")).entryList({"Scout*"}).size(), 1);
    }

    void explainsUsage_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("says");
        QTest::newRow("--help") << 0 << "resume RUN";
        QTest::newRow("--version") << 0 << "reins-cli " REINS_VERSION;
        QTest::newRow("resume --help") << 0 << "--message";
        QTest::newRow("list") << 0 << "No runs yet";
        QTest::newRow("fly") << 2 << "not a subcommand";
        QTest::newRow("run") << 2 << "--task";
        QTest::newRow("run --fast") << 2 << "Unknown option";
        QTest::newRow("run --task two words") << 2 << "Unexpected argument";
        QTest::newRow("run --task t --model m --budget 1") << 2 << "--price";
        QTest::newRow("run --task t --model m --strategy guess") << 2 << "autogpt";
        QTest::newRow("show") << 2 << "RUN is missing";
        QTest::newRow("resume abc") << 2 << "no run";
    }

    void explainsUsage()
    {
        QFETCH(const int, status);
        QFETCH(const QString, says);
        const CliBench bench;
        const auto cli = bench.cli(QString::fromUtf8(QTest::currentDataTag()).split(' '));
        QCOMPARE(cli->finish(), status);
        QVERIFY2((status == 0 ? cli->output() : cli->errors()).contains(says.toUtf8()),
                 cli->errors().constData());
        QVERIFY(status == 0 || cli->output().isEmpty());
    }
};

REINS_TEST(CliRunTest)

} // namespace reins::test

#include "CliRunTest.moc"
