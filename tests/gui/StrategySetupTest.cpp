#include "WindowRig.h"
#include "config/Examples.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "ui/wizard/RunWizard.h"

#include <QAction>
#include <QCheckBox>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>

namespace reins::test {

class StrategySetupTest : public QObject
{
    Q_OBJECT

    static RunWizard *openOnStrategies(const WindowRig &rig)
    {
        rig.window->findChild<QAction *>("newAgent")->trigger();
        auto *wizard = rig.find<RunWizard>("runWizard");
        wizard->next();
        return wizard;
    }

    static void choose(const WindowRig &rig, const QString &strategy)
    {
        rig.find<QAbstractButton>("strategy_" + strategy)->click();
    }

    static void scriptFailedRound(WindowRig &rig)
    {
        rig.model.say("1. Print it.");
        rig.model.say("```python\nprint(41)\n```");
        rig.model.say("{\"passed\": false, \"feedback\": \"One short.\"}");
    }

private slots:
    void asksOnlyForWhatTheStrategyNeedsAndLosesNothing()
    {
        WindowRig rig;
        RunWizard *wizard = openOnStrategies(rig);
        QVERIFY(rig.type("task", "Count the logs"));
        QVERIFY(rig.type("agentName", "Clerk"));
        rig.screenshot("setup-autogpt");

        choose(rig, "meta");
        QVERIFY(!rig.visible("agentName") && !rig.visible("modelFor_review"));
        QCOMPARE(rig.find<QPlainTextEdit>("strategyTask")->toPlainText(), "Count the logs");
        rig.find<QPlainTextEdit>("constraints")->setPlainText("No sudo\n\n Be quiet \n");
        QVERIFY(rig.type("tips", "Use wc") && rig.type("rounds", "2") && rig.type("check", "test -s n"));
        rig.find<QCheckBox>("keepFailedEpisodes")->click();
        const RunOptions meta = wizard->options();
        QCOMPARE(meta.constraints, QStringList({"No sudo", "Be quiet"}));
        QVERIFY(meta.strategy == "meta" && meta.rounds == 2 && meta.keepFailedEpisodes
                && meta.check == "test -s n");
        QCOMPARE(meta.agent, AgentProfile());
        rig.screenshot("setup-meta");

        choose(rig, "code");
        QVERIFY(rig.type("modelFor_review", "strict") && rig.type("strategyTask", " "));
        QCOMPARE(wizard->options().modelFor("review"), "strict");
        QVERIFY(wizard->options().tips.isEmpty());
        wizard->next();
        QVERIFY(rig.shows("problem", "Type what you want of the agent"));
        choose(rig, "react");
        QVERIFY(!rig.visible("rounds") && !rig.visible("problem"));

        wizard->back();
        wizard->reject();
        openOnStrategies(rig);
        choose(rig, "meta");
        QCOMPARE(wizard->options().toJson(), meta.toJson());
        choose(rig, "autogpt");
        QCOMPARE(wizard->options().agent.name, "Clerk");
    }

    void showsAnyStrategysOptions()
    {
        WindowRig rig;
        RunWizard *wizard = openOnStrategies(rig);
        for (const Example &example : loadExamples()) {
            RunOptions given = example.options;
            given.baseUrl = rig.options.baseUrl;
            given.model = "scripted";
            given.rounds = 9;
            given.tips.append("Two\nlines");
            given.purposeModels = {{"review", "strict"}, {"summary", "cheap"}};
            wizard->setOptions(given, {});
            wizard->next();
            QVERIFY(rig.find<QAbstractButton>("strategy_" + given.strategy)->isChecked());
            QCOMPARE(wizard->options().toJson(), given.toJson());
        }
    }

    void anExampleGivesBackWhatItReplaced()
    {
        WindowRig rig;
        const RunWizard *wizard = openOnStrategies(rig);
        choose(rig, "graph");
        QVERIFY(rig.type("strategyTask", "My own words"));
        for (QAction *example : rig.find<QPushButton>("examples")->menu()->actions()) {
            if (example->text().contains("Branch on my answer"))
                example->trigger();
        }
        QVERIFY(wizard->options().task.contains("name a plant"));
        rig.screenshot("setup-graph");
        QVERIFY(rig.click("undoExample"));
        QCOMPARE(wizard->options().task, "My own words");
    }

