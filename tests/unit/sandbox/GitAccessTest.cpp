#include "support/AgentSteps.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

#include <QProcess>

namespace reins::test {

class GitAccessTest : public QObject
{
    Q_OBJECT

    /// The repository "repo" has app/a.txt and lib/b.txt.
    struct Rig : EngineRig
    {
        explicit Rig(const QString &layout = "plain")
        {
            makeFile(folder.filePath("repo/app/a.txt"), "a\n");
            makeFile(folder.filePath("repo/lib/b.txt"), "b\n");
            makeFile(folder.filePath("repo/.gitignore"), "*.log\n");
            commitAllIn(folder.filePath("repo"));
            options.workspace = folder.filePath("repo");
            if (layout == "subfolder") {
                options.workspace += "/app";
            } else if (layout == "worktree") {
                shellIn(options.workspace, "git worktree add -q ../tree");
                options.workspace = folder.filePath("tree");
            } else if (layout == "submodule") {
                shellIn(folder.filePath("outer"),
                        "git init -q && git -c protocol.file.allow=always submodule -q add ../repo inner");
                options.workspace = folder.filePath("outer/inner");
            }
            connect(engine.get(), &Engine::held, this, [this](const Hold &hold) { decide(hold); });
        }

        CommandResult withGit(const QString &script)
        {
            return resultOfCall(*this, "execute_shell", {{"command", script}, {"access", "git"}}).result;
        }
        /// The branch "side" and the present one each change the file in their own way.
        void diverge(const QString &file) const
        {
            git("config user.name A; git config user.email a@example.org; git checkout -qb side; echo side > "
                + file + "; git commit -qam Side; git checkout -q -; echo main > " + file
                + "; git commit -qam Main");
        }
        QString git(const QString &arguments) const // NOLINT(modernize-use-nodiscard): some only act.

        {
            return shellIn(options.workspace, "git " + arguments).trimmed();
        }
    };

    static void addLayouts()
    {
        QTest::addColumn<QString>("layout");
        for (const char *name : {"plain", "subfolder", "worktree", "submodule"})
            QTest::newRow(name) << name;
    }

private slots:
    void commitsWithApprovalAndARewindTakesItBack_data() { addLayouts(); }
    void commitsWithApprovalAndARewindTakesItBack()
    {
        QFETCH(const QString, layout);
        Rig rig(layout);
        const QString first = rig.git("rev-parse HEAD");
        QCOMPARE(outputOfShell(rig, "git rev-parse HEAD; git status --short; ls ../lib 2>/dev/null; true"),
                 "Exit code 0.\nstdout:\n" + first);
        VERIFY_SAYS(outputOfShell(rig, "touch new.txt x.log && git add -A"), R"(the access "git")");
        const CommandResult committed = rig.withGit(
            "git add -A && git -c user.name=Ada -c user.email=a@example.org commit -qm More && git tag v1");
        QVERIFY2(committed.ok, qPrintable(committed.output));
        QCOMPARE(rig.git("show --format=%s --name-status").section(u'/', -1).section(u'\t', -1), "new.txt");
        QCOMPARE(rig.git("show --format= --name-status").count(u'\n'), 0);
        QCOMPARE(rig.git("status --short") + rig.git("fsck --no-dangling 2>&1")
                     + rig.git("ls-files -v :/ | grep -v '^H' || true"),
                 "");
        const QString second = rig.git("rev-parse HEAD");

        QCOMPARE(rewindAll(rig, {RewindScope::BackTo, 0}), "");
        QCOMPARE(rig.git("rev-parse HEAD") + rig.git("tag") + rig.git("status --short"), first);
        QCOMPARE(rewindAll(rig, {RewindScope::Rewind}), "");
        QCOMPARE(rig.git("rev-parse v1 HEAD") + rig.git("status --short"), second + '\n' + second);
    }

