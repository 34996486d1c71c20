#include "../CommandRig.h"
#include "sandbox/Cgroup.h"
#include "sandbox/HostRule.h"
#include "support/Files.h"
#include "support/HttpServer.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "support/Variables.h"
#include "util/System.h"

#include <QStandardPaths>
#include <QTcpSocket>

namespace reins::test {

class LastingSandboxTest : public QObject
{
    Q_OBJECT

    struct Rig : CommandRig
    {
        Rig() { keepsSandbox = true; }

        QString output(const QString &script) { return shell(script).output; }
        int background(const QString &script)
        {
            return call("execute_shell", {{"command", script}, {"background", true}}).data["process"].toInt();
        }
        int serve()
        {
            makeFile(path("page.txt"), "served inside");
            return background("exec python3 -m http.server 8123 --bind 127.0.0.1");
        }
        QString fetchInside()
        {
            return output("curl -s --retry 30 --retry-connrefused --retry-delay 1 localhost:8123/page.txt");
        }
    };

    static void makeProgram(const QString &path, const QByteArray &script)
    {
        makeFile(path, "#!/bin/sh\n" + script + '\n');
        QFile::setPermissions(path, QFile::permissions(path) | QFile::ExeOwner);
    }

private slots:
    void keepsTmpAndHomeEvenForAResume()
    {
        Rig rig;
        const auto home = withVariable("HOME", rig.outside("home").toUtf8());
        makeFile(rig.outside("home/key"), "secret");
        makeFile(rig.path("accounts.txt"), "tea");
        QVERIFY(rig.shell("mv accounts.txt /tmp/ && echo cached > ~/cache").ok);
        rig.sandbox.reset();
        QCOMPARE(rig.output("mv /tmp/accounts.txt . && cat ~/*"), "Exit code 0.\nstdout:\ncached");
        QCOMPARE(contentOf(rig.path("accounts.txt")), "tea");
        QVERIFY(!QFile::exists(rig.outside("home/cache")));
    }

    void survivesWhatCodeDoesToItself_data()
    {
        QTest::addColumn<QString>("script");
        QTest::newRow("kills all that it can") << "sleep 600 & kill -9 -1";
        QTest::newRow("stops its keeper") << "kill -STOP $PPID; sleep 600";
        QTest::newRow("puts a link in the way")
            << "d=$(dirname $PWD); mv $d $d-moved && ln -s /oldroot$d/planted $d";
    }

    void survivesWhatCodeDoesToItself()
    {
        QFETCH(const QString, script);
        Rig rig;
        rig.runOptions.sandbox.timeoutSeconds = 2;
        makeFile(rig.path("mine"), "here");
        rig.shell(script);
        QCOMPARE(rig.output("cat mine; grep -lsx sleep /proc/*/comm; true"), "Exit code 0.\nstdout:\nhere");
        QVERIFY(!QFile::exists(rig.outside("planted")));
    }

    void aServerIsReachedListedOpenedAndStopped()
    {
        Rig rig;
        const int process = rig.serve();
        VERIFY_SAYS(rig.fetchInside(), "served inside");
        // A new repository needs a new container, which must still be in the same network.
        VERIFY_SAYS(rig.output("git init -q new"), "A new .git was made");
        VERIFY_SAYS(rig.output("echo x > new/.git/config"), "cannot write to a .git");
        VERIFY_SAYS(rig.fetchInside(), "served inside");
        const ProcessInfo listed = rig.sandbox->processes().list().value(0);
        QCOMPARE(listed.number, process);
        QCOMPARE(listed.ports, QList<quint16>{8123});

        QTcpSocket browser;
        browser.connectToHost(QHostAddress::LocalHost, rig.sandbox->expose(8123).value());
        browser.write("GET /page.txt HTTP/1.0\r\n\r\n");
        QVERIFY(browser.waitForDisconnected());
        QVERIFY(browser.readAll().endsWith("served inside"));

        VERIFY_SAYS(rig.call("read_process", {{"process", process}}).output, "GET /page.txt");
        VERIFY_SAYS(rig.call("stop_process", {{"process", process}}).output, "was stopped");
        QVERIFY(!rig.shell("curl -s localhost:8123").ok);
    }

