#include "support/AgentSteps.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

namespace reins::test {

/// A fork works as its parent did, and never changes the parent's folder.
class ForkFilesTest : public QObject
{
    Q_OBJECT

    static void runParent(EngineRig &rig)
    {
        shellIn(rig.options.workspace,
                "echo old > a; printf 'node_modules\\n.venv\\n' > .gitignore; seq 99999 > long");
        commitAllIn(rig.options.workspace);
        shellIn(rig.options.workspace, "mkdir -p node_modules/tea; echo green > node_modules/tea/index.js; "
                                       "/usr/bin/python3 -m venv --without-pip .venv; "
                                       "printf '#!%s/.venv/bin/python\\nprint(open(\"a\").read())' \"$PWD\" "
                                       "> .venv/bin/tool; chmod +x .venv/bin/tool");
        outputOfShell(rig, "echo parent > a");
    }

    static void forkAtEnd(EngineRig &rig, bool sandboxed = true)
    {
        ForkRequest request = forkRequestAt(rig, rig.events(EventType::End).last().as<EndEvent>()->steps);
        request.options.sandbox.enabled = sandboxed;
        request.options.approval.allow = {"execute_shell"};
        QCOMPARE(followFork(rig, request), QString());
        QCOMPARE(rig.end()["status"], "finished");
    }

private slots:
    void hasItsParentsPathHistoryAndDependencies()
    {
        EngineRig rig;
        runParent(rig);
        const QString parent = rig.options.workspace;
        const QString tree = treeOf(parent);
        for (const QString &name : QStringList{"fork", "grandchild"}) {
            forkAtEnd(rig);
            VERIFY_SAYS(
                outputOfShell(rig,
                              "echo " + name + " > '" + parent
                                  + "/a'; pwd; git log --format=%s; cat node_modules/tea/*; .venv/bin/tool"),
                parent + "\nStart\ngreen\n" + name);
            VERIFY_SAYS(
                resultOfCall(rig, "read_file", {{"filename", QString(parent + "/node_modules/tea/index.js")}})
                    .result.output,
                "green");
            QCOMPARE(
                shellIn(rig.options.workspace, "git status --short; find node_modules .venv/bin -type f"),
                " M a\n");
        }
        QCOMPARE(treeOf(parent), tree);
    }

    void changesOnlyItsOwnDependencies()
    {
        EngineRig rig;
        runParent(rig);
        const QString parent = rig.options.workspace;
        const QString tree = treeOf(parent);
        forkAtEnd(rig);
        QVERIFY(resultOfCall(rig, "edit_file",
                             {{"filename", "node_modules/tea/index.js"}, {"old", "green"}, {"new", "black"}})
                    .result.ok);
        const QString output =
            outputOfShell(rig, "touch node_modules/tea/new; cat node_modules/tea/index.js");
        QCOMPARE(treeOf(parent), tree);
        if (output.contains("Read-only file system"))
            QSKIP("This bubblewrap or kernel has no overlays, so the fork's dependencies are read-only.");
        VERIFY_SAYS(output, "black");
        QVERIFY(QFile::exists(rig.file("node_modules/tea/new")));
    }

    void isToldItsOwnPathWithoutTheSandbox()
    {
        EngineRig rig;
        runParent(rig);
        shellIn(
            rig.options.workspace,
            "cp -a .venv tagged; echo 'Signature: 8a477f597d28d172789f06886806bc55' > tagged/CACHEDIR.TAG");
        const QString parent = rig.options.workspace;
        const QString tree = treeOf(parent);
        forkAtEnd(rig, false);
        QCOMPARE(shellIn(rig.options.workspace, "find . -name tool"), "");
        VERIFY_SAYS(outputOfShell(rig, "touch '" + parent + "/b'"),
                    "Your workspace is now " + rig.options.workspace);
        VERIFY_SAYS(outputOfShell(rig, "cat node_modules/tea/index.js; echo 1 > node_modules/tea/index.js"),
                    "green");
        QCOMPARE(treeOf(parent), tree);
    }

    void takesOverFromAForkThatWasKilled()
    {
        EngineRig rig;
        outputOfShell(rig, "echo 1 > a");
        const ForkRequest request = forkRequestAt(rig, 2);
        makeFile(request.options.workspace + "/.reins-unfinished/half", "x");
        QCOMPARE(followFork(rig, request), QString());
        QCOMPARE(shellIn(request.options.workspace, "ls -A"), "a\n");
    }
};

REINS_TEST(ForkFilesTest)

} // namespace reins::test

#include "ForkFilesTest.moc"
