#include "engine/rewind/Review.h"
#include "support/AgentSteps.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

namespace reins::test {

class ReviewTest : public QObject
{
    Q_OBJECT

    /// The file "n" has the numbers from 1 to 40, a line each.
    struct Rig : EngineRig
    {
        Rig() { shellIn(options.workspace, "seq 40 > n; seq 3 > other"); }

        QList<FileDiff> review(qint64 since = 0) { return await(reviewChanges(*engine, run, since)).value(); }

        /// Gives what went wrong, or nothing.
        QString write(const QString &into, const RewindTarget &target)
        {
            QList<PathChange> changes = await(previewRewind(*engine, into, target)).value();
            changes.removeIf([&target](const PathChange &change) {
                return !target.path.isEmpty() && change.path != target.path;
            });
            const Result<RewindOutcome> outcome = await(applyRewind(*engine, into, target, changes));
            return outcome ? outcome->problems.join(u'\n') : outcome.error();
        }

        /// Forks before step 1, runs the script there, and gives what applies that fork.
        RewindTarget forkAndRun(const QString &script)
        {
            parent = run;
            home = options.workspace;
            model.propose("execute_shell", {{"command", script}});
            model.finish("Done.");
            followFork(*this, forkRequestAt(*this, 0));
            end();
            return {.scope = RewindScope::Fork, .fork = run};
        }

        QString parent;
        QString home;
    };

    static QString wordsIn(const QString &folder)
    {
        return shellIn(folder, "grep -v '^[0-9]*$' n | xargs").trimmed();
    }

private slots:
    void showsTheAgentsChangesAndUndoesAHunkWithoutTheUsers_data()
    {
        QTest::addColumn<QString>("preparation");
        QTest::newRow("plain") << "true";
        QTest::newRow("no last line end") << "truncate -s -1 n";
        QTest::newRow("CRLF") << R"(sed -i 's/$/\r/' n)";
    }
    void showsTheAgentsChangesAndUndoesAHunkWithoutTheUsers()
    {
        QFETCH(const QString, preparation);
        Rig rig;
        shellIn(rig.options.workspace, preparation + "; cp n ../expected");
        outputOfShell(rig, "sed -i '2s/2/two/' n; mkdir __pycache__; touch __pycache__/x.pyc");
        shellIn(rig.options.workspace, "sed -i '12s/12/between/' n ../expected");
        outputOfShell(rig, "sed -i '40s/40/forty/' n");
        shellIn(rig.options.workspace, "sed -i '22s/22/after/' n ../expected");

        QCOMPARE(rig.review().size(), 1);
        const QString diff = rig.review().first().text;
        QVERIFY2(diff.contains("+two") && diff.contains("+forty") && !diff.contains("+between")
                     && !diff.contains("+after"),
                 qPrintable(diff));
        const QString turn = rig.review(rig.events(EventType::Message).last().seq).first().text;
        QVERIFY(!turn.contains("+two") && turn.contains("+forty"));

        QCOMPARE(rig.write(rig.run, {.scope = RewindScope::Changes, .path = "n", .hunk = 1}), "");
        QVERIFY(contentOf(rig.file("n")).contains("two") && !contentOf(rig.file("n")).contains("forty"));
        QCOMPARE(rig.write(rig.run, {.scope = RewindScope::Changes, .path = "n"}), "");
        QCOMPARE(contentOf(rig.file("n")), contentOf(rig.file("../expected")));
        QVERIFY(rig.review().isEmpty());
    }

    void saysWhereTheUserEditedTheSameLines()
    {
        Rig rig;
        outputOfShell(rig, "sed -i 2s/2/two/ n; echo new > made");
        shellIn(rig.options.workspace, "sed -i s/two/deux/ n; echo more >> made");
        const QList<FileDiff> diffs = rig.review();
        QCOMPARE(diffs.size(), 2);
        QVERIFY(diffs[0].kind == "added" && diffs[0].userEdited && diffs[1].userEdited);
    }

