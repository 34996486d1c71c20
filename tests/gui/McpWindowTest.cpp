#include "WindowRig.h"
#include "mcp/ServerFile.h"
#include "sandbox/Sandbox.h"
#include "support/Files.h"
#include "support/McpServers.h"
#include "support/TestRegistry.h"

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QListWidget>
#include <QTreeWidget>

namespace reins::test {

class McpWindowTest : public QObject
{
    Q_OBJECT

    static void openPage(const WindowRig &rig)
    {
        rig.window->findChild<QAction *>("editMcpServers")->trigger();
    }

    static mcp::ServerConfigs savedIn(const WindowRig &rig)
    {
        return mcp::loadSavedServers(rig.engine->dataFolder()).value_or(mcp::ServerConfigs());
    }

    static bool paste(const WindowRig &rig, const QByteArray &text)
    {
        QGuiApplication::clipboard()->setText(QString::fromUtf8(text));
        return rig.click("pasteMcpServers");
    }

private slots:
    void addsTestsAndUsesAServer()
    {
        const ScriptedMcp lab;
        WindowRig rig;
        openPage(rig);
        QVERIFY(rig.find("mcpName"));
        rig.screenshot("mcp-empty");
        QVERIFY(rig.type("mcpName", "lab") && rig.click("saveMcpServer"));
        QVERIFY(rig.shows("mcpMessage", "needs either"));
        QVERIFY(rig.type("mcpCommand", lab.config.command + ' ' + lab.config.args.join(' ')));
        QVERIFY(rig.click("testMcpServer"));
        QVERIFY(rig.shows("mcpMessage", "scripted 1, protocol 2026-07-28. Tools: 11."));
        QVERIFY(!lab.hasProcessLeft());

        auto *tools = rig.find<QTreeWidget>("mcpTools");
        QVERIFY(tools);
        tools->topLevelItem(3)->setCheckState(0, Qt::Unchecked);
        QTest::keyClicks(rig.find<QComboBox>("mcpClass_echo"), "r");
        tools->setCurrentItem(tools->topLevelItem(0));
        QVERIFY(rig.shows("mcpAboutTool", "lab__echo(text, count?)"));
        rig.screenshot("mcp-tools");
        QVERIFY(rig.click("closeSettings"));

        rig.options.approval.mode = ApprovalMode::Reads;
        rig.model.propose("lab__echo", {{"text", "<b>tea</b>"}});
        rig.model.propose("lab__append", {{"path", rig.file("log.txt")}, {"text", "tea"}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.shows("timeline", "echo: <b>tea</b>") && rig.find("approve"));
        rig.screenshot("mcp-approval");
        QCOMPARE(lab.calls(), 1);
        QVERIFY(rig.click("approve") && rig.finishes());
        QCOMPARE(contentOf(rig.file("log.txt")), "tea");
        QVERIFY(!rig.prompt(0).contains("lab__die"));
    }

    void pastesEditsRemovesAndUndoes()
    {
        const WindowRig rig;
        openPage(rig);
        QVERIFY(paste(rig, "uvx mcp-server-time") && rig.shows("mcpMessage", "Nothing was added"));
        const QByteArray text = R"({"mcpServers": {"time": {"command": "uvx", "args": ["mcp-server-time"]},
            "issues": {"url": "https://issues.invalid/mcp", "headers": {"Authorization": "Bearer sesame"}}}})";
        QVERIFY(paste(rig, text) && rig.shows("mcpMessage", "Added issues, time."));
        QVERIFY(rig.shows("mcpMessage", "Set ISSUES_AUTHORIZATION in the environment"));
        QCOMPARE(savedIn(rig).first().headers["Authorization"], "Bearer ${ISSUES_AUTHORIZATION}");
        rig.screenshot("mcp-pasted");
        QVERIFY(rig.type("mcpHeaders", "Authorization: Bearer sesame") && rig.click("saveMcpServer"));
        QVERIFY(rig.shows("mcpMessage", "in place of the key in Authorization"));
        QVERIFY(!contentOf(rig.engine->dataFolder() + "/mcp.json").contains("sesame"));
        QVERIFY(rig.type("mcpHeaders", "Authorization: Bearer ${TOKEN}"));

