#include "WindowRig.h"
#include "config/Settings.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QAction>
#include <QPointer>
#include <QTabWidget>

namespace reins::test {

class ApprovalQueueTest : public QObject
{
    Q_OBJECT

    static void proposeWrite(WindowRig &rig, const QString &name, const QString &text = "text")
    {
        rig.model.propose("write_to_file", {{"filename", name}, {"text", text}});
    }

    static void lookAtTheCard() { QTest::qWait(350); }

private slots:
    void showsTheCodeAboutToRun()
    {
        WindowRig rig;
        makeFile(rig.file("sum.py"), "prices = [12, 30]\nprint(\"Total:\", sum(prices))\n");
        rig.model.propose("execute_python_file", {{"filename", "sum.py"}});
        rig.start();
        QVERIFY(rig.shows("preview", "sum(prices)"));
        QCOMPARE(rig.text("argument_filename"), "sum.py");
        QVERIFY(rig.shows("timeline", "waiting for you"));
        rig.screenshot("code");

        rig.model.finish("Done.");
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("timeline", "Total: 42"));
    }

    void runsEditedArgumentsAndKeepsTheRestExactly()
    {
        WindowRig rig;
        const QString text = QString("one\r\ntwo") + QChar(QChar::Nbsp) + "\r\n";
        proposeWrite(rig, "wrong.txt", text);
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.click("editArguments"));
        QVERIFY(rig.type("argument_filename", "right.txt"));
        rig.screenshot("edit");
        QVERIFY(rig.click("approveEdited"));
        // An approval covers the file that was shown, so another file is shown first.
        QVERIFY(rig.shows("preview", "right.txt"));
        rig.screenshot("look-again");
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.finishes());
        QCOMPARE(contentOf(rig.file("right.txt")), text.toUtf8());
        QVERIFY(!QFile::exists(rig.file("wrong.txt")));
        QVERIFY(rig.shows("timeline", "As edited by you"));
    }

    void editsAndApprovesByKey()
    {
        WindowRig rig;
        proposeWrite(rig, "a.txt");
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.find("approve"));
        lookAtTheCard();
        rig.visible("message")->setFocus();
        rig.press(Qt::Key_E);
        QTest::keyClicks(rig.window->focusWidget(), "my ");
        rig.press(Qt::Key_Return);
        QVERIFY(rig.finishes());
        QCOMPARE(contentOf(rig.file("a.txt")), "my text");
    }

    void rejectsWithFeedback()
    {
        WindowRig rig;
        proposeWrite(rig, "a.txt");
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.click("reject"));
        QVERIFY(rig.type("feedback", "Ask me first."));
        rig.screenshot("reject");
        lookAtTheCard();
        rig.press(Qt::Key_Return);
        QVERIFY(rig.finishes());
        QVERIFY(!QFile::exists(rig.file("a.txt")));
        QVERIFY(rig.prompt(1).contains("Ask me first."));
        QVERIFY(rig.shows("timeline", "rejected"));
    }

    void asksForASelfReview()
    {
        WindowRig rig;
        proposeWrite(rig, "a.txt");
        rig.model.say("The file name says nothing.");
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.click("selfReview"));
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("timeline", "Self-review\nThe file name says nothing."));
        QVERIFY(!QFile::exists(rig.file("a.txt")));
        rig.screenshot("review");
    }

    void approvesTheNextFew()
    {
        WindowRig rig;
        for (const QString &name : QStringList{"1.txt", "2.txt", "3.txt", "4.txt"})
            proposeWrite(rig, name);
        rig.start();
        QVERIFY(rig.type("approveCount", "3"));
        QVERIFY(rig.click("approveNext"));
        QVERIFY(rig.shows("argument_filename", "4.txt"));
        QCOMPARE(QDir(rig.options.workspace).entryList(QDir::Files),
                 QStringList({"1.txt", "2.txt", "3.txt"}));
    }

    void alwaysAllowsUntilThatIsTakenBack()
    {
        WindowRig rig;
        proposeWrite(rig, "1.txt");
        proposeWrite(rig, "2.txt");
        rig.model.propose("read_file", {{"filename", "2.txt"}});
        proposeWrite(rig, "3.txt");
        rig.start();
        QVERIFY(rig.click("alwaysAllow"));
        QVERIFY(rig.shows("holdHeading", "read_file"));
        QVERIFY(QFile::exists(rig.file("2.txt")));
        rig.screenshot("rules");
        QVERIFY(rig.click("revoke_write_to_file"));
        QTRY_VERIFY(!rig.visible("rules"));
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.shows("argument_filename", "3.txt"));
        QVERIFY(!QFile::exists(rig.file("3.txt")));
    }

    void answersAQuestionWithoutTakingTheKeyboard()
    {
        WindowRig rig;
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.propose("ask_user", {{"question", "What is your budget for the two days?"}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.type("message", "Still typing"));
        QVERIFY(rig.shows("question", "What is your budget"));
        QCOMPARE(rig.window->focusWidget(), rig.visible("message"));

        QVERIFY(rig.type("answer", "300 euros"));
        rig.press(Qt::Key_Return, Qt::NoModifier);
        QVERIFY(rig.finishes());
        QVERIFY(rig.prompt(2).contains("300 euros"));
        QVERIFY(rig.shows("timeline", "You\t300 euros"));
    }

    void takesAMessageBegunUnderAQuestionAsItsAnswer()
    {
        WindowRig rig;
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.propose("ask_user", {{"question", "Shall I delete it?"}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.type("message", "Yes, and look for trams"));
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.shows("question", "Shall I delete it?"));
        QVERIFY(rig.click("sendMessage"));
        QVERIFY(rig.shows("timeline", "You\nYes, and look for trams"));
        QVERIFY(rig.find("answer"));

        rig.press(Qt::Key_2);
        rig.press(Qt::Key_M);
        QTest::keyClicks(rig.window->focusWidget(), "Keep it");
        rig.press(Qt::Key_Return, Qt::NoModifier);
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("timeline", "You\tKeep it"));
    }

    void showsAnEditsOldTextBeforeItsNew()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::Workspace;
        proposeWrite(rig, "a.txt");
        rig.model.propose("edit_file", {{"filename", "a.txt"}, {"old", "tea"}, {"new", "cake"}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.shows("timeline", "-tea\n+cake"));
    }

    void showsBothTextsOfAnEditAlike()
    {
        WindowRig rig;
        makeFile(rig.file("a.txt"), "tea\nmilk");
        rig.model.propose("edit_file", {{"filename", "a.txt"}, {"old", "tea\nmilk"}, {"new", "cake"}});
        rig.start();
        QVERIFY(rig.find("approve"));
        const auto *tabs = rig.find<QTabWidget>("commandTabs");
        QCOMPARE(tabs->tabText(tabs->count() - 2), "old");
        QCOMPARE(tabs->tabText(tabs->count() - 1), "new");
    }

    void changesWhatIsHeldWhileTheRunIsLive()
    {
        WindowRig rig;
        proposeWrite(rig, "1.txt");
        proposeWrite(rig, "2.txt");
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.find("approve"));
        rig.window->findChild<QAction *>("settings")->trigger();
        QVERIFY(rig.find("approve_workspace"));
        QTest::keyClick(rig.visible("approve_workspace"), Qt::Key_Space);
        QVERIFY(rig.click("resumeWithSettings"));
        QVERIFY(rig.finishes());
        QVERIFY(QFile::exists(rig.file("1.txt")) && QFile::exists(rig.file("2.txt")));
    }

    void keepsWaitingSettingsThroughAStopAndARevoke()
    {
        WindowRig rig;
        const QString data = rig.engine->dataFolder();
        saveDefaults(data, {.historyCap = 4000});
        rig.options.approval = {.mode = ApprovalMode::Workspace, .allow = {"list_files"}};
        rig.model.respond({.contentType = "text/event-stream", .ending = HttpResponse::Ending::Hang});
        proposeWrite(rig, "1.txt");
        rig.start();
        QTRY_COMPARE(rig.model.requests().size(), 1);
        QVERIFY(rig.find("revoke_list_files"));
        rig.window->findChild<QAction *>("settings")->trigger();
        QVERIFY(rig.find("approve_ask"));
        QTest::keyClick(rig.visible("approve_ask"), Qt::Key_Space);
        QVERIFY(rig.click("resumeWithSettings") && rig.click("revoke_list_files") && rig.click("stopButton"));
        QVERIFY(rig.shows("runProblem", "apply when the run carries on") && rig.find("resumeButton"));
        QCOMPARE(rig.model.requests().size(), 1);
        QCOMPARE(loadDefaults(data).historyCap, 4000);

        QVERIFY(rig.click("resumeButton") && rig.find("approve"));
        QVERIFY(!QFile::exists(rig.file("1.txt")));
    }

    void keepsAnOpenDialogWhenAnotherPageIsShown()
    {
        WindowRig rig;
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.finishes());
        rig.window->findChild<QAction *>("settings")->trigger();
        const QPointer<QWidget> inDialog = rig.find("resumeWithSettings");
        rig.window->findChild<QAction *>("showWelcome")->trigger();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(inDialog);
    }

    void confirmsADraftedAgent()
    {
        WindowRig rig;
        rig.options.agent = {};
        rig.options.task = "Plan two days in Porto";
        rig.model.say(
            "Name: Guide\nDescription: plans trips\nGoals:\n- Find sights\n- Find a hotel\n- Write it up");
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.shows("goal2", "Find a hotel"));
        rig.screenshot("draft");
        QVERIFY(rig.type("goal2", "Find a hostel"));
        QVERIFY(rig.click("confirmAgent"));
        QVERIFY(rig.finishes());
        QVERIFY(rig.prompt(1).contains("Find a hostel"));
        QCOMPARE(rig.text("runTitle"), "Guide");
    }

    void ignoresAKeyThatWasNotMeantForTheCommand()
    {
        WindowRig rig;
        proposeWrite(rig, "a.txt");
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.find("approve"));
        const auto stillHeld = [&rig] {
            return rig.visible("approve") && rig.visible("approve")->isEnabled();
        };

        // Shown this instant.
        rig.visible("approvals")->hide();
        rig.window->findChild<QWidget *>("approvals")->show();
        rig.press(Qt::Key_Return);
        QVERIFY(stillHeld());

        lookAtTheCard();
        QTest::simulateEvent(rig.visible("timeline"), true, Qt::Key_Return, Qt::ControlModifier, {}, true);
        QVERIFY(stillHeld());

        rig.visible("message")->setFocus();
        rig.press(Qt::Key_Return);
        QVERIFY(stillHeld());

        rig.press(Qt::Key_2);
        rig.press(Qt::Key_Return);
        QVERIFY(rig.finishes());
        QVERIFY(QFile::exists(rig.file("a.txt")));
    }
};

REINS_TEST(ApprovalQueueTest)

} // namespace reins::test

#include "ApprovalQueueTest.moc"
