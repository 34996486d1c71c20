#include "WindowRig.h"
#include "config/FolderSettings.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "ui/changes/DiffView.h"
#include "ui/runs/RunListModel.h"
#include "ui/wizard/RunWizard.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QListView>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace reins::test {

class DailyWorkTest : public QObject
{
    Q_OBJECT

    struct Rig : WindowRig
    {
        Rig()
        {
            options.approval.mode = ApprovalMode::Workspace;
            makeFile(file("server.py"), "def clamp(end, size):\n    return min(end, size)\n"
                                            + QByteArray("\n# More.\n").repeated(10) + "LIMIT = 10\n");
        }

        void edit(const QString &old, const QString &replacement)
        {
            model.propose("edit_file", {{"filename", "server.py"}, {"old", old}, {"new", replacement}});
        }

        [[nodiscard]] bool answers(const QString &answer)
        {
            model.finish(answer);
            start();
            return finishes();
        }

        [[nodiscard]] QStringList links() const
        {
            QStringList found;
            for (const QTextFormat &format : visible<QTextBrowser>("timeline")->document()->allFormats()) {
                if (format.toCharFormat().isAnchor())
                    found.append(format.toCharFormat().anchorHref());
            }
            return found;
        }
    };

private slots:
    void readsAsAConversation()
    {
        Rig rig;
        rig.model.propose("read_file", {{"filename", "server.py"}});
        rig.edit("    return min(end, size)", "    return min(end + 1, size)");
        rig.model.propose("execute_shell", {{"command", "seq 100 140"}});
        QVERIFY(rig.answers("## Mended\n\nThe end is **inclusive**, see `server.py:2` and __init__.py.\n\n- "
                            "one\n- two\n  1. deep\n\n"
                            "| Case | Bytes |\n|---|--:|\n| first | 5 |\n| past the end | 12 "
                            "|\n\n```python\nassert clamp(4, 9) == 5  # now\n```\n"
                            "See [the standard](https://example.org/rfc)."));
        const QString shown = rig.text("timeline");
        QVERIFY2(!shown.contains("def clamp") && !shown.contains("**") && !shown.contains("\n120\n"),
                 qPrintable(shown));
        for (const char *part : {"-    return min(end, size)\n+    return min(end + 1, size)", "139\n140",
                                 "__init__.py", "the standard (example.org)"})
            VERIFY_SAYS(shown, QString::fromUtf8(part));
        QCOMPARE(rig.visible<QTextBrowser>("timeline")->document()->rootFrame()->childFrames().size(), 1);
        rig.screenshot("conversation");

        QVERIFY(rig.clickLink("server.py:2"));
        QVERIFY(rig.shows("fileEditor", "end + 1"));
        const auto *editor = rig.find<CodeEditor>("fileEditor");
        QTRY_COMPARE(editor->selectedText().trimmed(), "return min(end + 1, size)");
        QTRY_VERIFY(editor->markersAtLine(1) != 0);
        QCOMPARE(editor->markersAtLine(0), 0U);
        QVERIFY(rig.clickLink("Copy"));
        QCOMPARE(QApplication::clipboard()->text(), "assert clamp(4, 9) == 5  # now");

        QVERIFY(rig.clickLink("▸"));
        QVERIFY(rig.shows("timeline", "Result"));
        rig.visible("timeline")->setFocus();
        rig.press(Qt::Key_F);
        QVERIFY(rig.type("findHere", "DEF CLAMP"));
        QTRY_COMPARE(rig.visible<QTextBrowser>("timeline")->textCursor().selectedText(), "def clamp");
        rig.screenshot("find");
        QVERIFY(rig.type("findHere", "nowhere") && rig.shows("findOutcome", "Not found"));
    }

    void foldsAStepButNotItsThoughts()
    {
        Rig rig;
        rig.model.propose("execute_shell", {{"command", "echo folded away"}});
        rig.model.respond(errorOf(401, "No."));
        rig.start();
        QVERIFY(rig.shows("ending", "No."));
        auto *timeline = rig.find<QTextBrowser>("timeline");
        emit timeline->anchorClicked(QUrl(rig.links().filter("/step").first()));
        QVERIFY(!rig.text("timeline").contains("folded away") && rig.text("timeline").contains("Next step."));
        QVERIFY(rig.clickLink("▸") && rig.shows("timeline", "folded away"));
    }