    void whatACommandLeavesBehindLastsAndIsWatched()
    {
        Rig rig;
        const CommandResult started =
            rig.shell("nohup sh -c 'until [ -e go ]; do sleep 0.05; done; git init -q late; echo x > "
                      "late/.git/hooks/pre-commit; echo planted' &");
        VERIFY_SAYS(started.output, "Exit code 0. What it started goes on as process 1.");
        makeFile(rig.path("go"), "");
        const CommandResult ended = rig.call("read_process", {{"process", 1}, {"wait", 60}});
        VERIFY_SAYS(ended.output, "planted");
        QVERIFY(!ended.data["running"].toBool());
        QCOMPARE(rig.sandbox->close({}).disarmed, QStringList{"late/.git/hooks"});
    }

    void typesToAProcess()
    {
        Rig rig;
        const int process = rig.background(R"(python3 -c 'print(2 * int(input("Number: "))); input()')");
        rig.call("read_process", {{"process", process}, {"input", "21"}});
        QTRY_VERIFY(rig.sandbox->processes().list().first().screen.contains("42"));
        const CommandResult interrupted =
            rig.call("read_process", {{"process", process}, {"input", "\x03"}, {"wait", 60}});
        VERIFY_SAYS(interrupted.output, "KeyboardInterrupt");
        VERIFY_SAYS(rig.call("read_process", {{"process", process}, {"input", "1"}}).output, "has ended");
        VERIFY_SAYS(rig.call("read_process", {{"process", 99}}).output, "no process 99");
    }

