#include "journal/Journal.h"
#include "projection/RunProjection.h"
#include "support/AgentSteps.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "workspace/Workspace.h"

#include <QtConcurrentMap>

#include <sys/xattr.h>

namespace reins::test {

/// What must come back, or never change.
class LostDataTest : public QObject
{
    Q_OBJECT

    static QStringList previewOf(EngineRig &rig, const RewindTarget &target)
    {
        QStringList paths;
        for (const PathChange &change :
             await(previewRewind(*rig.engine, rig.run, target)).value_or(QList<PathChange>{{"failed"}}))
            paths.append(change.path);
        return paths;
    }

private slots:
    void bringsBack_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("script");
        QTest::newRow("over 64 MiB") << "seq 9000000 > big" << "rm big";
        QTest::newRow("sparse") << "truncate -s 80M big; echo 1 >> big; truncate -s 90M big" << "echo > big";
        QTest::newRow("a name that begins with a byte order mark")
            << R"sh(echo 1 > "$(printf '\357\273\277')a"; echo 2 > a)sh" << "rm ./*";
        QTest::newRow("names that are not UTF-8")
            << R"sh(d=$(printf '\377\357\273\277'); mkdir "$d"; echo 1 > "$d/$d")sh" << "rm -r ./*";
        QTest::newRow("renamed repository")
            << "mkdir -p proj/node_modules proj/env/lib; cd proj; touch node_modules/a env/lib/b; echo 1 > "
               "env/pyvenv.cfg; echo 2 > a; git init -q"
            << "mkdir in; mv proj in/old; echo 3 >> in/old/a";
        const QString repository = "mkdir -p proj/src; cd proj; echo 1 | tee a src/b src/c; git init -q";
        QTest::newRow("repository renamed and begun again")
            << repository << "mv proj old; mkdir proj; echo 2 > proj/a";
        QTest::newRow("repository renamed and rearranged") << repository << "mv proj old; mv old/src old/app";
        QTest::newRow("dependencies renamed")
            << "mkdir node_modules; echo 1 > node_modules/a" << "mv node_modules backup";
        QTest::newRow("environment unmarked")
            << "mkdir -p env/lib; echo 1 | tee env/pyvenv.cfg env/lib/a" << "rm env/pyvenv.cfg";
        QTest::newRow("moved into a rebuildable folder")
            << "echo 1 > a" << "mkdir __pycache__; mv a __pycache__; rm -r __pycache__";
    }

