#include "support/AgentSteps.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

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
        [[nodiscard]] QString git(const QString &arguments) const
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
