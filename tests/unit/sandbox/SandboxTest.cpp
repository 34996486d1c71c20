#include "sandbox/Sandbox.h"
#include "../CommandRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "support/Variables.h"
#include "workspace/Supervisor.h"

#include <QProcess>
#include <QTcpServer>

#include <thread>

#include <sys/file.h>
#include <unistd.h>

namespace reins::test {

class SandboxTest : public QObject
{
    Q_OBJECT

    /// Starts a daemon that holds a lock on the file "lock" for as long as it lives.
    static QString daemonScript()
    {
        return "(setsid flock lock sh -c 'touch ready; sleep 600' >/dev/null 2>&1 &);"
               "until [ -e ready ]; do sleep 0.01; done;";
    }
    static bool daemonHasGone(const CommandRig &rig)
    {
        QFile lock(rig.path("lock"));
        return lock.open(QIODevice::ReadOnly) && flock(lock.handle(), LOCK_EX | LOCK_NB) == 0;
    }

private slots:
    void showsOnlyTheWorkspace()
    {
        CommandRig rig;
        makeFile(rig.outside("home/key"), "secret");
        const auto home = withVariable("HOME", rig.outside("home").toUtf8());
        QCOMPARE(rig.shell("ls -A ~; ls ..; echo 1 > made; echo 2 > ../lost").output,
                 "Exit code 0.\nstdout:\nhome\nwork");
        QCOMPARE(contentOf(rig.path("made")), "1\n");
        QVERIFY(!QFile::exists(rig.outside("lost")));
        QVERIFY(rig.shell("test ! -w /usr -a ! -w /etc -a ! -e /etc/shadow").ok);
        VERIFY_SAYS(rig.shell("grep CapEff /proc/self/status").output, "0000000000000000");
        QCOMPARE(rig.shell("ls /proc/self/fd").output, "Exit code 0.\nstdout:\n0\n1\n2\n3");
    }

    void passesOnlyGrantedVariables()
    {
        const auto key = withVariable("REINS_TEST_KEY", "private");
        const auto token = withVariable("REINS_TEST_TOKEN", "granted-value");
        CommandRig rig;
        rig.runOptions.sandbox.variables = {"REINS_TEST_TOKEN", "REINS_TEST_UNSET"};
        VERIFY_SAYS(rig.shell("tr '\\0' ' ' < /proc/1/cmdline").output, "reins-sandbox init");
        QVERIFY(!rig.shell("cat /proc/1/cmdline").output.contains("granted-value"));
        QVERIFY(!rig.shell("cat /proc/1/environ").output.contains("REINS_TEST_KEY"));
        for (const bool enabled : {true, false}) {
            rig.runOptions.sandbox.enabled = enabled;
            QCOMPARE(rig.shell("env | grep REINS_TEST").output,
                     "Exit code 0.\nstdout:\nREINS_TEST_TOKEN=granted-value");
        }
    }

    void hasTheNetworkOnlyWhenGranted()
    {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        const QString command = QString("echo > /dev/tcp/localhost/%1").arg(server.serverPort());
        CommandRig rig;
        VERIFY_SAYS(rig.shell(command).output, "Connection refused");
        rig.runOptions.sandbox.network = true;
        VERIFY_SAYS(rig.shell(command).output, "Exit code 0");
        QCOMPARE(rig.shell("test -s /etc/resolv.conf").ok, !contentOf("/etc/resolv.conf").isEmpty());
        QCOMPARE(rig.shell("test -d /etc/ssl/certs").ok, QFile::exists("/etc/ssl/certs"));
    }

    void grantsFoldersButNeverTheDataFolder()
    {
        CommandRig rig;
        makeFile(rig.outside("cloud/config"), "region");
        makeFile(rig.outside("data/runs/journal"), "private");
        QVERIFY(QFile::link("cloud", rig.outside("alias")));
        rig.runOptions.sandbox.folders = {rig.outside("alias")};
        VERIFY_SAYS(rig.shell("cat ../alias/config; echo 1 > ../cloud/state").output, "region");
        QCOMPARE(contentOf(rig.outside("cloud/state")), "1\n");

        QVERIFY(QFile::link("../data/runs", rig.path(".git")));
        rig.runOptions.sandbox.folders = {rig.outside(".")};
        QCOMPARE(rig.shell("ls -A ../data").output, "Exit code 0.\nThere was no output.");
        rig.runOptions.sandbox.folders = {rig.outside("data")};
        VERIFY_SAYS(rig.shell("true").output, "cannot be granted");
        rig.runOptions.sandbox.folders = {rig.outside("typo")};
        VERIFY_SAYS(rig.shell("true").output, "typo does not exist");
    }