    void bringsBack()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, script);
        EngineRig rig;
        shellIn(rig.options.workspace, before);
        const QString first = treeOf(rig.options.workspace);
        VERIFY_SAYS(outputOfShell(rig, script), "Exit code 0.");
        const QString changed = treeOf(rig.options.workspace);
        QCOMPARE(rewindAll(rig, {RewindScope::BackTo, 0}), QString());
        QCOMPARE(treeOf(rig.options.workspace), first);
        QCOMPARE(rewindAll(rig, {RewindScope::Rewind}), QString());
        QCOMPARE(treeOf(rig.options.workspace), changed);
        shellIn(rig.options.workspace, "rm -rf ./*");
    }

    void undoesAFileCommandInARebuildableFolder()
    {
        EngineRig rig;
        shellIn(rig.options.workspace,
                "mkdir -p node_modules/a; echo old | tee node_modules/a/edited node_modules/a/deleted");
        const QString tree = treeOf(rig.options.workspace);
        outputOfShell(rig, "true");
        resultOfCall(rig, "edit_file",
                     {{"filename", "node_modules/a/edited"}, {"old", "old"}, {"new", "new"}});
        resultOfCall(rig, "delete_file", {{"filename", "node_modules/a/deleted"}});
        QCOMPARE(previewOf(rig, {RewindScope::BackTo, 0}).size(), 2);
        QCOMPARE(rewindAll(rig, {RewindScope::BackTo, 0}), QString());
        QCOMPARE(treeOf(rig.options.workspace), tree);
    }

    void scansANewFolderThatGetsTheInodeOfARebuildableOne()
    {
        EngineRig rig;
        shellIn(rig.options.workspace, "mkdir node_modules");
        outputOfShell(rig, "rmdir node_modules; mkdir results; echo 1 > results/a");
        QCOMPARE(previewOf(rig, {RewindScope::Step, 1}), QStringList{"results/a"});
    }

    void undoesAFileCommandOnANameThatIsSpeltAnotherWay()
    {
        EngineRig rig;
        makeFile(rig.file("Cafe\u0301"), "mine");
        resultOfCall(rig, "delete_file", {{"filename", "Caf\u00e9"}});
        QCOMPARE(previewOf(rig, {RewindScope::Step, 1}), QStringList{"Cafe\u0301"});
    }

    void keepsCodeFromAFileThatIsLinkedOutside_data()
    {
        QTest::addColumn<int>("files");
        QTest::newRow("one") << 1;
        QTest::newRow("more than can be mounted") << 1000;
    }

    void keepsCodeFromAFileThatIsLinkedOutside()
    {
        QFETCH(const int, files);
        EngineRig rig;
        shellIn(rig.folder.filePath("outside"),
                QString("for i in $(seq %1); do echo old > $i; done").arg(files));
        shellIn(rig.options.workspace, "cp -al ../outside linked; echo old > a; ln a b");
        VERIFY_SAYS(outputOfShell(rig, "echo new > a; echo new > linked/1"), "hard link outside");
        QCOMPARE(shellIn(rig.options.workspace, "cat b ../outside/1"), "new\nold\n");
    }

    void keepsCodeFromAPackageManagersCache()
    {
        EngineRig rig;
        shellIn(rig.folder.filePath("cache"),
                "mkdir -p tea/lib; for i in 1 2 3; do echo old > tea/lib/$i; done");
        shellIn(rig.options.workspace,
                "mkdir -p node_modules/.pnpm .venv/lib/python3 own/node_modules/tea; touch .venv/pyvenv.cfg; "
                "cp -al ../cache/tea node_modules/.pnpm; cp -al ../cache/tea .venv/lib/python3; "
                "cp -r ../cache/tea own/node_modules");
        outputOfShell(rig, "for top in node_modules/.pnpm .venv/lib/python3 own/node_modules; do "
                           "echo new > $top/tea/lib/1; done; echo new > node_modules/.cache");
        QCOMPARE(shellIn(rig.options.workspace,
                         "cat ../cache/tea/lib/1 own/node_modules/tea/lib/1 node_modules/.cache"),
                 "old\nnew\nnew\n");
    }

    void editsKeepAttributesAndOtherNames()
    {
        EngineRig rig;
        shellIn(rig.options.workspace, "echo old > a; mkdir d; ln a d/b; ln a ../outside");
        const QByteArray path = QFile::encodeName(rig.file("a"));
        // The owner and user 1234 may read and write, and the group may do nothing.
        const QByteArray list = QByteArray::fromHex(
            "02000000 01000600ffffffff 02000600d2040000 04000000ffffffff 10000600ffffffff 20000000ffffffff");
        const QMap<QByteArray, QByteArray> attributes{{"system.posix_acl_access", list}, {"user.tag", "red"}};
        for (const auto &[name, value] : attributes.asKeyValueRange()) {
            if (setxattr(path.constData(), name.constData(), value.constData(), size_t(value.size()), 0) != 0)
                QSKIP("This file system takes no access lists or extended attributes.");
        }
        VERIFY_SAYS(
            resultOfCall(rig, "edit_file", {{"filename", "a"}, {"old", "old"}, {"new", "new"}}).result.output,
            "outside the workspace keeps the old");
        QCOMPARE(shellIn(rig.options.workspace, "cat a ../outside; test a -ef d/b"), "new\nold\n");
        for (const auto &[name, value] : attributes.asKeyValueRange()) {
            QByteArray kept(100, '\0');
            kept.truncate(getxattr(path.constData(), name.constData(), kept.data(), size_t(kept.size())));
            QCOMPARE(kept, value);
        }
        QCOMPARE(previewOf(rig, {RewindScope::Step, 1}), QStringList({"a", "d/b"}));
    }

    void refusesASecondRunInOrAroundABusyWorkspace()
    {
        EngineRig busy;
        busy.options.workspace = busy.folder.filePath("top/middle");
        busy.options.approval.mode = ApprovalMode::Ask;
        busy.model.propose("list_files", {});
        QCOMPARE(busy.start(), QString());
        busy.nextHold();
        EngineRig other;
        for (const QString &folder : QStringList{"top", "top/middle", "top/middle/inner"}) {
            other.options.workspace = busy.folder.filePath(folder);
            VERIFY_SAYS(other.start(), "Another run is working");
        }
        other.options.workspace = busy.folder.filePath("top/beside");
        QCOMPARE(other.start(), QString());
    }

    void bringsBackTheTargetOfALinkThatSpellsItsAccentOtherwise()
    {
        EngineRig rig;
        const QString stored = rig.file("cafe\u0301.txt");
        makeFile(stored, "mine\n");
        QVERIFY(QFile::link("caf\u00e9.txt", rig.file("link")));
        QVERIFY(resultOfCall(rig, "append_to_file", {{"filename", "link"}, {"text", "more\n"}}).result.ok);
        QCOMPARE(contentOf(stored), "mine\nmore\n");
        QCOMPARE(rig.events(EventType::Files).last().as<FilesEvent>()->by, ChangedBy::Agent);
        QCOMPARE(rewindAll(rig, {RewindScope::Step, 1}), QString());
        QCOMPARE(contentOf(stored), "mine\n");
    }

    void givesEachNewRunItsOwnFolder()
    {
        const QTemporaryDir home;
        const QByteArray before = qgetenv("HOME");
        qputenv("HOME", QFile::encodeName(home.path()));
        QThreadPool pool;
        pool.setMaxThreadCount(32);
        const QStringList folders =
            QtConcurrent::blockingMapped(&pool, QStringList(32, "Tea"), Workspace::makeFolderFor);
        qputenv("HOME", before);
        QCOMPARE(QSet<QString>(folders.begin(), folders.end()).size(), 32);
    }

    void takesFilesThatTheFirstSnapshotMissedForTheUsers()
    {
        EngineRig rig;
        shellIn(rig.options.workspace, "seq 3000 | xargs touch");
        const QString tree = treeOf(rig.options.workspace);
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        // As if the run had ended when the snapshot had only begun.
        Database database(rig.dataFolder() + "/journal.sqlite");
        database.execute("DELETE FROM changes WHERE path > '1'");
        database.execute("DELETE FROM events WHERE type = 'value' AND data LIKE '%first-snapshot%true%'");
        QCOMPARE(previewOf(rig, {RewindScope::BackTo, 0}), QStringList());

        const QString parent = rig.run;
        const RunOptions options = rig.options;
        QCOMPARE(followFork(rig, forkRequestAt(rig, 1)), QString());
        QCOMPARE(rig.end()["status"], "finished");
        QCOMPARE(treeOf(rig.options.workspace), tree);

        rig.run = parent;
        rig.options = options;
        outputOfShell(rig, "rm 2999; touch new");
        QCOMPARE(previewOf(rig, {RewindScope::BackTo, 0}), QStringList({"2999", "new"}));
    }

    void stillListsAFileOfWhichOnlyALaterEditWasUndone()
    {
        EngineRig rig;
        makeFile(rig.file("b"), "mine");
        outputOfShell(rig, "echo 1 > a");
        outputOfShell(rig, "echo 2 | tee a b");
        QCOMPARE(rewindAll(rig, {RewindScope::Step, 3}), QString());
        RunProjection run;
        for (const Event &event : await(rig.engine->events(rig.run)).value_or(QList<Event>()))
            run.add(event);
        QCOMPARE(run.filesMade(), QStringList{"a"});
    }
};

REINS_TEST(LostDataTest)

} // namespace reins::test

#include "LostDataTest.moc"
