#include "Screenshots.h"
#include "WindowRig.h"
#include "prompts/TemplateFolder.h"
#include "sandbox/Sandbox.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "ui/common/TextTable.h"
#include "ui/editor/CodeEditor.h"
#include "ui/rewind/PathChangeModel.h"
#include "ui/runs/RunListModel.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QComboBox>
#include <QScrollBar>
#include <QSpinBox>
#include <QTabWidget>
#include <QTextBrowser>

namespace reins::test {

/// Rewind, fork and replay in the window.
class RewindWindowTest : public QObject
{
    Q_OBJECT

    static void trigger(const WindowRig &rig, const QString &name)
    {
        auto *action = rig.window->findChild<QAction *>(name);
        QVERIFY(WindowRig::waitFor([action] { return action->isEnabled(); }));
        action->trigger();
    }

    static bool choose(const WindowRig &rig, const QString &name)
    {
        QWidget *choice = rig.find(name);
        if (choice)
            QTest::keyClick(choice, Qt::Key_Space);
        return choice != nullptr;
    }

    static bool closes(const WindowRig &rig, const QString &dialog)
    {
        return WindowRig::waitFor([&] { return !rig.visible(dialog); });
    }

    static void write(WindowRig &rig, const QString &name)
    {
        rig.model.propose("write_to_file", {{"filename", name}, {"text", "tea\n"}});
    }

    static void runTwoSteps(WindowRig &rig)
    {
        rig.options.approval.mode = ApprovalMode::All;
        write(rig, "a");
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.finishes());
    }

private slots:
    void initTestCase()
    {
        if (const Result<> sandbox = Sandbox::probe(); !sandbox)
            QSKIP(qPrintable(sandbox.error()));
    }

    void undoesADestroyedCsvThenForksAndCompares()
    {
        const QByteArray prices = "\xef\xbb\xbfitem,price\r\ntea,3\r\ncoffee,4\r\n";
        WindowRig rig;
        rig.options.agent = {"Clerk", "keeps the books", {"Sort prices.csv"}};
        makeFile(rig.file("prices.csv"), prices);
        commitAllIn(rig.options.workspace);
        // This row is in no commit, so git could not bring it back.
        makeFile(rig.file("prices.csv"), prices + "cocoa,5\r\n");
        const QString before = treeOf(rig.options.workspace);

        rig.options.approval.mode = ApprovalMode::Workspace;
        rig.model.propose("read_file", {{"filename", "prices.csv"}});
        rig.model.propose("execute_shell", {{"command", "sort prices.csv > prices.csv"}});
        rig.model.finish("The prices are sorted.");
        rig.start();
        QVERIFY(rig.finishes());
        QCOMPARE(contentOf(rig.file("prices.csv")), "");
        rig.screenshot("rewind-timeline");

        QVERIFY(rig.clickLink("See or undo changes"));
        QVERIFY(rig.shows("pathDiff", "-cocoa,5"));
        rig.screenshot("rewind-changes");
        QVERIFY(rig.click("undoStep"));
        QVERIFY(rig.shows("pathDiff", "+cocoa,5"));
        QCOMPARE(contentOf(rig.file("prices.csv")), "");
        QVERIFY(rig.click("applyRewind"));
        QVERIFY(closes(rig, "rewindDialog") && rig.shows("timeline", "Undid step 2"));
        QCOMPARE(treeOf(rig.options.workspace), before);

        const QString forked = rig.folder.filePath("fork");
        rig.model.propose("execute_shell", {{"command", "sort prices.csv > sorted.csv"}});
        rig.model.finish("The sorted prices are in sorted.csv.");
        trigger(rig, "fork");
        rig.find<QSpinBox>("forkStep")->setValue(1);
        QVERIFY(choose(rig, "forkWithPrompt") && rig.type("workspace", forked) && rig.click("startFork"));
        QVERIFY(rig.find("sendRequest"));
        rig.press(Qt::Key_E);
        QTest::keyClicks(rig.window->focusWidget(), " Write to a new file.");
        QVERIFY(rig.click("sendRequest"));
        QVERIFY(rig.shows("timeline", "The sorted prices are in sorted.csv.") && rig.finishes());
        QVERIFY(rig.prompt(3).endsWith(" Write to a new file."));
        QVERIFY(rig.shows("timeline", "Forked after step 1"));
        QCOMPARE(rig.stateOf("Fork after step 1"), "Finished, 3 steps");
        QCOMPARE(contentOf(forked + "/prices.csv"), contentOf(rig.file("prices.csv")));
        QVERIFY(contentOf(forked + "/sorted.csv").contains("cocoa,5"));
        QCOMPARE(treeOf(rig.options.workspace), before);
        rig.screenshot("rewind-forked");

        trigger(rig, "compareRuns");
        QVERIFY(rig.shows("compareVerdict", "The first difference is at step 2"));
        QVERIFY(rig.shows("promptDiff", "Write to a new file."));
        rig.find<QTabWidget>("compareDiffs")->setCurrentIndex(3);
        QVERIFY(rig.shows("filesDiff", "sorted.csv"));
        QCOMPARE(rig.find<TextTable>("compareSteps")->model()->rowCount(), 3);
        QCOMPARE(rig.find<TextTable>("compareFigures")->verticalScrollBar()->maximum(), 0);
        saveLightAndDark(rig.find("compareTab"), "compare-fork");
    }

