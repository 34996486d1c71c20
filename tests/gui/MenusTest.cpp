#include "WindowRig.h"
#include "support/TestRegistry.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QMenuBar>
#include <QScreen>
#include <QSplitter>
#include <QTabWidget>
#include <QTreeWidget>

namespace reins::test {

/// The menu bar, the welcome page and the layout.
class MenusTest : public QObject
{
    Q_OBJECT

    static QAction *action(const WindowRig &rig, const QString &name)
    {
        return rig.window->findChild<QAction *>(name);
    }

    /// False if the menu has it disabled.
    static bool chooseEdit(const WindowRig &rig, const QString &name)
    {
        auto *menu = rig.window->findChild<QMenu *>("editMenu");
        auto *item = menu->findChild<QAction *>(name);
        menu->popup({});
        const bool enabled = item->isEnabled();
        if (enabled) {
            menu->setActiveAction(item);
            QTest::keyClick(menu, Qt::Key_Return);
        }
        menu->close();
        return enabled;
    }

    static QStringList mnemonicFaultsOf(const QWidget *menu)
    {
        QStringList faults;
        QList<QKeySequence> taken;
        for (const QAction *item : menu->actions()) {
            const QKeySequence mnemonic = QKeySequence::mnemonic(item->text());
            if (!item->isSeparator() && (mnemonic.isEmpty() || taken.contains(mnemonic)))
                faults.append(item->text());
            taken.append(mnemonic);
            if (item->menu())
                faults += mnemonicFaultsOf(item->menu());
        }
        return faults;
    }

private slots:
    void hasNoClashesAndListsEveryKey()
    {
        WindowRig rig;
        rig.model.propose("list_files", {{"directory", "."}});
        rig.start();
        QVERIFY(rig.find("approve"));
        QCOMPARE(mnemonicFaultsOf(rig.window->menuBar()), QStringList());

        action(rig, "showShortcuts")->trigger();
        const auto *list = rig.find<QTreeWidget>("shortcutList");
        QVERIFY(list);
        rig.screenshot("shortcuts");
        QList<QKeySequence> taken;
        for (const QAbstractButton *button : rig.window->findChildren<QAbstractButton *>()) {
            if (button->window() == rig.window.get() && !button->shortcut().isEmpty())
                taken.append(button->shortcut());
        }
        for (const QAction *title : rig.window->menuBar()->actions()) {
            QVERIFY2(!taken.contains(QKeySequence::mnemonic(title->text())), qPrintable(title->text()));
            for (const QAction *item : title->menu()->actions()) {
                for (const QKeySequence &key : item->shortcuts()) {
                    QVERIFY2(!taken.contains(key), qPrintable(item->text()));
                    taken.append(key);
                }
                const QString shown = item->shortcut().toString(QKeySequence::NativeText);
                QVERIFY(shown.isEmpty() || list->findItems(shown, Qt::MatchRecursive, 1).size() == 1);
            }
        }
        QVERIFY(rig.visible("stopButton")->toolTip().endsWith("(Ctrl+.)"));
        QVERIFY(rig.visible("newAgentButton")->toolTip().endsWith("(Ctrl+N)"));
    }

    void editsWhatHasTheKeyboard()
    {
        WindowRig rig;
        rig.options.holdPrompts = true;
        rig.start();
        QVERIFY(rig.find("sendPrompt") && rig.type("message", "Mind the rain"));
        QVERIFY(!chooseEdit(rig, "cut"));
        QVERIFY(chooseEdit(rig, "selectAll") && chooseEdit(rig, "cut"));
        QCOMPARE(rig.text("message"), "");
        QCOMPARE(QApplication::clipboard()->text(), "Mind the rain");
        QVERIFY(chooseEdit(rig, "undo"));
        QCOMPARE(rig.text("message"), "Mind the rain");

        rig.press(Qt::Key_2);
        QVERIFY(!chooseEdit(rig, "paste"));
        rig.press(Qt::Key_E);
        QVERIFY(chooseEdit(rig, "paste"));
        rig.model.finish("Done.");
        rig.press(Qt::Key_Return);
        QVERIFY(rig.finishes());
        QVERIFY(rig.prompt(0).endsWith("Mind the rain"));
    }

