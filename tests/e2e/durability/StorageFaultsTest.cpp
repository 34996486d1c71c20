#include "../CliBench.h"
#include "Errands.h"
#include "SmallDisk.h"
#include "journal/Journal.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

#include <QDir>
#include <QSet>
#include <QTest>

namespace reins::test {

class StorageFaultsTest : public QObject
{
    Q_OBJECT

    static QString errorsOf(const CliProcess &cli) { return QString::fromUtf8(cli.errors()); }

    static QByteArray shown(const CliBench &bench, const QString &run)
    {
        const auto show = bench.cli({"show", run, "--json"});
        return show->finish() == 0 ? show->output() : show->errors();
    }

    /// Has written a.txt, and is paused.
    static QString pausedRun(CliBench &bench)
    {
        bench.proposeWrite("a.txt");
        const auto first = bench.run({"-c", "-l", "1"});
        return first->finish() == 3 ? first->run() : QString();
    }

private slots:
    void deletesALargeRunOnANearlyFullDisk()
    {
        CliBench bench;
        shellIn(bench.path("work"),
                "head -c 20M /dev/urandom > big; head -c 20M /dev/urandom | split -b 8K -a 3");
        const QString run = pausedRun(bench);
        bench.launcher = withRoom(bench, "data", 5 * 1024, 80'000'000);
        const auto cli = bench.cli({"delete", run, "--json"});
        QVERIFY2(cli->finish() == 0, cli->errors().constData());
        QVERIFY(cli->events().value(0).value("freed_bytes").toInteger() > 40'000'000);
    }

    void makesNoForkOnAFullDisk()
    {
        CliBench bench;
        shellIn(bench.path("work"), "head -c 1M /dev/urandom > big");
        const QString run = pausedRun(bench);
        bench.launcher = withRoom(bench, "disk", 100);
        const auto cli = bench.cli({"fork", run, "--step", "1", "--workspace", bench.path("disk/fork")});
        QVERIFY(cli->finish() > 0);
        VERIFY_SAYS(errorsOf(*cli), "no fork was made. big: No space left");
        QCOMPARE(shellIn(bench.path("disk"), "ls -A"), "");
        QCOMPARE(Journal(bench.path("data")).runs().size(), 1);
    }

    void resumesAfterAFullDisk_data()
    {
        QTest::addColumn<int>("room");
        for (const int room : {0, 4, 36, 48, 64, 80, 100, 120, 140, 160, 180, 200})
            QTest::addRow("%d KiB", room) << room;
    }

    void resumesAfterAFullDisk()
    {
        QFETCH(const int, room);
        CliBench bench;
        const QString run = pausedRun(bench);
        const QByteArray before = shown(bench, run);
        bench.model.setFallback([count = 0](const HttpRequest &) mutable {
            const QString line = QString::fromLatin1(errandLine(++count, 0));
            return streamOf(count > 6 ? proposalText("task_complete", {{"reason", "Done."}})
                                      : proposalText("append_to_file", {{"filename", "b"}, {"text", line}}));
        });

        bench.launcher = withRoom(bench, "data", room);
        const auto full = bench.resume(run, {"-l", "50"});
        QVERIFY2(full->finish() > 0, full->errors().constData());
        VERIFY_SAYS(errorsOf(*full), bench.path("data"));
        VERIFY_SAYS(errorsOf(*full), "space");

        bench.launcher.clear();
        QCOMPARE(bench.resume(run, {"-l", "50"})->finish(), 0);
        QVERIFY(shown(bench, run).startsWith(before));
        QCOMPARE(contentOf(bench.path("work/a.txt")), "tea\n");
        const QByteArrayList lines = contentOf(bench.path("work/b")).split('\n');
        QVERIFY(lines.size() >= 6);
        QCOMPARE(QSet<QByteArray>(lines.begin(), lines.end()).size(), lines.size());
    }

    void listsNoRunThatCouldNotBegin()
    {
        CliBench bench;
        const QString run = pausedRun(bench);
        Journal(bench.path("data")).database().execute("INSERT INTO runs (uuid) VALUES ('abc')");
        const auto list = bench.cli({"list", "--json"});
        QCOMPARE(list->finish(), 0);
        QCOMPARE(list->events().size(), 1);
        QCOMPARE(list->run(), run);
    }

    void keepsAFileThatCannotBeWritten_data()
    {
        QTest::addColumn<bool>("full");
        QTest::addColumn<QString>("cause");
        QTest::newRow("full") << true << "No space left on device";
        QTest::newRow("read-only") << false << "read-only";
    }

