#include "ArchiveRig.h"
#include "engine/fork/Fork.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

#include <QDir>

namespace reins::test {

class HousekeepingTest : public QObject
{
    Q_OBJECT

    static bool inNoTrial(const RunSummary & /*run*/) { return false; }

    /// Such as "1 Result".
    static QStringList found(const ArchiveRig &rig, const QString &text)
    {
        QStringList places;
        for (const TextMatch &match :
             await(findInRuns(*rig.engine, text, inNoTrial)).value_or(TextMatches()).matches)
            places.append(QString::number(match.step) + ' ' + match.place);
        return places;
    }

    static qint64 journalSize(const ArchiveRig &rig)
    {
        qint64 size = 0;
        for (const QFileInfo &file : QDir(rig.dataFolder()).entryInfoList({"journal.*"})
                                         + QDir(rig.dataFolder() + "/store").entryInfoList(QDir::Files))
            size += file.size();
        return size;
    }

private slots:
    void findsTextInEachStrategy_data() { ArchiveRig::addStrategyRows(); }

    void findsTextInEachStrategy()
    {
        QFETCH(const QString, strategy);
        if (const QString obstacle = ArchiveRig::obstacleTo(strategy); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        ArchiveRig rig;
        const QString run = rig.writeNote(strategy, "oolong");
        rig.writeNote(strategy, "coffee");
        const QList<TextMatch> matches = await(findInRuns(*rig.engine, "OOLONG", inNoTrial))->matches;
        QVERIFY(!matches.isEmpty());
        for (const TextMatch &match : matches) {
            QCOMPARE(match.run, run);
            VERIFY_SAYS(match.excerpt, "oolong");
        }
    }

    void findsTextAsItIs()
    {
        ArchiveRig rig;
        makeFile(rig.file("menu.txt"), "CAFÉ 100% \"c:\\tea\" 日本茶\n");
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.propose("read_file", {{"filename", "menu.txt"}});
        rig.writeNote("autogpt", "tea");
        for (const char *text : {"café", "100%", "\"c:\\tea\"", "本茶"})
            QCOMPARE(found(rig, QString::fromUtf8(text)), QStringList{"2 Result"});
        QCOMPARE(found(rig, "write the notes"), QStringList{"1 Task"});
        for (const char *text : {"caf_", "1%0", "' OR 1 --", "exact_tokens", " "})
            QCOMPARE(found(rig, QString::fromUtf8(text)), QStringList());
    }

    void keepsANameWhileTheRunGoesOn()
    {
        ArchiveRig rig;
        QString announced;
        const QObject listener;
        connect(rig.engine.get(), &Engine::runChanged, &listener,
                [&announced](const RunSummary &run) { announced = run.title; });
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.proposeWrite("note.txt", "tea");
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), "");
        const Hold hold = rig.nextHold();
        QVERIFY(await(rig.engine->rename(rig.run, " First \n try ")));
        QTRY_COMPARE(announced, "First try");
        VERIFY_SAYS(await(deleteRun(*rig.engine, rig.run)).error(), "“First try” is running");
        rig.decide(hold);
        QCOMPARE(rig.end()["status"], "finished");
        QCOMPARE(announced, "First try");
        QCOMPARE(found(rig, "first TRY"), QStringList{"0 Name"});

        VERIFY_SAYS(await(rig.engine->rename(rig.run, "  ")).error(), "from 1 to 200");
        VERIFY_SAYS(await(rig.engine->rename(rig.run, QString(201, 'x'))).error(), "from 1 to 200");
        VERIFY_SAYS(await(rig.engine->rename("gone", "Name")).error(), "There is no run");
        rig.restart();
        QCOMPARE(rig.runs().first().title, "First try");
    }

    void deletingFreesTheSpaceAndLeavesNoText()
    {
        constexpr qint64 size = 3'000'000;
        ArchiveRig rig;
        const QString kept = rig.writeNote("autogpt", "tea");
        const QString large = rig.file("large.bin");
        shellIn(rig.options.workspace, QString("head -c %1 /dev/urandom > large.bin").arg(size));
        const QString deleted = rig.writeNote("autogpt", "lapsang");
        QVERIFY(journalSize(rig) > size);

        const Result<qint64> freed = await(deleteRun(*rig.engine, deleted));
        VERIFY_DONE(freed);
        QVERIFY(*freed > size * 9 / 10);
        QVERIFY(journalSize(rig) < size / 10);
        QCOMPARE(filesHolding(rig.dataFolder(), "lapsang"), QStringList());
        QCOMPARE(rig.runs().size(), 1);
        QCOMPARE(rig.runs().first().id, kept);
        QCOMPARE(QFileInfo(large).size(), size);
        VERIFY_SAYS(await(deleteRun(*rig.engine, deleted)).error(), "There is no run");
    }

    void deletingAParentLeavesItsForkWhole()
    {
        ArchiveRig rig;
        makeFile(rig.file("note.txt"), "water\n");
        const QString parent = rig.writeNote("autogpt", "tea");
        rig.model.finish("Done.");
        rig.run =
            await(rig.engine->startFork({.parent = parent, .step = 1, .options = rig.options}, {})).value();
        QCOMPARE(rig.end()["status"], "finished");
        const QString before = rig.exported(ExportFormat::Json);
        const qsizetype memories = await(rig.engine->memories(rig.run))->size();
        VERIFY_SAYS(rig.exported(ExportFormat::Markdown), "-water\n+tea");

        QVERIFY(await(deleteRun(*rig.engine, parent)));
        QCOMPARE(rig.exported(ExportFormat::Json), before);
        QCOMPARE(await(rig.engine->memories(rig.run))->size(), memories);
        QVERIFY(await(rig.engine->sendMessage(rig.run, "Once more.")));
        rig.model.finish("Again.");
        QCOMPARE(rig.runToEnd()["answer"], "Again.");
    }
};

REINS_TEST(HousekeepingTest)

} // namespace reins::test

#include "HousekeepingTest.moc"
