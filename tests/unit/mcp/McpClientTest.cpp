#include "support/Await.h"
#include "support/McpServers.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

namespace reins::test {

class McpClientTest : public QObject
{
    Q_OBJECT

    static constexpr int patienceMs = 60'000;

    static void addEveryKind()
    {
        QTest::addColumn<QStringList>("traits");
        QTest::newRow("stdio") << QStringList();
        QTest::newRow("stdio, legacy") << QStringList{"legacy"};
        QTest::newRow("HTTP") << QStringList{"http"};
        QTest::newRow("HTTP, legacy") << QStringList{"http", "legacy"};
    }

    static QString echoOf(McpClient &client, const QString &text)
    {
        return client.call("echo", {{"text", text}}).output;
    }

private slots:
    void listsEveryPageAndCalls_data() { addEveryKind(); }
    void listsEveryPageAndCalls()
    {
        QFETCH(const QStringList, traits);
        const ScriptedMcp lab(traits);
        McpClient client(lab.config);
        QCOMPARE(client.listTools(), "echo append fail die drop hang flood leak ping picture notes.list");
        QCOMPARE(lab.received("tools/list").size(), 3);
        const bool legacy = traits.contains("legacy");
        VERIFY_SAYS(client.server.identity(), legacy ? QString("2025-06-18") : QString("2026-07-28"));
        QCOMPARE(lab.received("notifications/initialized").size(), legacy ? 1 : 0);

        const CommandResult echoed = client.call("echo", {{"text", "茶\n🍵"}, {"count", 2}});
        QVERIFY(echoed.ok);
        QCOMPARE(echoed.output, "echo: 茶\n🍵茶\n🍵");
        QCOMPARE(echoed.data["result"], echoed.output);
        const QString longText(900'000, 'a');
        QVERIFY(echoOf(client, longText) == "echo: " + longText);
        VERIFY_SAYS(echoOf(client, longText + longText), "characters are left out");
        const CommandResult failed = client.call("fail");
        QVERIFY(!failed.ok);
        QCOMPARE(failed.output, "The shelf is empty.");
        VERIFY_SAYS(client.call("absent").output, "error -32602: Unknown tool: absent");
        VERIFY_SAYS(client.call("picture").output, "image/png of 3 bytes");

        QCoro::waitFor(client.server.close());
        QCOMPARE(lab.received("DELETE").size(), legacy && traits.contains("http") ? 1 : 0);
        QCOMPARE(lab.processes().size(), 1);
    }

    void cancelsOneCallAndKeepsTheServer_data() { addEveryKind(); }
    void cancelsOneCallAndKeepsTheServer()
    {
        QFETCH(const QStringList, traits);
        const ScriptedMcp lab(traits);
        McpClient client(lab.config);
        Task<CommandResult> hanging = client.begin("hang");
        const QString beside = echoOf(client, "beside");
        const bool arrived = QTest::qWaitFor([&lab] { return lab.calls() == 2; }, patienceMs);
        std::exchange(client.stop, {}).request_stop();
        const QString stopped = await(std::move(hanging)).output;
        QVERIFY(arrived);
        QCOMPARE(beside, "echo: beside");
        VERIFY_SAYS(stopped, "The user stopped it.\nOutcome unknown");

        const bool byClosing = traits == QStringList{"http"};
        const QString sign = byClosing ? QString("closed") : QString("notifications/cancelled");
        QTRY_COMPARE_WITH_TIMEOUT(lab.received(sign).size(), 1, patienceMs);
        for (const QJsonObject &call : lab.received("tools/call")) {
            const bool named = call["id"] == lab.received(sign).at(0)["params"].toObject().value("requestId");
            QCOMPARE(named, !byClosing && call["params"]["name"] == "hang");
        }
        QCOMPARE(echoOf(client, "after"), "echo: after");
        QCOMPARE(lab.processes().size(), 1);
    }

    void outlivesAHangAndAFlood_data() { addEveryKind(); }
    void outlivesAHangAndAFlood()
    {
        QFETCH(const QStringList, traits);
        ScriptedMcp lab(traits);
        McpClient patient(lab.config);
        VERIFY_SAYS(patient.call("flood").output, "more than 16 MiB");
        QCOMPARE(echoOf(patient, "again"), "echo: again");

        lab.config.timeoutSeconds = 2;
        McpClient client(lab.config);
        const QString late = client.call("hang").output;
        VERIFY_SAYS(late, "did not answer within 2 s");
        VERIFY_SAYS(late, "Outcome unknown");
        QCOMPARE(echoOf(client, "again"), "echo: again");
        QCOMPARE(lab.calls(), 4);
    }

    void refusesAMessageThatIsNestedTooDeep_data() { addEveryKind(); }
    void refusesAMessageThatIsNestedTooDeep()
    {
        QFETCH(const QStringList, traits);
        const ScriptedMcp lab(traits);
        McpClient client(lab.config);
        // The message, its result and the structured content are three levels.
        QVERIFY(client.call("nest", {{"depth", 61}}).data.contains("lists"));
        // The second is more than Qt parses.
        for (const int depth : {62, 1100})
            VERIFY_SAYS(client.call("nest", {{"depth", depth}}).output, "nested more than 64 deep");
        QCOMPARE(echoOf(client, "again"), "echo: again");
    }

    void startsADeadProgramAgainButNotItsCall()
    {
        const ScriptedMcp lab;
        McpClient client(lab.config);
        const CommandResult died = client.call("die");
        QVERIFY(!died.ok);
        for (const QString &part : QStringList{"exit code 3", "Out of tea.", "Outcome unknown"})
            VERIFY_SAYS(died.output, part);
        QCOMPARE(echoOf(client, "back"), "echo: back");
        QCOMPARE(lab.calls(), 2);
        QCOMPARE(lab.processes().size(), 2);
    }

    void neverPostsACallAgainOnAKeptConnection()
    {
        for (const QStringList &traits : {QStringList{"http"}, QStringList{"http", "legacy"}}) {
            const ScriptedMcp lab(traits);
            McpClient client(lab.config);
            QCOMPARE(echoOf(client, "first"), "echo: first");
            VERIFY_SAYS(client.call("drop").output, "Outcome unknown");
            QCOMPARE(echoOf(client, "second"), "echo: second");
            QCOMPARE(lab.calls(), 3);
            VERIFY_SAYS(client.call("die").output, "Outcome unknown");
            VERIFY_SAYS(echoOf(client, "third"), "The call was not made.");
            QCOMPARE(lab.calls(), 4);
        }
    }

    void answersTheServersOwnRequests()
    {
        for (const QStringList &traits : {QStringList{"legacy"}, QStringList{"http", "legacy"}}) {
            const ScriptedMcp lab(traits);
            McpClient client(lab.config);
            QCOMPARE(client.call("ping").output, "echo: pong");
            QTRY_COMPARE_WITH_TIMEOUT(lab.received({}).size(), 2, patienceMs);
            for (const QJsonObject &reply : lab.received({}))
                QCOMPARE(reply.contains("error"), reply["id"] == "roots");
        }
    }

    void findsOutTheStyle_data()
    {
        QTest::addColumn<QStringList>("traits");
        QTest::addColumn<QString>("version");
        QTest::newRow("ignores the probe") << QStringList{"legacy", "deaf"} << "2025-06-18";
        QTest::newRow("dies of it") << QStringList{"legacy", "fragile"} << "2025-06-18";
        QTest::newRow("dies of it late") << QStringList{"legacy", "fragile", "late"} << "2025-06-18";
        QTest::newRow("current, but slow") << QStringList{"late"} << "2026-07-28";
    }

    void findsOutTheStyle()
    {
        QFETCH(const QStringList, traits);
        QFETCH(const QString, version);
        const ScriptedMcp lab(traits);
        McpClient client(lab.config);
        QCOMPARE(echoOf(client, "hello"), "echo: hello");
        QCOMPARE(client.server.identity(), "scripted 1, protocol " + version);
    }

    void listsAToolThatIsDescribedWithHalfACharacter()
    {
        const ScriptedMcp lab({"cut"});
        VERIFY_SAYS(McpClient(lab.config).listTools(), "echo append fail");
    }

    void saysWhyItHasNoTools_data()
    {
        QTest::addColumn<QString>("trait");
        QTest::addColumn<QString>("cause");
        QTest::newRow("crash") << "crash" << "exit code 3.\nIts log ends:\nNo module named 'teapot'";
        QTest::newRow("mute") << "mute" << "did not answer within 1 s (“startSeconds”";
        QTest::newRow("future") << "future" << "2099-01-01";
        QTest::newRow("endless") << "endless" << "does not end";
        QTest::newRow("wide") << "wide" << "has an object of more than";
    }

    void saysWhyItHasNoTools()
    {
        QFETCH(const QString, trait);
        QFETCH(const QString, cause);
        ScriptedMcp lab({trait});
        if (trait == "mute")
            lab.config.startSeconds = 1;
        VERIFY_SAYS(McpClient(lab.config).listTools(), cause);
        QVERIFY(!lab.hasProcessLeft());
    }

    void endsAStubbornProgramAndItsChild()
    {
        const ScriptedMcp lab({"stubborn"});
        McpClient client(lab.config);
        QCOMPARE(echoOf(client, "up"), "echo: up");
        QCOMPARE(lab.processes().size(), 2);
        QVERIFY(lab.hasProcessLeft());
        QCoro::waitFor(client.server.close());
        QVERIFY(!lab.hasProcessLeft());
    }

    void passesOnlyNamedVariablesAndHidesKeys()
    {
        qputenv("REINS_TEST_KEY", "from/the \"environment\"");
        qputenv("REINS_TEST_OTHER", "not for the server");
        ScriptedMcp lab({"--api-key", "in-an-argument", "--token=after-a-sign", "db://ann:letmein@db/main",
                         "Authorization: Bearer in-a-header", "https://host/?v=1&key=in-a-query"});
        lab.config.env = {{"API_KEY", "${REINS_TEST_KEY}"},
                          {"DB_PASSWORD", "tiger"},
                          {"USE_AUTH", "true"},
                          {"BARE", "$REINS_TEST_PLACE/db"},
                          {"PRICE", "5$each"},
                          {"MAX_TOKENS", "4096"},
                          {"PLACE", "${workspaceFolder}"},
                          {"MODE", "${REINS_TEST_UNSET:-quick}"}};
        qputenv("REINS_TEST_PLACE", "/srv");
        McpClient client(lab.config, "/usr");
        const QString leaked = client.call("leak").output + client.call("die").output + client.server.log();
        for (const QString &key : QStringList{"from/the", "tiger", "in-an-argument", "after-a-sign",
                                              "letmein", "in-a-header", "in-a-query", "not for the server"})
            QVERIFY2(!leaked.contains(key), qPrintable(key));
        for (const QString &kept :
             QStringList{R"("USE_AUTH": "true")", R"("MAX_TOKENS": "4096")", R"("PLACE": "/usr")",
                         R"("MODE": "quick")", R"("BARE": "/srv/db")", R"("PRICE": "5$each")",
                         "Out of tea. [hidden", "--token=[hidden secret: token]"})
            VERIFY_SAYS(leaked, kept);
    }
};

REINS_TEST(McpClientTest)

} // namespace reins::test

#include "McpClientTest.moc"