        auto *list = rig.find<QListWidget>("mcpServers");
        list->setCurrentRow(1);
        QVERIFY(rig.shows("mcpCommand", "uvx"));
        QCOMPARE(savedIn(rig).first().headers["Authorization"], "Bearer ${TOKEN}");
        list->item(1)->setCheckState(Qt::Unchecked);
        const mcp::ServerConfigs before = savedIn(rig);
        QVERIFY(before.last().disabled);

        QVERIFY(paste(rig, text) && rig.shows("mcpMessage", "left as it is"));
        QVERIFY(rig.type("mcpName", "Issues") && rig.click("closeSettings"));
        QVERIFY(rig.shows("mcpMessage", "“issues” already") && rig.click("revertMcpServer"));
        QVERIFY(rig.click("removeMcpServer"));
        QCOMPARE(savedIn(rig).size(), 1);
        QVERIFY(rig.click("undoMcpRemoval"));
        QVERIFY(savedIn(rig) == before);
    }

    void showsWhyATestFailedAndEndsOneThatHangs()
    {
        const ScriptedMcp broken({"crash"});
        ScriptedMcp mute({"mute"});
        mute.config.name = "mute";
        mute.config.startSeconds = 3600;
        const WindowRig rig;
        openPage(rig);
        QVERIFY(paste(rig, contentOf(broken.file())) && rig.click("testMcpServer"));
        QVERIFY(rig.shows("mcpMessage", "exit code 3") && rig.shows("mcpLog", "No module named"));
        rig.screenshot("mcp-failed");

        QVERIFY(paste(rig, contentOf(mute.file())) && rig.click("testMcpServer"));
        QVERIFY(WindowRig::waitFor([&mute] { return mute.hasProcessLeft(); }));
        QVERIFY(rig.click("testMcpServer") && rig.shows("mcpMessage", "stopped"));
        QVERIFY(!mute.hasProcessLeft() && rig.click("testMcpServer"));
        QVERIFY(WindowRig::waitFor([&mute] { return mute.hasProcessLeft(); }));
        QVERIFY(rig.click("closeSettings"));
        QVERIFY(WindowRig::waitFor([&mute] { return !mute.hasProcessLeft(); }));
    }

    void leavesABrokenFileAsItIs()
    {
        const WindowRig rig;
        const QString file = rig.engine->dataFolder() + "/mcp.json";
        makeFile(file, "{\"mcpServers\": {");
        openPage(rig);
        QVERIFY(rig.shows("mcpMessage", "No run can start"));
        QVERIFY(paste(rig, R"("a": {"command": "a"})") && rig.shows("mcpMessage", "Line 1"));
        QCOMPARE(contentOf(file), "{\"mcpServers\": {");
    }

    void showsTheToolsThatServeAProgram()
    {
        if (const Result<> sandbox = Sandbox::probe(); !sandbox)
            QSKIP(qPrintable(sandbox.error()));
        const ScriptedMcp lab;
        WindowRig rig;
        rig.options.strategy = "code";
        rig.options.mcpFile = lab.file();
        rig.options.approval.mode = ApprovalMode::Workspace;
        for (const QString &reply :
             QStringList{"Print the echo.",
                         "Thought: I need it.\nAction: lab__echo\nAction Input: {\"text\": \"tea\"}",
                         "Final Answer: Ready.", "1. Print the file.",
                         "print(open('tool-results/1-1.txt').read().upper())",
                         R"({"passed": true, "feedback": "Fine."})"})
            rig.model.say(reply);
        rig.start();
        QVERIFY(rig.find("approve"));
        rig.screenshot("mcp-code-held");
        QVERIFY(rig.click("approve") && rig.finishes());
        rig.screenshot("mcp-code");
        QVERIFY(rig.shows("timeline", "lab__echo") && rig.shows("timeline", "ECHO: TEA"));
        QVERIFY(rig.shows("timeline", "I need it."));
    }
};

REINS_TEST(McpWindowTest)

} // namespace reins::test

#include "McpWindowTest.moc"
