#include "sandbox/Sandbox.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Resuming.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

namespace reins::test {

class RewindTest : public QObject
{
    Q_OBJECT

    using Scope = RewindScope;

    struct Rig : EngineRig
    {
        QString shell(const QString &script) const { return shellIn(options.workspace, script); }
        [[nodiscard]] QString tree() const { return treeOf(options.workspace); }

        /// One step for each script.
        void runScripts(const QStringList &scripts)
        {
            for (const QString &script : scripts)
                model.propose("execute_shell", {{"command", script}});
            model.finish("Done.");
            QCOMPARE(runToEnd()["answer"], "Done.");
            for (const Event &result : events(EventType::Result))
                QVERIFY2(result.toJson().value("ok").toBool(),
                         qPrintable(result.toJson().value("output").toString()));
        }

        QList<PathChange> preview(const RewindTarget &target)
        {
            return await(previewRewind(*engine, run, target)).value_or(QList<PathChange>());
        }
    };

    static QStringList linesOf(const QList<PathChange> &changes)
    {
        QStringList lines;
        for (const PathChange &change : changes)
            lines.append(QString(change.kind() + ' ' + change.path + ' ' + change.warning()).trimmed());
        return lines;
    }

private slots:
    void initTestCase()
    {
        if (const Result<> sandbox = Sandbox::probe(); !sandbox)
            QSKIP(qPrintable(sandbox.error()));
    }

    void putsBackWhatAnyStrategyChanged_data() { addStrategyRows(); }
    void putsBackWhatAnyStrategyChanged()
    {
        QFETCH(const QString, strategy);
        Rig rig;
        scriptNote(rig, strategy);
        rig.shell("echo mine > note.txt; chmod 750 note.txt");
        const QString before = rig.tree();
        QCOMPARE(rig.runToEnd()["status"], "finished");
        const QString after = rig.tree();
        QCOMPARE(contentOf(rig.file("note.txt")), "first");

        QCOMPARE(rewindAll(rig, {Scope::BackTo, 0}), QString());
        QCOMPARE(rig.tree(), before);
        QCOMPARE(rewindAll(rig, {Scope::Rewind}), QString());
        QCOMPARE(rig.tree(), after);

        const qsizetype asked = rig.model.requests().size();
        QCOMPARE(rig.runToEnd()["status"], "finished");
        VERIFY_SAYS(QString::fromUtf8(rig.model.requests().value(asked).body), "I have put these paths");
        QCOMPARE(rig.replayDifference(), QString());
    }

    void coversIgnoredFilesAndNestedRepositoriesButNoGitFolder()
    {
        Rig rig;
        rig.shell(
            "mkdir lib; echo inner > lib/a; printf '*.log\\nlib\\n' > .gitignore; echo '* text' > "
            ".gitattributes;"
            "printf 'x\\r\\n\\0y' > run.log; printf 'a\\r\\n' > crlf; echo true > tool; chmod 755 tool");
        commitAllIn(rig.file("lib"));
        commitAllIn(rig.options.workspace);
        const QString before = rig.tree();
        rig.runScripts({"rm run.log lib/a crlf; chmod 644 tool; mkdir -p new/deep; echo 1 > new/deep/b"});
        QCOMPARE(linesOf(*await(stepChanges(*rig.engine, rig.run, 1))),
                 (QStringList{"deleted crlf", "deleted lib/a", "added new/deep/b", "deleted run.log",
                              "changed tool"}));
        QCOMPARE(rewindAll(rig, {Scope::Step, 1}), QString());
        QCOMPARE(rig.tree(), before);

        rig.shell(
            "mkdir -p later/.git; echo kept > later/.git/HEAD; echo 1 > later/c; echo kept > .git/mine");
        QCOMPARE(rewindAll(rig, {Scope::BackTo, 0}), QString());
        QCOMPARE(rig.shell("ls -A later; cat later/.git/HEAD .git/mine"), ".git\nkept\nkept\n");
    }

    void showsADiffAndWritesNothingUntilAsked()
    {
        Rig rig;
        rig.shell("echo old > a");
        rig.runScripts({"echo new > a; chmod 755 a"});
        rig.shell("echo mine >> a");
        const QString tree = rig.tree();
        const qsizetype events = await(rig.engine->events(rig.run))->size();
        const QString made = *await(
            describePathChange(*rig.engine, rig.run, await(stepChanges(*rig.engine, rig.run, 1))->value(0)));
        VERIFY_SAYS(made, "-old\n+new\n");
        VERIFY_SAYS(made, "It becomes executable: permissions");
        VERIFY_SAYS(*await(describePathChange(*rig.engine, rig.run, rig.preview({Scope::Step, 1}).value(0))),
                    "-new\n-mine\n+old\n");
        QCOMPARE(rig.tree(), tree);
        QCOMPARE(await(rig.engine->events(rig.run))->size(), events);
    }

    void saysPlainlyWhatBecomesOfAPath()
    {
        Rig rig;
        rig.shell("echo 1 > d; echo 1 > e; echo 1 > f; chmod 644 e");
        rig.runScripts({"echo 1 > a; echo 1 > b; chmod +x b; ln -s a c; rm d; chmod 600 e; echo 2 > f"});
        const QList<PathChange> changes = *await(stepChanges(*rig.engine, rig.run, 1));
        QStringList remarks;
        for (const PathChange &change : changes)
            remarks.append(await(describePathChange(*rig.engine, rig.run, change))->section('\n', 0, 0));
        QVERIFY(remarks.takeLast().startsWith("---"));
        QCOMPARE(remarks, (QStringList{"A file is created.", "An executable file is created.",
                                       "A symbolic link is created.", "The file is removed.",
                                       "Its permissions change from 644 to 600."}));
    }

