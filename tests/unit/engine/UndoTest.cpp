#include "journal/Journal.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/MetaScript.h"
#include "support/Resuming.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"

namespace reins::test {

/// How a failed `meta` episode's changes are undone.
class UndoTest : public QObject
{
    Q_OBJECT

    /// Leaves the run paused after a failed episode, whose changes are still there.
    static void failEpisode(EngineRig &rig, const QString &command)
    {
        rig.options.strategy = "meta";
        rig.options.rounds = 1;
        scriptEpisode(rig.model, command);
        rig.model.say(verdictText(false, "No."));
        QCOMPARE(rig.runToEnd()["cause"], "rounds");
        QVERIFY2(rig.prompt(1).contains("Exit code 0."), qPrintable(rig.prompt(1)));
    }

    /// A choice of nothing is for a run that is not expected to ask.
    static void undoAndFinish(EngineRig &rig,
                              const std::optional<Decision> &choice = decision::Answer{.choice = "undo"})
    {
        rig.options.rounds = 2;
        rig.model.setFallback([](const HttpRequest &request) {
            const QByteArray purpose = request.headers["x-reins-purpose"];
            if (purpose == "step")
                return streamOf("Final Answer: Done.");
            return streamOf(purpose == "improve" ? lessonsText({}, {}) : verdictText(true, "Yes."));
        });
        QCOMPARE(rig.resume(), QString());
        if (choice)
            rig.decide(rig.nextHold(), *choice);
        QCOMPARE(rig.end()["answer"], "Done.");
    }

    static QString warningsOf(EngineRig &rig)
    {
        QString warnings;
        for (const Event &note : rig.events(EventType::Note))
            warnings +=
                note.toJson().value("kind") == "warning" ? note.toJson().value("text").toString() : QString();
        return warnings;
    }

private slots:
    void putsTheWorkspaceBack_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("episode");
        QTest::newRow("files") << "echo 1 > a; echo 2 > b; : > empty" << "echo 3 >> a; rm b empty; touch c";
        QTest::newRow("modes") << "echo 1 > a; echo 2 > b; chmod 750 b; mkdir -m 700 d"
                               << "chmod 755 a d; rm b";
        QTest::newRow("read-only file")
            << "echo 1 > a; chmod 444 a" << "chmod 644 a; echo 2 > a; chmod 400 a";
        QTest::newRow("read-only folders") << "mkdir d; echo 1 > d/a; chmod 555 d"
                                           << "chmod 755 d; rm -r d; mkdir e; touch e/b; chmod 555 e";
        QTest::newRow("links") << "echo 1 > a; ln -s a l; ln -s gone m" << "ln -sf m l; rm m; ln -s a n";
        QTest::newRow("folders") << "mkdir -p d/e/empty; echo 1 > d/e/a; echo 2 > d.txt"
                                 << "mv d f; mkdir -p g/h; touch g/h/i";
        QTest::newRow("file turned folder") << "echo 1 > a" << "rm a; mkdir -p a/b; touch a/b/c";
        QTest::newRow("folder turned file") << "mkdir d; echo 1 > d/a" << "rm -r d; echo 2 > d";
        QTest::newRow("folder turned link")
            << "mkdir d e; echo 1 > d/a; echo 2 > e/a" << "rm -r d; ln -s e d";
        QTest::newRow("file turned link") << "echo 1 > a; echo 2 > b" << "ln -sf b a";
        QTest::newRow("link turned folder") << "mkdir e; ln -s e d" << "rm d; mkdir d; touch d/a";
        QTest::newRow("large file moved") << "seq 9000000 > big.db" << "mkdir data; mv big.db data/";
        QTest::newRow("name that is not UTF-8") << R"sh(echo 1 > "$(printf 'caf\351')")sh" << "mv caf* cafe";
        QTest::newRow("repository renamed") << "mkdir p; cd p; git init -q; echo 1 > a" << "mv p old";
        QTest::newRow("pipe") << "echo 1 > a" << "rm a; mkfifo a b";
    }

