#include "WindowRig.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

#include <QDesktopServices>
#include <QTabWidget>

namespace reins::test {

class ShellWindowTest : public QObject
{
    Q_OBJECT

public slots:
    void browse(const QUrl &address) { m_browsed = address; }

private slots:
    void showsOutputProcessesAndWhatIsAskedFor()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::Workspace;
        makeFile(rig.file("index.html"), "shop");
        commitAllIn(rig.options.workspace);
        rig.model.propose("execute_shell",
                          {{"command", "python3 -m http.server 8123"}, {"background", true}});
        rig.model.propose("execute_shell", {{"command", "curl -sSf https://index.invalid"}});
        rig.model.propose(
            "execute_shell",
            {{"command", R"(printf 'built %d of 3\r' 1 2; until [ -e go ]; do sleep 0.05; done)"}});
        rig.model.propose("execute_shell", {{"command", "git branch shop"}, {"access", "git"}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.shows("timeline", "built 2 of 3"));
        QVERIFY(rig.shows("runStatus", "sandbox with no network"));
        QVERIFY(rig.clickLink("Let code reach index.invalid"));
        QVERIFY(rig.shows("runStatus", "sandbox with index.invalid"));
        QVERIFY(rig.shows("timeline", "Access for code from here on: sandbox with index.invalid."));

        auto *panels = rig.find<QTabWidget>("sidePanels");
        panels->setCurrentIndex(panels->count() - 1);
        QVERIFY(rig.shows("processOutput", "Serving HTTP"));
        QDesktopServices::setUrlHandler("http", this, "browse");
        const auto unset = qScopeGuard([] { QDesktopServices::unsetUrlHandler("http"); });
        QVERIFY(rig.click("openPort"));
        QTRY_VERIFY(!m_browsed.isEmpty());
        QCOMPARE(shellIn(rig.folder.path(), "curl -s --noproxy '*' " + m_browsed.toString()), "shop");
        rig.screenshot("shell-live");

        makeFile(rig.file("go"), "");
        QVERIFY(rig.find("approve") && rig.visible("alwaysAllow") && !rig.visible("approveNext"));
        rig.screenshot("shell-access");
        QVERIFY(rig.click("stopProcess"));
        QTRY_VERIFY(!rig.visible("stopProcess")->isEnabled());
        QVERIFY(rig.click("approve") && rig.finishes());
        QVERIFY(rig.shows("timeline", "The branch shop is made"));
        QVERIFY(rig.prompt(4).contains("Process 1 is no longer running: The user stopped it."));
    }

private:
    QUrl m_browsed;
};

REINS_TEST(ShellWindowTest)

} // namespace reins::test

#include "ShellWindowTest.moc"
