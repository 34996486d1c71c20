#include "CliBench.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QJsonArray>
#include <QTest>

namespace reins::test {

class CliArchiveTest : public QObject
{
    Q_OBJECT

    static QString writeFileIn(CliBench &bench, const QString &file)
    {
        bench.proposeWrite(file);
        bench.model.finish("Done.");
        const auto cli = bench.run({"-c", "--workspace", bench.path("work-" + file)});
        return cli->finish() == 0 ? cli->run() : QString();
    }

    /// Standard output, or after a failure, the status and standard error.
    static QString printed(const CliBench &bench, const QStringList &arguments)
    {
        const auto cli = bench.cli(arguments);
        const int status = cli->finish();
        return QString::fromUtf8(status == 0 ? cli->output()
                                             : QByteArray::number(status) + ' ' + cli->errors());
    }

private slots:
    void comparesTwoRuns()
    {
        CliBench bench;
        const QString a = writeFileIn(bench, "a.txt");
        const QString b = writeFileIn(bench, "b.txt");
        const QString text = printed(bench, {"compare", a.left(8), b});
        VERIFY_SAYS(text.simplified(),
                    "> 1 1 write_to_file a.txt write_to_file b.txt reply, command, result, files");
        VERIFY_SAYS(text, "The first difference is at step 1");
        VERIFY_SAYS(text, "-filename: a.txt\n+filename: b.txt");
        VERIFY_SAYS(printed(bench, {"compare", a, b, "--step", "2"}), "Step 2, from A to B:\n--- a/prompt");
        VERIFY_SAYS(printed(bench, {"compare", a, b, "--step", "3"}), "2 reins-cli: There is no step 3");
        VERIFY_SAYS(printed(bench, {"compare", a, "none"}), "2 reins-cli: There is no run");

        const auto json = bench.cli({"compare", a, b, "--json"});
        QCOMPARE(json->finish(), 0);
        QCOMPARE(json->events("pair").value(1).value("same"), true);
        QCOMPARE(json->events("comparison").value(0).value("first_difference"), 1);
        const auto same = bench.cli({"compare", a, a, "--json"});
        QCOMPARE(same->finish(), 0);
        QVERIFY(same->events("comparison").value(0).value("first_difference").isNull());
    }

    void printsNoSecretInTheDiffOfACopy()
    {
        CliBench bench;
        makeFile(bench.path("work-a.txt/.env"), "DB_PASSWORD=Zq81mmPP02\n");
        bench.model.propose("execute_shell", {{"command", "mv .env backup.txt"}});
        const QString run = writeFileIn(bench, "a.txt");
        const QString other = writeFileIn(bench, "b.txt");
        for (const QStringList &arguments : QList<QStringList>{{"changes", run},
                                                               {"changes", run, "--step", "1"},
                                                               {"rewind", run, "--step", "0", "--dry-run"},
                                                               {"compare", other, run}}) {
            const QString text = printed(bench, arguments);
            VERIFY_SAYS(text, QRegularExpression(R"(b/backup.txt\n@@.*\n.DB_PASSWORD=\[hidden)"));
            QVERIFY2(!text.contains("Zq81mmPP02"), qPrintable(text));
        }
    }

    void printsWhatTheAgentWroteThoughItLooksSecret()
    {
        CliBench bench;
        bench.model.propose(
            "execute_shell",
            {{"command", "echo 'token: rm -rf build' > secrets.yaml; echo 'rm -rf build' > run.sh"}});
        VERIFY_SAYS(printed(bench, {"changes", writeFileIn(bench, "a.txt")}), "\n+rm -rf build\n");
    }

    void exportsWithoutTheKey()
    {
        CliBench bench;
        bench.variables["OPENAI_API_KEY"] = "made-up-key";
        makeFile(bench.path("work-a.txt/key.txt"), "It is made-up-key.\n");
        bench.model.propose("read_file", {{"filename", "key.txt"}});
        const QString run = writeFileIn(bench, "a.txt");
        for (const char *format : {"md", "html", "json"}) {
            const QString text = printed(bench, {"export", run, "--format", QLatin1StringView(format)});
            VERIFY_SAYS(text, "It is [hidden secret: ");
            QVERIFY(text.contains("It is [key removed].")
                    || text.toUtf8().contains(QByteArray("It is [key removed].\n").toBase64()));
            VERIFY_SAYS(text, "write_to_file");
            QVERIFY(!text.contains("made-up-key"));
        }
        QCOMPARE(printed(bench, {"export", run, "--list-files"}), "changed   a.txt\nread      key.txt\n");
        QCOMPARE(printed(bench, {"export", run, "--json"}).count('\n'), 1);
        QCOMPARE(printed(bench, {"export", run, "-o", bench.path("run.html")}), "");
        QVERIFY(contentOf(bench.path("run.html")).startsWith("<!DOCTYPE html>"));
        VERIFY_SAYS(printed(bench, {"export", run, "--format", "pdf"}),
                    "2 reins-cli: --format takes md, html or json");
        VERIFY_SAYS(printed(bench, {"export", run, "--files", "some"}),
                    "2 reins-cli: --files takes used, all or none");
    }