    void showsAnUndoThoughTheTimelineWasScrolledUp()
    {
        WindowRig rig;
        rig.options.agent.role = QString("plans\n").repeated(50);
        runTwoSteps(rig);
        QVERIFY(rig.clickLink("See or undo changes") && rig.click("undoStep") && rig.find("applyRewind"));
        auto *timeline = rig.find<QTextBrowser>("timeline");
        timeline->verticalScrollBar()->setValue(0);
        QVERIFY(rig.click("applyRewind") && rig.shows("timeline", "Undid step 1"));
        QTRY_VERIFY(
            timeline->rect().contains(timeline->cursorRect(timeline->document()->find("Undid step 1"))));
    }

    void keepsTheForkDialogsSizeAndColumn()
    {
        WindowRig rig;
        runTwoSteps(rig);
        trigger(rig, "fork");
        QVERIFY(rig.find("forkWithReply"));
        const QWidget *dialog = rig.find("forkDialog");
        const QSize size = dialog->size();
        QVERIFY(choose(rig, "forkWithReply") && rig.find("forkReply") && choose(rig, "forkAsUsual"));
        QCOMPARE(rig.find("forkDialog")->size(), size);
        QCOMPARE(rig.find("workspace")->mapTo(dialog, QPoint()).x(), rig.find("forkMessage")->x());
    }

    void pausesTheRunSparesAnOwnEditAndUndoesTheUndo()
    {
        WindowRig rig;
        rig.model.propose("execute_shell", {{"command", "echo tea | tee a b c"}});
        write(rig, "d");
        rig.start();
        QVERIFY(rig.click("approve") && rig.shows("preview", "+tea"));
        makeFile(rig.file("c"), "mine\n");
        trigger(rig, "rewind");
        const QAbstractItemModelTester tester(rig.window->findChild<PathChangeModel *>());
        QVERIFY(rig.click("rewindBefore") && rig.shows("rewindNotice", "You have edited"));
        QVERIFY(rig.shows("pathDiff", "-mine"));
        QCOMPARE(rig.text("applyRewind"), "&Pause and restore 2 files");
        rig.screenshot("rewind-preview");
        QVERIFY(rig.click("applyRewind") && closes(rig, "rewindDialog"));
        QCOMPARE(shellIn(rig.options.workspace, "cat *"), "mine\n");
        QVERIFY(rig.shows("timeline", "Rewound to before the run"));
        rig.screenshot("rewind-done");

        QVERIFY(rig.clickLink("Undo this rewind") && rig.click("applyRewind") && closes(rig, "rewindDialog"));
        QCOMPARE(shellIn(rig.options.workspace, "cat *"), "tea\ntea\nmine\n");

        trigger(rig, "rewind");
        QVERIFY(rig.click("undoFile") && rig.shows("applyRewind", "1 file"));
        makeFile(rig.file("a"), "late\n");
        QVERIFY(rig.click("applyRewind") && rig.shows("rewindProblem", "changed since the preview"));
        QVERIFY(rig.shows("pathDiff", "-late") && rig.click("applyRewind") && closes(rig, "rewindDialog"));
        QCOMPARE(shellIn(rig.options.workspace, "ls"), "b\nc\n");
    }

