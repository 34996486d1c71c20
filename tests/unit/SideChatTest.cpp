#include "support/StepRig.h"
#include "support/TestRegistry.h"

#include <QJsonArray>
#include <QTest>

namespace reins::test {

class SideChatTest : public QObject
{
    Q_OBJECT

    static QJsonObject agentNamed(const QString &name)
    {
        return {{"name", name}, {"task", "know tea"}, {"prompt", "Hello " + name}};
    }

private slots:
    void helpsWithCode_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("finish");
        QTest::addColumn<bool>("ok");
        QTest::addColumn<QString>("output");
        const auto row = [](const char *name, const char *command, const char *reply, const char *finish,
                            bool ok, const char *output) {
            QTest::newRow(name) << command << reply << finish << ok << output;
        };
        row("analysis", "analyze_code", "Name it.", "stop", true, "Name it.");
        row("reasoning", "improve_code", "<think>Hm.</think>\n\n    y = 1\n", "stop", true, "    y = 1");
        row("a tag in the code", "improve_code", "y = '</think>'", "stop", true, "y = '</think>'");
        row("a tag on its own line", "improve_code", "y = 1\n</think>\nz\n", "stop", true,
            "y = 1\n</think>\nz");
        row("cut tests", "write_tests", "def test", "length", true, "def test\n[The reply was cut off");
        row("cut rewrite", "improve_code", "y =", "length", false, "The improved code was cut off");
        row("only reasoning", "analyze_code", "<think>Hm", "length", false,
            "The model reached its length limit");
        row("filtered", "analyze_code", "N", "content_filter", false, "The server's content filter");
    }

    void helpsWithCode()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, reply);
        QFETCH(const QString, finish);
        QFETCH(const bool, ok);
        QFETCH(const QString, output);
        StepRig rig;
        QJsonObject args{{"code", "x = '</think>' # {{text}}"}};
        if (command == "improve_code")
            args["suggestions"] = QJsonArray{"Rename x", "Be brief"};
        const QString given = rig.call(command, args, {streamOf(reply, finish)});
        QVERIFY2(given.startsWith(output), qPrintable(given));
        QCOMPARE(rig.succeeded(), ok);
        QCOMPARE(rig.lastRequest().headers.value("x-reins-purpose"), command.toUtf8());
        QVERIFY(promptOf(rig.lastRequest()).contains(args.value("code").toString()));
        QCOMPARE(promptOf(rig.lastRequest()).contains("Be brief"), command == "improve_code");
    }

    void refusesCodeWhoseRewriteCannotFit()
    {
        StepRig rig;
        rig.options.model = "gpt-4";
        rig.options.contextWindow = 4096;
        const QString code = QString("x = 1\n").repeated(450);
        VERIFY_SAYS(rig.call("improve_code", {{"suggestions", "Tidy"}, {"code", code}}), "This is too long");
        QCOMPARE(rig.model.requests().size(), 1);
    }

    void keepsEachChatAcrossRestarts()
    {
        StepRig rig;
        VERIFY_SAYS(rig.call("start_agent", agentNamed("Ann"), {streamOf("I like oolong.")}), "key 0");
        VERIFY_SAYS(rig.call("start_agent", agentNamed("Bo"), {streamOf("I like sencha.")}), "key 1");
        rig.restart();
        QCOMPARE(rig.call("message_agent", {{"key", "0"}, {"message", "Why?"}}, {streamOf("Depth.")}),
                 "Depth.");
        QCOMPARE(rig.result().value("data"), QJsonObject({{"key", 0}, {"name", "Ann"}}));
        const QString chat = promptOf(rig.lastRequest());
        QVERIFY(chat.contains("know tea") && chat.contains("Hello Ann") && chat.contains("oolong"));
        QVERIFY(!chat.contains("sencha"));

        VERIFY_SAYS(rig.call("delete_agent", {{"key", 1}}), "Bo, is deleted");
        VERIFY_SAYS(rig.call("message_agent", {{"key", 1}, {"message", "Hi"}}), "1 was deleted");
        VERIFY_SAYS(rig.call("delete_agent", {{"key", 7}}), "no sub-agent 7");
        VERIFY_SAYS(rig.call("start_agent", agentNamed("Cy"), {streamOf("<think>")}),
                    "No sub-agent was started");
        VERIFY_SAYS(rig.call("start_agent", agentNamed("Di"), {streamOf("Hi.")}), "key 2");
        QCOMPARE(rig.call("list_agents", {}), "The sub-agents, by key:\n0: Ann (know tea)\n2: Di (know tea)");
    }

    void dropsOldTurnsInASmallWindow()
    {
        StepRig rig;
        rig.options.model = "gpt-4";
        rig.options.contextWindow = 4096;
        rig.options.maxSteps = 3;
        rig.model.setFallback([steps = 0](const HttpRequest &request) mutable {
            const QByteArray purpose = request.headers.value("x-reins-purpose");
            if (purpose.endsWith("_agent"))
                return streamOf(QString::number(steps) + QString(" tea").repeated(1800));
            if (purpose != "step")
                return streamOf("We talked.");
            return streamOf(++steps == 1 ? proposalText("start_agent", agentNamed("Ann"))
                                         : proposalText("message_agent", {{"key", 0}, {"message", "More"}}));
        });
        QCOMPARE(rig.runToEnd().value("cause"), "step_limit");
        VERIFY_SAYS(rig.output(), "were not seen: 1");
        const QString chat = promptOf(rig.lastRequest());
        QVERIFY(chat.contains("know tea") && chat.contains("2 tea") && !chat.contains("1 tea"));
        const int sent = rig.events(EventType::Request).last().toJson().value("tokens").toInt();
        QVERIFY(sent + rig.lastRequest().json().value("max_tokens").toInt() <= 4096);
    }

    void shrinksAfterAnOverflow()
    {
        StepRig rig;
        rig.call("start_agent", agentNamed("Ann"), {streamOf(QString(" tea").repeated(1800))});
        const HttpResponse overflow =
            errorOf(400, "This model's maximum context length is 2048 tokens.", "context_length_exceeded");
        VERIFY_SAYS(
            rig.call("message_agent", {{"key", 0}, {"message", "More"}}, {overflow, streamOf("Done")}),
            "Done");
        QVERIFY(!promptOf(rig.lastRequest()).contains("tea tea"));
    }
};

REINS_TEST(SideChatTest)

} // namespace reins::test

#include "SideChatTest.moc"
