#include "WindowRig.h"
#include "config/Settings.h"
#include "llm/ModelTable.h"
#include "speech/Speaker.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QAction>
#include <QLibraryInfo>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QTabWidget>
#include <QTableWidget>
#include <QWizard>

namespace reins::test {

class SettingsWindowTest : public QObject
{
    Q_OBJECT

    static QAction *action(const WindowRig &rig, const QString &name)
    {
        return rig.window->findChild<QAction *>(name);
    }

private slots:
    void setsUpTheWebAndKeepsKeysInMemory()
    {
        WindowRig rig;
        rig.model.finish("Done.");
        rig.window->welcome();
        auto *wizard = rig.find<QWizard>("runWizard");
        QVERIFY(wizard);
        wizard->next();
        QVERIFY(rig.type("goal1", "Plan two days in Porto"));
        wizard->next();
        rig.screenshot("wizard-basics");
        QVERIFY(rig.find("runTabs"));
        auto *tabs = rig.visible<QTabWidget>("runTabs");
        tabs->setCurrentIndex(1);
        QTest::keyClicks(rig.find("searchProvider"), "Brave");
        QVERIFY(rig.type("deniedHosts", "*.ads.example, spam.example"));
        tabs->setCurrentIndex(2);
        QVERIFY(rig.type("historyCap", "9000"));
        QVERIFY(!rig.visible("xConsumerKey"));
        rig.screenshot("wizard-more");
        wizard->accept();
        QVERIFY(rig.shows("problem", "Brave needs a key"));
        rig.screenshot("wizard-web");
        QVERIFY(rig.type("braveKey", "the-brave-key"));
        QVERIFY(wizard->height() <= 680);
        wizard->accept();
        QVERIFY(rig.click("sendAndStopHolding"));
        QVERIFY(rig.finishes());

        const RunOptions saved = loadDefaults(rig.engine->dataFolder());
        QCOMPARE(saved.web.search, SearchProvider::Brave);
        QCOMPARE(saved.approval.denyHosts, QStringList({"ads.example", "spam.example"}));
        QCOMPARE(saved.historyCap, 9000);
        action(rig, "settings")->trigger();
        rig.find<QTabWidget>("settingsTabs")->setCurrentIndex(3);
        QCOMPARE(rig.text("braveKey"), "the-brave-key");
        rig.restart();
        for (const QFileInfo &stored : QDir(rig.engine->dataFolder()).entryInfoList(QDir::Files)) {
            const QByteArray content = contentOf(stored.filePath());
            QVERIFY(!content.contains("the-brave-key"));
        }
    }

    void editsAndResetsTheModelTable()
    {
        const WindowRig rig;
        const QString data = rig.engine->dataFolder();
        makeFile(data + "/models.json", "{\"gpt-4.1\": {\"max_output\": 99}}");
        const ModelInfo shipped = ModelTable::load({})->find("gpt-4.1");
        action(rig, "editModels")->trigger();
        auto *table = rig.find<QTableWidget>("models");
        QVERIFY(table);
        table->item(table->findItems("gpt-4.1", Qt::MatchExactly).first()->row(), 1)->setText("5000");
        QVERIFY(rig.click("addModel"));
        const int added = table->rowCount() - 1;
        table->setCurrentCell(added, 2);
        table->item(added, 0)->setText("qwen3:8b");
        table->item(added, 2)->setText("cheap");
        QVERIFY(rig.click("saveModels"));
        QVERIFY(rig.shows("problem", "\"cheap\" is not a number"));
        table->item(added, 2)->setText("$0.5");
        QVERIFY(rig.click("saveModels"));
        QVERIFY(rig.shows("problem", "a price needs both"));
        rig.screenshot("models");
        table->item(added, 4)->setText("2");
        QVERIFY(rig.click("saveModels"));
        QCOMPARE(ModelTable::load(data)->find("gpt-4.1").contextWindow, 5000);
        QCOMPARE(ModelTable::load(data)->find("gpt-4.1").maxOutput, 99);
        QCOMPARE(ModelTable::load(data)->find("qwen3:8b").price, Price(0.5, 0.5, 2));
        QVERIFY(!contentOf(data + "/models.json").contains("gpt-4o"));

        action(rig, "editModels")->trigger();
        QVERIFY(rig.click("resetModels"));
        QVERIFY(rig.click("saveModels"));
        QCOMPARE(ModelTable::load(data)->find("gpt-4.1").contextWindow, shipped.contextWindow);
        QVERIFY(!ModelTable::load(data)->find("qwen3:8b").price);
    }

    void leavesABrokenModelTableAlone()
    {
        const WindowRig rig;
        makeFile(rig.engine->dataFolder() + "/models.json", "{oops");
        action(rig, "editModels")->trigger();
        QVERIFY(rig.shows("problem", "it is not JSON"));
        QVERIFY(!rig.visible("saveModels")->isEnabled());
    }

    void saysWhenThereIsNoVoice()
    {
        qputenv("REINS_SPEECH_ENGINE", "none-such");
        const auto restore = qScopeGuard([] { qunsetenv("REINS_SPEECH_ENGINE"); });
        WindowRig rig;
        rig.options.speak = true;
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.shows("speechProblem", "Speech is off"));
        QVERIFY(rig.finishes());
        QVERIFY(!action(rig, "readAloud")->isChecked());
    }

    void speaksOnlyLiveLinesWhileSwitchedOn()
    {
        // This engine needs no speech service.
        if (QDir(QLibraryInfo::path(QLibraryInfo::PluginsPath) + "/texttospeech")
                .entryList({"*flite*"})
                .isEmpty())
            QSKIP("Qt's flite plug-in is not installed.");
        qputenv("REINS_SPEECH_ENGINE", "flite");
        const auto restore = qScopeGuard([] { qunsetenv("REINS_SPEECH_ENGINE"); });
        WindowRig rig;
        const QSignalSpy began(rig.window->findChild<Speaker *>(), &Speaker::began);
        for (const QString &line : QStringList{"Before.", "During.", "After."}) {
            rig.model.say(QString("{\"thoughts\": {\"text\": \"t\", \"speak\": \"%1\"}, \"command\": "
                                  "{\"name\": \"read_file\", \"args\": {\"filename\": \"%1\"}}}")
                              .arg(line));
        }
        rig.start();
        QVERIFY(rig.find("approve"));
        action(rig, "readAloud")->trigger();
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.shows("timeline", "During."));
        QVERIFY(WindowRig::waitFor([&] { return !began.isEmpty() || rig.visible("speechProblem"); }));
        QVERIFY2(!began.isEmpty(), qPrintable(rig.text("speechProblem")));
        QCOMPARE(began.first().first(), "During.");

        // A machine with no sound output has switched it off already.
        if (action(rig, "readAloud")->isChecked())
            action(rig, "readAloud")->trigger();
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.shows("timeline", "After."));
        QCOMPARE(began.size(), 1);
    }
};

REINS_TEST(SettingsWindowTest)

} // namespace reins::test

#include "SettingsWindowTest.moc"