    void forksWithAnotherReplyAndModel()
    {
        WindowRig rig;
        runTwoSteps(rig);
        rig.model.setModels({"scripted", "other"});
        QVERIFY(rig.clickLink("Fork"));
        QCOMPARE(rig.find<QSpinBox>("forkStep")->value(), 1);
        QVERIFY(rig.find("startFork") && choose(rig, "forkWithReply")
                && rig.shows("forkReply", "task_complete"));
        rig.visible<CodeEditor>("forkReply")
            ->setText(proposalText("write_to_file", {{"filename", "b"}, {"text", "mine"}}));
        QVERIFY(rig.click("forkSettings"));
        rig.find<QComboBox>("model")->setCurrentText("other");
        QVERIFY(rig.click("resumeWithSettings") && rig.shows("forkModel", "other"));
        QVERIFY(rig.type("workspace", rig.options.workspace) && rig.click("startFork"));
        QVERIFY(rig.shows("forkProblem", "of its own"));
        rig.screenshot("fork-reply");

        rig.model.finish("Forked.");
        QVERIFY(rig.type("workspace", rig.folder.filePath("fork")) && rig.click("startFork"));
        QVERIFY(rig.shows("timeline", "Forked.") && rig.finishes());
        QCOMPARE(shellIn(rig.folder.filePath("fork"), "cat a b"), "tea\nmine");
        QCOMPARE(rig.model.requests().size(), 3);
        QCOMPARE(rig.model.requests().last().json().value("model"), "other");
    }

    void forksWithAnotherCommand()
    {
        WindowRig rig;
        runTwoSteps(rig);
        trigger(rig, "fork");
        rig.find<QSpinBox>("forkStep")->setValue(2);
        QVERIFY(rig.find("forkSettings") && !rig.visible("startFork")->isEnabled());
        rig.screenshot("fork-finished");
        rig.visible<QSpinBox>("forkStep")->setValue(0);
        rig.model.finish("Forked.");
        QVERIFY(choose(rig, "forkWithCommand") && rig.type("workspace", rig.folder.filePath("fork"))
                && rig.find("startFork"));
        QTest::keyClick(rig.visible("workspace"), Qt::Key_Return);
        QVERIFY(rig.click("editArguments") && rig.type("argument_filename", "b")
                && rig.click("approveEdited"));
        QVERIFY(rig.shows("commandWarning", "Look again") && rig.click("approve"));
        QVERIFY(rig.shows("timeline", "Forked.") && rig.finishes());
        QCOMPARE(shellIn(rig.folder.filePath("fork"), "ls"), "b\n");
        rig.restart();
        QVERIFY(
            WindowRig::waitFor([&rig] { return rig.stateOf("Fork from the start") == "Finished, 2 steps"; }));
    }

    void replayShowsTheFirstDifference()
    {
        WindowRig rig;
        runTwoSteps(rig);
        trigger(rig, "replay");
        QVERIFY(rig.shows("replayVerdict", "match the recording"));
        rig.screenshot("replay-same");
        QVERIFY(TemplateFolder(rig.engine->dataFolder()).save("autogpt/next", "Be brief."));
        QVERIFY(rig.click("replayAgain") && rig.shows("replayDiff", "+Be brief."));
        VERIFY_SAYS(rig.text("replayVerdict"), "Step 1 differs from the recording");
        QCOMPARE(rig.model.requests().size(), 2);
        rig.screenshot("replay-differs");
    }

    void theRunListIsATree()
    {
        const auto run = [](const QString &id, int second, const QString &parent = {}) {
            return RunSummary{.id = id,
                              .title = id,
                              .status = RunStatus::Paused,
                              .created = QDateTime::fromSecsSinceEpoch(second),
                              .parent = parent};
        };
        RunListModel model;
        const QAbstractItemModelTester tester(&model);
        model.merge(
            {run("a2", 5, "a"), run("orphan", 4, "gone"), run("b", 3), run("a1", 2, "a"), run("a", 1)});
        const QPersistentModelIndex chosen = model.indexOf("a2");
        model.update(run("a11", 6, "a1"));
        QStringList rows;
        for (int row = 0; row < model.rowCount(); ++row)
            rows.append(QString(model.index(row).data(RunListModel::DepthRole).toInt(), '-')
                        + model.index(row).data().toString());
        QCOMPARE(rows, (QStringList{"orphan", "b", "a", "-a1", "--a11", "-a2"}));
        QCOMPARE(model.summary(chosen).id, "a2");
    }
};

REINS_TEST(RewindWindowTest)

} // namespace reins::test

#include "RewindWindowTest.moc"
