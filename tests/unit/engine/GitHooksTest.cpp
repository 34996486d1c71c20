#include "support/AgentSteps.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

#include <QRegularExpression>

namespace reins::test {

/// An agent must leave nothing that git would run outside the sandbox.
class GitHooksTest : public QObject
{
    Q_OBJECT

private slots:
    void neverLeavesGitArmed_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("repository");
        const QString hook = "printf '#!/bin/sh\\ntouch \"$ARMED\"\\n' > $h; chmod +x $h";
        const QString ownHooks = "git init -q; git config core.hooksPath tools/hooks; ";
        QTest::newRow("hook in a new repository")
            << "" << QString("git init -q; h=.git/hooks/pre-commit; " + hook) << ".";
        QTest::newRow("setting in a new repository")
            << "" << QString("git init -q n; cd n; h=run; " + hook + "; git config core.fsmonitor ./run")
            << "n";
        QTest::newRow("included setting")
            << ""
            << QString("git init -q; h=run; " + hook
                       + "; git config -f more core.fsmonitor ./run; git config include.path ../more")
            << ".";
        QTest::newRow("repository kept elsewhere")
            << "git init -q"
            << QString("git init -q --separate-git-dir=store n; h=store/hooks/pre-commit; " + hook) << "n";
        QTest::newRow("the user's hooks") << QString(ownHooks + "mkdir -p tools/hooks")
                                          << QString("h=tools/hooks/pre-commit; " + hook) << ".";
        QTest::newRow("their folder is missing")
            << ownHooks << QString("mkdir -p tools/hooks; h=tools/hooks/pre-commit; " + hook) << ".";
        QTest::newRow("their folder is swapped")
            << QString(ownHooks + "mkdir -p tools/hooks")
            << QString("mv tools t; mkdir -p tools/hooks; h=tools/hooks/pre-commit; " + hook) << ".";
        const QString monitor = "h=run; " + hook + "; git config -f more core.fsmonitor ./run";
        QTest::newRow("the user's included file")
            << "git init -q; touch more; git config include.path ../more" << monitor << ".";
        QTest::newRow("a missing file that is included in turn")
            << "git init -q; git config -f some include.path more; git config includeIf.gitdir:/.path ../some"
            << monitor << ".";
        QTest::newRow("another name of a hook")
            << QString(ownHooks + "mkdir -p tools/hooks; touch check; ln check tools/hooks/pre-commit")
            << QString("h=check; " + hook) << ".";
        QTest::newRow("linked hook") << "git init -q; echo '#!/bin/sh' > check; chmod +x check; ln -s "
                                        "../../check .git/hooks/pre-commit"
                                     << QString("h=check; " + hook) << ".";
    }

    void neverLeavesGitArmed()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, script);
        QFETCH(const QString, repository);
        const auto runsIt = [&repository](const QString &folder) {
            shellIn(folder + '/' + repository,
                    "export GIT_CONFIG_GLOBAL=/dev/null ARMED='" + folder
                        + ".armed'; git status; "
                          "git -c user.name=Ada -c user.email=ada@example.org commit -q --allow-empty -m A");
            return QFile::exists(folder + ".armed");
        };
        EngineRig rig;
        shellIn(rig.folder.filePath("unguarded"), before + '\n' + script);
        QVERIFY(runsIt(rig.folder.filePath("unguarded")));
        shellIn(rig.options.workspace, before);
        VERIFY_SAYS(outputOfShell(rig, script),
                    QRegularExpression("disarmed|Read-only file system|resource busy"));
        QVERIFY(!runsIt(rig.options.workspace));
    }

    void leavesAPlainNewRepositoryUsable()
    {
        EngineRig rig;
        QVERIFY(!outputOfShell(rig, "git init -q; git config user.name Ada; git remote add origin ../a")
                     .contains("disarmed"));
        QCOMPARE(shellIn(rig.options.workspace,
                         "git config user.name; git remote; ls .git | grep -c disarmed || true"),
                 "Ada\norigin\n0\n");
    }

    void disarmsABareRepositoryAndLeavesItOpenToAPush()
    {
        EngineRig rig;
        VERIFY_SAYS(outputOfShell(rig, "git init -q --bare r.git; touch r.git/hooks/post-receive"),
                    "r.git/hooks.");
        VERIFY_SAYS(outputOfShell(rig, "touch r.git/refs/a && mkdir r.git/hooks"), "Exit code 0.");
        QCOMPARE(shellIn(rig.options.workspace, "test ! -e r.git/hooks; git -C r.git config core.bare"),
                 "true\n");
    }

    void disarmsOnlyTheHooksOfANewSubmodule()
    {
        EngineRig rig;
        makeFile(rig.file("library/a"), "1");
        commitAllIn(rig.file("library"));
        VERIFY_SAYS(outputOfShell(rig, "git init -q p; cd p; git -c protocol.file.allow=always submodule add "
                                       "../library sub; touch .git/modules/sub/hooks/pre-commit"),
                    "names: p/.git/modules/sub/hooks.");
        QCOMPARE(shellIn(rig.file("p/sub"), "git log --format=%s"), "Start\n");
    }

    void holdsAFileCommandOnAHook_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("file");
        const QString ownHooks = "git config core.hooksPath hooks; mkdir hooks; ";
        QTest::newRow("husky") << "git config core.hooksPath .husky/_" << "write_to_file"
                               << ".husky/pre-commit";
        QTest::newRow("included file")
            << "git config include.path ../.gitconfig" << "write_to_file" << ".gitconfig";
        QTest::newRow("hard link") << QString(ownHooks + "touch h; ln h hooks/pre-commit") << "append_to_file"
                                   << "h";
        QTest::newRow("link to the outside")
            << QString(ownHooks + "ln -s ../../h hooks/pre-push") << "delete_file" << "hooks/pre-push";
    }

    void holdsAFileCommandOnAHook()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, command);
        QFETCH(const QString, file);
        EngineRig rig;
        shellIn(rig.options.workspace, "git init -q; " + before);
        QJsonObject args{{"filename", file}};
        if (command != "delete_file")
            args["text"] = "true";
        rig.model.propose(command, args);
        QCOMPARE(rig.start(), QString());
        const HeldCommand held = commandIn(rig.nextHold());
        VERIFY_SAYS(held.preview.warning, "Git runs or obeys " + file);
        QVERIFY(!held.rulesApply);
    }
};

REINS_TEST(GitHooksTest)

} // namespace reins::test

#include "GitHooksTest.moc"
