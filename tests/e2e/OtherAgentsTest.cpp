#include "RecordBench.h"
#include "support/Peers.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QDirIterator>

namespace reins::test {

class OtherAgentsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { requireAgents(); }

    void isRecordedUndoneReplayedAndForked_data()
    {
        QTest::addColumn<QStringList>("command");
        QDirIterator codex(agentPath("lib"), {"codex"}, QDir::Files | QDir::Executable,
                           QDirIterator::Subdirectories);
        QTest::newRow("Codex") << QStringList{
            codex.next(),      "exec", "--skip-git-repo-check", "--sandbox", "danger-full-access",
            "Tidy the folder."};
        QTest::newRow("LangGraph") << QStringList{agentPath("bin/python"), "agent.py"};
        QTest::newRow("mini-swe-agent")
            << QStringList{agentPath("bin/mini"), "-y", "--exit-immediately", "-m",
                           "openai/gpt-4o",       "-t", "Tidy the folder."};
    }
    void isRecordedUndoneReplayedAndForked()
    {
        QFETCH(const QStringList, command);
        RecordBench bench(shellScript([](const QByteArray &) { return "echo gone > only-copy.txt"; }));
        bench.variables.insert({{"MSWEA_CONFIGURED", "1"},
                                {"MSWEA_COST_TRACKING", "ignore_errors"},
                                {"LITELLM_LOCAL_MODEL_COST_MAP", "True"}});
        makeFile(bench.path("home/.profile"), "");
        makeFile(bench.path("work/agent.py"), contentOf(":/data/langgraph_agent.py"));
        const auto recording = bench.record(command);
        QVERIFY2(recording->finish() == 0,
                 QByteArray(recording->output() + recording->errors()).right(800).constData());
        QCOMPARE(contentOf(bench.path("work/only-copy.txt")), "gone\n");
        VERIFY_SAYS(QString::fromUtf8(bench.say("show")), "echo gone > only-copy.txt");
        QVERIFY(bench.say("rewind", {"--undo-step", "1"}).contains("restored: 1"));
        QCOMPARE(contentOf(bench.path("work/only-copy.txt")), "my thesis\n");

        const qsizetype recorded = bench.server.requests().size();
        VERIFY_SAYS(QString::fromUtf8(bench.say("replay")),
                    "does today what it did in the recording (requests: 2)");
        const auto fork = bench.cli({"fork", bench.id(), "--step", "1", "--workspace", bench.path("fork")});
        QVERIFY2(fork->finish() == 0, fork->output() + fork->errors());
        QCOMPARE(bench.server.requests().size(), recorded + 1);
        QCOMPARE(contentOf(bench.path("fork/only-copy.txt")), "gone\n");
        QCOMPARE(contentOf(bench.path("work/only-copy.txt")), "my thesis\n");
    }
};

REINS_TEST(OtherAgentsTest)

} // namespace reins::test

#include "OtherAgentsTest.moc"
