#include "journal/MemoryIndex.h"
#include "journal/RunWriter.h"
#include "llm/Protocol.h"
#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QRandomGenerator>

namespace reins::test {

class JournalTest : public QObject
{
    Q_OBJECT

private slots:
    void readsEveryRequestBackAndStoresOnlyWhatIsNew()
    {
        const QTemporaryDir folder;
        Journal journal(folder.path());
        RunWriter writer(journal, {.id = "abc"});
        QRandomGenerator random(7);
        QMap<qint64, ChatRequest> written;
        ChatRequest request{.purpose = "step", .model = "m", .schema = QByteArray(3000, 's')};
        constexpr int steps = 300;
        constexpr int messageSize = 500;
        for (int i = 0; i < steps; ++i) {
            if (random.bounded(4) == 0)
                request.messages = request.messages.mid(0, request.messages.size() - 1);
            if (random.bounded(100) == 0)
                request.messages =
                    request.messages.mid(0, 1) + request.messages.mid(request.messages.size() * 3 / 4);
            request.messages.append(
                Message(role::user, {{"part", QString::number(i).leftJustified(messageSize)}}));
            written.insert(writer.appendRequest(RequestEvent(), {}, request).seq, request);
        }
        writer.commit();
        for (const auto &[seq, expected] : written.asKeyValueRange())
            QCOMPARE(requestBody(journal.request("abc", seq)), requestBody(expected));
        QVERIFY(journal.database().value("SELECT sum(length(detail)) FROM events").toInt()
                < 2 * steps * messageSize);
    }

    void indexesAStepOnceAQueryCouldFindIt()
    {
        const QTemporaryDir folder;
        Journal journal(folder.path());
        MemoryIndex index(journal.database(), 1, "Scout");
        const auto remember = [&index](int step, const QString &text,
                                       Memory::Kind kind = Memory::Kind::Step) {
            index.add({.kind = kind, .text = text}, step, text);
        };
        const auto indexed = [&journal] {
            return journal.database().value("SELECT count(*) FROM memory_words").toInt();
        };
        remember(1, "heron one");
        remember(2, "heron two");
        remember(2, "heron noted", Memory::Kind::Note);
        remember(3, "heron three");
        QCOMPARE(indexed(), 1);
        QCOMPARE(index.matchWords({.text = "heron", .beforeStep = 3, .limit = 9}).size(), 3);
        QCOMPARE(indexed(), 3);
        QCOMPARE(index.matchWords({.text = "heron", .limit = 9}).size(), 4);
        remember(3, "heron again");
        QCOMPARE(index.matchWords({.text = "heron", .beforeStep = 2, .limit = 9}).size(), 1);
        QCOMPARE(index.matchWords({.text = "heron", .limit = 9}).size(), 5);
    }

    void keepsTheFilesOfBeforeAndAfterAStep()
    {
        EngineRig rig;
        makeFile(rig.file("data.csv"), "1,2\r\n");
        rig.model.propose("execute_shell", {{"command", "echo gone > data.csv; mkdir empty"}});
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["status"], "finished");

        Journal journal(rig.dataFolder());
        const Manifest manifest = journal.manifest(rig.run);
        QCOMPARE(manifest["empty"].kind, FileState::Kind::Folder);
        QCOMPARE(journal.contents().read(manifest["data.csv"].hash), "gone\n");
        QCOMPARE(journal.contents().read(QCryptographicHash::hash("1,2\r\n", QCryptographicHash::Sha256)),
                 "1,2\r\n");
        QCOMPARE(journal.database().value("PRAGMA journal_mode").toString(), "wal");
        QCOMPARE(journal.database().value("PRAGMA auto_vacuum").toInt(), 2);
        QVERIFY(!QFileInfo(rig.dataFolder()).permissions().testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
    }

    void keepsItselfPrivateInASharedFolder()
    {
        const QTemporaryDir folder;
        makeFile(folder.filePath("shared/other.txt"), "someone else's");
        const QString shared = folder.filePath("shared");
        QVERIFY(QFile::setPermissions(shared, QFile::permissions(shared) | QFile::ReadOther));
        const Journal journal(shared);
        QVERIFY(QFile::permissions(shared).testFlag(QFile::ReadOther));
        QVERIFY(!QFile::permissions(shared + "/journal.sqlite")
                     .testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
    }

    void leavesAJournalItCannotReadUntouched_data()
    {
        QTest::addColumn<bool>("newer");
        QTest::addColumn<QString>("message");
        QTest::newRow("newer format") << true << "newer Reins";
        QTest::newRow("not a database") << false << "damaged";
    }

    void leavesAJournalItCannotReadUntouched()
    {
        QFETCH(const bool, newer);
        QFETCH(const QString, message);
        EngineRig rig;
        const QString path = rig.dataFolder() + "/journal.sqlite";
        if (newer)
            Journal(rig.dataFolder()).database().executeOnce("PRAGMA user_version = 999");
        else
            makeFile(path, QByteArray(5000, 'x'));
        const QByteArray before = contentOf(path);

        const QString problem = rig.start();
        QVERIFY2(problem.contains(message), qPrintable(problem));
        QCOMPARE(contentOf(path), before);
    }
};

REINS_TEST(JournalTest)

} // namespace reins::test

#include "JournalTest.moc"
