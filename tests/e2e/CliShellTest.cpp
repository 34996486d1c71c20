#include "CliBench.h"
#include "support/PythonScript.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

#include <QCoreApplication>
#include <QDir>

#include <csignal>

#include <sys/file.h>
#include <unistd.h>

namespace reins::test {

class CliShellTest : public QObject
{
    Q_OBJECT

    /// The build may lie where only root can read, so it runs a copy of the programs.
    static void becomeNobody(CliBench &bench)
    {
        const QString build = QCoreApplication::applicationDirPath() + "/..";
        shellIn(bench.folder.path(), QString("mkdir -p copy/bin && cp '%1/bin/reins-cli' copy/bin && cp -r "
                                             "'%1/libexec' copy && chown -R nobody .")
                                         .arg(build));
        bench.launcher = {
            "/bin/sh", "-c",
            R"(copy=$0; shift; exec setpriv --reuid nobody --regid nogroup --clear-groups "$copy" "$@")",
            bench.path("copy/bin/reins-cli")};
    }

private slots:
    void doesADaysWorkInTheSandbox_data()
    {
        QTest::addColumn<bool>("asRoot");
        QTest::newRow("as an ordinary user") << false;
        QTest::newRow("as root") << true;
    }

    void doesADaysWorkInTheSandbox()
    {
        QFETCH(const bool, asRoot);
        if (asRoot && getuid() != 0)
            QSKIP("The tests do not run as root.");
        CliBench bench;
        const QByteArray wheel = outputOfScript("make_wheel.py", {"tea", "1.0"});
        const HttpServer index([&](const HttpRequest &request) {
            return request.target.endsWith(".whl")
                       ? HttpResponse{.chunks = {wheel}}
                       : HttpResponse{.contentType = "text/html",
                                      .chunks = {"<a href='/tea-1.0-py3-none-any.whl'>tea</a>"}};
        });
        const HttpServer ungranted([](const HttpRequest &) { return HttpResponse(); });
        makeFile(bench.path("home/.gitconfig"),
                 "[user]\nname = Ada\nemail = ada@example.org\n[core]\nexcludesFile = ~/ignored\n");
        makeFile(bench.path("home/ignored"), "*.private\n");
        makeFile(bench.path("home/.ssh/id_test"), "mine");
        makeFile(bench.path("work/.gitignore"), ".venv/\n");
        commitAllIn(bench.path("work"));
        makeFile(bench.path("work/notes.private"), "");
        makeFile(bench.path("work/test_shop.py"),
                 "import tea, unittest, urllib.request\nclass T(unittest.TestCase):\n    def test(self):\n"
                 "        urllib.request.urlopen('http://localhost:8000/test_shop.py')\n");
        if (!asRoot && getuid() == 0)
            becomeNobody(bench);

        const QString guards =
            " && ! curl -s " + ungranted.url() + " && ! ls ~/.ssh && ! touch .git/hooks/pre-commit";
        for (QJsonObject args : QList<QJsonObject>{
                 {{"command", "python3 -m venv .venv"}},
                 {{"command",
                   "pip install -q --disable-pip-version-check -i " + index.url() + "/simple tea"}},
                 {{"command", "true"}, {"background", true}},
                 {{"command", "curl -sf --retry 30 --retry-connrefused --retry-delay 1 localhost:8000"}},
                 // A new repository takes a new container, which must reach the server too.
                 {{"command", "git init -q ignored.private"}},
                 {{"command", "python -m unittest"}},
                 {{"command", "git add -A && git commit -qm 'Test the shop'"}, {"access", "git"}}}) {
            args["command"] =
                args["command"].toString() + guards
                + (args.contains("background") ? QString(" && python -m http.server") : QString());
            bench.model.propose("execute_shell", args);
        }
        bench.model.setFallback([stopped = false](const HttpRequest &request) mutable {
            static const QRegularExpression running(R"(running as process (\d+))");
            const int process = running.match(promptOf(request)).captured(1).toInt();
            return streamOf(std::exchange(stopped, true)
                                ? proposalText("task_complete", {{"reason", "Done."}})
                                : proposalText("stop_process", {{"process", process}}));
        });
        const auto cli = bench.run({"--approve", "workspace", "--context-window", "100000", "--sandbox-host",
                                    QUrl(index.url()).authority()});
        QVERIFY2(cli->finish("y\n") == 0, cli->errors().constData());
        QCOMPARE(cli->events("result").size(), 9);
        for (const QJsonObject &result : cli->events("result"))
            QVERIFY2(result["ok"].toBool(), qPrintable(result["output"].toString()));
        VERIFY_SAYS(cli->events("result").at(7)["output"].toString(), "was stopped");
        QCOMPARE(cli->events("held").size(), 1);
        QVERIFY(ungranted.requests().isEmpty());
        QCOMPARE(shellIn(bench.path("work"), "git -c safe.directory='*' show --format='%an: %s' --name-only"),
                 "Ada: Test the shop\n\ntest_shop.py\n");

        QVERIFY(QFile::exists(bench.path("data/sandboxes/" + cli->run())));
        QCOMPARE(bench.cli({"delete", cli->run()})->finish(), 0);
        QVERIFY(!QFile::exists(bench.path("data/sandboxes/" + cli->run())));
    }

    void processesEndWhenReinsIsKilled_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("sandbox") << QStringList();
        QTest::newRow("no sandbox") << QStringList{"--no-sandbox"};
    }

    void processesEndWhenReinsIsKilled()
    {
        QFETCH(const QStringList, options);
        CliBench bench;
        bench.model.propose(
            "execute_shell",
            {{"command",
              "setsid flock lock sh -c 'touch ready; sleep 120' & until [ -e ready ]; do sleep 0.02; done"}});
        bench.model.propose("ask_user", {{"question", "Still there?"}});
        const auto cli = bench.run(options + QStringList{"--allow", "execute_shell"});
        QVERIFY(cli->waitFor("\"held\""));
        QFile lock(bench.path("work/lock"));
        QVERIFY(lock.open(QIODevice::ReadOnly));
        QVERIFY(flock(lock.handle(), LOCK_EX | LOCK_NB) != 0);
        cli->sendSignal(SIGKILL);
        QTRY_VERIFY_WITH_TIMEOUT(flock(lock.handle(), LOCK_EX | LOCK_NB) == 0, 60'000);
    }

    void hooksAreDisarmedWhenReinsIsKilled()
    {
        CliBench bench;
        makeFile(bench.path("work/mine/.git/HEAD"), "ref: refs/heads/main\n");
        makeFile(bench.path("work/mine/.git/hooks/pre-commit"), "true\n");
        bench.model.propose(
            "execute_shell",
            {{"command",
              "git init -q new && echo false > new/.git/hooks/pre-commit && touch ready && sleep 120"}});
        const auto cli = bench.run({"--allow", "execute_shell"});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(bench.path("work/ready")), 60'000);
        QVERIFY(QFile::exists(bench.path("work/new/.git/hooks/pre-commit")));
        cli->sendSignal(SIGKILL);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(bench.path("work/new/.git/hooks.disarmed/pre-commit")),
                                 60'000);
        QVERIFY(!QFile::exists(bench.path("work/new/.git/hooks")));
        QVERIFY(QFile::exists(bench.path("work/mine/.git/hooks/pre-commit")));
    }
};

REINS_TEST(CliShellTest)

} // namespace reins::test

#include "CliShellTest.moc"