    void putsTheWorkspaceBack()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, episode);
        EngineRig rig;
        shellIn(rig.options.workspace, before);
        const QString tree = treeOf(rig.options.workspace);
        failEpisode(rig, episode);
        QVERIFY(treeOf(rig.options.workspace) != tree);
        undoAndFinish(rig);
        QCOMPARE(treeOf(rig.options.workspace), tree);
        QCOMPARE(warningsOf(rig), "");
        shellIn(rig.options.workspace, "chmod -R u+w .");
    }

    void leavesWhatTheUserDidSince()
    {
        EngineRig rig;
        shellIn(rig.options.workspace, "echo old | tee edited removed plain");
        failEpisode(rig, "mkdir d; echo agent | tee edited removed plain d/agent");
        shellIn(rig.options.workspace, "echo mine | tee edited new d/mine; rm removed");
        undoAndFinish(rig);
        QCOMPARE(shellIn(rig.options.workspace, "grep -r . . | sort"),
                 "./d/mine:mine\n./edited:mine\n./new:mine\n./plain:old\n");
    }

    void neverWritesThroughALink()
    {
        EngineRig rig;
        shellIn(rig.options.workspace, "mkdir d ../outside; echo 1 > d/a");
        failEpisode(rig, "rm d/a");
        shellIn(rig.options.workspace, "rmdir d; ln -s ../outside d");
        undoAndFinish(rig);
        QCOMPARE(shellIn(rig.options.workspace, "ls ../outside"), "");
        QVERIFY(warningsOf(rig).contains("d/a: the path now leads through a link"));
    }

    void leavesAFileOfWhichNoCopyCanBeKept()
    {
        EngineRig rig;
        failEpisode(rig, makeTooLarge + QString("huge; touch small"));
        undoAndFinish(rig, std::nullopt);
        QCOMPARE(shellIn(rig.options.workspace, "ls"), "huge\n");
        VERIFY_SAYS(warningsOf(rig), "huge: would be gone for good");
    }

    void undoesNothingUnaskedAmongTheUsersFiles_data()
    {
        QTest::addColumn<bool>("somebodyIsThere");
        QTest::newRow("the user keeps them") << true;
        QTest::newRow("nobody is there") << false;
    }

    void undoesNothingUnaskedAmongTheUsersFiles()
    {
        QFETCH(const bool, somebodyIsThere);
        EngineRig rig;
        shellIn(rig.options.workspace, "echo old > mine");
        failEpisode(rig, "echo saved meanwhile > mine");
        undoAndFinish(rig, somebodyIsThere ? Decision(decision::Answer{.choice = "keep"})
                                           : Decision(decision::NoAnswer()));
        QCOMPARE(contentOf(rig.file("mine")), "saved meanwhile\n");
        VERIFY_SAYS(rig.prompt(rig.model.requests().size() - 2), "has not been undone");
        QCOMPARE(rig.replayDifference(), QString());
    }

    void finishesAnUndoThatACrashBrokeOff()
    {
        EngineRig rig;
        shellIn(rig.options.workspace, "echo old | tee a b c d e; chmod 750 b");
        failEpisode(rig, "rm a b; mkdir a; echo agent | tee c d e");
        undoAndFinish(rig);
        const QList<Event> values = Journal(rig.dataFolder()).events(rig.run, 0, {EventType::Value});
        const auto plan = std::ranges::find(values, EffectKey("undo.0-plan"), &Event::effect);
        QVERIFY(plan != values.end());

        crashAfter(rig, plan->seq);
        // The undo had removed a, and written b without its mode and c in full. Then the user edited d.
        shellIn(rig.options.workspace, "rmdir a; echo old | tee b c; echo mine > d");
        undoAndFinish(rig, std::nullopt);
        QCOMPARE(shellIn(rig.options.workspace, "cat a b c d e; stat -c %a b"),
                 "old\nold\nold\nmine\nold\n750\n");
    }
};

REINS_TEST(UndoTest)

} // namespace reins::test

#include "UndoTest.moc"