    void startsAnExampleFromTheWelcomePage()
    {
        WindowRig rig;
        rig.screenshot("welcome");
        QVERIFY(rig.click("example_code"));
        auto *wizard = rig.find<RunWizard>("runWizard");
        QVERIFY(rig.find("modelFor_review"));
        rig.screenshot("setup-code");
        wizard->next();
        wizard->accept();
        QVERIFY(rig.shows("timeline", "Strategy: Program"));
        QVERIFY(contentOf(rig.file("example-cafe-sales.csv")).startsWith("month,coffee"));

        rig.window->findChild<QAction *>("rerun")->trigger();
        QCOMPARE(wizard->options().strategy, "code");
        QVERIFY(wizard->options().check.contains("chart.png"));
    }

    void putsChoicesAndOffersMoreRounds()
    {
        WindowRig rig;
        rig.options.strategy = "code";
        rig.options.agent = {};
        rig.options.task = "Print the answer.";
        rig.options.rounds = 2;
        rig.options.approval.allow = {"write_to_file"};
        rig.model.say("Print one number.");
        for (int round = 0; round < 4; ++round)
            scriptFailedRound(rig);
        rig.start();
        QVERIFY(rig.click("approve") && rig.click("pauseChoice") && rig.click("resumeRun"));
        QVERIFY(rig.find("choiceText") && !rig.visible("choice_comment")->isEnabled());
        QVERIFY(rig.type("choiceText", "Add one."));
        rig.screenshot("choice");
        rig.press(Qt::Key_Return);
        QVERIFY(rig.shows("timeline", "Comment: Add one."));

        QVERIFY(rig.click("approve") && rig.shows("moreRounds", "3 more rounds"));
        QVERIFY(!rig.visible("resumeRun"));
        rig.screenshot("rounds");
        QVERIFY(rig.click("goalsButton"));
        QVERIFY(rig.shows("standingTask", "Print the answer.") && !rig.visible("agentName"));
        QVERIFY(rig.type("goal1", "Print it in words too"));
        rig.screenshot("task-goals");
        QVERIFY(rig.click("applyGoals") && rig.shows("timeline", "in words too"));
        QVERIFY(rig.shows("runTitle", "Print the answer."));
        QVERIFY(rig.click("moreRounds"));
        QVERIFY(rig.click("approve") && rig.click("choice_continue"));
        QVERIFY(promptOf(rig.model.requests().last()).contains("in words too"));
    }

    void offersWaysOnWhenAStrategyGivesUp()
    {
        WindowRig rig;
        rig.options.strategy = "code";
        rig.options.approval.deny = {"execute_python_file"};
        rig.model.say("Print one number.");
        rig.start();
        QVERIFY(rig.shows("ending", "needs execute_python_file"));
        QVERIFY(rig.visible("advise") && rig.visible("resumeRun") && rig.visible("runAgain"));
    }

    void mendsACheckOnResume()
    {
        WindowRig rig;
        rig.options.check = "treu";
        rig.options.maxSteps = 1;
        rig.model.finish("Done.");
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.click("changeSettings") && rig.type("maxSteps", "5"));
        auto *tabs = rig.find<QTabWidget>("settingsTabs");
        tabs->setCurrentIndex(tabs->count() - 1);
        QVERIFY(rig.shows("check", "treu") && rig.type("check", "true"));
        rig.screenshot("settings-check");
        QVERIFY(rig.click("resumeWithSettings"));
        QVERIFY(rig.finishes());
    }

    void showsTheCheck()
    {
        WindowRig rig;
        rig.options.check = "cat plan.md";
        rig.options.approval.mode = ApprovalMode::All;
        rig.model.finish("Too early.");
        rig.model.propose("write_to_file", {{"filename", "plan.md"}, {"text", "Walk."}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("timeline", "plan.md: No such file") && rig.shows("timeline", "passed in"));
        QVERIFY(!rig.text("timeline").contains("run_check"));
        rig.screenshot("check");
    }
};

REINS_TEST(StrategySetupTest)

} // namespace reins::test

#include "StrategySetupTest.moc"