    void appliesAForkWithTheUsersEditsAndWithoutTheParents()
    {
        Rig rig;
        outputOfShell(rig, "sed -i 2s/2/wrong/ n; mkdir junk; touch junk/x; rm other");
        shellIn(rig.options.workspace, "sed -i 12s/12/between/ n");
        outputOfShell(rig, "sed -i 32s/32/worse/ n");
        const RewindTarget target = rig.forkAndRun(
            "sed -i 3s/3/right/ n; mkdir bin; echo hi > bin/go; chmod +x bin/go; ln -s n link");
        shellIn(rig.home, "sed -i 22s/22/after/ n; echo mine > mine");
        shellIn(await(rig.engine->findRun(rig.run))->workspace, "seq 9000 > tweak");
        const QString before = treeOf(rig.home);

        QCOMPARE(rig.write(rig.parent, target), "");
        QCOMPARE(wordsIn(rig.home), "right between after");
        QCOMPARE(shellIn(rig.home, "ls | xargs; test -x bin/go; readlink link; tail -1 tweak"),
                 "bin link mine n other tweak\nn\n9000\n");
        QVERIFY(await(previewRewind(*rig.engine, rig.parent, target))->isEmpty());
        QCOMPARE(rig.write(rig.parent, {RewindScope::Rewind}), "");
        QCOMPARE(treeOf(rig.home), before);

        QCOMPARE(rig.write(rig.parent, target), "");
        const QList<PathChange> rewind =
            await(previewRewind(*rig.engine, rig.parent, {RewindScope::BackTo, 0})).value();
        QVERIFY(std::ranges::find(rewind, QString("n"), &PathChange::path)->userEdited);
    }

    void aFileInThePlaceOfAFolderIsOneConflict()
    {
        Rig rig;
        shellIn(rig.options.workspace, "mkdir d; touch d/x");
        outputOfShell(rig, "true");
        RewindTarget target =
            rig.forkAndRun("rm -r d; echo file > d; mkdir -p e .venv/lib; touch e/y .venv/pyvenv.cfg");
        shellIn(rig.home, "touch d/mine e");
        VERIFY_SAYS(rig.write(rig.parent, target), "nothing was written");
        const QString before = treeOf(rig.home);
        target.conflicts = Conflicts::Mine;
        QCOMPARE(rig.write(rig.parent, target), "");
        QCOMPARE(treeOf(rig.home), before);
        target.conflicts = Conflicts::Theirs;
        QCOMPARE(rig.write(rig.parent, target), "");
        QCOMPARE(shellIn(rig.home, "cat d; ls -A . e | xargs"), "file\n.: d e n other e: y\n");

        shellIn(await(rig.engine->findRun(rig.run))->workspace, "find . -mindepth 1 -delete");
        VERIFY_SAYS(await(previewRewind(*rig.engine, rig.parent, target)).error(), "have gone");
    }

    void aConflictWritesNothingUntilTheUserDecides_data()
    {
        QTest::addColumn<Conflicts>("choice");
        QTest::addColumn<QString>("words");
        QTest::newRow("mine") << Conflicts::Mine << "mine far";
        QTest::newRow("fork") << Conflicts::Theirs << "theirs far";
        QTest::newRow("mark") << Conflicts::Marked << "<<<<<<< yours mine ======= theirs >>>>>>> fork far";
    }
    void aConflictWritesNothingUntilTheUserDecides()
    {
        QFETCH(const Conflicts, choice);
        Rig rig;
        outputOfShell(rig, "true");
        RewindTarget target = rig.forkAndRun("sed -i '2s/2/theirs/;30s/30/far/' n; rm other; touch fine");
        shellIn(rig.home, "sed -i 2s/2/mine/ n other");
        const QString before = treeOf(rig.home);
        VERIFY_SAYS(rig.write(rig.parent, target), "nothing was written");
        QCOMPARE(treeOf(rig.home), before);

        target.conflicts = choice;
        QCOMPARE(rig.write(rig.parent, target), "");
        QTEST(wordsIn(rig.home), "words");
        QCOMPARE(QFile::exists(rig.home + "/other"), choice != Conflicts::Theirs);
    }
};

REINS_TEST(ReviewTest)

} // namespace reins::test

#include "ReviewTest.moc"
