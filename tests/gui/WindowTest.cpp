#include "WindowRig.h"
#include "config/Settings.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QListView>
#include <QMessageBox>
#include <QTimer>
#include <QWizard>

namespace reins::test {

class WindowTest : public QObject
{
    Q_OBJECT

    static HttpResponse halfAReply()
    {
        const QString reply = proposalText("list_files", {{"directory", "."}}, "First I look around.");
        HttpResponse response = streamOf(reply.left(reply.indexOf("the goal on")));
        response.chunks.resize(response.chunks.size() - 2);
        response.ending = HttpResponse::Ending::Hang;
        return response;
    }

private slots:
    void goesFromTheWizardToAFinishedRun()
    {
        WindowRig rig;
        const QString plan = "# Porto\n\n- Day 1: Ribeira and the bridge\n- Day 2: Serralves and the sea\n";
        rig.model.propose("write_to_file", {{"filename", "plan.md"}, {"text", plan}});
        rig.model.finish("The plan is in plan.md.");
        rig.screenshot("welcome");

        rig.window->welcome();
        auto *wizard = rig.find<QWizard>("runWizard");
        QVERIFY(wizard);
        QTest::mouseClick(wizard->button(QWizard::NextButton), Qt::LeftButton);
        QVERIFY(rig.type("agentName", "Scout"));
        QVERIFY(rig.type("goal1", "Plan two days in Porto"));
        QTest::mouseClick(wizard->button(QWizard::NextButton), Qt::LeftButton);
        QTest::mouseClick(wizard->button(QWizard::FinishButton), Qt::LeftButton);

        QVERIFY(rig.find("sendPrompt"));
        QCOMPARE(rig.stateOf("Scout"), "Prompt to review");
        QVERIFY(rig.model.requests().isEmpty());
        rig.screenshot("prompt");
        rig.press(Qt::Key_E);
        QTest::keyClicks(rig.window->focusWidget(), " Mind the rain.");
        rig.press(Qt::Key_Return);

        QVERIFY(rig.shows("preview", "+- Day 1: Ribeira"));
        QVERIFY2(rig.prompt(0).endsWith(" Mind the rain."), qPrintable(rig.prompt(0)));
        QVERIFY(rig.shows("timeline", "prompt edited by you"));
        QVERIFY(!QFile::exists(rig.file("plan.md")));
        rig.screenshot("command");
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.click("sendAndStopHolding"));

        QVERIFY(rig.finishes());
        QVERIFY(rig.text("timeline").contains("The plan is in plan.md."));
        QCOMPARE(contentOf(rig.file("plan.md")), plan.toUtf8());
        QVERIFY(rig.shows("runStatus", "price unknown"));
        QCOMPARE(rig.stateOf("Scout"), "Finished, 2 steps");
        QCOMPARE(rig.window->windowTitle(), "Scout – Reins");
        QCOMPARE(loadDefaults(rig.engine->dataFolder()).model, "scripted");
        QVERIFY(rig.clickLink("plan.md"));
        QVERIFY(rig.shows("markdownPreview", "Ribeira"));
        rig.screenshot("finished");
        QVERIFY(rig.clickLink("Inspect"));
        QVERIFY(rig.find("inspector"));

        QVERIFY(rig.click("runAgain"));
        QTest::mouseClick(wizard->button(QWizard::NextButton), Qt::LeftButton);
        QVERIFY(rig.shows("goal1", "Plan two days in Porto"));
    }

    void opensTheWizardWithTheReasonWhyARunDidNotStart()
    {
        WindowRig rig;
        makeFile(rig.options.workspace, "a file, not a folder");
        rig.start();
        QVERIFY(rig.shows("problem", rig.options.workspace));
    }

    void opensTheWizardByKey()
    {
        const WindowRig rig;
        rig.press(Qt::Key_N);
        QVERIFY(rig.find("runWizard"));
    }

    void remembersTheModelAndWhetherToReviewPrompts()
    {
        WindowRig rig;
        rig.model.finish("Done.");
        rig.press(Qt::Key_N);
        auto *wizard = rig.find<QWizard>("runWizard");
        QCOMPARE(wizard->currentPage()->title(), "Model");
        wizard->next();
        QVERIFY(rig.type("goal1", "Plan two days in Porto"));
        wizard->next();
        rig.find<QAbstractButton>("reviewPrompts")->click();
        wizard->accept();
        QVERIFY(rig.finishes());

        for (const bool restarted : {false, true}) {
            if (restarted)
                rig.restart();
            rig.press(Qt::Key_N);
            wizard = rig.find<QWizard>("runWizard");
            QVERIFY(wizard);
            QCOMPARE(wizard->currentPage()->title(), "Agent");
            QVERIFY(wizard->currentPage()->subTitle().endsWith("The model is “scripted”."));
            QVERIFY(!wizard->findChild<QAbstractButton *>("reviewPrompts")->isChecked());
            rig.screenshot("wizard-again");
            wizard->back();
            QCOMPARE(wizard->currentPage()->title(), "Model");
            wizard->reject();
        }
    }

