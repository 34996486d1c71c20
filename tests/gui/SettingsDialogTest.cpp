#include "WindowRig.h"
#include "config/Settings.h"
#include "support/TestRegistry.h"
#include "ui/common/Theme.h"
#include "ui/wizard/RunWizard.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QListWidget>
#include <QScopeGuard>
#include <QTableWidget>

namespace reins::test {

class SettingsDialogTest : public QObject
{
    Q_OBJECT

    static QStringList listedPages(const WindowRig &rig)
    {
        QStringList titles;
        for (const QListWidgetItem *row :
             rig.find<QListWidget>("settingsPages")->findItems({}, Qt::MatchContains)) {
            if (!row->isHidden())
                titles.append(row->text());
        }
        return titles;
    }

private slots:
    void searchesTheTextOfControls()
    {
        const WindowRig rig;
        rig.press(Qt::Key_Comma);
        QVERIFY(rig.find("settingsSearch"));
        const QStringList all = listedPages(rig);
        for (int row = 0; row < all.size(); ++row) {
            rig.find<QListWidget>("settingsPages")->setCurrentRow(row);
            rig.screenshot(QString("settings-%1").arg(row));
            QVERIFY(rig.visible("settingsDialog")->height() <= 680);
        }
        QVERIFY(rig.type("settingsSearch", "CAP history"));
        QCOMPARE(listedPages(rig), QStringList{"More for New Runs"});
        QVERIFY(rig.find("historyCap") && !rig.visible("api"));
        QVERIFY(rig.find("historyCap")->findChild<QWidget *>("matchMark"));
        rig.screenshot("settings-match");
        QVERIFY(rig.type("settingsSearch", "command"));
        QVERIFY(listedPages(rig).indexOf("Commands") > 0);
        QCOMPARE(rig.text("settingsHeading"), "Commands");
        QVERIFY(rig.type("settingsSearch", "custom command"));
        QCOMPARE(listedPages(rig), QStringList{"Commands"});
        QVERIFY(rig.type("settingsSearch", "delete_file"));
        QCOMPARE(listedPages(rig), QStringList{"Commands"});
        QVERIFY(qobject_cast<QAbstractItemView *>(rig.find("matchMark")->parent()));
        rig.screenshot("settings-match-row");
        QVERIFY(rig.type("settingsSearch", "<b>zebra"));
        QVERIFY(rig.shows("noSettingMatches", "No setting matches “<b>zebra”."));
        QTest::keyClick(rig.find("settingsSearch"), Qt::Key_Escape);
        QCOMPARE(listedPages(rig), all);
        QVERIFY(!rig.window->findChild<QWidget *>("matchMark"));
        QVERIFY(rig.click("closeSettings"));
        QTRY_VERIFY(!rig.visible("settingsDialog"));
    }

    void asksAboutEditsOnEveryPage()
    {
        const WindowRig rig;
        const QString data = rig.engine->dataFolder();
        rig.window->findChild<QAction *>("newAgent")->trigger();
        auto *wizard = rig.find<RunWizard>("runWizard");
        wizard->reject();
        rig.window->findChild<QAction *>("editModels")->trigger();
        rig.find<QTableWidget>("models")->item(0, 1)->setText("many");
        QVERIFY(rig.type("settingsSearch", "step limit:") && rig.type("maxSteps", "7"));
        QVERIFY(!rig.visible("approve_all") && !rig.visible("reviewPrompts"));
        QVERIFY(rig.click("closeSettings") && rig.click("keepEditingSettings"));
        QCOMPARE(loadDefaults(data).maxSteps, RunOptions().maxSteps);

        QVERIFY(rig.click("closeSettings") && rig.click("saveAllSettings"));
        QVERIFY(rig.shows("problem", "\"many\" is not a number"));
        QCOMPARE(loadDefaults(data).maxSteps, 7);
        QCOMPARE(wizard->options().maxSteps, 7);
        QVERIFY(rig.click("closeSettings") && rig.click("discardSettings"));
        QTRY_VERIFY(!rig.visible("settingsDialog"));
        QVERIFY(!QFile::exists(data + "/models.json"));
    }

    void savesNoHostThatWasAllowedForOneLaunch()
    {
        WindowRig rig;
        rig.options.approval.allowHosts = {"localhost:8000"};
        rig.restart();
        rig.find<RunWizard>("runWizard")->reject();
        rig.window->findChild<QAction *>("editModels")->trigger();
        QVERIFY(rig.type("settingsSearch", "step limit:") && rig.type("maxSteps", "7"));
        QVERIFY(rig.click("closeSettings") && rig.click("saveAllSettings"));
        const RunOptions saved = loadDefaults(rig.engine->dataFolder());
        QCOMPARE(saved.maxSteps, 7);
        QCOMPARE(saved.approval.allowHosts, QStringList());
    }

    void keepsTheColourScheme()
    {
        const auto restore = qScopeGuard([] { applyColourScheme(ColourScheme::System); });
        applyColourScheme(ColourScheme::System);
        const QColor system = QApplication::palette().color(QPalette::Text);
        WindowRig rig;
        rig.press(Qt::Key_Comma);
        QTest::keyClicks(rig.find("colourScheme"), "D");
        QVERIFY(isDark(QApplication::palette()) && rig.click("closeSettings"));
        applyColourScheme(ColourScheme::Light);
        QVERIFY(!isDark(QApplication::palette()));

        rig.restart();
        QVERIFY(isDark(rig.window->palette()));
        rig.window->findChild<QAction *>("openSettings")->trigger();
        rig.find<QComboBox>("colourScheme")->setCurrentText("System");
        QCOMPARE(QApplication::palette().color(QPalette::Text), system);
    }
};

REINS_TEST(SettingsDialogTest)

} // namespace reins::test

#include "SettingsDialogTest.moc"