    void findsAndZoomsInTheEditor()
    {
        Rig rig;
        QVERIFY(rig.answers("See server.py:1.") && rig.clickLink("server.py:1")
                && rig.shows("fileEditor", "LIMIT"));
        auto *editor = rig.find<CodeEditor>("fileEditor");
        editor->setFocus();
        rig.press(Qt::Key_F);
        QVERIFY(rig.type("findHere", "limit"));
        QCOMPARE(editor->selectedText(), "LIMIT");
        const QWidget *timeline = rig.find("timeline");
        const int usual = timeline->fontInfo().pointSize();
        rig.press(Qt::Key_Equal);
        QCOMPARE(timeline->fontInfo().pointSize(), usual + 1);
        QCOMPARE(editor->SendScintilla(QsciScintilla::SCI_GETZOOM), 1);
        rig.press(Qt::Key_Minus);
        QCOMPARE(timeline->fontInfo().pointSize(), usual);
    }

    void markdownLoadsNothingAndLinksOnlyToTheWorkspaceAndTheWeb()
    {
        Rig rig;
        const HttpServer site([](const HttpRequest &) { return HttpResponse(); });
        makeFile(rig.folder.filePath("outside.txt"), "Private");
        QFile::link(rig.folder.filePath("outside.txt"), rig.file("way-out.txt"));
        QVERIFY(rig.answers(QString("![a](%1/a.png) <img src='%1/b.png'> [b](../outside.txt) [c](file://%2) "
                                    "%2 way-out.txt [d](allow:example.org)")
                                .arg(site.url(), rig.folder.filePath("outside.txt"))));
        QVERIFY(rig.shows("timeline", "<img src="));
        QCOMPARE(rig.links().filter("open:") + rig.links().filter("allow:") + rig.links().filter("file:"),
                 QStringList());
        QVERIFY(!rig.links().filter("web:").isEmpty() && site.requests().isEmpty());
    }

