#include "WindowRig.h"
#include "commands/custom/CustomCommands.h"
#include "sandbox/Sandbox.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "ui/editor/CodeEditor.h"

#include <QAction>
#include <QDir>
#include <QJsonArray>
#include <QScrollBar>
#include <QTextBrowser>
#include <QTreeWidget>

#include <span>

namespace reins::test {

/// The code strategy and the Commands page.
class CodeWindowTest : public QObject
{
    Q_OBJECT

    static void scriptChart(WindowRig &rig, const QString &colour, const QString &review)
    {
        rig.model.say("1. Draw a bar for each day.\n2. Save the chart as chart.svg.");
        rig.model.say("```python\n# Cups of tea a day\nbars = \"\"\nfor day, cups in enumerate([3, 7, 5]):\n"
                      "    bars += f\x27<rect x=\"{20 + day * 90}\" y=\"{200 - cups * 25}\" width=\"70\" "
                      "height=\"{cups * 25}\"/>\x27\n"
                      "colour = \""
                      + colour
                      + "\"\n"
                        "open(\"chart.svg\", \"w\").write(f\x27<svg width=\"300\" height=\"200\" "
                        "fill=\"{colour}\">{bars}</svg>\x27)\n"
                        "print(\"Saved chart.svg\")\n```");
        rig.model.say(review);
    }

    /// Scrolls to just after the first such text, and waits for the colour to be painted.
    static bool paints(const WindowRig &rig, const QString &text, const QColor &colour)
    {
        auto *timeline = rig.visible<QTextBrowser>("timeline");
        QScrollBar *bar = timeline->verticalScrollBar();
        bar->setValue(bar->value() + timeline->cursorRect(timeline->document()->find(text)).top());
        return WindowRig::waitFor([&] {
            const QImage shown = timeline->viewport()->grab().toImage().convertToFormat(QImage::Format_RGB32);
            const std::span pixels(reinterpret_cast<const QRgb *>(shown.constBits()),
                                   shown.sizeInBytes() / 4);
            return std::ranges::count(pixels, colour.rgb()) > 1000;
        });
    }

    static QTreeWidgetItem *rowOf(const WindowRig &rig, const QString &name)
    {
        const auto find = [&] {
            return rig.visible<QTreeWidget>("commandList")->findItems(name, Qt::MatchExactly).value(0);
        };
        return rig.find("commandList") && WindowRig::waitFor(find) ? find() : nullptr;
    }

    static bool edit(const WindowRig &rig, const QString &before, const QString &after)
    {
        if (!rig.shows("fileEditor", before))
            return false;
        auto *editor = rig.visible<CodeEditor>("fileEditor");
        const QString text = editor->text().replace(before, after);
        editor->selectAll();
        editor->replaceSelectedText(text);
        return true;
    }

private slots:
    void initTestCase()
    {
        if (const Result<> sandbox = Sandbox::probe(); !sandbox)
            QSKIP(qPrintable(sandbox.error()));
    }

    void showsEachRoundWithItsOwnPicture()
    {
        WindowRig rig;
        rig.options.strategy = "code";
        rig.options.agent = {};
        rig.options.task = "Chart my tea in blue.";
        rig.options.approval.mode = ApprovalMode::Workspace;
        rig.model.say("Save a blue bar chart of the cups a day as chart.svg.");
        scriptChart(rig, "#d2691e",
                    "{\"passed\": false, \"feedback\": \"The bars are brown, and should be blue.\"}");
        scriptChart(rig, "#4169e1", "{\"passed\": true, \"feedback\": \"The chart is blue now.\"}");
        rig.start();
        QVERIFY(rig.finishes());

        for (const QString &part :
             QStringList{"The task, sharpened", "Round 1", "1.\tDraw a bar", "Review: not passed", "Round 2",
                         "-colour = \"#d2691e\"", "+colour = \"#4169e1\"", "Review: passed"})
            QVERIFY(rig.shows("timeline", part));
        const QTextDocument *document = rig.visible<QTextBrowser>("timeline")->document();
        QVERIFY(document->find("# Cups").charFormat().foreground()
                != document->find("enumerate").charFormat().foreground());
        QVERIFY(paints(rig, "execute_python_file", QColor(0xd2691e)));
        rig.screenshot("code-picture");
        QVERIFY(paints(rig, "Round 2", rig.window->palette().color(QPalette::Base)));
        rig.screenshot("code-round");
        QVERIFY(paints(rig, "+colour", QColor(0x4169e1)));
        QVERIFY(rig.clickLink("solution.py"));
        QVERIFY(rig.shows("fileEditor", "#4169e1"));
    }

