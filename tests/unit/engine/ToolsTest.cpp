#include "journal/Journal.h"
#include "llm/Protocol.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Resuming.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

#include <QTest>

namespace reins::test {

class ToolsTest : public QObject
{
    Q_OBJECT

    struct Rig : EngineRig
    {
        Rig()
        {
            options.strategy = "tools";
            model.setFallback([](const HttpRequest &request) { return replyTo(request, "Done."); });
        }
        void call(const QList<ToolCall> &calls) { model.respond(streamOfCalls(calls)); }
        QString answer()
        {
            const QJsonObject end = run.isEmpty() ? runToEnd() : this->end();
            return end["answer"].toString() + end["reason"].toString() + pairingFault(model.requests());
        }
        [[nodiscard]] QString result(const QString &id) const
        {
            return resultOf(model.requests().last(), id);
        }
    };

    static ToolCall reading(const QString &id, const QString &file)
    {
        return callOf(id, "read_file", {{"filename", file}});
    }
    static ToolCall writing(const QString &id, const QString &file, const QString &text)
    {
        return callOf(id, "write_to_file", {{"filename", file}, {"text", text}});
    }

    static Scenario twoSteps(Api api)
    {
        const auto setUp = [api](EngineRig &rig) {
            rig.options.strategy = "tools";
            rig.options.api = api;
            rig.model.setFallback([](const HttpRequest &request) {
                if (resultOf(request, "w").isEmpty())
                    return replyTo(request, "First.",
                                   {reading("a", "x"), reading("b", "y"), writing("w", "x", "tea")});
                return replyTo(request, "Done.");
            });
        };
        const auto verify = [](EngineRig &rig, const Interruption & /*interruption*/) {
            QCOMPARE(pairingFault(rig.model.requests()), QString());
            QCOMPARE(rig.events(EventType::Result).size(), 3);
        };
        return {.setUp = setUp, .verify = verify};
    }

private slots:
    void offersCommandsAndEndsWithPlainWords()
    {
        Rig rig;
        rig.options.approval.deny = {"delete_file"};
        rig.model.respond(streamOfCalls({writing("w", "a", "tea")}, "I will note it."));
        QCOMPARE(rig.answer(), "Done.");
        QCOMPARE(contentOf(rig.file("a")), "tea");

        const HttpRequest first = rig.model.requests().first();
        QHash<QString, QJsonValue> tools;
        for (const QJsonValue tool : first.json().value("tools").toArray())
            tools.insert(tool["function"]["name"].toString(), tool["function"]["parameters"]);
        QVERIFY(!tools.contains("task_complete") && !tools.contains("delete_file"));
        QCOMPARE(tools.value("read_file")["required"].toArray(), QJsonArray{"filename"});
        QCOMPARE(tools.value("read_file")["properties"]["limit"]["type"].toString(), "integer");
        QVERIFY(first.body.contains("Ask for what only the user knows."));
        QCOMPARE(historyOf(rig.model.requests().last()).size(), 4);
        QVERIFY(rig.result("w").contains("49 steps left"));
        QCOMPARE(rig.events(EventType::Note).first().toJson().value("text").toString(), "I will note it.");
    }

    void readsAtOnceAndChangesInOrder()
    {
        Rig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        makeFile(rig.file("a"), "old");
        rig.call({reading("1", "a"), reading("2", "b"),
                  callOf("3", "edit_file", {{"filename", "a"}, {"old", "old"}, {"new", "new"}}),
                  reading("4", "a")});
        QCOMPARE(rig.start(), QString());
        const Hold first = rig.nextHold();
        rig.decide(rig.nextHold());
        QTRY_COMPARE(rig.events(EventType::Result).size(), 1);
        QCOMPARE(rig.events(EventType::Command).size(), 2);
        rig.decide(first);
        const Hold write = rig.nextHold();
        QCOMPARE(rig.events(EventType::Command).size(), 3);
        rig.decide(write);
        rig.decide(rig.nextHold());
        QCOMPARE(rig.answer(), "Done.");
        QVERIFY(rig.result("1").contains("old") && rig.result("4").contains("new"));
        QVERIFY(rig.result("2").contains("failed"));
    }

    void answersWhatCannotRun()
    {
        Rig rig;
        rig.call({callOf("1", "no.such", {}), callOf("2", "read_file", {{"size", 1}}),
                  reading("3", "<filename>"), reading("3", "b")});
        QCOMPARE(rig.answer(), "Done.");
        QVERIFY(rig.result("1").contains("There is no command"));
        QVERIFY(rig.result("2").contains("There is no argument"));
        QVERIFY(rig.result("3").contains("placeholder"));
    }

    void answersARejectionAnEditAndAReview()
    {
        Rig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.call(
            {writing("1", "a", "x"), writing("2", "b", "x"), writing("3", "c", "x"), writing("4", "d", "x")});
        rig.model.say("It could overwrite c.");
        QCOMPARE(rig.start(), QString());
        rig.decide(rig.nextHold(), decision::RejectCommand{"Not a."});
        rig.decide(rig.nextHold(),
                   decision::RunCommand{.args = QJsonObject{{"filename", "b"}, {"text", "mine"}}});
        rig.decide(rig.nextHold(), decision::ReviewCommand());
        QCOMPARE(rig.answer(), "Done.");
        QVERIFY(rig.result("1").contains("Not a.") && rig.result("2").contains("mine"));
        QVERIFY(rig.result("3").contains("not run") && rig.result("4").contains("not run"));
        QVERIFY(!QFile::exists(rig.file("c")) && !QFile::exists(rig.file("d")));
        QCOMPARE(rig.model.requests().at(1).json().value("tool_choice").toString(), "none");
        QVERIFY(rig.prompt(2).contains("It could overwrite c."));
        const Event review = rig.events(EventType::Request).at(1);
        QCOMPARE(requestBody(*await(rig.engine->request(rig.run, review.seq))),
                 rig.model.requests().at(1).body);
    }

