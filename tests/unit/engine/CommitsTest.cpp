#include "journal/Journal.h"
#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QDir>

namespace reins::test {

/// A step's events are committed in groups, and nothing may get ahead of its group.
class CommitsTest : public QObject
{
    Q_OBJECT

    /// Appends a line at each of two steps, going by the prompt alone.
    static HttpResponse nextErrand(const HttpRequest &request)
    {
        const qsizetype done = promptOf(request).count("<result command=\"append_to_file\"");
        return streamOf(done >= 2
                            ? proposalText("task_complete", {{"reason", "Done."}})
                            : proposalText("append_to_file", {{"filename", "list.txt"},
                                                              {"text", QString("%1\n").arg(done + 1)}}));
    }

    static void refuse(Journal &journal, const QString &condition)
    {
        journal.database().executeOnce("CREATE TRIGGER refusal BEFORE INSERT ON events WHEN " + condition
                                       + " BEGIN SELECT RAISE(ABORT, 'no room'); END");
    }

    static QString typesInStep(Journal &journal, int step)
    {
        QStringList names;
        for (const Event &event : journal.events(journal.runs().value(0).id)) {
            if (event.step == step && !event.is<ValueEvent, Note, RunEvent>())
                names.append(nameOf(event.type()));
        }
        return names.join(' ');
    }

    /// A draft has no name, so only this process's open files show it.
    static bool holdsDraftIn(const QString &folder)
    {
        return std::ranges::any_of(
            QDir("/proc/self/fd").entryInfoList(QDir::Files | QDir::System),
            [&folder](const QFileInfo &open) { return open.symLinkTarget().startsWith(folder + '/'); });
    }

private slots:
    void journalsAllThatARequestRestsOnBeforeItArrives()
    {
        EngineRig rig;
        QStringList seen;
        rig.model.setFallback([&](const HttpRequest &request) {
            Journal journal(rig.dataFolder());
            if (journal.runs().value(0).steps == 1)
                seen = {typesInStep(journal, 1), typesInStep(journal, 2)};
            return nextErrand(request);
        });
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QCOMPARE(seen, (QStringList{"request reply command decision result files checkpoint", "request"}));
    }

    void announcesEachEventOnceAndOnlyWhenItIsCommitted()
    {
        EngineRig rig;
        rig.model.setFallback(nextErrand);
        QList<qint64> announced;
        connect(
            rig.engine.get(), &Engine::recorded, this,
            [&](const Event &event) {
                if (Journal(rig.dataFolder()).lastSeq(event.run) >= event.seq)
                    announced.append(event.seq);
            },
            Qt::DirectConnection);
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QList<qint64> stored;
        for (const Event &event : await(rig.engine->events(rig.run, 0)).value_or(QList<Event>()))
            stored.append(event.seq);
        QVERIFY(stored.size() > 10);
        QCOMPARE(announced, stored);
    }

    void announcesARequestBeforeItsReplyStreams()
    {
        EngineRig rig;
        rig.model.setFallback([](const HttpRequest &request) {
            HttpResponse slow = nextErrand(request);
            slow.chunkDelayMs = 20;
            return slow;
        });
        int requested = 0;
        QList<int> ahead;
        connect(rig.engine.get(), &Engine::recorded, &rig,
                [&](const Event &event) { requested = event.is<RequestEvent>() ? event.step : requested; });
        connect(rig.engine.get(), &Engine::streamed, &rig,
                [&](const PartialReply &reply) { ahead.append(reply.step - requested); });
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QVERIFY(!ahead.isEmpty());
        QCOMPARE(ahead.count(0), ahead.size());
    }

