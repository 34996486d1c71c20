#include "commands/McpSchema.h"
#include "mcp/ServerFile.h"
#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/McpServers.h"
#include "support/Peers.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QJsonArray>

namespace reins::test {

/// Against the public servers and the official SDK, as tests/peers/install puts them in the build.
class McpRealServersTest : public QObject
{
    Q_OBJECT

    static QString versionOf(bool legacy) { return legacy ? QString("2025-11-25") : QString("2026-07-28"); }

private slots:
    void initTestCase() { requirePeers(); }

    void convertsATime_data()
    {
        QTest::addColumn<bool>("legacy");
        QTest::newRow("detected") << false;
        QTest::newRow("legacy") << true;
    }

    void convertsATime()
    {
        QFETCH(const bool, legacy);
        McpClient client({.name = "time",
                          .command = peerPath("bin/mcp-server-time"),
                          .legacy = legacy,
                          .startSeconds = 120,
                          .folder = QDir::tempPath()});
        QCOMPARE(client.listTools(), "get_current_time convert_time");
        // A slow start may make the server settle on either style.
        VERIFY_SAYS(client.server.identity(), legacy ? versionOf(true) : QString("protocol 202"));
        const CommandResult converted = client.call(
            "convert_time",
            {{"source_timezone", "UTC"}, {"time", "12:00"}, {"target_timezone", "Asia/Kathmandu"}});
        VERIFY_SAYS(converted.output, "T17:45:00+05:45");
        const CommandResult refused = client.call("get_current_time", {{"timezone", "Mars/Olympus"}});
        QVERIFY(converted.ok && !refused.ok);
        VERIFY_SAYS(refused.output, "Mars/Olympus");
    }

    void anAgentCommitsWithGit()
    {
        EngineRig rig;
        makeFile(rig.file("tea.txt"), "oolong\n");
        const auto git = [&rig](const QStringList &arguments) {
            QProcess process;
            process.start("git", QStringList{"-C", rig.options.workspace} + arguments);
            process.waitForFinished();
            return process.readAllStandardOutput();
        };
        QVERIFY(!git({"init"}).isEmpty());
        QVERIFY(mcp::saveServers(rig.dataFolder(), {{.name = "git",
                                                     .command = peerPath("bin/mcp-server-git"),
                                                     .args = {"--repository", "${workspaceFolder}"},
                                                     .cwd = "${workspaceFolder}",
                                                     .startSeconds = 120}}));
        rig.options.approval.allow = {"git__*"};
        rig.model.propose("git__git_add", {{"repo_path", "."}, {"files", QJsonArray{"tea.txt"}}});
        rig.model.propose("git__git_commit", {{"repo_path", "."}, {"message", "Add the tea"}});
        rig.model.propose("git__git_log", {{"repo_path", "."}, {"max_count", "1"}});
        rig.model.finish("Committed.");
        QCOMPARE(rig.runToEnd()["answer"], "Committed.");
        VERIFY_SAYS(rig.events(EventType::Result).value(2).toJson().value("output").toString(),
                    "Add the tea");
        QCOMPARE(git({"show", "--format=%s", "--name-only"}), "Add the tea\n\ntea.txt\n");
    }

    void talksToTheSdkOverHttp_data()
    {
        QTest::addColumn<QString>("replies");
        QTest::newRow("events") << "events";
        QTest::newRow("JSON") << "json";
    }

    void talksToTheSdkOverHttp()
    {
        QFETCH(const QString, replies);
        McpScript script("sdk_server.py");
        const QString url = script.serve(peerPath("bin/python"), {script.path({}), replies});
        for (const bool legacy : {true, false}) {
            McpClient client({.name = "pantry", .url = url, .legacy = legacy});
            QCOMPARE(client.listTools(), "weigh brew");
            QCOMPARE(client.server.identity(), "pantry 1.0, protocol " + versionOf(legacy));
            VERIFY_SAYS(specOfTool(client.tools.first()).arguments.first().description,
                        "[{grams: integer, name: string}]");

            // The SDK refuses a call whose Mcp-Param-SearchableList header is not this argument.
            const QJsonObject item{{"name", "tea"}, {"grams", 21}};
            const CommandResult total =
                client.call("weigh", {{"items", QJsonArray{item, item}}, {"shelf", " étagère"}});
            QVERIFY2(total.ok, qPrintable(total.output));
            QCOMPARE(total.data, (QJsonObject{{"grams", 42}, {"shelf", " étagère"}}));
            QVERIFY(!client.call("weigh", {{"shelf", "top"}}).ok);

            // When it replies with JSON, the SDK takes no closed connection for a cancellation.
            if (replies == "json" && !legacy)
                continue;
            Task<CommandResult> brewing = client.begin("brew");
            const bool begun = QTest::qWaitFor([&] { return QFile::remove(script.path("begun")); }, 60'000);
            client.stop.request_stop();
            QVERIFY(!await(std::move(brewing)).ok && begun);
            QVERIFY(QTest::qWaitFor([&] { return QFile::remove(script.path("cancelled")); }, 60'000));
        }
    }
};

REINS_TEST(McpRealServersTest)

} // namespace reins::test

#include "McpRealServersTest.moc"
