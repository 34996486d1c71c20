#include "Screenshots.h"
#include "WindowRig.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "ui/common/TextTable.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QScopeGuard>
#include <QTabWidget>
#include <QTextBrowser>

namespace reins::test {

class ArchiveWindowTest : public QObject
{
    Q_OBJECT

    /// A run of the named agent that writes a plan, after some notes.
    static bool plan(WindowRig &rig, const QString &name, const QString &place, int notes = 0)
    {
        rig.options.agent.name = name;
        rig.options.approval.mode = ApprovalMode::All;
        rig.options.workspace = rig.folder.filePath(name);
        rig.options.price = Price{.input = 2.5, .cachedInput = 2.5, .output = 10};
        makeFile(rig.file("diary.txt"), "Private\n");
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.propose("write_to_file",
                          {{"filename", "plan.md"}, {"text", "# Porto\n\nDay 1: " + place + '\n'}});
        for (int note = 1; note <= notes; ++note)
            rig.model.propose("remember", {{"text", QString("Note %1").arg(note)}});
        rig.model.finish("The plan is ready.");
        rig.start();
        return rig.shows("runTitle", name) && rig.finishes();
    }

    static QString rowsOf(const WindowRig &rig, const QString &table)
    {
        const auto *view = rig.visible<QAbstractItemView>(table);
        QString text;
        for (int row = 0; view && row < view->model()->rowCount(); ++row) {
            for (int column = 0; column < view->model()->columnCount(); ++column)
                text += view->model()->index(row, column).data().toString().simplified() + '|';
            text += '\n';
        }
        return text;
    }

    /// From the menu of the run in that row.
    static bool chooseFromMenu(const WindowRig &rig, int row, const QString &action)
    {
        const auto *list = rig.find<QAbstractItemView>("runList");
        const QPoint place = list->visualRect(list->model()->index(row, 0)).center();
        QContextMenuEvent event(QContextMenuEvent::Mouse, place, list->viewport()->mapToGlobal(place));
        QApplication::sendEvent(list->viewport(), &event);
        auto *menu = rig.find<QMenu>("runListMenu");
        if (!menu)
            return false;
        menu->setActiveAction(rig.window->findChild<QAction *>(action));
        QTest::keyClick(menu, Qt::Key_Return);
        return true;
    }

    static bool chooseFile(const WindowRig &rig, const QString &path)
    {
        auto *chooser = rig.find<QFileDialog>({});
        if (!chooser)
            return false;
        chooser->selectFile(path);
        chooser->findChild<QLineEdit *>("fileNameEdit")->setText(path);
        static_cast<QDialog *>(chooser)->accept();
        return true;
    }

private slots:
    void comparesTwoRuns()
    {
        WindowRig rig;
        QVERIFY(plan(rig, "Scout", "the river"));
        QVERIFY(chooseFromMenu(rig, 0, "compareRuns"));
        QVERIFY(rig.shows("compareVerdict", "Choose two runs"));
        rig.find("compareTab")->close();
        rig.options.workspace = rig.folder.filePath("second");
        makeFile(rig.file("diary.txt"), "Private\n");
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.propose("write_to_file",
                          {{"filename", "plan.md"}, {"text", "# Porto\n\nDay 1: the market\n"}});
        rig.model.propose("read_file", {{"filename", "plan.md"}});
        rig.model.finish("The plan is ready.");
        rig.start();
        QVERIFY(rig.shows("timeline", "the market") && rig.finishes());

        QVERIFY(chooseFromMenu(rig, 1, "compareRuns"));
        auto *steps = rig.find<TextTable>("compareSteps");
        QVERIFY(steps);
        const QAbstractItemModelTester tester(steps->model());
        QVERIFY(rig.shows("compareVerdict", "The first difference is at step 2: reply, command"));
        VERIFY_SAYS(rowsOf(rig, "compareSteps"),
                    "1 list_files .|1 list_files .|same|\n2 write_to_file plan.md|");
        VERIFY_SAYS(rowsOf(rig, "compareSteps"), "|3 read_file plan.md|only in B|");
        VERIFY_SAYS(rowsOf(rig, "compareFigures"), "Steps|3|4|+1|");
        QCOMPARE(steps->currentIndex().row(), 1);
        QVERIFY(rig.shows("replyDiff", "the market"));
        auto *tabs = rig.find<QTabWidget>("compareDiffs");
        tabs->setCurrentIndex(3);
        QVERIFY(rig.shows("filesDiff", "-Day 1: the river\n+Day 1: the market"));
        saveLightAndDark(rig.find("compareTab"), "compareTab");
        QTest::keyClick(steps, Qt::Key_Up);
        QVERIFY(rig.shows("filesDiff", "No difference."));

        QVERIFY(rig.click("swapRuns"));
        QTRY_VERIFY(rowsOf(rig, "compareSteps").contains("only in A"));
        tabs->setCurrentIndex(4);
        QVERIFY(rig.shows("finalFilesDiff", "-Day 1: the market\n+Day 1: the river"));
    }