    void commitsWhileASlowReadIsUnderWay()
    {
        EngineRig rig;
        rig.model.propose("execute_shell", {{"command", "sleep 600"}, {"background", true}});
        rig.model.propose("read_process", {{"process", 1}, {"wait", 600}});
        QCOMPARE(rig.start(), "");
        QTRY_COMPARE_WITH_TIMEOUT(rig.events(EventType::Decision).size(), 2, 30'000);
        QCOMPARE(rig.events(EventType::Result).size(), 1);
    }

    void keepsWhatFitsAndGoesNoFurther_data()
    {
        QTest::addColumn<QString>("refused");
        QTest::addColumn<QString>("kept");
        QTest::addColumn<int>("requests");
        QTest::addColumn<QByteArray>("written");
        const QByteArray one = "1\n";
        const QByteArray both = "1\n2\n";
        QTest::newRow("request") << "request" << "end" << 1 << one;
        QTest::newRow("reply") << "reply" << "request end" << 2 << one;
        QTest::newRow("command") << "command" << "request reply end" << 2 << one;
        QTest::newRow("decision") << "decision" << "request reply command end" << 2 << one;
        QTest::newRow("result") << "result" << "request reply command decision end" << 2 << both;
        QTest::newRow("checkpoint") << "checkpoint" << "request reply command decision result files end" << 2
                                    << both;
    }

    void keepsWhatFitsAndGoesNoFurther()
    {
        QFETCH(const QString, refused);
        QFETCH(const QString, kept);
        QFETCH(const int, requests);
        QFETCH(const QByteArray, written);
        EngineRig rig;
        rig.model.setFallback(nextErrand);
        Journal journal(rig.dataFolder());
        refuse(journal, "new.step = 2 AND new.type = '" + refused + '\'');

        const QJsonObject end = rig.runToEnd();
        QCOMPARE(end["cause"], "storage");
        VERIFY_SAYS(end["reason"].toString(), "no room");
        QCOMPARE(end["steps"], 1);
        QCOMPARE(journal.runs().value(0).steps, 1);
        QCOMPARE(typesInStep(journal, 2), kept);
        QCOMPARE(rig.model.requests().size(), requests);
        QCOMPARE(contentOf(rig.file("list.txt")), written);

        journal.database().executeOnce("DROP TRIGGER refusal");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QCOMPARE(contentOf(rig.file("list.txt")), "1\n2\n");
        QCOMPARE(rig.replayDifference(), "");
    }

    void keepsWhatFitsOfTheLastStep_data()
    {
        QTest::addColumn<int>("last");
        QTest::newRow("the step limit") << 2;
        QTest::newRow("the answer") << 3;
    }

    void keepsWhatFitsOfTheLastStep()
    {
        QFETCH(const int, last);
        EngineRig rig;
        rig.options.maxSteps = last;
        rig.model.setFallback(nextErrand);
        Journal journal(rig.dataFolder());
        refuse(journal, QString("new.step = %1 AND new.type = 'checkpoint'").arg(last));

        const QJsonObject end = rig.runToEnd();
        QCOMPARE(end["cause"], "storage");
        QCOMPARE(end["steps"], last - 1);
        QVERIFY(!end.contains("answer"));
        QCOMPARE(journal.runs().value(0).status, RunStatus::Failed);
        VERIFY_SAYS(typesInStep(journal, last), "request reply command decision result");
    }

    void grantsNothingThatItCouldNotRecord()
    {
        EngineRig rig;
        Journal journal(rig.dataFolder());
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.setFallback(nextErrand);
        QCOMPARE(rig.start(), "");
        const Hold first = rig.nextHold();
        refuse(journal, "new.type = 'options'");
        QVERIFY(!await(rig.engine->setApprovalRules(rig.run, {.mode = ApprovalMode::All})));
        journal.database().executeOnce("DROP TRIGGER refusal");
        rig.decide(first, decision::Approve());
        QCOMPARE(rig.nextHold().step, 2);
    }

    /// Another writer holds the journal, so the approval waits with the file's draft ready.
    void leavesAFileThatTheUserSavesWhileTheApprovalIsSynced()
    {
        EngineRig rig;
        Journal journal(rig.dataFolder());
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.propose("write_to_file", {{"filename", "list.txt"}, {"text", "agent"}});
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), "");
        const Hold hold = rig.nextHold();
        {
            const Database::Transaction busy(journal.database());
            rig.decide(hold, decision::Approve());
            QTRY_VERIFY_WITH_TIMEOUT(holdsDraftIn(rig.options.workspace), 20'000);
            QVERIFY(!QFile::exists(rig.file("list.txt")));
            makeFile(rig.file("list.txt"), "user");
        }
        QCOMPARE(rig.end()["answer"], "Done.");
        QCOMPARE(contentOf(rig.file("list.txt")), "user");
        VERIFY_SAYS(rig.prompt(1), "somebody else has just changed it");
        QCOMPARE(rig.events(EventType::Files).constLast().as<FilesEvent>()->by, ChangedBy::User);
    }
};

REINS_TEST(CommitsTest)

} // namespace reins::test

#include "CommitsTest.moc"