    void welcomesWithTheRecentRuns()
    {
        WindowRig rig;
        QVERIFY(rig.find("example_react"));
        QVERIFY(!rig.visible("recentRuns") && !rig.visible("sidePanels") && !rig.visible("stopButton"));
        rig.screenshot("welcome-empty");
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.finishes());
        rig.options.agent.name = "Porter";
        rig.model.propose("list_files", {{"directory", "."}});
        rig.options.workspace += "2";
        rig.start();
        QVERIFY(rig.find("approve"));

        rig.press(Qt::Key_0);
        auto *recent = rig.find<QTreeWidget>("recentRuns");
        QVERIFY(recent && !rig.visible("sidePanels"));
        QCOMPARE(recent->topLevelItemCount(), 2);
        QCOMPARE(recent->topLevelItem(0)->text(2), "Needs your approval");
        QCOMPARE(recent->topLevelItem(1)->text(2), "Finished, 1 step");
        rig.screenshot("welcome-recent");

        QSet<QString> reached;
        for (int press = 0; press < 30; ++press) {
            rig.press(Qt::Key_Tab, Qt::NoModifier);
            reached.insert(rig.window->focusWidget()->objectName());
        }
        QVERIFY2(reached.contains(
                     {"runList", "newAgentButton", "taskFolder", "newTask", "recentRuns", "example_react"}),
                 qPrintable(reached.values().join(u' ')));
        QTest::mouseClick(recent->viewport(), Qt::LeftButton, {},
                          recent->visualItemRect(recent->topLevelItem(1)).center());
        QVERIFY(rig.shows("runTitle", "Scout") && rig.find("sidePanels"));
    }

    void fillsAScreenThatHasNoRoomForItsUsualSize()
    {
        const WindowRig rig;
        const QSize room = rig.window->screen()->availableSize();
        if (room.width() >= rig.window->width() && room.height() > rig.window->height())
            QSKIP("This screen has room.");
        rig.window->hide();
        rig.window->showFitted();
        QTRY_VERIFY(rig.window->isMaximized());
    }

    void remembersAndResetsTheLayout()
    {
        WindowRig rig;
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.finishes());
        const auto splitters = [&rig] {
            return QList<QSplitter *>{
                rig.find<QSplitter>("columns"), rig.find<QSplitter>("runColumns"),
                rig.find<QTabWidget>("sidePanels")->widget(1)->findChild<QSplitter *>()};
        };
        const auto sizes = [&splitters] {
            QList<int> all;
            for (const QSplitter *splitter : splitters())
                all += splitter->sizes();
            return all;
        };
        rig.press(Qt::Key_4);
        const QList<int> standard = sizes();
        for (QSplitter *splitter : splitters())
            splitter->setSizes({splitter->sizes().first() + 30, splitter->sizes().last() - 30});
        QVERIFY(sizes() != standard);
        action(rig, "resetLayout")->trigger();
        QCOMPARE(rig.find<QTabWidget>("sidePanels")->currentIndex(), 0);
        rig.press(Qt::Key_4);
        QTRY_COMPARE(sizes(), standard);

        // Within the offscreen platform's screen, to which a restored window is fitted.
        rig.window->resize(rig.window->width(), 560);
        QSplitter *inner = splitters().last();
        inner->setSizes({inner->sizes().first() + 60, inner->sizes().last() - 60});
        const int moved = inner->sizes().first();
        rig.restart();
        QVERIFY(rig.finishes());
        QCOMPARE(rig.window->height(), 560);
        QCOMPARE(rig.find<QTabWidget>("sidePanels")->currentIndex(), 1);
        // At another width, the panel's other parts may take a pixel or two more.
        QTRY_COMPARE_LE(std::abs(splitters().last()->sizes().first() - moved), 5);
    }
};

REINS_TEST(MenusTest)

} // namespace reins::test

#include "MenusTest.moc"