    /// An export uses libgit2 on a worker thread just before the program exits.
    void exitsCleanlyWhileWorkersEnd()
    {
        CliBench bench;
        const QString run = writeFileIn(bench, "a.txt");
        for (int round = 0; round < 30; ++round) {
            std::array<std::unique_ptr<CliProcess>, 4> exports;
            for (auto &process : exports)
                process = bench.cli({"export", run});
            for (const auto &process : exports)
                QCOMPARE(process->finish(), 0);
        }
    }

    void writesIntoAPipeAndReportsLostOutput()
    {
        CliBench bench;
        const QString run = writeFileIn(bench, "a.txt");
        const auto shell = [&](const QString &script) {
            QProcess process;
            process.setWorkingDirectory(bench.folder.path());
            process.start("sh", {"-c", script, QCoreApplication::applicationDirPath() + "/reins-cli", run});
            return process.waitForFinished(120'000) ? process.exitCode() : -1;
        };
        QCOMPARE(shell("mkfifo pipe && { timeout 60 cat pipe > read & } && "
                       "$0 export $1 --data-dir data -o pipe && wait && test -p pipe"),
                 0);
        VERIFY_SAYS(QString::fromUtf8(contentOf(bench.path("read"))), "write_to_file");
        // Standard output is open only for reading.
        QCOMPARE(shell("$0 export $1 --data-dir data 1< read 2> said"), 1);
        VERIFY_SAYS(QString::fromUtf8(contentOf(bench.path("said"))), "could not be written whole");
    }

    void resumesAnImportUnderItsUsersSettings()
    {
        CliBench home;
        const QString original = writeFileIn(home, "a.txt");
        CliBench away;
        makeFile(away.path("run.json"), printed(home, {"export", original, "--format", "json"}).toUtf8());
        // The server is chosen only after the import.
        away.variables.remove("OPENAI_BASE_URL");
        const auto import = away.cli({"import", away.path("run.json"), "--json"});
        QCOMPARE(import->finish(), 0);
        const QString workspace = import->events().value(0).value("workspace").toString();
        VERIFY_SAYS(workspace, away.path("home/Reins/scout-"));
        QCOMPARE(contentOf(workspace + "/a.txt"), "tea\n");
        VERIFY_SAYS(printed(away, {"show", import->run()}), "write_to_file");
        VERIFY_SAYS(printed(away, {"import", away.path("run.json")}), "imported before");
        VERIFY_SAYS(printed(away, {"import", away.path("agent.yaml")}), "not whole JSON");
        VERIFY_SAYS(printed(away, {"import", away.path("none")}), "2 reins-cli: " + away.path("none"));

        away.variables["OPENAI_BASE_URL"] = away.model.baseUrl();
        away.proposeWrite("b.txt");
        const auto resumed = away.resume(import->run(), {"--message", "One more."});
        QCOMPARE(resumed->finish(), 3);
        QCOMPARE(resumed->events("held").size(), 1);
        QVERIFY(!QFile::exists(workspace + "/b.txt"));
        QCOMPARE(home.model.requests().size(), 2);
    }

    void findsRenamesAndDeletes()
    {
        CliBench bench;
        const QString a = writeFileIn(bench, "a.txt");
        const QString b = writeFileIn(bench, "b.txt");
        QCOMPARE(printed(bench, {"rename", a, "Tea list"}), "“Scout” is now “Tea list”.\n");
        VERIFY_SAYS(printed(bench, {"rename", a, " "}), "2 reins-cli: A run's name");
        QCOMPARE(printed(bench, {"find", "A.TXT"}).simplified(), a + " Tea list step 1 Command a.txt");
        VERIFY_SAYS(printed(bench, {"find", "b.txt", "--json"}), "{\"run\":\"" + b);

        VERIFY_SAYS(printed(bench, {"delete", a}), "Deleted “Tea list”");
        QCOMPARE(printed(bench, {"find", "a.txt"}), "No run has that text.\n");
        VERIFY_SAYS(printed(bench, {"delete", a}), "2 reins-cli: There is no run");
        for (const QString &tooShort : {QString(), b.left(3)})
            VERIFY_SAYS(printed(bench, {"delete", tooShort}),
                        "2 reins-cli: To delete a run, give at least 4");
        VERIFY_SAYS(printed(bench, {"list"}), b);
        QCOMPARE(contentOf(bench.path("work-a.txt/a.txt")), "tea\n");
    }

    void refusesToDeleteARunThatAnotherProcessRuns()
    {
        CliBench bench;
        bench.proposeWrite("a.txt");
        bench.model.finish("Done.");
        const auto running = bench.run();
        QVERIFY(running->waitFor("\"held\""));
        const QString run = running->run();
        VERIFY_SAYS(printed(bench, {"delete", run}), "is running. Stop it first.");
        VERIFY_SAYS(printed(bench, {"rename", run, "Renamed"}), "is now");
        QCOMPARE(running->finish("y\n"), 0);
        VERIFY_SAYS(printed(bench, {"list"}), "Renamed");
    }
};

REINS_TEST(CliArchiveTest)

} // namespace reins::test

#include "CliArchiveTest.moc"
