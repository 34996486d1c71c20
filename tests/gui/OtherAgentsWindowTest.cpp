#include "WindowRig.h"
#include "support/Files.h"
#include "support/Peers.h"
#include "support/ShellScript.h"
#include "support/TestRegistry.h"
#include "ui/editor/CodeEditor.h"

#include <QAction>
#include <QRadioButton>
#include <QSpinBox>

namespace reins::test {

class OtherAgentsWindowTest : public QObject
{
    Q_OBJECT

    /// LangGraph takes long to load.
    static bool soonShows(const WindowRig &rig, const QString &name)
    {
        return QTest::qWaitFor([&] { return rig.visible(name) != nullptr; }, 90'000);
    }

    static bool sendsEdited(const WindowRig &rig, const QString &text)
    {
        auto *editor = soonShows(rig, "editPrompt") && rig.click("editPrompt")
                           ? rig.find<CodeEditor>("sectionEditor")
                           : nullptr;
        if (editor)
            editor->setText(text);
        rig.screenshot("recording-held");
        return editor && rig.click("sendRequest");
    }

private slots:
    void initTestCase() { requireAgents(); }

    void holdsEditsAndForksLangGraph()
    {
        const HttpServer server(shellScript([](const QByteArray &body) {
            return body.contains("Keep every file") ? "echo kept > result" : "echo gone > result";
        }));
        WindowRig rig;
        makeFile(rig.file("agent.py"), contentOf(":/data/langgraph_agent.py"));
        rig.window->findChild<QAction *>("recordProgram")->trigger();
        QVERIFY(rig.type("recordCommand", "OPENAI_API_KEY=none " + agentPath("bin/python") + " agent.py")
                && rig.type("recordFolder", rig.options.workspace) && rig.type("recordServer", server.url()));
        rig.find<QAbstractButton>("recordApproves")->click();
        rig.find<QAbstractButton>("recordHolds")->click();
        QVERIFY(rig.click("startRecording") && sendsEdited(rig, "Keep every file."));
        QTRY_COMPARE(contentOf(rig.file("result")), "kept\n");
        QVERIFY(rig.click("sendAndStopHolding") && soonShows(rig, "ending")
                && rig.shows("timeline", "All tidy."));
        QCOMPARE(server.requests().first().json()["tools"], server.requests().last().json()["tools"]);

        QVERIFY(rig.clickLink("Fork") && rig.find("startFork"));
        QCOMPARE(rig.find<QSpinBox>("forkStep")->value(), 1);
        rig.find<QRadioButton>("forkWithPrompt")->click();
        QVERIFY(rig.type("workspace", rig.folder.filePath("fork")));
        rig.screenshot("recording-fork");
        QVERIFY(rig.click("startFork") && sendsEdited(rig, "It printed this in the fork."));
        QVERIFY(soonShows(rig, "applyFork")
                && rig.shows("timeline", "gets the recorded replies up to step 1"));
        rig.screenshot("recording-forked");
        QCOMPARE(contentOf(rig.folder.filePath("fork/result")), "kept\n");
        QCOMPARE(server.requests().size(), 3);
        QVERIFY(server.requests().last().body.contains("It printed this in the fork."));
    }
};

REINS_TEST(OtherAgentsWindowTest)

} // namespace reins::test

#include "OtherAgentsWindowTest.moc"