    void keepsAFileThatCannotBeWritten()
    {
        QFETCH(const bool, full);
        QFETCH(const QString, cause);
        CliBench bench;
        const QString work = bench.path("work");
        makeFile(work + "/old.txt", "old\n");
        const QString before = treeOf(work);
        const QString text(9000, 'x');
        bench.model.propose("read_file", {{"filename", "old.txt"}});
        bench.model.propose("write_to_file", {{"filename", "old.txt"}, {"text", text}});
        bench.model.propose("append_to_file", {{"filename", "old.txt"}, {"text", text}});
        bench.model.propose("edit_file", {{"filename", "old.txt"}, {"old", "old"}, {"new", text}});
        bench.model.propose("write_to_file", {{"filename", "new.txt"}, {"text", text}});
        bench.model.finish("Done.");

        bench.launcher = full ? withRoom(bench, "work", 4) : withMounts({"--ro-bind", work, work});
        const auto cli = bench.run({"-c", "--context-window", "100000"});
        QVERIFY2(cli->finish() == 0, cli->errors().constData());
        QCOMPARE(cli->events("result").size(), 6);
        for (const QJsonObject &result : cli->events("result").mid(1, 4)) {
            QCOMPARE(result["ok"], false);
            VERIFY_SAYS(result["output"].toString().toLower(), cause.toLower());
        }
        QCOMPARE(treeOf(work), before);
    }

    void namesAReadOnlyDataFolder()
    {
        CliBench bench;
        const QString run = pausedRun(bench);
        bench.launcher = withMounts({"--ro-bind", bench.path("data"), bench.path("data")});
        const auto cli = bench.resume(run, {"-l", "50"});
        QVERIFY(cli->finish() > 0);
        VERIFY_SAYS(errorsOf(*cli), bench.path("data"));
        VERIFY_SAYS(errorsOf(*cli), "be written");
    }

    void waitsForAWorkspaceThatHasGone_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QJsonObject>("args");
        QTest::newRow("a file command")
            << "append_to_file" << QJsonObject{{"filename", "a.txt"}, {"text", "more\n"}};
        QTest::newRow("code") << "execute_shell" << QJsonObject{{"command", "echo more >> a.txt"}};
    }

    void waitsForAWorkspaceThatHasGone()
    {
        QFETCH(const QString, command);
        QFETCH(const QJsonObject, args);
        CliBench bench;
        const QString run = pausedRun(bench);
        bench.model.setFallback([&bench, command, args](const HttpRequest &) {
            QDir().rename(bench.path("work"), bench.path("away"));
            return streamOf(proposalText(command, args));
        });
        for (const int status : {1, 2}) {
            const auto cli = bench.resume(run, {"-l", "3"});
            QCOMPARE(cli->finish(), status);
            VERIFY_SAYS(errorsOf(*cli), bench.path("work") + " has gone");
            QVERIFY(!QFile::exists(bench.path("work")));
        }

        QVERIFY(QDir().rename(bench.path("away"), bench.path("work")));
        bench.model.finish("Done.");
        QCOMPARE(bench.resume(run)->finish(), 0);
        QCOMPARE(contentOf(bench.path("work/a.txt")), "tea\nmore\n");
    }

    /// Damage that is not in the way goes unnoticed, but none may change what is shown.
    void namesADamagedJournalAndLeavesItAlone()
    {
        constexpr qsizetype page = 4096;
        CliBench bench;
        const QString run = pausedRun(bench);
        const QString path = bench.path("data/journal.sqlite");
        const QByteArray sound = contentOf(path);
        const QByteArray expected = shown(bench, run);
        QByteArrayList journals{sound.left(50), sound.left(sound.size() / 2)};
        for (qsizetype start = 0; start < sound.size(); start += page)
            journals.append(QByteArray(sound).replace(start, page, QByteArray(page, '\xAA')));

        int refusals = 0;
        for (const QByteArray &damaged : std::as_const(journals)) {
            makeFile(path, damaged);
            if (const QByteArray output = shown(bench, run); output != expected) {
                ++refusals;
                VERIFY_SAYS(QString::fromUtf8(output), "It is damaged");
                const auto resumed = bench.resume(run);
                QVERIFY(resumed->finish() > 0);
                VERIFY_SAYS(errorsOf(*resumed), "It is damaged");
            }
            QVERIFY(contentOf(path) == damaged);
            QCOMPARE(contentOf(bench.path("work/a.txt")), "tea\n");
        }
        QVERIFY(refusals >= 5);
    }
};

REINS_TEST(StorageFaultsTest)

} // namespace reins::test

#include "StorageFaultsTest.moc"
