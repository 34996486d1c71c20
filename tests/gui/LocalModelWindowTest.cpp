#include "WindowRig.h"
#include "config/Settings.h"
#include "local/Install.h"
#include "support/Files.h"
#include "support/LocalBench.h"
#include "support/TestRegistry.h"

#include <QAbstractButton>
#include <QProgressBar>
#include <QWizard>

namespace reins::test {

class LocalModelWindowTest : public QObject
{
    Q_OBJECT

    /// The wizard, as someone with no key and no settings first sees it.
    struct Rig : WindowRig
    {
        Rig()
        {
            qunsetenv("OPENAI_API_KEY");
            qunsetenv("OPENAI_BASE_URL");
            options.baseUrl = RunOptions().baseUrl;
            options.model.clear();
            restart();
        }

        void turn(QWizard::WizardButton button = QWizard::NextButton) const
        {
            QTest::mouseClick(find<QWizard>("runWizard")->button(button), Qt::LeftButton);
        }

        LocalBench bench{model.baseUrl()};
    };

private slots:
    void takesANewcomerToARunningAgent()
    {
        Rig rig;
        rig.bench.uninstallServer();
        QVERIFY(rig.find("local_qwen3.5-2b"));
        rig.visible<QAbstractButton>("local_qwen3.5-2b")->click();
        QVERIFY(rig.shows("localNote", "1.3 GB from huggingface.co"));
        QVERIFY(rig.shows("localNote", "github.com"));
        rig.screenshot("local-choice");
        rig.turn();
        QVERIFY(rig.shows("problem", "Download Qwen3.5 2B first"));
        QVERIFY(rig.bench.ranges().isEmpty());

        rig.bench.holdLoading(true);
        rig.model.say("OK");
        QVERIFY(rig.click("localAction"));
        QVERIFY(rig.shows("localNote", "Loading Qwen3.5-2B"));
        QVERIFY(rig.shows("facts_qwen3.5-2b", "Downloaded"));
        rig.bench.holdLoading(false);
        QVERIFY(rig.shows("localStatus", "is loaded"));
        rig.screenshot("local-loaded");

        rig.turn();
        rig.model.say(R"({"name":"Poet","role":"writes verse","goals":["Write a poem"]})");
        QVERIFY(rig.type("task", "A poem"));
        QVERIFY(rig.click("draftAgent"));
        QVERIFY(rig.shows("goal1", "Write a poem"));
        rig.turn();
        rig.model.finishTwice("A poem.");
        rig.turn(QWizard::FinishButton);
        QVERIFY(rig.click("sendAndStopHolding"));
        QVERIFY(rig.finishes());
        QCOMPARE(rig.bench.starts().size(), 1);

        const QString data = rig.engine->dataFolder();
        QCOMPARE(loadDefaults(data).localModel, local::offeredModels().constFirst().pathIn(data));
        QVERIFY(rig.click("runAgain"));
        QVERIFY(rig.find<QAbstractButton>("local_qwen3.5-2b")->isChecked());
    }

    void pausesADownloadAndGoesOn()
    {
        Rig rig;
        rig.bench.stalling = true;
        QVERIFY(rig.click("localAction"));
        QVERIFY(rig.shows("localNote", "of 30.0 kB"));
        QVERIFY(rig.visible<QProgressBar>("localProgress")->value() > 0);
        rig.screenshot("local-download");
        QVERIFY(rig.click("localAction"));
        QVERIFY(rig.shows("localStatus", "Paused"));

        rig.bench.stalling = false;
        rig.model.say("OK");
        QVERIFY(rig.click("localAction"));
        QVERIFY(rig.shows("localStatus", "is loaded"));
        QVERIFY(rig.bench.ranges().value(1).startsWith("bytes="));
    }

    void quitsDuringADownload()
    {
        Rig rig;
        rig.bench.stalling = true;
        QVERIFY(rig.click("localAction"));
        QVERIFY(rig.shows("localNote", "of 30.0 kB"));
        rig.restart();
        QVERIFY(
            QDir(rig.engine->dataFolder() + "/models").entryList(QDir::Files).join(' ').endsWith(".part"));
        QVERIFY(rig.shows("localAction", "Download"));
    }

    void takesAFileOfTheUsers()
    {
        const Rig rig;
        QVERIFY(rig.type("localFile", rig.bench.path("upstream")));
        rig.turn();
        QVERIFY(rig.shows("problem", "is not a GGUF model"));

        makeFile(rig.bench.modelFile(), ggufOf("unknown"));
        QVERIFY(rig.type("localFile", rig.bench.modelFile()));
        QVERIFY(rig.click("localAction"));
        QVERIFY(rig.shows("localStatus", "unknown model architecture"));
        QVERIFY(rig.visible("downloadLlama"));
        rig.screenshot("local-failed");
    }
};

REINS_TEST(LocalModelWindowTest)

} // namespace reins::test

#include "LocalModelWindowTest.moc"