    void aForkHasTheHistoryAndCannotChangeItsParents_data() { addLayouts(); }
    void aForkHasTheHistoryAndCannotChangeItsParents()
    {
        QFETCH(const QString, layout);
        Rig rig(layout);
        const QString first = rig.git("rev-parse HEAD");
        const QString parent = rig.options.workspace;
        outputOfShell(rig, "true");
        QCOMPARE(followFork(rig, forkRequestAt(rig, 2)), "");
        rig.end();
        QCOMPARE(outputOfShell(rig, "git rev-parse HEAD; git status --short"),
                 "Exit code 0.\nstdout:\n" + first);
        QCOMPARE(rig.withGit("git branch forked").ok, layout != "subfolder");
        QCOMPARE(shellIn(parent, "git branch --list forked"), "");
    }

    void letsNothingInThatGitWouldRunAndLosesNothing()
    {
        Rig rig;
        const QString repository = rig.file(".git");
        const auto settings = [&] {
            return contentOf(repository + "/config") + shellIn(repository, "ls . hooks info").toUtf8();
        };
        const QByteArray before = settings();
        const QString first = rig.git("rev-parse HEAD");
        rig.withGit(
            "git config core.fsmonitor 'touch pwned'; for f in hooks/pre-commit commondir config.worktree "
            "info/attributes modules/x/config;"
            "do mkdir -p .git/$(dirname $f); echo planted > .git/$f; done; ln -s /etc .git/refs/heads/link");
        VERIFY_SAYS(
            rig.withGit(
                   "mkdir .git/rebase-merge; echo 'exec touch pwned' > .git/rebase-merge/git-rebase-todo")
                .output,
            "were not kept");
        VERIFY_SAYS(rig.withGit("echo junk > .git/HEAD").output, "no valid HEAD");
        QCOMPARE(settings(), before);

        rig.withGit("git update-ref -d HEAD; git reflog expire --expire=now --all; git gc -q --prune=now; rm "
                    "-rf .git/objects/??");
        QCOMPARE(rig.git("cat-file -t " + first), "commit");
        QCOMPARE(rewindAll(rig, {RewindScope::BackTo, 0}), "");
        QCOMPARE(rig.git("rev-parse HEAD") + rig.git("fsck --no-dangling 2>&1") + rig.git("status --short"),
                 first);
    }

    void aRewindLeavesABranchThatTheUserHasMovedSince()
    {
        Rig rig;
        QVERIFY(rig.withGit("git branch side").ok);
        shellIn(rig.options.workspace, "git checkout -q side && git -c user.name=A -c "
                                       "user.email=a@example.org commit -q --allow-empty -m Mine");
        const QList<PathChange> changes =
            await(previewRewind(*rig.engine, rig.run, {RewindScope::BackTo, 0})).value();
        QCOMPARE(changes.size(), 1);
        QVERIFY(changes.first().path == ".git/refs/heads/side" && !changes.first().isSafe());
    }

    void abortsARebaseThatIsLeftHalfDoneAndKeepsTheWork()
    {
        Rig rig;
        rig.diverge("app/a.txt");
        makeFile(rig.file("lib/b.txt"), "unsaved\n");
        VERIFY_SAYS(
            rig.withGit("echo w > w; git add w; git commit -qm Work; git rebase --autostash side").output,
            "was aborted");
        QCOMPARE(rig.git("log -1 --format=%s; cat w lib/b.txt"), "Work\nw\nunsaved");
        QCOMPARE(rig.git("status --short"), "M lib/b.txt");
    }

    void putsUpWithAnEditorThatRefreshesTheIndex()
    {
        Rig rig;
        makeFile(rig.file("lib/b.txt"), "unsaved\n");
        QProcess editor;
        editor.setWorkingDirectory(rig.options.workspace);
        editor.start("sh", {"-c", "until [ -e stashed ]; do sleep 0.05; done; touch -d yesterday app/a.txt; "
                                  "git status; touch seen"});
        QVERIFY(rig.withGit("git stash; touch stashed; until [ -e seen ]; do sleep 0.05; done").ok);
        editor.waitForFinished();
        VERIFY_SAYS(rig.git("stash show -p"), "+unsaved");
    }