    void keepsTheEndAndPagesTheRest()
    {
        Rig rig;
        const CommandResult result = rig.shell("seq 50000; echo FAILED; seq 100001 150000 >&2");
        VERIFY_SAYS(result.output, "50000\nFAILED\nstderr:");
        QVERIFY(result.output.size() < 66'000);
        rig.sandbox.reset();
        static const QRegularExpression gap(
            R"((\d+)\n\[\d+ characters are left out here. read_process shows them, with process 1 and offset (\d+))");
        int gaps = 0;
        for (const QRegularExpressionMatch &match : gap.globalMatch(result.output)) {
            const QString page =
                rig.call("read_process", {{"process", 1}, {"offset", match.captured(2).toInt()}}).output;
            QCOMPARE(page.section(u'\n', 0, 0).toInt(), match.captured(1).toInt() + 1);
            ++gaps;
        }
        QCOMPARE(gaps, 2);
    }

    void givesMoreTimeWhenAsked()
    {
        Rig rig;
        rig.runOptions.sandbox.timeoutSeconds = 1;
        VERIFY_SAYS(rig.output("sleep 30"), R"(give execute_shell a "timeout")");
        QVERIFY(rig.call("execute_shell", {{"command", "sleep 1.5"}, {"timeout", 60}}).ok);
    }

    void reachesOnlyGrantedHosts()
    {
        const HttpServer granted([](const HttpRequest &request) {
            return HttpResponse{.chunks = {request.target == "/big" ? QByteArray(20'000'000, 'x')
                                                                    : "granted " + request.body}};
        });
        const HttpServer other([](const HttpRequest &) { return HttpResponse{.chunks = {"other"}}; });
        Rig rig;
        QVERIFY(!rig.shell("curl -sf " + granted.url()).ok);
        rig.runOptions.sandbox.hosts = {QUrl(granted.url()).authority()};
        // Straight to the same address, through the proxy, and through its tunnel.
        for (const QString &way : QStringList{"", "--noproxy ''", "--noproxy '' --proxytunnel"}) {
            VERIFY_SAYS(rig.output("curl -sf -d body " + way + ' ' + granted.url()), "granted body");
            VERIFY_SAYS(rig.output("curl -sf " + way + ' ' + granted.url() + "/big | wc -c"), "20000000");
            const CommandResult refused = rig.shell("curl -sf " + way + ' ' + other.url());
            QVERIFY(!refused.ok);
            QCOMPARE(refused.missedHosts,
                     way.isEmpty() ? QStringList() : QStringList{QUrl(other.url()).authority()});
        }
        const CommandResult named = rig.shell("curl -sf https://Index.invalid/simple");
        QCOMPARE(named.missedHosts, QStringList{"index.invalid"});
        VERIFY_SAYS(named.output, R"(the access "network")");
        QVERIFY(other.requests().isEmpty());
        QVERIFY(
            rig.call("execute_shell", {{"command", "curl -sf " + other.url()}, {"access", "network"}}).ok);
        rig.runOptions.sandbox.hosts.clear();
        QVERIFY(!rig.shell("curl -sf " + granted.url()).ok);
    }

    void readsHostsAsPeopleTypeThem()
    {
        const auto read = [](const QString &text) {
            const Result<HostRule> rule = HostRule::parse(text);
            return rule ? rule->toText() : rule.error();
        };
        QCOMPARE(read(" https://PyPI.org/simple/ "), "pypi.org");
        QCOMPARE(read("bücher.example.:8443"), "xn--bcher-kva.example:8443");
        QCOMPARE(read("[::1]:80"), "[::1]:80");
        VERIFY_SAYS(read("localhost"), "its port must be named");
        VERIFY_SAYS(read("*.example"), "is not a host");
        QVERIFY(!read("me:hunter2@example.org").contains("hunter2"));
        const HostRule web{"example.org"};
        QVERIFY(web.covers("example.org", 443) && !web.covers("example.org", 22)
                && !web.covers("a.example.org", 443));
    }

    void aCommandWithMoreAccessIsKeptApart()
    {
        Rig rig;
        const auto with = [&rig](const QString &access, const QString &script, bool background = false) {
            return rig.call("execute_shell",
                            {{"command", script}, {"access", access}, {"background", background}});
        };
        makeFile(rig.outside("private"), "mine");
        QVERIFY(rig.shell("echo planted > ~/.curlrc; python3 -m venv --without-pip .venv; ln -s /bin/false "
                          ".venv/bin/cat")
                    .ok);
        QCOMPARE(
            with("network", "cat ~/.curlrc ../private 2>/dev/null; echo kept > /tmp/got; sleep 600 &").output,
            "Exit code 0.\nThere was no output.");
        QVERIFY(rig.sandbox->processes().liveJobs().isEmpty());
        VERIFY_SAYS(rig.output("/bin/cat /tmp/got"), "kept");
        VERIFY_SAYS(with("Outside", "cat ../private").output, "mine");
        VERIFY_SAYS(with("git", "true", true).output, "cannot run in the background");
        VERIFY_SAYS(with("root", "true").output, "The access must be");
    }

    void showsToolchainsWithoutTheirCredentials()
    {
        Rig rig;
        const QString home = rig.outside("home");
        makeProgram(home + "/.cargo/bin/cargo", "cat $RUSTUP_HOME/version");
        makeProgram(home + "/.cargo/bin/rustc", "true");
        makeFile(home + "/.cargo/credentials.toml", "token");
        makeFile(home + "/.rustup/version", "cargo 9\n");
        makeProgram(home + "/.pyenv/shims/snake", "exec ~/.pyenv/versions/3/bin/snake");
        makeProgram(home + "/.pyenv/versions/3/bin/snake", "echo snake 3");
        makeProgram(home + "/tools/rare", "echo rare 1");
        const auto homeSet = withVariable("HOME", home.toUtf8());
        const auto rustup = withVariable("RUSTUP_HOME", QString(home + "/.rustup").toUtf8());
        const auto path = withVariable(
            "PATH", QString("%1/.cargo/bin:%1/.pyenv/shims:%1/tools:/usr/bin:/bin").arg(home).toUtf8());
        QCOMPARE(rig.output("cargo; snake; ls -A ~/.cargo; test ! -w ~/.cargo/bin"),
                 "Exit code 0.\nstdout:\ncargo 9\nsnake 3\nbin");
        const CommandResult missed = rig.shell("rare");
        QCOMPARE(missed.missedFolders, QStringList{home + "/tools"});
        VERIFY_SAYS(missed.output, "the sandbox hides");
        rig.runOptions.sandbox.readOnlyFolders = missed.missedFolders;
        QCOMPARE(rig.output("rare; test ! -w ~/tools"), "Exit code 0.\nstdout:\nrare 1");
    }

    void usesAProjectsEnvironmentIfItsInterpreterIsKnown()
    {
        Rig rig;
        const QString python = rig.outside("pyenv/versions/3.9");
        makeProgram(python + "/bin/python3", "echo own python");
        makeFile(rig.path(".venv/pyvenv.cfg"), QString("home = " + python + "/bin\n").toUtf8());
        QVERIFY(QDir().mkpath(rig.path(".venv/bin"))
                && QFile::link(python + "/bin/python3", rig.path(".venv/bin/python")));
        // So far it is any folder that a file of the workspace names.
        QVERIFY(!rig.shell("test -e " + python).ok);
        makeFile(python + "/lib/python3.9/os.py", "");
        makeFile(python + "/pip.conf", "password");
        VERIFY_SAYS(rig.output("python; ls " + python), "own python\nbin\nlib");
        VERIFY_SAYS(rig.call("execute_python_code", {{"code", "1"}}).output, "own python");
        VERIFY_SAYS(rig.call("install_python_package", {{"name", "tea"}}).output,
                    ".venv/bin/python -m pip install");
    }

    void buildsAndRuns_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("script");
        QTest::newRow("C")
            << "cc"
            << R"(echo 'int puts(const char *); int main() { puts("tea"); }' > a.c && cc -fsanitize=address a.c && ASAN_OPTIONS=detect_leaks=0 ./a.out)";
        QTest::newRow("Java")
            << "javac"
            << R"(echo 'class A { public static void main(String[] a) { System.out.println("tea"); } }' > A.java && javac A.java && java -Xms5g A)";
        QTest::newRow("Node") << "node" << R"(node -e 'console.log("tea")')";
        QTest::newRow("Pascal")
            << "fpc" << R"(echo "begin writeln('tea') end." > a.pas && fpc a.pas > /dev/null 2>&1 && ./a)";
        QTest::newRow("Maven") << "mvn" << "mvn -v > /dev/null && echo tea";
    }

