#include "Screenshots.h"
#include "WindowRig.h"
#include "support/Files.h"
#include "support/Plans.h"
#include "support/TestRegistry.h"
#include "support/TrialScript.h"
#include "ui/trial/TrialsTab.h"

#include <QAction>
#include <QSpinBox>
#include <QWizard>

namespace reins::test {

/// Stages the states that the manual shows. tests/screenshots puts their pictures into docs/images.
class ManualPicturesTest : public QObject
{
    Q_OBJECT

    /// Two of the tasks pass only under the prompt that asks for care.
    static HttpResponse answerByPrompt(const HttpRequest &request)
    {
        const bool hard = request.body.contains("Add up") || request.body.contains("Find the dearest");
        const bool careful = request.body.contains("Read each file");
        if (careful && !request.body.contains("Thought: Look."))
            return withUsage(streamOf("Thought: Look.\nAction: read_file\nAction Input: prices.csv"),
                             {.promptTokens = 900, .completionTokens = 100});
        return runThenFinish(request, careful || !hard ? QString("touch right") : QString("true"));
    }

private slots:
    void showsTheWizardWithAnExample()
    {
        const WindowRig rig;
        QVERIFY(rig.click("example_code"));
        auto *wizard = rig.find<QWizard>("runWizard");
        QVERIFY(wizard);
        QTRY_COMPARE(wizard->currentPage()->title(), "Agent");
        saveLightAndDark(wizard, "window-wizard");
    }

    void showsAPlanUnderWay()
    {
        WindowRig rig;
        useGraph(rig.options);
        rig.options.task = "Ask me for an animal. If it is a mammal, write a rhyme on it to rhyme.txt.";
        rig.model.say(planOf({nodeOf(1, "ask_user", "'question': 'Which animal?'"),
                              nodeOf(2, "if", "'condition': '__&1.input__ is a mammal'"),
                              nodeOf(3, "think", "'about': 'A rhyme on __&1.input__'",
                                     "'when': {'node': 2, 'field': 'result', 'equals': true}"),
                              nodeOf(4, "write_to_file", "'filename': 'rhyme.txt', 'text': '__&3.thought__'"),
                              nodeOf(5, "tell_user", "'content': 'Done'", "'after': [2, 4]")}));
        rig.model.say(R"({"result": true})");
        rig.model.say("An otter asleep on the tide\nkeeps a stone tucked away at her side.\n");
        rig.start();
        QVERIFY(rig.click("runPlan"));
        QVERIFY(rig.type("answer", "otter") && rig.click("sendAnswer"));
        QVERIFY(rig.shows("graphSummary", "1 waiting · 1 held · 3 done"));
        QVERIFY(rig.shows("preview", "+An otter"));
        rig.screenshot("graph");
    }

    void showsATrialOfTwoPrompts()
    {
        WindowRig rig;
        rig.model.setFallback(answerByPrompt);
        makeFile(rig.folder.filePath("start/prices.csv"), "tea,40\ncake,2\n");
        makeFile(rig.folder.filePath("prices.yaml"), R"(
tasks:
  - {name: total, task: Add up the prices, files: ./start, check: test -e right}
  - {name: dearest, task: Find the dearest item, files: ./start, check: test -e right}
  - {name: count, task: Count the items, files: ./start, check: test -e right}
variants:
  - {name: plain, strategy: react}
  - {name: careful, strategy: react, templates: {react/instructions: Read each file before you use it.}}
repeat: 3
)");
        rig.window->findChild<QAction *>("openTrials")->trigger();
        auto *trials = rig.find<TrialsTab>("trialsTab");
        QVERIFY(trials);
        trials->resize(1040, 500);
        trials->tryFile(rig.folder.filePath("prices.yaml"));
        QVERIFY(rig.shows("trialSummary", "18 runs"));
        rig.find<QSpinBox>("trialJobs")->setValue(4);
        QVERIFY(rig.click("startTrial"));
        QTRY_VERIFY_WITH_TIMEOUT(rig.text("trialState").contains("Finished: 18 of 18"), 180'000);
        QVERIFY(rig.shows("trialFindings", "“careful” does better than “plain”"));
        saveLightAndDark(trials, "window-trial");
    }
};

REINS_TEST(ManualPicturesTest)

} // namespace reins::test

#include "ManualPicturesTest.moc"
#include "util/OrderedJson.h"