    void guardsEveryGitAndReportsANewOne()
    {
        CommandRig rig;
        makeFile(rig.path(".git/config"), "1");
        makeFile(rig.path("sub/.git"), "2");
        VERIFY_SAYS(rig.shell("echo x > .git/config; echo x > sub/.git; rm -rf .git sub").output,
                    "cannot write to a .git");
        QCOMPARE(contentOf(rig.path(".git/config")) + contentOf(rig.path("sub/.git")), "12");
        QVERIFY(rig.notes.isEmpty());
        VERIFY_SAYS(rig.shell("mkdir -p new/.git").output, "A new .git was made: new/.git.");
        VERIFY_SAYS(rig.notes.value(0), "new/.git");
    }

    void usesTheChosenPythonReadOnly()
    {
        CommandRig rig;
        QCOMPARE(QProcess::execute("/usr/bin/python3", {"-m", "venv", "--without-pip", rig.outside("env")}),
                 0);
        rig.runOptions.sandbox.python = rig.outside("env/bin/python");
        makeFile(rig.path("a.py"), "import sys; print(sys.prefix); open(sys.prefix + '/x', 'w')");
        const QString output = rig.call("execute_python_file", {{"filename", "a.py"}}).output;
        VERIFY_SAYS(output, "/env\n");
        VERIFY_SAYS(output, "Read-only file system");
        VERIFY_SAYS(rig.shell("command -v python3").output, "/env/bin/python3");
        rig.runOptions.sandbox.python = rig.outside("env");
        VERIFY_SAYS(rig.shell("true").output, "is not a program");
    }

    void takesInputAndFurtherMounts()
    {
        const CommandRig rig;
        makeFile(rig.outside("tools/a"), "mounted ");
        const Result<JobResult> result = Sandbox(rig.workspace, {}, rig.outside("data"))
                                             .run({{"/bin/cat", "/tools/a", "-"},
                                                   "typed",
                                                   {{Mount::Kind::ReadOnly, rig.outside("tools"), "/tools"}}},
                                                  {});
        QVERIFY(result);
        QCOMPARE(result->process.output, "mounted typed");
    }

    void leavesNoDaemonBehind_data()
    {
        QTest::addColumn<bool>("enabled");
        QTest::addColumn<QString>("then");
        QTest::newRow("exit") << true << "true";
        QTest::newRow("time-out") << true << "sleep 600";
        QTest::newRow("exit, sandbox off") << false << "true";
        QTest::newRow("time-out, sandbox off") << false << "sleep 600";
    }
    void leavesNoDaemonBehind()
    {
        QFETCH(bool, enabled);
        QFETCH(QString, then);
        CommandRig rig;
        rig.runOptions.sandbox = {.enabled = enabled, .timeoutSeconds = then == "true" ? 120 : 2};
        QCOMPARE(rig.shell(daemonScript() + then).ok, then == "true");
        QCOMPARE(daemonHasGone(rig), then != "true");
        rig.sandbox->close({});
        QVERIFY(daemonHasGone(rig));
    }

    // To the supervisor, the death of the thread that started it is the same as the death of Reins.
    void leavesNoDaemonWhenItsOwnerDies()
    {
        const CommandRig rig;
        Supervisor supervisor;
        std::jthread([&] {
            std::ignore = supervisor.start(
                {.command = {"/bin/sh", "-c", daemonScript() + "sleep 600"}, .folder = rig.workspace.root()},
                {STDERR_FILENO, STDERR_FILENO, STDERR_FILENO});
            const QDeadlineTimer timeout(std::chrono::minutes(1));
            while (!QFile::exists(rig.path("ready")) && !timeout.hasExpired())
                QThread::msleep(10);
        }).join();
        QVERIFY(supervisor.isStarted());
        QCOMPARE(supervisor.wait(), 137);
        QVERIFY(daemonHasGone(rig));
    }

    void asksWhenTheSandboxCannotStart()
    {
        CommandRig rig;
        const auto path = withVariable("PATH", rig.outside("bin").toUtf8());
        VERIFY_SAYS(rig.command("execute_shell").mustAsk(), "apt install bubblewrap");

        makeFile(rig.outside("bin/bwrap"), "#!/bin/sh\necho No permissions >&2; exit 1");
        QVERIFY(QFile::setPermissions(rig.outside("bin/bwrap"), QFile::ReadOwner | QFile::ExeOwner));
        VERIFY_SAYS(rig.command("execute_shell").mustAsk(), "cannot start (No permissions)");
        VERIFY_SAYS(rig.command("execute_shell").preview({{"command", "ls"}}, {}).warning,
                    "outside the sandbox");
        QVERIFY(!Sandbox(rig.workspace, {}, rig.outside("data")).run({{"/bin/true"}}, {}));
        QVERIFY(rig.shell("test -d ../data").ok);
    }
};

REINS_TEST(SandboxTest)

} // namespace reins::test

#include "SandboxTest.moc"