    void streamsThoughtsThenStopsAndResumes()
    {
        WindowRig rig;
        rig.model.respond(halfAReply());
        rig.start();
        QVERIFY(rig.shows("timeline", "Thought\tFirst I look around.\nReasoning\tIt moves"));
        QVERIFY(!rig.text("timeline").contains('{'));
        rig.screenshot("streaming");

        rig.press(Qt::Key_Period);
        QVERIFY(rig.shows("ending", "You stopped the run."));
        QVERIFY(rig.shows("timeline", "not finished"));
        rig.screenshot("stopped");

        rig.model.finish("All done.");
        QVERIFY(rig.click("resumeRun"));
        QVERIFY(rig.finishes());
    }

    void keepsAHeldCommandThroughPauseAndRestart()
    {
        WindowRig rig;
        rig.model.propose("write_to_file", {{"filename", "a.txt"}, {"text", "kept"}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.find("approve"));
        QVERIFY(rig.click("pauseButton"));
        QVERIFY(rig.shows("ending", "You paused the run."));
        QVERIFY(!rig.visible("approve"));
        QVERIFY(rig.click("resumeButton"));
        QVERIFY(rig.find("approve"));

        rig.restart();
        QVERIFY(rig.shows("timeline", "It moves the goal on."));
        QVERIFY(!rig.visible("runWizard"));
        QVERIFY(rig.click("resumeRun"));
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.finishes());
        QCOMPARE(contentOf(rig.file("a.txt")), "kept");
        QCOMPARE(rig.model.requests().size(), 2);
        QVERIFY(!rig.text("timeline").contains("not finished"));
    }

    void asksAboutAnUnsavedEditBeforeClosing()
    {
        WindowRig rig;
        rig.model.propose("write_to_file", {{"filename", "a.txt"}, {"text", "tea"}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.finishes());
        QVERIFY(rig.clickLink("a.txt"));
        QVERIFY(rig.shows("fileEditor", "tea"));
        QTest::keyClicks(rig.find("fileEditor"), "hot ");
        rig.press(Qt::Key_3);
        const auto closeAnswering = [&rig](QMessageBox::StandardButton answer) {
            QTimer::singleShot(0, rig.window.get(), [&rig, answer] {
                if (const auto *question = rig.window->findChild<QMessageBox *>())
                    question->button(answer)->click();
            });
            return rig.window->close();
        };
        QVERIFY(!closeAnswering(QMessageBox::Cancel));
        QCOMPARE(contentOf(rig.file("a.txt")), "tea");
        QVERIFY(closeAnswering(QMessageBox::Save));
        QCOMPARE(contentOf(rig.file("a.txt")), "hot tea");
    }

    void passesOnAMessageAndNewGoals()
    {
        WindowRig rig;
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.find("approve"));
        QVERIFY(rig.click("goalsButton"));
        QVERIFY(rig.type("goal1", "Plan a week in Braga"));
        rig.screenshot("goals");
        QVERIFY(rig.click("applyGoals"));
        QVERIFY(rig.shows("timeline", "Plan a week in Braga"));

        QVERIFY(rig.type("message", "I have no car."));
        rig.press(Qt::Key_Return);
        QVERIFY(rig.shows("timeline", "I have no car."));
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.finishes());
        QVERIFY(rig.prompt(1).contains("I have no car."));
        QVERIFY(rig.prompt(1).contains("Plan a week in Braga"));

