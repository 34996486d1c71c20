#include "Screenshots.h"
#include "WindowRig.h"
#include "prompts/TemplateFolder.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"
#include "ui/editor/CodeEditor.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QTabWidget>

namespace reins::test {

class BreakpointWindowTest : public QObject
{
    Q_OBJECT

    static bool turnTo(const WindowRig &rig, const QString &title)
    {
        auto *tabs = rig.find<QTabWidget>("requestTabs");
        for (int tab = 0; tabs != nullptr && tab < tabs->count(); ++tab) {
            if (tabs->tabText(tab) == title)
                tabs->setCurrentIndex(tab);
        }
        return tabs != nullptr && tabs->tabText(tabs->currentIndex()) == title;
    }

    static bool pick(const WindowRig &rig, const QString &name, int index)
    {
        auto *box = rig.find<QComboBox>(name);
        if (box != nullptr)
            box->setCurrentIndex(index);
        return box != nullptr;
    }

    static bool lists(const WindowRig &rig, const QString &text)
    {
        return WindowRig::waitFor([&] {
            const auto *list = rig.visible<QListWidget>("breakpoints");
            return list != nullptr && !list->findItems(text, Qt::MatchContains).isEmpty();
        });
    }

private slots:
    void addsABreakpointEditsAReplyAndSteps()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::All;
        rig.options.holdPrompts = true;
        rig.model.propose("write_to_file", {{"filename", "lisbon.md"}, {"text", "Day 1"}});
        rig.model.finish("Planned.");
        rig.start();
        QVERIFY(rig.find("sendRequest"));
        rig.press(Qt::Key_F9, {});
        QVERIFY(pick(rig, "breakHolds", 1) && rig.type("breakContains", "lisbon"));
        rig.screenshot("breakpoint-form");
        QVERIFY(rig.click("saveBreakpoint") && lists(rig, "Hold any reply that contains “lisbon”"));
        QVERIFY(rig.click("sendAndStopHolding"));

        auto *reply = rig.find<CodeEditor>("heldReply");
        QVERIFY(reply && rig.shows("holdBreakpoint", "lisbon"));
        reply->setText(reply->text().replace("lisbon", "porto"));
        rig.screenshot("breakpoint-reply");
        // A card takes no key until it has been seen.
        QVERIFY(WindowRig::waitFor([&] {
            if (rig.visible("heldReply"))
                rig.press(Qt::Key_F10, {});
            return rig.visible("approve") != nullptr;
        }));
        QVERIFY(rig.shows("holdBreakpoint", "every request, reply and command"));
        QVERIFY(turnTo(rig, "Reply") && rig.shows("editedReplyText", "porto.md")
                && rig.shows("replyText", "lisbon.md"));
        QVERIFY(rig.shows("replySummary", "first token after")
                && rig.shows("timeline", "reply edited by you"));
        rig.screenshot("breakpoint-command");
        QVERIFY(rig.click("approve") && rig.find("sendRequest"));
        QCOMPARE(contentOf(rig.file("porto.md")), "Day 1");
        QVERIFY(rig.click("continueRun") && rig.finishes());
        rig.find<QListWidget>("breakpoints")->setCurrentRow(0);
        QVERIFY(rig.click("removeBreakpoint"));
        QTRY_VERIFY(!rig.visible("breakpointBar"));
    }

    void keepsAnEditAndWritesAReply()
    {
        WindowRig rig;
        rig.options.strategy = "tools";
        rig.options.approval.mode = ApprovalMode::All;
        rig.options.breakpoints = {{.step = 1}};
        rig.model.say("Planned.");
        rig.start();
        QVERIFY(rig.click("editPrompt"));
        QTest::keyClicks(rig.find("sectionEditor"), " Hurry!");
        QVERIFY(pick(rig, "editScope", 1)
                && rig.shows("editPromise", "keeps your wording for the rest of this run"));
        rig.screenshot("breakpoint-scope");
        QVERIFY(rig.click("writeReply"));
        rig.find<CodeEditor>("writtenReply")
            ->setText("===== call write_to_file\n{\"filename\": \"plan.md\", \"text\": \"Day 1\"}");
        QVERIFY(rig.shows("sendRequest", "Use my reply"));
        rig.screenshot("breakpoint-write");
        QVERIFY(rig.click("sendRequest") && rig.finishes());
        QCOMPARE(contentOf(rig.file("plan.md")), "Day 1");
        QCOMPARE(rig.model.requests().size(), 1);
        QCOMPARE(pairingFault(rig.model.requests()), "");
        QVERIFY(rig.model.requests().first().body.contains("Hurry!") && lists(rig, "Keep your edit"));

        QVERIFY(turnTo(rig, "Origins") && rig.shows("origins", "A command's result in step 1")
                && rig.shows("origins", "Edited by you"));
        rig.screenshot("inspector-origins");
        QVERIFY(turnTo(rig, "Diff") && rig.shows("requestDiff", "+[assistant: call, step 1 write_to_file]"));
        rig.screenshot("inspector-diff");
        QVERIFY(pick(rig, "diffAgainst", 1));
        QTRY_VERIFY(!rig.text("requestDiff").contains("+[assistant"));
        VERIFY_SAYS(rig.text("requestDiff"), "Hurry!");
        QVERIFY(turnTo(rig, "JSON") && rig.click("copyCurl"));
        rig.screenshot("inspector-curl");
        VERIFY_SAYS(QApplication::clipboard()->text().right(400), rig.model.baseUrl() + "/chat/completions");
    }

