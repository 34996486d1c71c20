#include "WindowRig.h"
#include "support/TestRegistry.h"

#include <QAbstractButton>
#include <QMessageBox>

namespace reins::test {

class PauseBannerTest : public QObject
{
    Q_OBJECT

private slots:
    void raisesTheBudget()
    {
        WindowRig rig;
        rig.options.price = Price{10, 1, 10};
        rig.options.budget = 0.02;
        rig.options.approval.mode = ApprovalMode::All;
        rig.model.respond(withUsage(streamOf(proposalText("list_files", {{"directory", "."}})),
                                    {.promptTokens = 900, .cachedTokens = 500, .completionTokens = 2000}));
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.shows("ending", "budget"));
        QVERIFY(rig.shows("timeline", "tokens (500 cached) · $0.0245"));
        QVERIFY(rig.shows("runStatus", "$0.0245 of $0.02"));
        QVERIFY(!rig.visible("resumeRun"));
        QVERIFY(rig.find("usageBar"));
        QTRY_VERIFY(rig.visible("usageBar")->accessibleDescription().contains("The server counted 900"));
        rig.screenshot("budget");

        QVERIFY(rig.click("changeSettings"));
        QVERIFY(rig.type("budget", "2"));
        QVERIFY(rig.click("resumeWithSettings"));
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("runStatus", "of $2.00"));
        QVERIFY(rig.shows("timeline", "≈$0.0"));
    }

    void allowsMoreSteps()
    {
        WindowRig rig;
        rig.options.maxSteps = 1;
        rig.options.approval.mode = ApprovalMode::All;
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.click("moreSteps"));
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("timeline", "tokens · price unknown"));
        QVERIFY(!rig.text("timeline").contains('$'));
    }

    void steersOutOfALoop()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::All;
        rig.model.setFallback(
            [](const HttpRequest &) { return streamOf(proposalText("list_files", {{"directory", "."}})); });
        rig.start();
        QVERIFY(rig.shows("ending", "in a loop"));
        rig.screenshot("loop");
        rig.model.finish("Done.");
        QVERIFY(rig.click("advise"));
        QTest::keyClicks(rig.window->focusWidget(), "The folder is empty.");
        QVERIFY(rig.click("sendMessage"));
        QVERIFY(rig.finishes());
        QVERIFY(promptOf(rig.model.requests().last()).contains("The folder is empty."));
    }

    void widensTheWindow()
    {
        WindowRig rig;
        rig.options.contextWindow = 300;
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.shows("ending", "does not fit"));
        QVERIFY(rig.shows("changeSettings", "window"));
        QVERIFY(rig.click("changeSettings"));
        QVERIFY(rig.type("contextWindow", "16000"));
        QVERIFY(rig.click("resumeWithSettings"));
        QVERIFY(rig.finishes());
    }

    void saysThatQuittingPausesARun()
    {
        WindowRig rig;
        rig.model.propose("list_files", {{"directory", "."}});
        rig.start();
        QVERIFY(rig.find("approve"));
        QVERIFY(!rig.window->close());
        QVERIFY(rig.shows("quitQuestion", "It will be paused"));
        QVERIFY(rig.click("pauseAndQuit"));
        QTRY_VERIFY(!rig.window->isVisible());
        rig.restart();
        QVERIFY(rig.find("resumeRun"));
    }
};

REINS_TEST(PauseBannerTest)

} // namespace reins::test

#include "PauseBannerTest.moc"
