#include "archive/Archive.h"
#include "journal/ContentWriter.h"
#include "journal/Journal.h"
#include "journal/Sweep.h"
#include "support/AgentSteps.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "util/PathBytes.h"
#include "util/Sha256.h"

#include <QBuffer>
#include <QRandomGenerator>

namespace reins::test {

class StoreTest : public QObject
{
    Q_OBJECT

    /// They do not compress.
    static QByteArray randomBytes(QRandomGenerator &random, qsizetype size)
    {
        QByteArray bytes(size, Qt::Uninitialized);
        std::ranges::generate(bytes, [&random] { return char(random.generate()); });
        return bytes;
    }

    static qint64 kibibytesIn(const QString &folder)
    {
        return shellIn(folder, "du -sk . | cut -f1").toLongLong();
    }

    static ContentWriter::Pin add(const QString &dataFolder, QByteArray bytes)
    {
        ContentWriter writer(dataFolder);
        QBuffer file(&bytes);
        return file.open(QIODevice::ReadOnly) && writer.add(file) ? writer.commit() : nullptr;
    }

private slots:
    void keepsAnyBytesAsAName()
    {
        QRandomGenerator random(1);
        const QByteArrayList parts{"a",
                                   "/",
                                   "\xC3\xA9",
                                   "\xE9",
                                   "\xEF\xBB\xBF",
                                   "\xF4\x8F\xBB\xA9",
                                   "\xF0\x9F\x98\x80",
                                   "\xED\xA0\x80",
                                   "\xC3",
                                   "\xEF\xBF\xBD"};
        for (int round = 0; round < 5000; ++round) {
            QByteArray name;
            for (int count = random.bounded(6); count > 0; --count)
                name += parts.at(random.bounded(parts.size()));
            QVERIFY(pathFromBytes(name).isValidUtf16());
            QCOMPARE(pathToBytes(pathFromBytes(name)), name);
        }
        QCOMPARE(pathFromBytes("caf\xC3\xA9"), QString("café"));
    }

    void growsByWhatHasChanged()
    {
        const QTemporaryDir folder;
        Journal journal(folder.path());
        QRandomGenerator random(1);
        QByteArray bytes = randomBytes(random, 4'000'000);
        QVERIFY(add(folder.path(), bytes));
        const qint64 before = kibibytesIn(folder.filePath("store"));
        for (int round = 0; round < 10; ++round) {
            bytes.insert(round % 2 == 0 ? bytes.size() : random.bounded(bytes.size()), "One more line\n");
            QVERIFY(add(folder.path(), bytes));
            QVERIFY(journal.contents().read(Sha256::of(bytes)) == bytes);
        }
        QVERIFY(kibibytesIn(folder.filePath("store")) - before < 1000);
    }

    void freesOnlyWhatNoOtherRunHas()
    {
        EngineRig rig;
        QRandomGenerator random(2);
        const QByteArray shared = randomBytes(random, 300'000);
        makeFile(rig.file("a"), randomBytes(random, 3'000'000));
        makeFile(rig.file("b"), shared);
        outputOfShell(rig, "rm a");
        const QString first = std::exchange(rig.run, {});
        outputOfShell(rig, "rm b");
        QVERIFY(await(deleteRun(*rig.engine, first)).value_or(0) > 2'900'000);
        QVERIFY(kibibytesIn(rig.dataFolder() + "/store") < 400);
        QCOMPARE(rewindAll(rig, {RewindScope::BackTo, 0}), QString());
        QVERIFY(contentOf(rig.file("b")) == shared);
        QVERIFY(await(deleteRun(*rig.engine, rig.run)));
        QCOMPARE(shellIn(rig.dataFolder(), "ls store"), "");
    }

    void deletesNothingThatIsBeingAdded()
    {
        const QTemporaryDir folder;
        Journal journal(folder.path());
        const QByteArray bytes(100'000, 'x');
        ContentWriter::Pin pin = add(folder.path(), bytes);
        const QFuture<qint64> sweep = inWorker([&folder] {
            Journal own(folder.path());
            return sweepJournal(own);
        });
        QTest::qWait(200);
        const bool kept = journal.contents().read(Sha256::of(bytes)) == bytes;
        pin.reset();
        QVERIFY(await(sweep) > 0 && kept);
        QVERIFY(!journal.contents().size(Sha256::of(bytes)));
    }

    void neverRestoresADamagedCopy()
    {
        EngineRig rig;
        shellIn(rig.options.workspace, "seq 99999 > a");
        outputOfShell(rig, "echo new > a");
        shellIn(rig.dataFolder(), "for pack in store/*; do printf damaged | dd of=$pack bs=1 seek=999 "
                                  "conv=notrunc status=none; done");
        VERIFY_SAYS(rewindAll(rig, {RewindScope::BackTo, 0}), "no sound copy");
        QCOMPARE(contentOf(rig.file("a")), "new\n");
    }

    void exportsALogThatGrewOften()
    {
        EngineRig rig;
        shellIn(rig.options.workspace, "truncate -s 21M log");
        for (int step = 0; step < 13; ++step)
            rig.model.propose("execute_shell", {{"command", QString("echo %1 >> log").arg(step)}});
        outputOfShell(rig, "true");
        const QList<PackedFile> files =
            await(filesToExport(*rig.engine, rig.run, {})).value_or(QList<PackedFile>());
        QCOMPARE(totalBytesOf(files) / 1024 / 1024, 42);
        QVERIFY(await(exportRun(*rig.engine, {.run = rig.run})));
    }
};

REINS_TEST(StoreTest)

} // namespace reins::test

#include "StoreTest.moc"
