#include "CliBench.h"
#include "support/McpServers.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <csignal>

namespace reins::test {

class CliMcpTest : public QObject
{
    Q_OBJECT

private slots:
    void leavesNoProcessWhenKilledThenResumesAndReplays()
    {
        const ScriptedMcp lab({"stubborn"});
        CliBench bench;
        bench.model.propose("lab__hang", {});
        const auto killed = bench.run({"--mcp", lab.file(), "--allow", "lab__*"});
        QVERIFY(killed->waitFor("\"decision\""));
        QTRY_COMPARE_WITH_TIMEOUT(lab.calls(), 1, 60'000);
        killed->sendSignal(SIGKILL);
        QCOMPARE(killed->exitStatus(), -1);
        QTRY_VERIFY_WITH_TIMEOUT(!lab.hasProcessLeft(), 60'000);

        bench.model.propose("lab__echo", {{"text", "back"}});
        bench.model.finish("Done.");
        QCOMPARE(bench.resume(killed->run())->finish(), 0);
        VERIFY_SAYS(bench.lastPrompt().toLower(), "outcome unknown");
        VERIFY_SAYS(bench.lastPrompt(), "echo: back");
        QCOMPARE(lab.calls(), 2);
        QVERIFY(!lab.hasProcessLeft());

        const qsizetype started = lab.processes().size();
        const auto replay = bench.cli({"replay", killed->run()});
        QCOMPARE(replay->finish(), 0);
        VERIFY_SAYS(QString::fromUtf8(replay->output() + replay->errors()), "steps: 3, requests: 3");
        QCOMPARE(lab.processes().size(), started);
    }

    void asksBeforeAToolInAnyMode()
    {
        const ScriptedMcp lab({"http"});
        CliBench bench;
        bench.model.propose("lab__echo", {{"text", "tea"}});
        bench.model.finish("Done.");
        const auto cli =
            bench.cli({"run", "--agent", bench.path("agent.yaml"), "--model", "scripted", "--workspace",
                       bench.path("work"), "--approve", "all", "--mcp", lab.file()});
        QVERIFY(cli->waitFor("outside the sandbox"));
        QCOMPARE(lab.calls(), 0);
        QCOMPARE(cli->finish("y\n"), 0);
        VERIFY_SAYS(bench.lastPrompt(), "echo: tea");
    }

    void refusesABrokenFileBeforeAnyRequest()
    {
        const CliBench bench;
        makeFile(bench.path("mcp.json"), "{\"mcpServers\": {\n\"a\": {\"command\": \"x\"}\n");
        const auto cli = bench.run({"--mcp", bench.path("mcp.json")});
        QVERIFY(cli->finish() > 0);
        VERIFY_SAYS(QString::fromUtf8(cli->errors()), "mcp.json: Line");
        QVERIFY(bench.model.requests().isEmpty());
    }
};

REINS_TEST(CliMcpTest)

} // namespace reins::test

#include "CliMcpTest.moc"