        rig.model.finish("A day is added.");
        QVERIFY(rig.type("message", "Add a day."));
        QVERIFY(rig.click("sendMessage"));
        QVERIFY(rig.shows("timeline", "A day is added."));
        QVERIFY(rig.prompt(2).contains("Add a day."));
    }

    void offersMoreStepsAtTheLimitAndShowsTheCost()
    {
        WindowRig rig;
        rig.options.maxSteps = 1;
        rig.options.price = Price{10, 10, 30};
        rig.options.budget = 1;
        rig.model.propose("tell_user", {{"content", "Half way there."}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.shows("ending", "step limit of 1"));
        QVERIFY(rig.shows("timeline", "Tells you\nHalf way there."));
        QVERIFY(rig.shows("runStatus", " of $1.00"));
        rig.screenshot("limit");
        QVERIFY(rig.click("moreSteps"));
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("runStatus", "step 2 of at most 26"));
    }

    void mendsAWrongKey()
    {
        WindowRig rig;
        rig.model.setFallback([](const HttpRequest &request) {
            return request.headers.value("authorization") == "Bearer the-right-key"
                       ? streamOf(proposalText("task_complete", {{"reason", "Let in."}}))
                       : errorOf(401, "Incorrect API key provided.", "invalid_api_key");
        });
        rig.start();
        QVERIFY(rig.shows("ending", "key"));
        rig.screenshot("wrong-key");
        QVERIFY(rig.click("changeSettings"));
        QVERIFY(rig.type("key", "the-right-key"));
        QVERIFY(rig.click("resumeWithSettings"));
        QVERIFY(rig.finishes());

        // The key serves the same server again, and is never written down.
        QVERIFY(rig.type("message", "Once more."));
        QVERIFY(rig.click("sendMessage"));
        QTRY_COMPARE(rig.stateOf("Scout"), "Finished, 2 steps");
        rig.restart();
        for (const QFileInfo &stored : QDir(rig.engine->dataFolder()).entryInfoList(QDir::Files))
            QVERIFY2(!contentOf(stored.filePath()).contains("the-right-key"), qPrintable(stored.fileName()));
    }

    void runsTwoAtOnce()
    {
        WindowRig rig;
        const QAbstractItemModelTester tester(rig.find<QListView>("runList")->model());
        rig.model.propose("write_to_file", {{"filename", "first.txt"}, {"text", "1"}});
        rig.start();
        QVERIFY(rig.click("reject"));
        QVERIFY(rig.type("feedback", "Half a thought"));
        QVERIFY(rig.type("message", "Half a message"));

        rig.options.agent.name = "Clerk";
        rig.options.workspace = rig.folder.filePath("second");
        rig.model.propose("ask_user", {{"question", "Which year?"}});
        rig.start();
        QVERIFY(rig.shows("question", "Which year?"));
        QCOMPARE(rig.stateOf("Scout"), "Needs your approval");
        QCOMPARE(rig.stateOf("Clerk"), "Needs your answer");
        QVERIFY(rig.window->windowTitle().startsWith("(2 waiting)"));
        QVERIFY(!rig.text("timeline").contains("first.txt"));
        QCOMPARE(rig.text("message"), "");
        rig.screenshot("two-runs");

        rig.model.finish("Filed.");
        QVERIFY(rig.click("skipQuestion"));
        QVERIFY(rig.finishes());
        QVERIFY(rig.chooseRun("Scout"));
        QCOMPARE(rig.text("feedback"), "Half a thought");
        QCOMPARE(rig.text("message"), "Half a message");
        QVERIFY(rig.chooseRun("Clerk"));
        QVERIFY(rig.shows("timeline", "Filed."));
    }

    void onlyReadsARunOfAnotherProcess()
    {
        WindowRig rig;
        Engine other(rig.engine->dataFolder());
        rig.model.respond(halfAReply());
        const Result<QString> run = await(other.start(rig.options, {}));
        QVERIFY(run);
        rig.window->welcome();
        QVERIFY(rig.shows("ending", "Another process"));
        QCOMPARE(rig.stateOf("Scout"), "Running elsewhere");
        for (const QString &name : QStringList{"message", "stopButton", "resumeButton", "goalsButton"})
            QVERIFY2(!rig.visible(name)->isEnabled(), qPrintable(name));

        other.stop(*run);
        QTRY_COMPARE(await(other.findRun(*run))->status, RunStatus::Paused);
        QEvent activation(QEvent::ActivationChange);
        QCoreApplication::sendEvent(rig.window.get(), &activation);
        QVERIFY(rig.shows("ending", "You stopped the run."));
        QVERIFY(rig.find("resumeButton"));
    }

    void showsMarkupAsText()
    {
        WindowRig rig;
        const QString markup = "<h1>big</h1><img src=x.png> <a href=y>z</a> &amp; %1";
        rig.options.agent.name = "<b>Bold</b>";
        rig.model.say(proposalText("ask_user", {{"question", markup}}, markup));
        rig.start();
        QVERIFY(rig.shows("question", markup));
        QVERIFY(rig.shows("timeline", "Thought\t" + markup));
        QCOMPARE(rig.visible("runTitle")->property("textFormat").value<Qt::TextFormat>(), Qt::PlainText);
        rig.screenshot("markup");
    }
};

REINS_TEST(WindowTest)

} // namespace reins::test

#include "WindowTest.moc"
