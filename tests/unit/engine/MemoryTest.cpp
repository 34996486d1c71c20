#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "util/Json.h"
#include "util/Links.h"

namespace reins::test {

class MemoryTest : public QObject
{
    Q_OBJECT

    static QJsonObject runAnother(EngineRig &rig, const QStringList &goals)
    {
        rig.run.clear();
        rig.options.agent.goals = goals;
        rig.options.workspace += 'x';
        return rig.runToEnd();
    }

    static void keepNotes(EngineRig &rig, const QStringList &notes)
    {
        for (const QString &note : notes)
            rig.model.propose("remember", {{"text", note}});
        rig.model.finish("Kept.");
        QCOMPARE(rig.runToEnd()["answer"], "Kept.");
    }

    static QString lastPrompt(const EngineRig &rig) { return promptOf(rig.model.requests().last()); }

private slots:
    void recallsTheNotesOfAnAgentThatItHasJustDrafted()
    {
        EngineRig rig;
        keepNotes(rig, {"The user is allergic to walnuts"});
        const AgentProfile drafted{rig.options.agent.name, "bakes", {"Bake a walnut cake"}};
        rig.options.agent = {};
        rig.options.task = "Something for tea";
        rig.model.say(QString::fromUtf8(toJsonText(drafted.toJson())));
        rig.model.finish("Baked.");
        QCOMPARE(runAnother(rig, {})["answer"], "Baked.");
        QVERIFY(lastPrompt(rig).contains("[your note] The user is allergic"));
    }

    void recallsNotesInLaterRunsOfTheSameAgentUntilDeleted()
    {
        EngineRig rig;
        keepNotes(rig, {"The user is allergic to walnuts", "Ferries leave hourly"});
        rig.model.setFallback(
            [](const HttpRequest &) { return streamOf(proposalText("task_complete", {{"reason", "-"}})); });

        runAnother(rig, {"Bake a walnut cake"});
        QVERIFY(lastPrompt(rig).contains("[your note] The user is allergic"));
        QVERIFY(!lastPrompt(rig).contains("Ferries"));
        QVERIFY(!lastPrompt(rig).contains("[step "));
        const QString second = rig.run;

        rig.options.agent.name = "Stranger";
        runAnother(rig, {"Bake a walnut cake"});
        QVERIFY(!lastPrompt(rig).contains("allergic"));

        const QList<Memory> memories = *await(rig.engine->memories(second));
        const auto note =
            std::ranges::find(memories, QString("The user is allergic to walnuts"), &Memory::text);
        QVERIFY(note != memories.end());
        QVERIFY(await(rig.engine->forget(second, {note->id})));
        rig.options.agent.name = "Scout";
        QCOMPARE(runAnother(rig, {"Bake a walnut cake"})["status"], "finished");
        QVERIFY(!lastPrompt(rig).contains("allergic"));
    }

    void recallTakesAnyTextAsAQuery_data()
    {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("found");
        QTest::newRow("other word form") << "FERRY leaving" << "Ferries leave hourly";
        QTest::newRow("search syntax") << "\"ferries\" AND NOT (x* NEAR/2 words:" << "Ferries leave hourly";
        QTest::newRow("no spaces") << "東京はどうですか" << "明日は東京で会議です";
        QTest::newRow("no match") << "volcano" << "No memory matches";
        QTest::newRow("no words") << "?!" << "No memory matches";
    }

    void recallTakesAnyTextAsAQuery()
    {
        QFETCH(const QString, query);
        QFETCH(const QString, found);
        EngineRig rig;
        keepNotes(rig, {"Ferries leave hourly", "明日は東京で会議です"});
        rig.model.propose("recall", {{"query", query}});
        rig.model.finish("Done.");
        QCOMPARE(runAnother(rig, {"Go on"})["status"], "finished");
        const QString output = rig.events(EventType::Result).first().toJson().value("output").toString();
        QVERIFY2(output.contains(found), qPrintable(output));
    }

    void embeddingsFindWhatSharesNoWord()
    {
        EngineRig rig;
        rig.options.embeddingModel = "text-embedding-3-small";
        rig.model.setEmbedder([](const QString &text) {
            return text.contains("feline") || text.contains("cat") ? QJsonArray{3, 0} : QJsonArray{0, 2};
        });
        keepNotes(rig, {"Ferries leave hourly", "Our feline eats at six"});
        rig.model.finish("Done.");
        QCOMPARE(runAnother(rig, {"Feed the cat"})["status"], "finished");

        QVERIFY(lastPrompt(rig).contains("Our feline eats at six"));
        QVERIFY(!lastPrompt(rig).contains("Ferries"));
        QCOMPARE(rig.events(EventType::Embedding).size(), 1);
        QVERIFY(rig.events(EventType::Embedding).first().toJson().value("cost").toDouble() > 0);
    }

    void fallsBackOnWordsWhenEmbeddingsFail()
    {
        EngineRig rig;
        rig.options.embeddingModel = "missing";
        keepNotes(rig, {"Ferries leave hourly"});
        rig.model.finish("Done.");
        QCOMPARE(runAnother(rig, {"Catch a ferry"})["status"], "finished");
        QVERIFY(lastPrompt(rig).contains("Ferries leave hourly"));
        QVERIFY(rig.events(EventType::Note)
                    .first()
                    .toJson()
                    .value("text")
                    .toString()
                    .startsWith("Embeddings failed"));
    }

    void findsLinksInProse_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("links");
        QTest::newRow("sentence") << "See http://a.test/x, or http://b.test."
                                  << QStringList{"http://a.test/x", "http://b.test"};
        QTest::newRow("markdown") << "([a](http://a.test/Bay_(sea))) **http://b.test**"
                                  << QStringList{"http://a.test/Bay_(sea)", "http://b.test"};
        QTest::newRow("html") << "<a href=\"http://a.test/?x=1&amp;y=2\">"
                              << QStringList{"http://a.test/?x=1&y=2"};
        QTest::newRow("full-width stop") << "見てhttp://a.test/x。次" << QStringList{"http://a.test/x"};
    }

    void findsLinksInProse()
    {
        QFETCH(const QString, text);
        QFETCH(const QStringList, links);
        QCOMPARE(findLinks(text), links);
    }

    void flagsLinksThatTheRunNeverSaw()
    {
        EngineRig rig;
        rig.options.agent.goals = QStringList{"Start from https://www.given.test/start/"};
        makeFile(rig.file("list.txt"), "https://listed.test/a");
        makeFile(rig.file("report.md"), "https://old.test\n");
        rig.model.propose("read_file", {{"filename", "list.txt"}});
        rig.model.propose(
            "append_to_file",
            {{"filename", "report.md"},
             {"text", "http://given.test/start#top https://listed.test/a https://invented.test/1"}});
        rig.model.propose("read_file", {{"filename", "report.md"}});
        rig.model.finish("See https://invented.test/1 and https://old.test.");
        QCOMPARE(rig.runToEnd()["status"], "finished");

        QList<Event> flags = rig.events(EventType::Note);
        flags.removeIf(
            [](const Event &note) { return note.toJson().value("kind").toString() != "unseen-links"; });
        QCOMPARE(flags.size(), 2);
        QCOMPARE(flags.at(0).toJson().value("file"), "report.md");
        for (const Event &flag : std::as_const(flags))
            QCOMPARE(toStringList(flag.toJson().value("urls")), QStringList{"https://invented.test/1"});
    }
};

REINS_TEST(MemoryTest)

} // namespace reins::test

#include "MemoryTest.moc"