    void aRewindRestoresTheStashes()
    {
        Rig rig;
        rig.git("config user.name A; git config user.email a@example.org; for n in 1 2; do echo $n > "
                "app/a.txt; git stash -q -m $n; done");
        const QString stashes = rig.git("stash list");
        for (const char *script :
             {"git stash clear", "git stash drop stash@{1}", "echo 3 > lib/b.txt; git stash"}) {
            QVERIFY(rig.withGit(QString::fromUtf8(script)).ok);
            QCOMPARE(rewindAll(rig, {RewindScope::BackTo, 0}), "");
            QCOMPARE(rig.git("stash list"), stashes);
        }
    }

    void undoingOneCommitDoesNotDropALaterOneUnasked()
    {
        Rig rig;
        rig.diverge("app/a.txt");
        QVERIFY(rig.withGit("git commit --allow-empty -m One").ok
                && rig.withGit("git commit --allow-empty -m Two").ok);
        const QList<PathChange> changes =
            await(previewRewind(*rig.engine, rig.run, {RewindScope::Step, 1})).value();
        QVERIFY(changes.size() == 1 && !changes.first().isSafe());
    }

    void aRewindEndsAMergeAndKeepsWhatTheUserStaged()
    {
        Rig rig;
        rig.diverge("app/a.txt");
        VERIFY_SAYS(rig.withGit("git merge side").output, "CONFLICT");
        QCOMPARE(rewindAll(rig, {RewindScope::BackTo, 0}), "");
        QCOMPARE(rig.git("status --short; ls .git | grep MERGE_ || true"), "");

        makeFile(rig.file("mine"), "mine\n");
        rig.git("add mine");
        QVERIFY(rig.withGit("touch new; git add new; git commit -qm New new").ok);
        rewindAll(rig, {RewindScope::BackTo, 0});
        QCOMPARE(rig.git("ls-files mine new"), "mine");
    }

    void keepsAsideAMergeThatReachesPastASubfolder()
    {
        Rig rig("subfolder");
        rig.git("config user.name A; git config user.email a@example.org; git checkout -qb side; echo far > "
                "../lib/b.txt; git commit -qam Far; git checkout -q -");
        VERIFY_SAYS(rig.withGit("git merge --no-ff --no-edit side").output, "is kept as refs/reins/");
        QCOMPARE(rig.git("status --short"), "");
        VERIFY_SAYS(rig.git("log --format=%s --glob=refs/reins"), "Merge branch 'side'");
    }

    void doesNotSkipHooksThatItCannotSee()
    {
        Rig rig;
        makeFile(rig.folder.filePath("hooks/pre-commit"), "exit 1\n");
        rig.git("config core.hooksPath ../hooks");
        VERIFY_SAYS(rig.withGit("git branch side").output, "would skip them");
    }

    void branchesMayTakeThePlaceOfFolders()
    {
        Rig rig;
        for (const char *script :
             {"git branch feat/x", "git update-ref -d refs/heads/feat/x", "git checkout -b feat",
              "git branch -m feat/one || true", "git branch -m feat || true"})
            QVERIFY2(rig.withGit(QString::fromUtf8(script)).ok, script);
        QCOMPARE(rig.git("branch --list 'feat*'"), "* feat");
    }

    void showsNoRepositoryThatDoesNotPointBack()
    {
        Rig rig;
        rig.options.workspace = rig.folder.filePath("other");
        makeFile(rig.file(".git"), QString("gitdir: " + rig.folder.filePath("repo/.git")).toUtf8());
        QVERIFY(!rig.withGit("git log || ls ../repo").ok);
    }
};

REINS_TEST(GitAccessTest)

} // namespace reins::test

#include "GitAccessTest.moc"