    void createsEditsGrantsAndTestsACommand()
    {
        qputenv("REINS_TEST_WORD", "four");
        WindowRig rig;
        rig.window->findChild<QAction *>("editCommands")->trigger();
        QVERIFY(rowOf(rig, "read_file"));
        QVERIFY(rig.type("newCommandName", "bash") && rig.click("createCommand"));
        QVERIFY(rig.shows("commandNameProblem", "taken by the command execute_shell"));
        QVERIFY(rig.type("newCommandName", "count_words") && rig.click("createCommand"));
        QVERIFY(rig.click("testCommand"));
        QVERIFY(rig.shows("testResult", "{\"words\":2}"));
        QCOMPARE(rig.visible("settingsDialog")->focusWidget(), rig.visible("testCommand"));
        QCOMPARE(rowOf(rig, "count_words")->text(1), "change");

        QVERIFY(edit(rig, "len(text.split())", "len(__import__(\"os\").environ[\"REINS_TEST_WORD\"])"));
        QVERIFY(rig.click("testCommand"));
        QVERIFY(rig.shows("testResult", "KeyError"));
        QVERIFY(rig.type("grantSecrets", "REINS_TEST_WORD"));
        QTest::keyClick(rig.visible("grantSecrets"), Qt::Key_Return);
        QVERIFY(rig.click("testCommand"));
        QVERIFY(rig.shows("testResult", "{\"words\":4}"));
        QCOMPARE(rowOf(rig, "count_words")->text(1), "network");
        rig.screenshot("commands");

        QTest::keyClick(rig.visible("commandFiles"), Qt::Key_Up);
        QVERIFY(edit(rig, "\"int\"", "\"whole\"") && rig.click("reloadCommands"));
        QVERIFY(rig.shows("commandProblem", "line 8: command “count_words”, generates_data.words.type"));
        rig.screenshot("commands-mistake");
        QVERIFY(edit(rig, "\"whole\"", "\"int\"") && rig.click("reloadCommands"));
        QVERIFY(rig.shows("aboutCommand", "Gives words: int"));

        rowOf(rig, "delete_file")->setCheckState(0, Qt::Unchecked);
        QVERIFY(rig.click("closeSettings"));
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.finishes());
        QVERIFY(rig.prompt(0).contains("count_words(text)"));
        QVERIFY(!rig.prompt(0).contains("delete_file"));
    }

    void deletesACommandAfterAsking()
    {
        WindowRig rig;
        const QDir shelf(rig.engine->dataFolder() + "/commands");
        rig.window->findChild<QAction *>("editCommands")->trigger();
        QVERIFY(rowOf(rig, "read_file"));
        QVERIFY(!rig.visible("deleteCommand"));
        for (const QString &name : QStringList{"kept", "spare"}) {
            QVERIFY(rig.type("newCommandName", name) && rig.click("createCommand"));
            QVERIFY(rig.shows("commandName", name));
        }
        QVERIFY(edit(rig, "The spare command", "An unsaved edit"));
        QVERIFY(rig.click("deleteCommand"));
        QVERIFY(rig.find("confirmDeleteCommand") && shelf.exists("spare"));
        QVERIFY(rig.click("confirmDeleteCommand"));
        QVERIFY(rig.shows("commandName", "kept"));
        QVERIFY(rig.click("closeSettings"));
        QTRY_VERIFY(!rig.visible("settingsDialog"));
        QCOMPARE(shelf.entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList{"kept"});

        // Neither the shelf itself nor a folder of the user's is Reins' to delete.
        for (const QString &file : {shelf.filePath("loose.json"), rig.folder.filePath("own/commands.json")}) {
            makeFile(file, "{}");
            QVERIFY(!deleteCustomCommands(rig.engine->dataFolder(), file));
            QVERIFY(QFile::exists(file));
        }
    }

    void editsTypedArgumentsBeforeApproval()
    {
        WindowRig rig;
        rig.options.commandsFile = rig.folder.filePath("tools/tools.json");
        makeFile(rig.options.commandsFile,
                 QByteArray("{`keep`: {`description`: `Keep.`, `run`: [`tee`, `kept.json`], `arguments`: "
                            "{`items`: {`type`: `list`}, `on`: {`type`: `boolean`}}}}")
                     .replace('`', '"'));
        rig.model.propose("keep", {{"items", QJsonArray{1, "a"}}, {"on", true}});
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.click("editArguments"));
        QVERIFY(rig.shows("argument_items", "[1,\"a\"]"));
        rig.visible<CodeEditor>("argument_items")->setText("[2, [3]]");
        QVERIFY(rig.type("argument_on", "false") && rig.click("approveEdited"));
        QVERIFY(rig.finishes());
        QCOMPARE(contentOf(rig.file("kept.json")), "{\"items\":[2,[3]],\"on\":false}");
    }
};

REINS_TEST(CodeWindowTest)

} // namespace reins::test

#include "CodeWindowTest.moc"
