#include "strategies/autogpt/Replies.h"
#include "support/Files.h"
#include "support/ScriptedModel.h"
#include "support/TestRegistry.h"
#include "util/Json.h"

#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTest>

namespace reins::test {

class RepliesTest : public QObject
{
    Q_OBJECT

    static QList<CommandSpec> commands()
    {
        using enum ArgumentSpec::Type;
        return {
            {"write_to_file", {}, {{"filename", Path}, {"text"}}, {"write_file"}},
            {"read_file", {}, {{"filename", Path}, {"offset", Integer, false}, {"limit", Integer, false}}},
            {"execute_shell", {}, {{"command"}}, {"bash"}},
            {"improve_code", {}, {{"suggestions", TextOrList}, {"code"}}},
            {"list_agents"},
            {"tell_user", {}, {{"content"}}},
            {"task_complete", {}, {{"reason"}}}};
    }

    static void addSamples(const QStringList &files)
    {
        QTest::addColumn<QJsonObject>("sample");
        for (const QString &file : files) {
            const QJsonArray samples = QJsonDocument::fromJson(contentOf(file)).array();
            QVERIFY2(!samples.isEmpty(), qPrintable(file));
            for (const QJsonValue sample : samples) {
                if (sample["strategy"].toString("autogpt") == "autogpt")
                    QTest::newRow(qPrintable(sample["id"].toString())) << sample.toObject();
            }
        }
    }

    static ChatReply replyOf(const QJsonObject &sample)
    {
        return {.text = sample["reply"].toString(),
                .finish = enumNamed<Finish>(sample["finish_reason"].toString()).value_or(Finish::Stop)};
    }

    static void verifyStrict(const QJsonValue &schema)
    {
        for (const QJsonValue branch : schema["anyOf"].toArray())
            verifyStrict(branch);
        if (schema["type"].toString() != "object")
            return;
        QStringList required = toStringList(schema["required"]);
        required.sort();
        QCOMPARE(required, schema["properties"].toObject().keys());
        QCOMPARE(schema["additionalProperties"], QJsonValue(false));
        for (const QJsonValue property : schema["properties"].toObject())
            verifyStrict(property);
    }

private slots:
    void readsAProposal_data() { addSamples({":/data/replies.json", ":/data/reply-faults.json"}); }

    void readsAProposal()
    {
        QFETCH(const QJsonObject, sample);
        const QJsonObject expect = sample["expect"].toObject();
        const Result<autogpt::Proposal> proposal = autogpt::readProposal(replyOf(sample), commands());
        if (expect.contains("reask")) {
            QVERIFY2(!proposal, toJsonText(proposal ? proposal->call.args : QJsonObject()).constData());
            QVERIFY2(proposal.error().contains(expect["says"].toString()), qPrintable(proposal.error()));
            return;
        }
        QVERIFY2(proposal, qPrintable(proposal ? QString() : proposal.error()));
        QCOMPARE(proposal->call.name, expect["name"].toString("write_to_file"));
        const QJsonObject written{{"filename", expect["file"].toString()},
                                  {"text", expect["text"].toString()}};
        QCOMPARE(proposal->call.args, expect["args"].toObject(written));
        if (expect.contains("thoughts"))
            QCOMPARE(proposal->thoughts.toJson(), Thoughts::fromJson(expect["thoughts"].toObject()).toJson());
        if (expect.contains("payload"))
            QCOMPARE(proposal->payload, expect["payload"].toString());
    }

    void readsADraft_data() { addSamples({":/data/agent-drafts.json"}); }

    void readsADraft()
    {
        QFETCH(const QJsonObject, sample);
        const Result<AgentProfile> draft = autogpt::readAgentDraft(replyOf(sample));
        QCOMPARE(draft.has_value(), sample.contains("expect"));
        if (draft)
            QCOMPARE(draft->toJson(), sample["expect"].toObject());
        else
            QVERIFY2(draft.error().contains(sample["says"].toString()), qPrintable(draft.error()));
    }

    void noPrefixRunsAShortenedValue()
    {
        const QStringList pieces{
            "\"", "'",  "\\",  "}",        "}}}", "{",     ",",
            ":",  "\n", "```", "</think>", "é",   "word ", "{'command': {'name': 'list_agents'}}"};
        QRandomGenerator random(7);
        for (int round = 0; round < 100; ++round) {
            QString text = "x";
            for (int i = 0; i < 12; ++i)
                text += pieces[random.bounded(pieces.size())];
            const QJsonObject args{{"filename", "a.txt"}, {"text", text}};
            const QString whole = proposalText("write_to_file", args, text);
            QVERIFY2(autogpt::readProposal({.text = whole}, commands()), qPrintable(whole));
            for (qsizetype length = 0; length <= whole.size(); ++length) {
                const QString prefix = whole.first(length);
                QVERIFY2(text.startsWith(Thoughts::fromPartialReply(prefix).text), qPrintable(prefix));
                const auto stopped = autogpt::readProposal({.text = prefix}, commands());
                QVERIFY2(!stopped || stopped->call.args == args, qPrintable(prefix));
                const auto cut =
                    autogpt::readProposal({.text = prefix, .finish = Finish::Length}, commands());
                QCOMPARE(cut.has_value(), length == whole.size());
            }
        }
    }

    void showsThoughtsAsTheyArrive()
    {
        const Thoughts thoughts = Thoughts::fromPartialReply(
            "<think>hm</think>{\"thoughts\": {\"text\": \"Go.\", \"plan\": [\"a\", \"b\\u00");
        QCOMPARE(thoughts.text, "Go.");
        QCOMPARE(thoughts.plan, "- a\n- b");
        QCOMPARE(Thoughts::fromPartialReply("<think>{\"thoughts\": {\"text\": \"Draft").text, "");
    }

    void schemasAreStrictAndOrdered()
    {
        const QByteArray text = autogpt::proposalSchema(commands(), false, true);
        const QJsonValue schema = QJsonDocument::fromJson(text).object();
        verifyStrict(schema);
        verifyStrict(QJsonDocument::fromJson(autogpt::agentDraftSchema()).object());
        QVERIFY(text.indexOf("\"thoughts\"") < text.indexOf("\"command\""));
        QVERIFY(text.indexOf("\"name\"") < text.indexOf("\"args\""));
        const QJsonValue branches = schema["properties"]["command"]["anyOf"];
        QCOMPARE(branches.toArray().size(), commands().size());
        QCOMPARE(toJsonText(branches[1]["properties"]["args"]["properties"]["limit"]["type"]),
                 "[\"integer\",\"null\"]");
    }
};

REINS_TEST(RepliesTest)

} // namespace reins::test

#include "RepliesTest.moc"
