#include "WindowRig.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/TrialScript.h"

#include <QAbstractItemView>
#include <QAction>
#include <QScopeGuard>
#include <QSpinBox>

namespace reins::test {

class BisectWindowTest : public QObject
{
    Q_OBJECT

    static bool ends(const WindowRig &rig, const QString &state)
    {
        return QTest::qWaitFor([&] { return rig.text("trialState").contains(state); }, 120'000);
    }

private slots:
    void findsTheStepAndTriesACure_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("keptIn");
        QTest::newRow("prompt") << "prompt" << "data/prompts/react/instructions.txt";
        QTest::newRow("tool") << "tool" << "data/prompts/commands/execute_shell.txt";
        QTest::newRow("instructions") << "agents_md" << "workspace/AGENTS.md";
    }
    void findsTheStepAndTriesACure()
    {
        QFETCH(const QString, target);
        QFETCH(const QString, keptIn);
        WindowRig rig;
        rig.options.strategy = "react";
        rig.options.approval.mode = ApprovalMode::Workspace;
        makeFile(rig.file("AGENTS.md"), "Use tabs.\n");
        // It slips in the run itself, and again once it has been asked for a cure, unless it has that.
        const auto isCareless = std::make_shared<std::atomic_bool>(true);
        const HttpServer::Handler agent = fiveSteps([isCareless](const HttpRequest &request) {
            return *isCareless && !request.body.contains("Count twice");
        });
        rig.model.setFallback([=](const HttpRequest &request) {
            if (!request.body.contains("diagnosis"))
                return agent(request);
            *isCareless = true;
            return streamOf(
                QString(
                    R"({"diagnosis": "It miscounted.", "rule": "Count twice.", "target": "%1", "tool": "execute_shell"})")
                    .arg(target));
        });
        rig.start();
        QVERIFY(rig.finishes());
        *isCareless = false;

        rig.window->findChild<QAction *>("bisect")->trigger();
        QVERIFY(rig.shows("bisectSummary", "Up to 60 forks")
                && rig.type("bisectCheck", "grep -qx 42 total.txt"));
        rig.screenshot("bisect-dialog");
        QVERIFY(rig.click("startBisect") && ends(rig, "Finished")
                && rig.shows("bisectVerdict", "Step 3 is at fault"));
        rig.screenshot("bisect");
        QVERIFY(rig.click("compareAtFault") && rig.find("compareSteps"));
        QTRY_COMPARE(rig.visible<QAbstractItemView>("compareSteps")->currentIndex().row(), 2);
        rig.screenshot("bisect-compare");

        rig.window->findChild<QAction *>("openTrials")->trigger();
        QVERIFY(rig.click("proposeCure") && rig.shows("proposedLessons", "Count twice."));
        const QString question = rig.prompt(rig.model.requests().size() - 1);
        QVERIFY(question.contains("echo 41") && question.contains("echo 42"));
        rig.find<QSpinBox>("trialRepeat")->setValue(4);
        rig.screenshot("cure-dialog");
        QVERIFY(rig.click("startTrial") && ends(rig, "Finished: 8 of 8"));
        VERIFY_SAYS(rig.text("trialFindings"), "“with the cure” does better than “plain retry”");
        rig.screenshot("cure");
        QVERIFY(!contentOf(rig.folder.filePath(keptIn)).contains("Count twice."));
        QVERIFY(rig.click("adoptLessons") && rig.shows("trialLessons", "Kept"));
        QVERIFY(contentOf(rig.folder.filePath(keptIn)).endsWith("Count twice.\n"));
        QVERIFY(contentOf(rig.file("AGENTS.md")).startsWith("Use tabs.\n"));
    }

    void followsEachAttemptAndReturnsToTheRun()
    {
        WindowRig rig;
        const auto restoreHome = qScopeGuard([home = qgetenv("HOME")] { qputenv("HOME", home); });
        qputenv("HOME", rig.folder.filePath("home").toUtf8());
        rig.options.strategy = "react";
        rig.options.check = "grep -qx 42 total.txt";
        rig.options.attempts = 2;
        rig.options.maxSteps = 2;

        rig.model.setFallback([total = std::make_shared<int>(40)](const HttpRequest &request) {
            *total += request.body.contains("Thought: Next.") ? 0 : 1;
            return runThenFinish(request, QString("echo %1 > total.txt").arg(*total));
        });
        rig.start();
        QVERIFY(rig.shows("timeline", "echo 41") && rig.click("approve"));
        QVERIFY(rig.shows("timeline", "echo 42") && rig.click("approve"));
        QVERIFY(rig.shows("timeline", "has passed the check") && rig.finishes());
        QVERIFY(rig.shows("runStatus", "tokens in all attempts"));
        rig.screenshot("attempts");
        QCOMPARE(contentOf(rig.file("total.txt")), "42\n");
    }
};

REINS_TEST(BisectWindowTest)

} // namespace reins::test

#include "BisectWindowTest.moc"
