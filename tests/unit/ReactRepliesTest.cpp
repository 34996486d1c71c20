#include "strategies/react/Reply.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "util/Json.h"

#include <QJsonDocument>
#include <QTest>

namespace reins::test {

class ReactRepliesTest : public QObject
{
    Q_OBJECT

    static QList<CommandSpec> tools()
    {
        using enum ArgumentSpec::Type;
        return {{"search", {}, {{"query"}}},
                {"write_to_file", {}, {{"filename", Path}, {"text"}}},
                {"read_file", {}, {{"filename", Path}, {"offset", Integer, false}}},
                {"execute_shell", {}, {{"command"}}},
                {"list_agents"}};
    }

private slots:
    void readsAMove_data()
    {
        QTest::addColumn<QJsonObject>("sample");
        for (const QString &file : QStringList{":/data/replies.json", ":/data/react-faults.json"}) {
            const QJsonArray samples = QJsonDocument::fromJson(contentOf(file)).array();
            QVERIFY2(!samples.isEmpty(), qPrintable(file));
            for (const QJsonValue sample : samples) {
                if (sample["strategy"].toString("react") == "react")
                    QTest::newRow(qPrintable(sample["id"].toString())) << sample.toObject();
            }
        }
    }

    void readsAMove()
    {
        QFETCH(const QJsonObject, sample);
        const QJsonObject expect = sample["expect"].toObject();
        const Finish finish = enumNamed<Finish>(sample["finish_reason"].toString()).value_or(Finish::Stop);
        const auto move = react::readMove({.text = sample["reply"].toString(), .finish = finish}, tools());
        if (expect.contains("reask")) {
            QVERIFY(!move);
            QVERIFY2(move.error().contains(expect["says"].toString()), qPrintable(move.error()));
            return;
        }
        QVERIFY2(move, qPrintable(move.error()));
        const CommandCall call = move->call.value_or(CommandCall());
        QCOMPARE(call.name, expect["action"].toString());
        QCOMPARE(move->answer, expect["final"].toString());
        QCOMPARE(move->thought, expect["thought"].toString(move->thought));
        if (expect.contains("input"))
            QCOMPARE(call.args.toVariantMap().values(), QVariantList{expect["input"].toString()});
        else
            QCOMPARE(call.args, expect["args"].toObject());
    }

    void keepsWhatWasInventedOutOfTheHistory()
    {
        const QString step = "Thought: look\nAction: search\nAction Input: owls";
        for (const QString &rest :
             QStringList{"\n**Observation:** 9\nFinal Answer: 9", "\nThought: 9\nFinal Answer: 9"})
            QCOMPARE(react::readMove({.text = step + rest}, tools())->payload, step);
    }

    void showsOnlyTheStartOfEachValueWhileStreaming()
    {
        const QString reply = "**Thought:** I must look.\nAction: search\nAction Input: owls\nObservation: 9";
        for (qsizetype length = QString("**Thought:**").size(); length <= reply.size(); ++length) {
            const react::PartialMove move = react::readPartialMove(reply.first(length));
            QVERIFY2(QString("I must look.").startsWith(move.thought), qPrintable(move.thought));
            QVERIFY2(QString("search").startsWith(move.action), qPrintable(move.action));
            QVERIFY2(QString("owls").startsWith(move.input), qPrintable(move.input));
        }
        QCOMPARE(react::readPartialMove(reply).input, "owls");
        QCOMPARE(react::readPartialMove("Final Answer: Nin").answer, "Nin");
    }

    void readsHugeReplies_data()
    {
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("piece");
        QTest::newRow("questions in an answer") << "Final Answer: a" << "\nQuestion: b";
        QTest::newRow("labels on one line") << "Thought: a" << ". Action: None ";
        QTest::newRow("emphasis") << "Thought: a" << " *";
        QTest::newRow("fences") << "Thought: a" << "\n```";
        QTest::newRow("underscores") << "Action: search a" << "_";
        QTest::newRow("brackets") << "Action: search(" << ")";
    }

    /// A quadratic scan would not end within the test's time limit.
    void readsHugeReplies()
    {
        QFETCH(const QString, start);
        QFETCH(const QString, piece);
        const QString reply = start + piece.repeated(500'000 / piece.size()) + "z\n```\n```\nFinal Answer: 4";
        const auto move = react::readMove({.text = reply}, tools());
        QVERIFY(move ? !move->answer.isEmpty() : !move.error().isEmpty());
    }
};

REINS_TEST(ReactRepliesTest)

} // namespace reins::test

#include "ReactRepliesTest.moc"
