#include "WindowRig.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"
#include "ui/editor/CodeEditor.h"
#include "ui/wizard/AdvancedForm.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QTabWidget>
#include <QTreeView>

namespace reins::test {

class ToolsWindowTest : public QObject
{
    Q_OBJECT

    static QList<ToolCall> setUpTwoReads(WindowRig &rig)
    {
        rig.options.strategy = "tools";
        rig.options.agent = {};
        rig.options.task = "Which is taller, the tower or the mast?";
        makeFile(rig.file("tower.txt"), "57 metres");
        makeFile(rig.file("mast.txt"), "80 metres");
        return {callOf("call_1", "read_file", {{"filename", "tower.txt"}}),
                callOf("call_2", "read_file", {{"filename", "mast.txt"}})};
    }

    /// Waits for a row whose text has this part, and chooses it.
    static bool chooseSection(const WindowRig &rig, const QString &part)
    {
        auto *table = rig.find<QTreeView>("sections");
        const auto found = [&] {
            const QAbstractItemModel *model = table->model();
            return model->match(model->index(0, 2), Qt::DisplayRole, part, 1, Qt::MatchContains).value(0);
        };
        if (table == nullptr || !WindowRig::waitFor([&] { return found().isValid(); }))
            return false;
        table->setCurrentIndex(found());
        return true;
    }

private slots:
    void showsCallsAsTheyArriveAndRunsThem()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::Reads;
        const HttpResponse reply = streamOfCalls(setUpTwoReads(rig), "I will read both notes.");
        HttpResponse begun = reply;
        begun.chunks.resize(3);
        begun.ending = HttpResponse::Ending::Hang;
        rig.model.respond(begun);
        rig.start();
        QVERIFY(rig.shows("timeline", "Thought\tI will read both notes."));
        QVERIFY(rig.shows("timeline", "Calls\tread_file {"));
        rig.screenshot("tools-streaming");

        rig.model.respond(reply);
        rig.model.say("The mast, by 23 metres.");
        const QString run = await(rig.engine->runs())->first().id;
        rig.engine->stop(run);
        QVERIFY(rig.shows("timeline", "not finished"));
        QVERIFY(await(rig.engine->resume(run, rig.options, {})));
        QVERIFY(rig.finishes());
        for (const QString &part :
             QStringList{"I will read both notes.", "Read   tower.txt", "Read   mast.txt", "by 23 metres"})
            QVERIFY(rig.shows("timeline", part));
        QVERIFY(!rig.text("timeline").contains("Calls\t"));
        rig.screenshot("tools");
    }

    void sendsEditedCallsAndResultsAsShown_data()
    {
        QTest::addColumn<QString>("api");
        QTest::newRow("chat") << "chat";
        QTest::newRow("responses") << "responses";
        QTest::newRow("messages") << "messages";
    }

    void sendsEditedCallsAndResultsAsShown()
    {
        QFETCH(const QString, api);
        WindowRig rig;
        rig.options.api = enumNamed<Api>(api).value();
        rig.options.approval.mode = ApprovalMode::Reads;
        rig.options.holdPrompts = true;
        rig.model.setFallback([calls = setUpTwoReads(rig)](const HttpRequest &request) {
            return !request.body.contains("call_2") ? replyTo(request, {}, calls)
                                                    : replyTo(request, "The mast.");
        });
        rig.start();
        QVERIFY(rig.click("sendRequest"));
        QVERIFY(chooseSection(rig, "\"mast.txt\"") && rig.find("sendRequest"));
        const QAbstractItemModelTester tester(rig.find<QTreeView>("sections")->model());
        QVERIFY(rig.shows("sectionCall", "read_file, as call_2"));
        rig.screenshot("tools-inspector-" + api);
        auto *editor = rig.find<CodeEditor>("sectionEditor");
        editor->setText("{");
        QVERIFY(rig.shows("sectionCall", "not a JSON object"));
        editor->setText("{\"filename\": \"pole.txt\"}");
        QVERIFY(chooseSection(rig, "80 metres"));
        editor->setText("9 metres");
        QVERIFY(chooseSection(rig, "57 metres") && rig.click("removeMessage"));

        auto *tabs = rig.find<QTabWidget>("requestTabs");
        tabs->setCurrentIndex(1);
        QVERIFY(rig.shows("requestApi", protocolOf(rig.options.api).title));
        QVERIFY(rig.shows("requestTools", "read_file"));
        rig.screenshot("tools-parameters-" + api);
        tabs->setCurrentIndex(2);
        QVERIFY(rig.click("copyJson") && rig.click("sendRequest") && rig.finishes());

        const HttpRequest sent = rig.model.requests().last();
        QCOMPARE(sent.body, QApplication::clipboard()->text().toUtf8());
        QVERIFY(sent.body.contains("pole.txt") && !sent.body.contains("call_1"));
        QCOMPARE(sent.body.contains("sealed"), api == "responses");
        QVERIFY(resultOf(sent, "call_2").startsWith("9 metres"));
        QCOMPARE(pairingFault({sent}), QString());
    }

    void editsAToolAndSaysWhereTheCacheBreaks()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::Reads;
        rig.options.breakpoints = {{.step = 3}};
        const QList<ToolCall> calls = setUpTwoReads(rig);
        rig.model.respond(withUsage(streamOfCalls(calls.first(1)), {.promptTokens = 1400}));
        rig.model.respond(
            withUsage(streamOfCalls(calls.last(1)), {.promptTokens = 1500, .cachedTokens = 1200}));
        rig.model.say("The mast.");
        rig.start();
        QVERIFY(rig.find("sendRequest") && chooseSection(rig, "Read a"));
        rig.find<CodeEditor>("sectionEditor")->setText("Shows a file, slowly.");
        QTRY_VERIFY(rig.find("usageBar")->accessibleDescription().contains("cache breaks at “read_file”"));
        rig.screenshot("tools-description");
        QVERIFY(rig.click("sendRequest") && rig.finishes());
        QVERIFY(rig.model.requests().last().body.contains(R"("description":"Shows a file, slowly.")"));
    }

    void offersTheApiAmongTheExtras()
    {
        AdvancedForm form;
        RunOptions options{.api = Api::Chat};
        form.setOptions(options, {});
        auto *choice = form.findChild<QComboBox *>("api");
        QCOMPARE(choice->currentText(), "Chat Completions");
        choice->setCurrentText("Responses");
        form.applyTo(options);
        QCOMPARE(options.api, Api::Responses);
    }
};

REINS_TEST(ToolsWindowTest)

} // namespace reins::test

#include "ToolsWindowTest.moc"