    void buildsAndRuns()
    {
        QFETCH(const QString, program);
        QFETCH(const QString, script);
        if (QStandardPaths::findExecutable(program).isEmpty())
            QSKIP(qPrintable(program + " is not installed."));
        Rig rig;
        QCOMPARE(rig.output(script), "Exit code 0.\nstdout:\ntea");
    }

    // Each script is bounded by its own code, so a limit that fails does no harm.
    void stopsAtALimitAndNamesIt_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("outcome");
        const QString hold = "python3 -c 'import time; held = b\"x\" * %1 * 2**20; time.sleep(%2)'";
        QTest::newRow("processes") << "for i in $(seq 300); do sleep 30 & done; wait"
                                   << "limit of 200 processes (--process-limit)";
        QTest::newRow("memory") << "for i in 1 2 3; do " + hold.arg(150).arg(30) + " & done; wait"
                                << "limit of 300 MiB of memory (--memory-limit)";
        QTest::newRow("one of those") << hold.arg(150).arg(0.5) << "Exit code 0";
        QTest::newRow("shared memory") << "python3 -c 'import os, time; held = b\"x\" * 150 * 2**20; "
                                          "os.fork(); os.fork(); time.sleep(0.5)'"
                                       << "Exit code 0";
        QTest::newRow("untouched memory")
            << "python3 -c 'import mmap, time; held = mmap.mmap(-1, 2**30); time.sleep(0.5)'"
            << "Exit code 0";
        QTest::newRow("disk") << "fallocate -l 600M /tmp/full; sleep 30"
                              << "reserve of 999999999 MiB free (--disk-reserve)";
    }

    void stopsAtALimitAndNamesIt()
    {
        QFETCH(const QString, script);
        QFETCH(const QString, outcome);
        Rig rig;
        rig.runOptions.sandbox.processLimit = 200;
        rig.runOptions.sandbox.memoryLimitMiB = 300;
        if (script.contains("fallocate"))
            rig.runOptions.sandbox.diskReserveMiB = 999'999'999;
        VERIFY_SAYS(rig.output(script), outcome);
        QVERIFY(rig.shell("rm -f /tmp/full").ok);
    }

    void writesItsLimitsToADelegatedCgroup()
    {
        const QTemporaryDir parent;
        makeFile(parent.filePath("cgroup.subtree_control"), "cpu pids\n");
        QVERIFY(!Cgroup::makeIn(parent.path(), 1000, 20));
        makeFile(parent.filePath("cgroup.subtree_control"), "cpu memory pids\n");
        const std::unique_ptr<Cgroup> group = Cgroup::makeIn(parent.path(), 1000, 20);
        const QString folder = QFileInfo(group->processFile()).path();
        QCOMPARE(contentOf(folder + "/memory.max") + ' ' + contentOf(folder + "/pids.max"), "1000 20");
        makeFile(folder + "/memory.events", "oom 3\noom_kill 2\noom_group_kill 0\n");
        QCOMPARE(group->memoryKills(), 2);
    }

    void refusesMoreRepositoriesThanItCanGuard()
    {
        Rig rig;
        for (int i = 0; i < 3500; ++i)
            QDir().mkpath(rig.path(QString("%1/.git").arg(i)));
        VERIFY_SAYS(rig.output("true"), "git repositories, and the sandbox can guard only");
    }
};

REINS_TEST(LastingSandboxTest)

} // namespace reins::test

#include "LastingSandboxTest.moc"