    void readsAndSearchesTheWholePrompt()
    {
        WindowRig rig;
        rig.options.strategy = "tools";
        rig.options.agent.goals = {"Größe: find the Needle, and then the other needle"};
        rig.options.holdPrompts = true;
        rig.start();
        QVERIFY(rig.find("sendRequest"));
        rig.find<QCheckBox>("readWholePrompt")->click();
        QVERIFY(rig.shows("wholePrompt", "[system]")
                && rig.shows("wholePrompt", "[tool on offer: read_file]"));
        const auto *whole = rig.find<CodeEditor>("wholePrompt");
        QVERIFY(rig.type("findInPrompt", "NEEDLE") && rig.shows("promptMatches", "1 of 2"));
        QCOMPARE(whole->selectedText(), "Needle");
        QTest::keyClick(rig.find("findInPrompt"), Qt::Key_Return);
        QCOMPARE(whole->selectedText(), "needle");
        rig.screenshot("inspector-whole");
        QVERIFY(rig.click("nextInPrompt") && rig.shows("promptMatches", "1 of 2"));
        QVERIFY(rig.type("findInPrompt", "haystack") && rig.shows("promptMatches", "Not found"));
        QVERIFY(rig.click("editPrompt") && rig.find("sectionEditor"));
    }

    void savesOrRevertsATriedEdit()
    {
        WindowRig rig;
        rig.model.finish("Planned.");
        rig.start();
        QVERIFY(rig.finishes() && rig.click("tryAgain"));
        auto *editor = rig.find("tryAgainTab")->findChild<CodeEditor *>("sectionEditor");
        const QString original = editor->text();
        editor->append(" Answer in Dutch.");
        QVERIFY(rig.click("saveTriedTemplate") && rig.shows("templateSaver", "Saved autogpt/next"));
        const TemplateFolder templates(rig.engine->dataFolder());
        QCOMPARE(templates.text("autogpt/next")->trimmed(), original + " Answer in Dutch.");
        QVERIFY(rig.click("undoTemplateSave") && !templates.isChanged("autogpt/next"));
        QVERIFY(rig.click("saveTriedTemplate") && templates.save("autogpt/next", "My own."));
        QVERIFY(rig.click("undoTemplateSave") && rig.shows("templateSaver", "Nothing was undone"));
        QCOMPARE(templates.text("autogpt/next")->trimmed(), "My own.");
        QVERIFY(rig.click("saveTriedTemplate") && rig.click("undoTemplateSave"));
        QCOMPARE(templates.text("autogpt/next")->trimmed(), "My own.");
        QVERIFY(rig.click("revertTry"));
        QCOMPARE(editor->text(), original);
        QVERIFY(rig.click("closeTries") && !rig.visible("tryAgainTab"));
    }

    void triesAgainSideBySide()
    {
        WindowRig rig;
        rig.model.finish("Planned.");
        rig.start();
        QVERIFY(rig.finishes() && rig.shows("timeline", "Planned."));
        const QString timeline = rig.text("timeline");
        rig.model.setFallback([](const HttpRequest &request) {
            return request.json()["model"] == "gone" ? errorOf(404, "No such model.")
                                                     : streamOf("From " + request.json()["model"].toString());
        });
        QVERIFY(rig.click("tryAgain"));
        auto *dialog = rig.find("tryAgainTab");
        QVERIFY(dialog);
        dialog->findChild<CodeEditor *>("sectionEditor")->setText("Answer in Dutch.");
        QVERIFY(rig.type("tryModels", "gpt-4o, gone") && rig.click("sendTries") && rig.find("sendTries"));
        QStringList replies;
        for (const CodeEditor *editor : dialog->findChildren<CodeEditor *>("replyText")) {
            if (editor->isVisible())
                replies.append(editor->text());
        }
        QCOMPARE(replies.size(), 3);
        QVERIFY(rig.shows("tryAgreement", "2 of 2: From gpt-4o"));
        QCOMPARE(replies.count("From gpt-4o"), 2);
        QVERIFY(rig.shows("tryState", "gone") && rig.shows("tryTotal", "outside the run"));
        VERIFY_SAYS(rig.prompt(4), "Answer in Dutch.");
        saveScreenshot(dialog, "try-again");

        // Closing breaks off a call that hangs.
        rig.model.respond({.ending = HttpResponse::Ending::Hang});
        QVERIFY(rig.click("sendTries"));
        dialog->close();
        QCOMPARE(rig.text("timeline"), timeline);
    }
};

REINS_TEST(BreakpointWindowTest)

} // namespace reins::test

#include "BreakpointWindowTest.moc"
