#include "Fixtures.h"
#include "SmallDisk.h"
#include "journal/Journal.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"
#include "trial/TrialFolder.h"
#include "util/Folders.h"
#include "util/Sha256.h"

#include <QDirIterator>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QThread>

#include <csignal>

namespace reins::test {

/// tests/data/journals/b57e764 is a data folder that this release wrote. It has a run with a note and a
/// rewind, a fork of it, and a trial.
class UpgradeTest : public QObject
{
    Q_OBJECT

    static constexpr QLatin1StringView shop{"f83ca8ac"};

    static void unpack(const CliBench &bench)
    {
        const QDir fixture(":/data/journals/b57e764");
        for (QDirIterator files(fixture.path(), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString file = files.next();
            makeFile(bench.path("data/" + fixture.relativeFilePath(file)), contentOf(file));
        }
        moveWorkspaces(bench.path("data/journal.sqlite"), fixtureFolder, bench.folder.path());
    }

    /// As that release stored them. Gives the hashes of all its contents.
    static QByteArrayList addContents(const CliBench &bench, int count)
    {
        Database database(bench.path("data/journal.sqlite"));
        QRandomGenerator random(1);
        for (int number = 0; number < count; ++number) {
            QByteArray bytes(number % 2 == 0 ? 600'000 : 3000, Qt::Uninitialized);
            std::ranges::generate(bytes, [&random] { return char(random.generate()); });
            database.execute("INSERT INTO blobs VALUES (?, ?)", {Sha256::of(bytes), bytes});
        }
        QByteArrayList hashes;
        for (Database::Rows rows = database.query("SELECT hash FROM blobs"); rows.next();)
            hashes.append(rows[0].toByteArray());
        return hashes;
    }

    static void verifyHasAll(const CliBench &bench, const QByteArrayList &hashes)
    {
        Journal journal(bench.path("data"));
        QCOMPARE(journal.runs().size(), 4);
        for (const QByteArray &hash : hashes)
            QCOMPARE(Sha256::of(journal.contents().read(hash)), hash);
        QVERIFY(journal.database().value("SELECT 1 FROM sqlite_master WHERE name = 'blobs'").isNull());
    }

    static QString printed(const CliBench &bench, const QStringList &arguments)
    {
        const auto cli = bench.cli(arguments);
        return cli->finish() == 0 ? QString::fromUtf8(cli->output())
                                  : QString("Failed: " + QString::fromUtf8(cli->errors()));
    }

private slots:
    void opensWhole()
    {
        CliBench bench;
        unpack(bench);
        const QByteArrayList hashes = addContents(bench, 0);
        const auto first = bench.cli({"list"});
        QCOMPARE(first->finish(), 0);
        VERIFY_SAYS(QString::fromUtf8(first->errors()), "Upgrading the data folder: 100%");
        VERIFY_SAYS(QString::fromUtf8(first->output()), "fork of f83ca8ac at step 1");
        verifyHasAll(bench, hashes);
        VERIFY_SAYS(printed(bench, {"memories", shop}), "[your note] The shop opens at nine.");
        VERIFY_SAYS(printed(bench, {"trials"}), "Tea");
        QCOMPARE(trial::TrialFolder::all(bench.path("data"))
                     .first()
                     .results()
                     .value()
                     .count(trial::Outcome::Passed),
                 1);
        // That release let the model read it.
        VERIFY_SAYS(printed(bench, {"export", shop, "--files", "all"}), "DB_PASSWORD=[hidden");

        QVERIFY(QDir().mkpath(bench.path("shop")));
        VERIFY_SAYS(printed(bench, {"rewind", shop, "--undo", "--yes"}), "+ b.txt");
        VERIFY_SAYS(printed(bench, {"rewind", shop, "--step", "0", "--yes"}), "Files restored");
        QCOMPARE(
            shellIn(bench.path("shop"), "cat link empty node_modules/tea/*; seq 9000 | cmp - long.log; ls"),
            "old\n1\na.txt\nempty\nlink\nlong.log\nnode_modules\n");
        bench.model.setFallback([](const HttpRequest &request) { return replyTo(request, "Again."); });
        VERIFY_SAYS(printed(bench, {"fork", shop, "--step", "1", "--workspace", bench.path("new"),
                                    "--base-url", bench.model.baseUrl()}),
                    "Again.");
        QCOMPARE(contentOf(bench.path("new/a.txt")), "one\n");
    }

    void importsItsExport()
    {
        const CliBench bench;
        makeFile(bench.path("run.json"), contentOf(":/data/journals/b57e764-export.json"));
        VERIFY_SAYS(printed(bench, {"import", bench.path("run.json"), "--workspace", bench.path("work")}),
                    "Imported");
        QCOMPARE(shellIn(bench.path("work"), "cat a.txt; seq 9001 | cmp - long.log"), "two\n");
    }

    void keepsThePackagesOfAWorkspaceThatInstalledSome()
    {
        const CliBench bench;
        unpack(bench);
        makeFile(bench.path("data/python/old/marker"), "1");
        Database(bench.path("data/journal.sqlite"))
            .execute("UPDATE events SET data = replace(data, '\"remember\"', '\"install_python_package\"')");
        QCOMPARE(bench.cli({"list"})->finish(), 0);
        QVERIFY(QFile::exists(packageFolderOf(bench.path("data"), bench.path("shop")) + "/old/marker"));
        QVERIFY(!QFile::exists(packageFolderOf(bench.path("data"), bench.path("fork"))));
        QCOMPARE(bench.cli({"delete", shop})->finish(), 0);
        QCOMPARE(shellIn(bench.path("data/python"), "ls workspaces; cat old/marker"), "1");
    }

    void survivesKills()
    {
        const CliBench bench;
        unpack(bench);
        const QByteArrayList hashes = addContents(bench, 100);
        int kills = 0;
        for (int status = -1, round = 0; status != 0; ++round) {
            const auto cli = bench.cli({"list"});
            if (round < 12 && cli->waitFor("Upgrading")) {
                QThread::msleep(round * 3UL);
                cli->sendSignal(SIGKILL);
            }
            status = cli->finish();
            QVERIFY2(status <= 0, cli->errors().constData());
            kills -= status;
            if (!cli->errors().contains("Upgrading") || cli->errors().contains("100%"))
                break;
        }
        QVERIFY(kills > 0);
        verifyHasAll(bench, hashes);
    }

    void survivesAFullDisk()
    {
        CliBench bench;
        unpack(bench);
        const QByteArrayList hashes = addContents(bench, 60);
        for (const int room : {0, 60, 300, 1000, 2000}) {
            bench.launcher = withRoom(bench, "data", room, 50'000'000);
            VERIFY_SAYS(
                printed(bench, {"list"}),
                QRegularExpression("^Failed.*(disk|space)", QRegularExpression::DotMatchesEverythingOption));
        }
        // This is less than the files take.
        bench.launcher = withRoom(bench, "data", 12'000, 50'000'000);
        VERIFY_SAYS(printed(bench, {"list"}), "Tidy the shop");
        verifyHasAll(bench, hashes);
    }
};

REINS_TEST(UpgradeTest)

} // namespace reins::test

#include "UpgradeTest.moc"