    void warnsOfLaterEditsAndUndoesOneFile()
    {
        Rig rig;
        rig.runScripts({"echo 1 | tee a b c", "echo 2 > b; echo 2 > d"});
        rig.shell("echo mine >> c; echo mine > e");
        const QList<PathChange> changes = rig.preview({Scope::Step, 1});
        QCOMPARE(linesOf(changes), (QStringList{"deleted a", "deleted b takes back step 2's change too",
                                                "deleted c takes back your own edit"}));
        QCOMPARE(await(applyRewind(*rig.engine, rig.run, {Scope::Step, 1}, changes.mid(0, 1)))->restored,
                 QStringList{"a"});
        QCOMPARE(rig.shell("ls"), "b\nc\nd\ne\n");

        const QString mine = rig.tree();
        QCOMPARE(linesOf(rig.preview({Scope::BackTo, 0})).filter("your own").size(), 2);
        QCOMPARE(rewindAll(rig, {Scope::BackTo, 0}), QString());
        QCOMPARE(rig.tree(), QString());
        QCOMPARE(rewindAll(rig, {Scope::Rewind}), QString());
        QCOMPARE(rig.tree(), mine);
        // An edit that a rewind gave back is still the user's.
        QCOMPARE(linesOf(rig.preview({Scope::BackTo, 0})).filter("your own").size(), 2);
    }

    void refusesAPreviewThatIsOutOfDate()
    {
        Rig rig;
        rig.runScripts({"echo 1 | tee a b"});
        const QList<PathChange> changes = rig.preview({Scope::Step, 1});
        rig.shell("echo mine > b");
        VERIFY_SAYS(await(applyRewind(*rig.engine, rig.run, {Scope::Step, 1}, changes)).error(),
                    "b has changed since the preview");
        QCOMPARE(rig.shell("cat a b"), "1\nmine\n");
    }

    void neverWritesThroughALink()
    {
        Rig rig;
        rig.shell("mkdir d ../outside; echo old > d/a; echo safe > ../outside/a");
        rig.runScripts({"echo new > d/a"});
        rig.shell("rm -r d; ln -s ../outside d");
        VERIFY_SAYS(rewindAll(rig, {Scope::Step, 1}), "leads through a link");
        VERIFY_SAYS(rig.events(EventType::Message).last().toJson().value("text").toString(),
                    "could not be put back");
        QCOMPARE(rewindAll(rig, {Scope::BackTo, 0}), QString());
        QCOMPARE(rig.shell("cat d/a ../outside/a"), "old\nsafe\n");
    }

    void namesAFileThatIsTooLargeBeforeCodeRuns()
    {
        Rig rig;
        rig.shell(makeTooLarge + QString("big"));
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.propose("execute_shell", {{"command", "echo small > big; rm big; mv big other"}});
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), QString());
        const Hold hold = rig.nextHold();
        VERIFY_SAYS(commandIn(hold).preview.warning, "so a change to these cannot be undone: big");
        VERIFY_SAYS(rewindAll(rig, {Scope::BackTo, 0}), "under way");
        rig.decide(hold);
        QCOMPARE(rig.end()["answer"], "Done.");
        QCOMPARE(QFileInfo(rig.file("big")).size(), qint64{8} << 40);
    }

    void holdsAFileCommandThatCouldNotBeUndone()
    {
        Rig rig;
        rig.shell(makeTooLarge + QString("big"));
        rig.model.propose("delete_file", {{"filename", "big"}});
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), QString());
        const Hold hold = rig.nextHold();
        QVERIFY(!commandIn(hold).rulesApply);
        VERIFY_SAYS(commandIn(hold).preview.warning, "cannot be undone: big");
        rig.decide(hold);
        QCOMPARE(rig.end()["answer"], "Done.");
        QVERIFY(rig.preview({Scope::Step, 1}).value(0).isImpossible());
        VERIFY_SAYS(rewindAll(rig, {Scope::Step, 1}), "no copy was kept");
    }

    void takesWhatFollowsACrashForTheUsers()
    {
        Rig rig;
        rig.shell("echo old > a");
        rig.runScripts({"echo new > a"});
        crashAfter(rig, rig.events(EventType::Decision).first().seq);
        QCOMPARE(linesOf(rig.preview({Scope::Step, 1})), QStringList());
        QVERIFY(rig.preview({Scope::BackTo, 0}).value(0).userEdited);
        QCOMPARE(rewindAll(rig, {Scope::BackTo, 0}), QString());
        rig.model.finish("Again.");
        QCOMPARE(rig.runToEnd()["answer"], "Again.");
        QCOMPARE(contentOf(rig.file("a")), "old\n");
    }

    void saysWhatItCannotDo()
    {
        Rig rig;
        rig.runScripts({"touch a"});
        VERIFY_SAYS(rewindAll(rig, {Scope::BackTo, 3}), "has not finished a step 3");
        VERIFY_SAYS(rewindAll(rig, {Scope::Rewind}), "no rewind to undo");
        QVERIFY(QDir(rig.options.workspace).removeRecursively());
        VERIFY_SAYS(rewindAll(rig, {Scope::BackTo, 1}), "Make an empty folder there");
        QCOMPARE(rig.shell("ls"), QString());
        QCOMPARE(rewindAll(rig, {Scope::BackTo, 1}), QString());
        QCOMPARE(rig.shell("ls"), "a\n");
    }
};

REINS_TEST(RewindTest)

} // namespace reins::test

#include "RewindTest.moc"
