#include "../CliBench.h"
#include "Errands.h"
#include "Fixtures.h"
#include "engine/rewind/SnapshotBatch.h"
#include "journal/Journal.h"
#include "llm/Protocol.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QDir>
#include <QTest>

#include <algorithm>

namespace reins::test {

/// tests/data/journals has a journal of each format, with a paused run of each strategy. They never change.
class JournalFormatsTest : public QObject
{
    Q_OBJECT

    static constexpr int firstFormat = 2;

    static int presentFormat()
    {
        return firstFormat - 1 + int(QDir(":/journal").entryList({"*.sql"}).size());
    }

    static QByteArray fixtureOf(int format)
    {
        return contentOf(QString(":/data/journals/%1.sqlite").arg(format));
    }

    static void writeFixture(const QString &path)
    {
        CliBench bench;
        for (const QString &strategy : strategyNames()) {
            bench.model.setFallback(errandsFor(strategy, 9, 20));
            const auto cli = bench.run({"-c", "-l", "2", "--strategy", strategy, "--task", "Do the errands",
                                        "--workspace", bench.path(strategy)});
            QCOMPARE(cli->finish(), 3);
        }
        moveWorkspaces(bench.path("data/journal.sqlite"), bench.folder.path(), fixtureFolder);
        QVERIFY(QFile::copy(bench.path("data/journal.sqlite"), path));
    }

    /// That holds for options too, since a trial is recognised by them.
    static void verifyKeepsItsFields(const StoredEvent &event)
    {
        QJsonObject stored = event.data.object();
        const QJsonObject rewritten = event.decoded().toJson();
        stored.remove("state_version");
        // A note that had only a thought gains the empty fields of the others.
        if (stored.value("kind") == "thoughts" && !stored.contains("plan"))
            QCOMPARE(rewritten.value("text"), stored.value("text"));
        else
            QCOMPARE(rewritten, stored);
    }

private slots:
    void initTestCase()
    {
        if (const QString path = qEnvironmentVariable("REINS_NEW_FIXTURE"); !path.isEmpty())
            writeFixture(path);
    }

    void opensAndResumes_data()
    {
        QTest::addColumn<int>("format");
        for (int format = firstFormat; format <= presentFormat(); ++format)
            QTest::addRow("format %d", format) << format;
    }

    void opensAndResumes()
    {
        QFETCH(const int, format);
        QVERIFY2(!fixtureOf(format).isEmpty(), "This format has no fixture. See docs/contributing.md.");
        CliBench bench;
        const QString path = bench.path("data/journal.sqlite");
        makeFile(path, fixtureOf(format));
        moveWorkspaces(path, fixtureFolder, bench.folder.path());
        QCOMPARE(Database(path).value("PRAGMA user_version").toInt(), format);

        Journal journal(bench.path("data"));
        QCOMPARE(journal.database().value("PRAGMA user_version").toInt(), presentFormat());
        QCOMPARE(journal.runs().size(), 6);
        for (const RunSummary &run : journal.runs()) {
            QCOMPARE(run.status, RunStatus::Paused);
            const QList<StoredEvent> before = journal.storedEvents(run.id);
            for (const StoredEvent &event : before)
                verifyKeepsItsFields(event);
            const Event request = journal.events(run.id, 0, {EventType::Request}).last();
            VERIFY_SAYS(QString::fromUtf8(requestBody(journal.request(run.id, request.seq))),
                        "Do the errands");
            QVERIFY(QDir().mkpath(run.workspace));

            QVERIFY(restorePaths(run.workspace, journal.manifest(run.id), storedContents(journal)).isEmpty());
            QVERIFY(!QDir(run.workspace).isEmpty());

            bench.model.setFallback(errandsFor(run.strategy, 0, 20));
            const qsizetype asked = bench.model.requests().size();
            const auto cli = bench.resume(run.id, {"-l", "50", "--base-url", bench.model.baseUrl()});
            QVERIFY2(cli->finish() == 0, cli->errors().constData());
            VERIFY_SAYS(QString::fromUtf8(bench.model.requests().value(asked).body), "errand-2");
            QVERIFY(std::ranges::equal(before, journal.storedEvents(run.id).mid(0, before.size()), {},
                                       &StoredEvent::data, &StoredEvent::data));
        }
    }

    void refusesANewerFormatUntouched()
    {
        CliBench bench;
        const QString path = bench.path("data/journal.sqlite");
        makeFile(path, fixtureOf(presentFormat()));
        const QString run = Journal(bench.path("data")).runs().value(0).id;
        QVERIFY(!run.isEmpty());
        Database(path).executeOnce("PRAGMA user_version = " + QString::number(presentFormat() + 1));
        const QByteArray before = contentOf(path);

        const QList<QStringList> calls{{"list"},
                                       {"show", run},
                                       {"resume", run, "--base-url", bench.model.baseUrl()},
                                       {"rename", run, "New"},
                                       {"delete", run},
                                       {"run", "--task", "Try", "--model", "scripted"}};
        for (const QStringList &arguments : calls) {
            const auto cli = bench.cli(arguments);
            QVERIFY(cli->finish() > 0);
            VERIFY_SAYS(QString::fromUtf8(cli->errors()), "written by a newer Reins");
            QVERIFY(contentOf(path) == before);
            QCOMPARE(QDir(bench.path("data")).entryList({"journal*"}), QStringList{"journal.sqlite"});
        }
    }

    void keepsWhatANewerReinsLeftInItsLog()
    {
        CliBench bench;
        const QString crashed = bench.path("crashed/journal.sqlite");
        const QString path = bench.path("data/journal.sqlite");
        makeFile(crashed, fixtureOf(presentFormat()));
        Database newer(crashed);
        newer.executeOnce("CREATE TABLE later AS SELECT 'kept' AS word");
        newer.executeOnce("PRAGMA user_version = " + QString::number(presentFormat() + 1));
        QVERIFY(contentOf(crashed) == fixtureOf(presentFormat()));
        makeFile(path, contentOf(crashed));
        makeFile(path + "-wal", contentOf(crashed + "-wal"));

        const auto cli = bench.cli({"list"});
        QVERIFY(cli->finish() > 0);
        VERIFY_SAYS(QString::fromUtf8(cli->errors()), "written by a newer Reins");
        Database after(path);
        QCOMPARE(after.value("PRAGMA user_version").toInt(), presentFormat() + 1);
        QCOMPARE(after.value("SELECT word FROM later").toString(), "kept");
    }
};

REINS_TEST(JournalFormatsTest)

} // namespace reins::test

#include "JournalFormatsTest.moc"