    void putsAWordBetweenAToolAndTheUserWhereTheTemplateNeedsOne()
    {
        Rig rig;
        rig.options.maxSteps = 1;
        rig.call({reading("1", "a")});
        rig.model.respond(errorOf(400, "Unexpected role 'user' after role 'tool'"));
        QVERIFY(rig.answer().contains("step limit"));
        QVERIFY(await(rig.engine->sendMessage(rig.run, "In Dutch.")));
        rig.options.maxSteps = 2;
        QCOMPARE(rig.resume(), QString());
        QCOMPARE(rig.answer(), "Done.");
        QStringList roles;
        for (const QJsonValue message : historyOf(rig.model.requests().last()))
            roles.append(message["role"].toString());
        QCOMPARE(roles.join(' '), "system user assistant tool assistant user");
        QVERIFY(rig.prompt(2).contains("In Dutch."));
    }

    void pausesOnUnreadableCallsAndOnALoop()
    {
        Rig rig;
        for (int i = 0; i < 3; ++i)
            rig.call({{"1", "read_file", "{oops"}});
        for (int i = 0; i < 5; ++i)
            rig.call({reading("1", "a"), reading("2", "b"), reading("3", "c")});
        QVERIFY(rig.answer().contains("could not be read"));
        QCOMPARE(rig.resume(), QString());
        QVERIFY(rig.answer().contains("in a loop"));
        QCOMPARE(rig.model.requests().size(), 8);
        QVERIFY(rig.prompt(6).contains("you are in a loop") && !rig.prompt(5).contains("you are in a loop"));
        QCOMPARE(rig.resume(), QString());
        QCOMPARE(rig.answer(), "Done.");
    }

    void keepsPairsWhileTrimmingToASmallWindow_data()
    {
        QTest::addColumn<int>("calls");
        QTest::addColumn<int>("words");
        QTest::newRow("many steps") << 2 << 60;
        QTest::newRow("long arguments") << 1 << 4000;
        QTest::newRow("more calls than fit") << 30 << 60;
    }

    void keepsPairsWhileTrimmingToASmallWindow()
    {
        QFETCH(const int, calls);
        QFETCH(const int, words);
        Rig rig;
        rig.options.contextWindow = 4096;
        const QString text = QString("tea ").repeated(words);
        rig.model.setFallback([=, step = 0](const HttpRequest &request) mutable {
            if (request.headers.value("x-reins-purpose") == "summary")
                return streamOf("I wrote some files.");
            const QString name = QString::number(++step);
            QList<ToolCall> made{writing("w" + name, name, text)};
            for (int i = 1; i < calls; ++i)
                made.append(
                    callOf(name + '-' + QString::number(i), "read_file", {{"filename", name}, {"limit", i}}));
            return step <= 8 / (1 + (calls / 10)) ? streamOfCalls(made) : streamOf("Done.");
        });
        QCOMPARE(rig.answer(), "Done.");
        const QString last = promptOf(rig.model.requests().last());
        QVERIFY(last.contains("I wrote some files.") && last.contains("Write the notes"));
        QVERIFY(std::ranges::any_of(rig.model.requests(), [](const HttpRequest &request) {
            return promptOf(request).contains("The agent: \nwrite_to_file {");
        }));
        for (const Event &request : rig.events(EventType::Request))
            QVERIFY2(request.toJson().value("tokens").toInt() <= 3072,
                     qPrintable(QString::number(request.toJson().value("tokens").toInt())));
    }

    void keepsPairsAfterAnOverflow()
    {
        Rig rig;
        rig.options.contextWindow = 32'000;
        makeFile(rig.file("a"), QByteArray("tea and cake\n").repeated(900));
        rig.call({reading("1", "a"), callOf("2", "read_file", {{"filename", "a"}, {"offset", 2}})});
        rig.model.respond(errorOf(400, "This model's maximum context length is 6000 tokens."));
        QCOMPARE(rig.answer(), "Done.");
        QVERIFY(rig.model.requests().last().body.size() < rig.model.requests().at(1).body.size());
        QVERIFY(rig.result("1").contains("Read on with offset") && rig.result("2").contains("tea and cake"));
    }

    void storesTheToolsOnce()
    {
        Rig rig;
        for (int i = 0; i < 5; ++i)
            rig.call({reading(QString::number(i), QString::number(i))});
        QCOMPARE(rig.answer(), "Done.");
        const Event last = rig.events(EventType::Request).last();
        QCOMPARE(requestBody(*await(rig.engine->request(rig.run, last.seq))),
                 rig.model.requests().last().body);
        rig.engine.reset();
        Journal journal(rig.dataFolder());
        journal.database().execute("VACUUM INTO ?", {rig.folder.filePath("whole")});
        // With the first of six requests, and in the setup that a replay reads.
        QCOMPARE(contentOf(rig.folder.filePath("whole")).count("Ask for what only the user knows."), 2);
    }

    void resumesAfterAnyCrash() { verifyResumesAfterAnyCrash(twoSteps(Api::Chat)); }
    void resumesAfterAnyStop() { verifyResumesAfterAnyStop(twoSteps(Api::Responses)); }
};

REINS_TEST(ToolsTest)

} // namespace reins::test

#include "ToolsTest.moc"