    void findsAStepOfAnotherRun()
    {
        WindowRig rig;
        QVERIFY(plan(rig, "Scout", "the <b>river</b>", 25));
        QVERIFY(plan(rig, "Guide", "the market"));
        rig.press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(rig.shows("findSummary", "every run"));
        QVERIFY(rig.type("findText", "the sea"));
        QVERIFY(rig.shows("findSummary", "No run has"));
        QVERIFY(rig.type("findText", "o"));
        QTRY_VERIFY(rowsOf(rig, "findMatches").contains("Scout|"));
        QCOMPARE(rowsOf(rig, "findMatches").count("Guide|"), 1);
        QVERIFY(rig.type("findText", "day 1"));
        QTRY_COMPARE(rig.text("findSummary"), "2 matches");
        VERIFY_SAYS(rowsOf(rig, "findMatches"), "Scout|2|Command|# Porto Day 1: the <b>river</b>|");
        QTest::keyClick(rig.find("findText"), Qt::Key_Return);
        QTest::keyClick(rig.find("findMatches"), Qt::Key_Down);

        QVERIFY(rig.shows("runTitle", "Scout"));
        const auto *timeline = rig.find<QTextBrowser>("timeline");
        QTRY_COMPARE(timeline->textCursor().selectedText(), "Day 1");
        saveLightAndDark(rig.find("findPanel"), "findPanel");
        rig.screenshot("found");
        QVERIFY(timeline->viewport()->rect().contains(timeline->cursorRect()));
    }

    void renamesAndDeletes()
    {
        WindowRig rig;
        QVERIFY(plan(rig, "Scout", "the river"));
        QVERIFY(plan(rig, "Guide", "the market"));
        const auto *list = rig.find<QAbstractItemView>("runList");
        const QAbstractItemModelTester tester(list->model());
        QVERIFY(chooseFromMenu(rig, 1, "renameRun"));
        QVERIFY(rig.find("renameDialog"));
        auto *name = rig.find("renameDialog")->findChild<QLineEdit *>();
        QTest::keyClicks(name, "By the river");
        QTest::keyClick(name, Qt::Key_Return);
        QVERIFY(rig.shows("runTitle", "By the river"));

        rig.press(Qt::Key_1);
        rig.press(Qt::Key_Delete, {});
        QVERIFY(rig.shows("runNotice", "Delete “By the river”"));
        rig.screenshot("delete");
        QVERIFY(rig.click("keepRun"));
        QVERIFY(chooseFromMenu(rig, 0, "deleteRun"));
        QVERIFY(rig.click("confirmDelete"));
        QVERIFY(rig.shows("runNotice", "Deleted “Guide”"));
        QTRY_COMPARE(rowsOf(rig, "runList"), "By the river|\n");
        QVERIFY(rig.shows("timeline", "the river"));

        QVERIFY(chooseFromMenu(rig, 0, "deleteRun"));
        QVERIFY(rig.click("confirmDelete"));
        QTRY_COMPARE(rig.window->windowTitle(), "Reins");
        QVERIFY(!rig.visible("timeline"));
        QCOMPARE(rig.text("runStatus"), "");
        QVERIFY(!rig.window->findChild<QAction *>("deleteRun")->isEnabled());
        QVERIFY(QFile::exists(rig.file("plan.md")));
        rig.screenshot("deleted");
    }

    void exportsAndImports()
    {
        WindowRig home;
        QVERIFY(plan(home, "Scout", "the river"));
        QVERIFY(chooseFromMenu(home, 0, "exportRun"));
        QVERIFY(home.shows("exportTotal", "1 file"));
        home.find<QComboBox>("exportChoice")->setCurrentIndex(1);
        QTRY_VERIFY(rowsOf(home, "exportedFiles").contains("diary.txt|not used"));
        home.find<QComboBox>("exportFormat")->setCurrentIndex(2);
        home.screenshot("export");
        const QString path = home.folder.filePath("run.json");
        QVERIFY(home.click("saveExport"));
        QVERIFY(chooseFile(home, path));
        QVERIFY(home.shows("runNotice", "Exported to"));

        WindowRig away;
        const auto restoreHome = qScopeGuard([before = qgetenv("HOME")] { qputenv("HOME", before); });
        qputenv("HOME", away.folder.filePath("home").toUtf8());
        away.press(Qt::Key_O);
        QVERIFY(chooseFile(away, home.file("plan.md")));
        QVERIFY(away.shows("runNotice", "cannot be imported"));
        away.press(Qt::Key_O);
        QVERIFY(chooseFile(away, path));
        QVERIFY(away.shows("runNotice", "runs nothing until you resume it"));
        QVERIFY(away.shows("timeline", "the river"));
        QCOMPARE(filesHolding(away.folder.filePath("home"), "Private").size(), 1);
        away.screenshot("imported");

        away.model.propose("delete_file", {{"filename", "plan.md"}});
        QVERIFY(away.type("message", "Start over."));
        QVERIFY(away.click("sendMessage"));
        QVERIFY(away.find("approve"));
        QVERIFY(chooseFromMenu(away, 0, "deleteRun"));
        QVERIFY(away.shows("runNotice", "is running. Stop it first."));
    }
};

REINS_TEST(ArchiveWindowTest)

} // namespace reins::test

#include "ArchiveWindowTest.moc"
