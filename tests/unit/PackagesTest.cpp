#include "archive/Archive.h"
#include "sandbox/PackageEnvironment.h"
#include "sandbox/Sandbox.h"
#include "support/Await.h"
#include "support/PythonScript.h"
#include "support/Rewinding.h"
#include "support/Shell.h"
#include "support/StepRig.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class PackagesTest : public QObject
{
    Q_OBJECT

    /// An index with versions 1 and 2 of every name but "absent". That of "slow" never answers.
    static HttpResponse serveIndex(const HttpRequest &request)
    {
        const QString path = QUrl::fromEncoded(request.target).path();
        const QString last = path.section('/', -1, -1, QString::SectionSkipEmpty);
        if (last == "absent")
            return {.status = 404};
        if (last == "slow")
            return {.delayMs = 600'000};
        if (last.endsWith(".whl"))
            return {.contentType = "application/zip",
                    .chunks = {outputOfScript("make_wheel.py", last.split('-').first(2))}};
        const QString link = "<a href=\"/%1-%2-py3-none-any.whl\">wheel</a>";
        return {.contentType = "text/html",
                .chunks = {("<!DOCTYPE html>" + link.arg(last, u"1") + link.arg(last, u"2")).toUtf8()}};
    }

    static QString install(StepRig &rig, const QString &name)
    {
        return rig.call("install_python_package", {{"name", name}});
    }
    static QString shell(StepRig &rig, const QString &command)
    {
        return rig.call("execute_shell", {{"command", command}});
    }

    void configurePip(const QString &more = {})
    {
        const QString text = "[global]\r\nextra-index-url =\r\nfind-links =\r\nproxy =\r\n; "
                             "ours\r\n[install]\r\ntarget = /nowhere\r\nindex_url =\r\n    "
                             + m_index.url() + "/simple\r\n" + more;
        makeFile(m_folder.filePath("pip.conf"), text.toUtf8());
    }

    HttpServer m_index{serveIndex};
    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        if (const Result<> sandbox = Sandbox::probe(); !sandbox)
            QSKIP(qPrintable(sandbox.error()));
        for (const QString &name : QProcessEnvironment::systemEnvironment().keys()) {
            if (name.startsWith("PIP_") || name.endsWith("_proxy", Qt::CaseInsensitive))
                qunsetenv(qPrintable(name));
        }
        qputenv("PIP_CONFIG_FILE", m_folder.filePath("pip.conf").toUtf8());
    }

    void init() { configurePip(); }

    void takesOnlyANameAndVersion_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"", "--upgrade", "-r list.txt", "./tea", "tea milk", "tea.whl",
                                 "tea.tar.gz[x]", "tea @ file:tea", "tea==1; os_name"})
            QTest::addRow("[%s]", name) << name;
    }

    void takesOnlyANameAndVersion()
    {
        QFETCH(const QString, name);
        StepRig rig;
        VERIFY_SAYS(install(rig, name), "Give one package's name");
    }

    void installsForLaterCode()
    {
        StepRig rig;
        makeFile(rig.file("use.py"), "import oauthlib, tea\ntea.main()\n");
        VERIFY_SAYS(rig.call("execute_python_file", {{"filename", "use.py"}}), "install_python_package");
        VERIFY_SAYS(install(rig, "tea[green] == 1"), "Successfully installed tea-1");
        VERIFY_SAYS(rig.call("execute_python_file", {{"filename", "use.py"}}), "tea says 1");
        VERIFY_SAYS(shell(rig, "touch $(dirname $(which python3))/x"), "Read-only file system");
        VERIFY_SAYS(shell(rig, "echo [$(ls " + rig.dataFolder() + ")]"), "[python]");

        VERIFY_SAYS(install(rig, "absent"), "Check the version, and the name");
        const qsizetype asked = m_index.requests().size();
        rig.plan("install_python_package", {{"name", "slow"}});
        QCOMPARE(rig.resume(), "");
        QTRY_VERIFY_WITH_TIMEOUT(m_index.requests().size() > asked, 60'000);
        rig.engine->stop(rig.run);
        rig.end();
        VERIFY_SAYS(rig.output(), "nothing was changed");
        VERIFY_SAYS(shell(rig, "python3 use.py"), "tea says 1");

        const PackageEnvironment packages(Python::find({}).value_or(Python()), rig.dataFolder(),
                                          Workspace::open(rig.options.workspace, {}).value());
        const auto installAside = [packages](const QString &name) {
            return inWorker(
                [=] { return packages.install(name, {}, {}).value_or(ProcessResult{.exitCode = 1}); });
        };
        const QFuture<ProcessResult> upgrade = installAside("tea>=2");
        const QFuture<ProcessResult> other = installAside("milk");
        QVERIFY(upgrade.result().succeeded() && other.result().succeeded());
        VERIFY_SAYS(shell(rig, "tea; milk"), "tea says 2\nmilk says 2");
    }

    void belongsToAWorkspaceAndItsForks()
    {
        StepRig rig;
        VERIFY_SAYS(install(rig, "tea"), "Successfully installed");
        const QString parent = rig.run;
        QCOMPARE(followFork(rig, forkRequestAt(rig, 1)), QString());
        rig.end();
        QVERIFY(await(deleteRun(*rig.engine, parent)));
        VERIFY_SAYS(shell(rig, "tea"), "tea says 2");

        const QString forked = std::exchange(rig.run, {});
        rig.options.workspace = rig.folder.filePath("other");
        rig.model.propose("execute_shell", {{"command", "python3 -c 'import tea'"}});
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        VERIFY_SAYS(rig.events(EventType::Result).first().as<ResultEvent>()->result.output,
                    "No module named");
        QVERIFY(await(deleteRun(*rig.engine, forked)));
        QCOMPARE(shellIn(rig.dataFolder(), "ls python/workspaces"), "");
    }

    void buildsOnTheUsersPythonBehindAProxy()
    {
        const HttpServer proxy(serveIndex);
        configurePip("proxy: " + proxy.url());
        const qsizetype asked = m_index.requests().size();
        StepRig rig;
        const QString theirs = rig.folder.filePath("their env");
        QCOMPARE(QProcess::execute("/usr/bin/python3", {"-m", "venv", "--without-pip", theirs}), 0);
        const QDir lib(theirs + "/lib");
        const QDir site(lib.filePath(lib.entryList({"python*"}).value(0) + "/site-packages"));
        makeFile(site.filePath("mine.py"), "print('mine is here')\n");
        rig.options.sandbox.python = theirs + "/bin/python";

        VERIFY_SAYS(install(rig, "tea"), "Successfully installed tea-2");
        VERIFY_SAYS(shell(rig, "python3 -c 'import mine, tea; tea.main()'"), "mine is here\ntea says 2");
        QCOMPARE(site.entryList(QDir::AllEntries | QDir::NoDotAndDotDot), {"mine.py"});
        QCOMPARE(m_index.requests().size(), asked);
    }

    void saysHowToGetVenv()
    {
        StepRig rig;
        const QString theirs = rig.folder.filePath("bare");
        QCOMPARE(QProcess::execute("/usr/bin/python3", {"-m", "venv", "--without-pip", theirs}), 0);
        const QDir lib(theirs + "/lib");
        makeFile(lib.filePath(lib.entryList({"python*"}).value(0) + "/site-packages/hide.pth"),
                 "import sys; sys.modules['ensurepip'] = None\n");
        rig.options.sandbox.python = theirs + "/bin/python";
        VERIFY_SAYS(install(rig, "tea"), "sudo apt install python3-venv");
        VERIFY_SAYS(shell(rig, "python3 -c 'print(6 * 7)'"), "42");
    }
};

REINS_TEST(PackagesTest)

} // namespace reins::test

#include "PackagesTest.moc"
