#include "ui/trial/TrialsTab.h"

#include "Screenshots.h"
#include "WindowRig.h"
#include "prompts/TemplateFolder.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/TrialScript.h"

#include "ui/editor/CodeEditor.h"

#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>

using namespace reins;
using namespace reins::test;

namespace {

struct TrialRig : WindowRig
{
    TrialRig() { model.setFallback(totalByModel); }

    void trigger(const QString &action) const { window->findChild<QAction *>(action)->trigger(); }

    void openFile(const QByteArray &text) const
    {
        makeFile(folder.filePath("totals.yaml"), text);
        trigger("openTrials");
        visible<TrialsTab>("trialsTab")->tryFile(folder.filePath("totals.yaml"));
    }

    [[nodiscard]] bool ends(const QString &state) const
    {
        return QTest::qWaitFor([&] { return text("trialState").contains(state); }, 90'000);
    }

    [[nodiscard]] QString cell(const QString &view, int row, int column) const
    {
        return find<QAbstractItemView>(view)->model()->index(row, column).data().toString();
    }

    void clickCell(const QString &name, int row, int column, Qt::KeyboardModifiers modifiers = {}) const
    {
        const auto *view = find<QAbstractItemView>(name);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, modifiers,
                          view->visualRect(view->model()->index(row, column)).center());
    }

    [[nodiscard]] int listedRuns() const
    {
        return window->findChild<QAbstractItemView *>("runList")->model()->rowCount();
    }

    /// A run that writes the right total only if it is told to be careful.
    void useCarelessAgent()
    {
        options.strategy = "react";
        options.approval.mode = ApprovalMode::All;
        model.setFallback([](const HttpRequest &request) {
            return runThenFinish(request, request.body.contains("Be careful") ? QString("echo 42 > total.txt")
                                                                              : QString("true"));
        });
    }

    [[nodiscard]] bool judgesOnce() const
    {
        if (!type("trialCheck", "grep -qx 42 total.txt"))
            return false;
        find<QSpinBox>("trialRepeat")->setValue(1);
        return click("startTrial") && ends("Finished: 2 of 2");
    }

    [[nodiscard]] QString verdict() const { return cell("trialGrid", 0, 0) + ' ' + cell("trialGrid", 0, 1); }

    void shoot(const QString &widget, const QString &name) const
    {
        saveLightAndDark(visible(widget), "trial-" + name);
    }
};

} // namespace

class TrialWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void fillsTheGridAndOpensItsRuns()
    {
        TrialRig rig;
        rig.openFile(totalTrial);
        QVERIFY(rig.shows("trialSummary", "8 runs"));
        QVERIFY(rig.shows("trialSummary", "Those whose model has a price share a budget of $5"));
        rig.find<QSpinBox>("trialJobs")->setValue(4);
        QVERIFY(rig.model.requests().isEmpty());
        QVERIFY(rig.click("startTrial"));
        QVERIFY(rig.find("trialGrid"));
        const QAbstractItemModelTester tester(rig.find<QAbstractItemView>("trialGrid")->model());
        QVERIFY(rig.ends("Finished: 8 of 8"));
        QCOMPARE(rig.cell("trialGrid", 0, 0), "4/4");
        QCOMPARE(rig.cell("trialGrid", 0, 1), "0/4");
        QCOMPARE(rig.cell("trialStandings", 0, 3), "51% to 100%");
        QVERIFY(rig.shows("trialFindings", "“right” does better than “wrong”"));
        QCOMPARE(rig.find("costChart")->accessibleDescription(), "right: 100% at 2000; wrong: 0% at 2000");
        QCOMPARE(rig.listedRuns(), 0);

        rig.clickCell("trialGrid", 0, 1, Qt::ControlModifier);
        QCOMPARE(rig.cell("trialRuns", 4, 3), "The check exited with 1.");
        rig.clickCell("trialRuns", 4, 0);
        QVERIFY(rig.click("openTrialRun"));
        QVERIFY(rig.shows("timeline", "echo 41"));
        const auto *files = rig.window->findChild<QAbstractItemView *>("workspaceTree");
        QTRY_COMPARE(files->model()->rowCount(files->rootIndex()), 2);
        QCOMPARE(rig.listedRuns(), 1);
        QVERIFY(rig.cell("runList", 0, 0).startsWith("Trial: wrong · "));
        rig.find<QTabWidget>("windowTabs")->setCurrentIndex(1);
        rig.clickCell("trialRuns", 0, 0, Qt::ControlModifier);
        rig.shoot("trialsTab", "results");
        QVERIFY(rig.click("compareTrialRuns"));
        QVERIFY(rig.shows("compareVerdict", "The first difference is at step 1"));
    }

    void deletesATrialWithItsRunsUnlessItIsRunning()
    {
        TrialRig rig;
        rig.openFile(totalTrial);
        QVERIFY(rig.click("startTrial") && rig.ends("Finished"));
        const trial::TrialFolder folder = trial::TrialFolder::all(rig.engine->dataFolder()).constFirst();
        QVERIFY(rig.click("deleteTrial") && rig.shows("trialQuestion", "cannot be undone"));
        rig.shoot("trialsTab", "delete");
        QVERIFY(rig.click("keepTrial"));
        {
            std::unique_ptr<QLockFile> elsewhere;
            QVERIFY(QTest::qWaitFor([&] {
                if (!elsewhere)
                    elsewhere = folder.lock();
                return elsewhere != nullptr;
            }));
            QVERIFY(rig.click("deleteTrial") && rig.click("confirmDeleteTrial"));
            QVERIFY(rig.shows("trialWindowProblem", "is running"));
        }
        QCOMPARE(rig.engine->runs().result()->size(), 8);
        QVERIFY(rig.click("deleteTrial") && rig.click("confirmDeleteTrial"));
        QTRY_VERIFY_WITH_TIMEOUT(!rig.visible("trialGrid"), 30'000);
        QVERIFY(!rig.visible("deleteTrial")->isEnabled() && !QFileInfo::exists(folder.path()));
        QCOMPARE(rig.engine->runs().result()->size(), 0);
    }

    void triesARunFromAStepWithTwoPrompts()
    {
        TrialRig rig;
        rig.options.strategy = "react";
        rig.options.approval.mode = ApprovalMode::All;
        rig.model.respond(
            streamOf("Thought: First.\nAction: execute_shell\nAction Input: echo 42 > seed.txt"));
        rig.model.setFallback([](const HttpRequest &request) {
            return runThenFinish(request, request.body.contains("Be careful")
                                              ? QString("cp seed.txt total.txt")
                                              : QString("true"));
        });
        rig.start();
        QVERIFY(rig.finishes());
        const qsizetype before = rig.model.requests().size();

        rig.trigger("tryRun");
        QVERIFY(rig.shows("trialSummary", "“changed” is the same as “as it was” so far."));
        QCOMPARE(rig.text("variantName"), "changed");
        QVERIFY(rig.click("startTrial"));
        QVERIFY(rig.shows("trialProblem", "Give a check"));
        QVERIFY(rig.type("trialCheck", "grep -qx 42 total.txt"));
        rig.find<QSpinBox>("trialStep")->setValue(1);
        rig.find<QSpinBox>("trialRepeat")->setValue(2);
        rig.clickCell("variantList", 1, 0);
        QVERIFY(rig.type("variantPrompt", "Be careful with {{goal}}."));
        QVERIFY(rig.click("startTrial"));
        QVERIFY(rig.shows("trialProblem", "Unknown placeholder"));
        rig.shoot("trialDialog", "from-run");
        QVERIFY(rig.type("variantPrompt", "Be careful."));
        QVERIFY(!rig.text("trialSummary").contains("the same"));
        QVERIFY(rig.click("startTrial"));

        QVERIFY(rig.ends("Finished: 4 of 4"));
        QCOMPARE(rig.cell("trialGrid", 0, 0), "0/2");
        QCOMPARE(rig.cell("trialGrid", 0, 1), "2/2");
        QCOMPARE(rig.model.requests().size(), before + 8);
        QCOMPARE(rig.cell("trialStandings", 1, 4), "2.0");
        QCOMPARE(rig.cell("trialStandings", 1, 5), "2000");
        QVERIFY(rig.shows("trialFindings", "within the noise"));
        QCOMPARE(rig.listedRuns(), 1);
        QVERIFY(!QFile::exists(rig.file("total.txt")));
        rig.clickCell("trialGrid", 0, 1);
        rig.clickCell("trialRuns", 0, 0);
        QVERIFY(rig.click("openTrialRun"));
        QTRY_VERIFY(rig.cell("runList", 1, 0).startsWith("Trial: ")
                    && !rig.cell("runList", 1, 0).contains("Fork"));
    }

    void putsAKeptEditToATrialAndKeepsItsPrompt()
    {
        TrialRig rig;
        rig.useCarelessAgent();
        rig.options.breakpoints = {{.step = 1}};
        rig.start();
        QVERIFY(rig.find("sendRequest"));
        rig.clickCell("sections", 0, 2);
        rig.find<CodeEditor>("sectionEditor")->append(" Be careful.");
        rig.find<QComboBox>("editScope")->setCurrentIndex(std::to_underlying(EditScope::Template));
        QVERIFY(rig.click("sendRequest") && rig.finishes());

        // The saved template has the edit, and the yardstick must not.
        rig.trigger("tryRun");
        QVERIFY(rig.shows("variantPrompt", "Be careful."));
        QVERIFY(rig.judgesOnce());
        QCOMPARE(rig.verdict(), "0/1 1/1");
        QCOMPARE(rig.cell("trialRuns", 0, 0), "before your edit #1");
        QVERIFY(!rig.visible("improvePrompt"));

        const TemplateFolder templates(rig.engine->dataFolder());
        const QList<QAction *> prompts = rig.find<QPushButton>("keepPrompt")->menu()->actions();
        prompts.first()->trigger();
        QVERIFY(rig.shows("templateSaver", "Saved react/instructions"));
        QVERIFY(!templates.isChanged("react/instructions"));
        rig.shoot("trialsTab", "kept");
        QVERIFY(rig.click("undoTemplateSave"));
        VERIFY_SAYS(*templates.text("react/instructions"), "Be careful.");

        QVERIFY(rig.click("repeatTrial") && rig.shows("trialCheck", "total.txt"));
        QVERIFY(rig.shows("variantPrompt", "Be careful."));
    }

    void putsATriedEditToATrial_data()
    {
        QTest::addColumn<QString>("wording");
        QTest::addColumn<QString>("section");
        QTest::newRow("a template's wording") << "You answer" << "";
        QTest::newRow("what was filled in") << "execute_shell" << "the section “tools”";
    }

    void putsATriedEditToATrial()
    {
        QFETCH(const QString, wording);
        QFETCH(const QString, section);
        TrialRig rig;
        rig.useCarelessAgent();
        rig.start();
        QVERIFY(rig.finishes() && rig.click("previousRequest"));
        QVERIFY(rig.click("tryAgain"));
        const QWidget *dialog = rig.find("tryAgainTab");
        auto *sections = dialog->findChild<QAbstractItemView *>("sections");
        sections->setCurrentIndex(sections->model()->index(section.isEmpty() ? 0 : 1, 0));
        auto *editor = dialog->findChild<CodeEditor *>("sectionEditor");
        QVERIFY(!rig.visible("tryEditInTrial")->isEnabled());
        editor->setText(editor->text().replace(wording, "Be careful. " + wording));
        QCOMPARE(rig.visible("saveTriedTemplate")->isEnabled(), section.isEmpty());

        QVERIFY(rig.click("tryEditInTrial") && rig.shows("variantName", "with your edit"));
        VERIFY_SAYS(rig.text("variantEdits"), section);
        QVERIFY(rig.judgesOnce());
        QCOMPARE(rig.verdict(), "0/1 1/1");
        QVERIFY(!TemplateFolder(rig.engine->dataFolder()).isChanged("react/instructions"));

        rig.trigger("findInRuns");
        QVERIFY(rig.type("findText", "Porto") && rig.shows("findSummary", "matches"));
        QCOMPARE(rig.cell("findMatches", 0, 0), "Scout");
        const int last = rig.find<QAbstractItemView>("findMatches")->model()->rowCount() - 1;
        QCOMPARE(rig.cell("findMatches", last, 0), "Trial: Scout");
    }

    void forksWithATriedEdit()
    {
        TrialRig rig;
        rig.useCarelessAgent();
        rig.start();
        QVERIFY(rig.finishes() && rig.click("previousRequest") && rig.click("tryAgain"));
        const QWidget *dialog = rig.find("tryAgainTab");
        auto *sections = dialog->findChild<QAbstractItemView *>("sections");
        sections->setCurrentIndex(sections->model()->index(0, 0));
        auto *editor = dialog->findChild<CodeEditor *>("sectionEditor");
        QVERIFY(!rig.visible("forkWithEdit")->isEnabled());
        editor->setText(editor->text().replace("You answer", "Be careful. You answer"));
        rig.shoot("tryAgainTab", "tried-edit");

        // The run's page has gone by the time of the fork.
        rig.trigger("showWelcome");
        rig.find<QTabWidget>("windowTabs")->setCurrentIndex(1);
        QVERIFY(rig.click("forkWithEdit") && rig.shows("forkEdits", "react/instructions"));
        rig.shoot("forkDialog", "fork-with-edit");
        QVERIFY(rig.type("workspace", rig.folder.filePath("fork")));
        QVERIFY(rig.click("startFork") && rig.shows("timeline", "echo 42") && rig.finishes());
        QCOMPARE(rig.listedRuns(), 2);
        QCOMPARE(contentOf(rig.folder.filePath("fork/total.txt")), "42\n");
        QVERIFY(!rig.visible("tryAgainTab") && !QFile::exists(rig.file("total.txt")));
    }

    void resumesAfterAStopAndARestart()
    {
        TrialRig rig;
        rig.model.respond({.ending = HttpResponse::Ending::Hang});
        rig.openFile(QByteArray(totalTrial).replace("repeat: 4", "repeat: 1"));
        QVERIFY(rig.click("startTrial"));
        QVERIFY(rig.find("trialGrid"));
        QTRY_COMPARE_WITH_TIMEOUT(rig.model.requests().size(), 1, 30'000);
        QTRY_COMPARE(rig.cell("trialGrid", 0, 0), "1 running");
        QVERIFY(rig.click("stopTrial"));
        QVERIFY(rig.ends("Paused: 0 of 2"));

        rig.restart();
        rig.trigger("openTrials");
        QVERIFY(rig.shows("trialState", "Paused: 0 of 2"));
        rig.find<QPushButton>("resumeTrial")->click();
        QVERIFY(rig.ends("Finished: 2 of 2"));
        QCOMPARE(rig.cell("trialGrid", 0, 0), "1/1");
        QCOMPARE(rig.listedRuns(), 0);
    }

    void triesLessonsOnUnseenTasksAndAdoptsThemWhenAsked()
    {
        TrialRig rig;
        rig.model.setFallback([](const HttpRequest &request) {
            if (request.headers.value("x-reins-purpose") == "improve")
                return streamOf(
                    R"({"constraints": ["Count the last row too."], "tips": ["Mind {{braces}}."]})");
            return runThenFinish(request, request.body.contains("the last row")
                                              ? QString("echo 42 > total.txt")
                                              : QString("echo 41 > total.txt"));
        });
        rig.openFile("tasks:\n- {name: apples, task: Count apples, check: grep -qx 42 total.txt}\n"
                     "- {name: pears, task: Count pears, check: grep -qx 42 total.txt}\n"
                     "variants: [{name: plain, strategy: react, price: {input: 3, output: 15}}]\n");
        QVERIFY(rig.click("startTrial"));
        QVERIFY(rig.ends("Finished: 2 of 2"));
        rig.find<QPushButton>("improvePrompt")->findChild<QWidget *>()->actions().first()->trigger();
        QVERIFY(rig.shows("proposedLessons", "Count the last row too."));
        QCOMPARE(rig.model.requests().size(), 5);
        VERIFY_SAYS(rig.prompt(4), "Count apples");
        VERIFY_SAYS(rig.prompt(4), "echo 41");
        QVERIFY(!rig.prompt(4).contains("pears"));
        rig.shoot("trialDialog", "lessons");

        QVERIFY(rig.click("startTrial"));
        QVERIFY(rig.find("trialLessons"));
        QVERIFY(rig.ends("Finished: 2 of 2"));
        QCOMPARE(rig.find<QAbstractItemView>("trialGrid")->model()->headerData(0, Qt::Vertical).toString(),
                 "pears");
        QCOMPARE(rig.cell("trialRuns", 0, 0), "plain retry #1");
        QCOMPARE(rig.cell("trialGrid", 0, 0), "0/1");
        QCOMPARE(rig.cell("trialGrid", 0, 1), "1/1");
        rig.shoot("trialsTab", "adopt");
        const TemplateFolder templates(rig.engine->dataFolder());
        QVERIFY(!templates.isChanged("react/instructions"));
        QVERIFY(rig.click("adoptLessons"));
        QVERIFY(rig.shows("trialLessons", "Adopted"));
        VERIFY_SAYS(*templates.text("react/instructions"), "Count the last row too.");
        VERIFY_SAYS(*templates.text("react/instructions"),
                    TemplateFolder::shipped("react/instructions").trimmed());
    }

    void showsAMistakeAndOffersTheSuite()
    {
        const TrialRig rig;
        rig.openFile("tasks:\n- name: a\n  tsak: b\n");
        QVERIFY(rig.shows("trialWindowProblem", "line 3"));
        rig.shoot("trialsTab", "empty");
        QVERIFY(rig.click("trySuite"));
        QVERIFY(rig.shows("trialSummary", "150 runs"));
        rig.shoot("trialDialog", "suite");
        QVERIFY(rig.click("removeVariant"));
        QVERIFY(rig.shows("trialSummary", "125 runs"));
        QVERIFY(rig.click("addVariant"));
        QVERIFY(rig.type("variantName", "react"));
        QVERIFY(rig.click("startTrial"));
        QVERIFY(rig.shows("trialProblem", "a name of its own"));
        QVERIFY(rig.model.requests().isEmpty());
    }
};

REINS_TEST(TrialWindowTest)

#include "TrialWindowTest.moc"
