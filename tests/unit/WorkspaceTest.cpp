#include "CommandRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "workspace/Diff.h"

namespace reins::test {

class WorkspaceTest : public QObject
{
    Q_OBJECT

private slots:
    void resolves_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("expected");
        QTest::newRow("root") << "" << ".";
        QTest::newRow("not there yet") << "./new//a.txt" << "new/a.txt";
        QTest::newRow("absolute") << "ROOT/a.txt" << "a.txt";
        QTest::newRow("out and back") << "../work/a.txt" << "a.txt";
        QTest::newRow("through a link") << "inner/a.txt" << "sub/deep/a.txt";
        QTest::newRow("up from a link") << "inner/../a.txt" << "sub/a.txt";
        QTest::newRow("like .git") << ".gitignore" << ".gitignore";
    }
    void resolves()
    {
        QFETCH(QString, path);
        QFETCH(QString, expected);
        const CommandRig rig;
        makeFile(rig.path("sub/deep/a.txt"), "a");
        QVERIFY(QFile::link("sub/deep", rig.path("inner")));
        QCOMPARE(rig.workspace.resolve(path.replace("ROOT", rig.workspace.root())).value_or("failed"),
                 expected);
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("message");
        QTest::newRow("parent") << "../a.txt" << "outside the workspace";
        QTest::newRow("similar name") << "../work2/a.txt" << "outside the workspace";
        QTest::newRow("invented") << "/home/user/a.txt" << "Use a relative path, such as a.txt";
        QTest::newRow("home") << "~/a.txt" << "outside the workspace";
        QTest::newRow("dangling link") << "out" << "a link that leads outside";
        QTest::newRow("loop") << "loop/a" << "loop of symbolic links";
        QTest::newRow("nested .git") << "sub/.git/config" << ".git folder";
        QTest::newRow("link to .git") << "hooks/pre-commit" << ".git folder";
        QTest::newRow("NUL") << QString("a") + QChar(0) << "NUL";
    }
    void refuses()
    {
        QFETCH(QString, path);
        QFETCH(QString, message);
        const CommandRig rig;
        QVERIFY(QFile::link("../nothing", rig.path("out")));
        QVERIFY(QFile::link("loop", rig.path("loop")));
        QVERIFY(QFile::link(".git/hooks", rig.path("hooks")));
        const Result<QString> resolved = rig.workspace.resolve(path);
        QVERIFY(!resolved);
        VERIFY_SAYS(resolved.error(), message);
    }

    void refusesUnfitFolders()
    {
        const CommandRig rig;
        const auto refusal = [&rig](const QString &folder) {
            const Result<Workspace> opened = Workspace::open(folder, rig.outside("data"));
            return opened ? QString() : opened.error();
        };
        makeFile(rig.path("file"), "");
        VERIFY_SAYS(refusal(QDir::homePath()), "home folder");
        VERIFY_SAYS(refusal("/"), "home folder");
        VERIFY_SAYS(refusal(rig.outside(".")), "data folder");
        VERIFY_SAYS(refusal(rig.path("file")), "is a file");
        VERIFY_SAYS(refusal(rig.path("file/below")), "cannot be made");
    }

    void namesANewFolderAfterItsTitle()
    {
        VERIFY_SAYS(Workspace::newFolderFor("../Trip: Planner!"), QDir::homePath() + "/Reins/trip-planner-2");
        VERIFY_SAYS(Workspace::newFolderFor("?"), "/Reins/run-2");
    }

    void diffsBuffers()
    {
        QCOMPARE(unifiedDiff("a\nb\n", "a\nc", "x"),
                 "--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n");
        QCOMPARE(unifiedDiff({}, "a\n", "x"), "--- a/x\n+++ b/x\n@@ -0,0 +1 @@\n+a\n");
        QCOMPARE(unifiedDiff("a", "a", "x"), "");
        VERIFY_SAYS(unifiedDiff(QByteArray(2, '\0'), "a", "x"), "Binary");
    }
};

REINS_TEST(WorkspaceTest)

} // namespace reins::test

#include "WorkspaceTest.moc"