    void intricateMarkdownStaysText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("quotes") << QString(u'>').repeated(9000);
        QTest::newRow("lists") << QString(QString("- ").repeated(4000) + u'x');
        QTest::newRow("brackets") << QString("[a](").repeated(3000);
        QTest::newRow("table") << QString(QString("|a").repeated(100) + u'\n' + QString("|---").repeated(100)
                                          + QString("\nb").repeated(300));
    }
    void intricateMarkdownStaysText()
    {
        QFETCH(const QString, text);
        Rig rig;
        QVERIFY(rig.answers("**Plain**\n\n" + text) && rig.shows("timeline", "**Plain**"));
    }

    void startsInARecentFolderWithTextAndOneKey()
    {
        Rig rig;
        const QString folder = rig.folder.filePath("shop");
        makeFile(folder + "/src/prices.py", "PRICE = 1\n");
        RunOptions earlier{.check = "test -f src/prices.py", .workspace = folder};
        earlier.approval.mode = ApprovalMode::Workspace;
        rememberFolder(rig.engine->dataFolder(), earlier);
        QVERIFY(rig.answers("First."));
        rig.options.workspace.clear();
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.restart();
        rig.press(Qt::Key_0);
        QVERIFY(rig.shows("folderRemembers", "test -f src/prices.py"));
        QWidget *task = rig.window->focusWidget();
        QCOMPARE(task->objectName(), "newTask");

        rig.model.say(R"({"name": "Clerk", "role": "a clerk", "goals": ["Check the price."]})");
        rig.model.propose("execute_shell", {{"command", "touch ran"}});
        rig.model.finish("Second.");
        QTest::keyClicks(task, "Check @pri");
        QTRY_VERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(rig.text("newTask"), "Check @src/prices.py ");
        rig.screenshot("welcome-task");
        QTest::keyClick(task, Qt::Key_Return);
        QVERIFY(rig.shows("timeline", "Second.") && rig.shows("timeline", "passed in"));
        QVERIFY(QFile::exists(folder + "/ran"));
        QCOMPARE(rig.find<QListView>("runList")->currentIndex().data(RunListModel::GroupRole).toString(),
                 "shop");
    }

    void whatWasGrantedForOneFolderReachesNoOther()
    {
        Rig rig;
        makeFile(rig.folder.filePath("other/a.txt"), "a");
        rememberFolder(rig.engine->dataFolder(), {.workspace = rig.folder.filePath("other")});
        rig.options.sandbox.network = true;
        rig.options.approval.allow = {"execute_shell"};
        rig.restart();
        rig.find<RunWizard>("runWizard")->reject();
        QVERIFY(rig.shows("folderRemembers", "network"));
        QTest::keyClick(rig.find("taskFolder"), Qt::Key_Down);
        QVERIFY(rig.click("taskModel"));
        const RunOptions chosen = rig.find<RunWizard>("runWizard")->options();
        QVERIFY(chosen.workspace.endsWith("/other") && !chosen.sandbox.network
                && chosen.approval.allow.isEmpty());
        QCOMPARE(chosen.approval.mode, ApprovalMode::Ask);
    }

    void aModelOutlastsACancelledFirstWizard()
    {
        Rig rig;
        rig.options.model.clear();
        rig.model.setModels({"gpt-4o-mini"});
        rig.restart();
        auto *wizard = rig.find<RunWizard>("runWizard");
        QVERIFY(rig.type("key", "sk-typed"));
        wizard->findChild<QComboBox *>("model")->setCurrentText("chosen");
        wizard->reject();
        QVERIFY(rig.type("newTask", "Tidy up") && rig.click("startTask") && rig.find("runWizard"));
        QCOMPARE(wizard->options().model, "chosen");
        QCOMPARE(wizard->options().task, "Tidy up");
        QCOMPARE(wizard->secrets().modelKey, "sk-typed");
    }

    void reviewsAndUndoesOneHunk()
    {
        Rig rig;
        rig.edit("min(end, size)", "min(end + 1, size)");
        rig.edit("LIMIT = 10", "LIMIT = 99");
        rig.model.propose("write_to_file",
                          {{"filename", "test_range.py"}, {"text", "from server import clamp\n"}});
        QVERIFY(rig.answers("Mended.") && rig.click("reviewChanges"));
        QVERIFY(rig.shows("changesTotal", "2 files   +3 −2"));
        rig.screenshot("changes");

        auto *diff = rig.find<DiffView>("changesDiff");
        const auto undo =
            static_cast<long>(diff->utf8().indexOf("Undo\n", diff->utf8().indexOf("end + 1")) + 1);
        QTest::mouseClick(
            diff->viewport(), Qt::LeftButton, {},
            QPoint(int(diff->SendScintilla(QsciScintilla::SCI_POINTXFROMPOSITION, 0UL, undo)),
                   int(diff->SendScintilla(QsciScintilla::SCI_POINTYFROMPOSITION, 0UL, undo)) + 4));
        QVERIFY(rig.shows("changesTotal", "2 files   +2 −1"));
        QVERIFY(contentOf(rig.file("server.py")).contains("end + 1")
                && contentOf(rig.file("server.py")).contains("LIMIT = 10"));

        rig.edit("LIMIT = 10", "LIMIT = 11");
        rig.model.finish("Raised.");
        QVERIFY(rig.type("message", "Raise it by one.") && rig.click("sendMessage")
                && rig.shows("timeline", "Raised."));
        rig.find<QComboBox>("changesScope")->setCurrentIndex(1);
        QVERIFY(rig.shows("changesTotal", "1 file   +1 −1"));
    }

    void bringsAForkHome()
    {
        Rig rig;
        rig.edit("LIMIT = 10", "LIMIT = -1");
        QVERIFY(rig.answers("Wrong."));
        rig.edit("min(end, size)", "min(end + 1, size)");
        rig.model.finish("Right.");
        emit rig.find<QTextBrowser>("timeline")->anchorClicked(QUrl("fork:1"));
        QVERIFY(rig.click("forkAsUsual") && rig.click("startFork") && rig.shows("timeline", "Right."));
        shellIn(rig.options.workspace, "sed -i 's/min(end, size)/min(size, end)/' server.py");

        QVERIFY(rig.click("applyFork") && rig.shows("rewindNotice", "same lines"));
        QVERIFY(!rig.visible("applyRewind")->isEnabled());
        rig.screenshot("apply");
        rig.find<QComboBox>("conflictChoice")->setCurrentIndex(1);
        QVERIFY(rig.click("applyRewind") && rig.shows("timeline", "Applied a fork"));
        QTRY_VERIFY(contentOf(rig.file("server.py")).contains("end + 1")
                    && contentOf(rig.file("server.py")).contains("LIMIT = 10"));
    }

    void noKeyApprovesACommandBehindAnotherTab()
    {
        Rig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.propose("execute_shell", {{"command", "true"}});
        rig.start();
        QVERIFY(rig.find("approve"));
        const auto *confirm = rig.window->findChild<QAction *>("confirm");
        rig.press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(rig.find("trialsTab") && !rig.find("trialsTab")->isWindow() && !confirm->isEnabled());
        rig.press(Qt::Key_W);
        QVERIFY(rig.find("approve") && confirm->isEnabled());
        QCOMPARE(rig.find<QTabWidget>("windowTabs")->count(), 1);
    }
};

REINS_TEST(DailyWorkTest)

} // namespace reins::test

#include "DailyWorkTest.moc"
