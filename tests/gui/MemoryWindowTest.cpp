#include "WindowRig.h"
#include "support/TestRegistry.h"
#include "ui/memory/SearchableList.h"

#include <QTreeView>

namespace reins::test {

class MemoryWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void searchesReadsAndDeletesMemories()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::All;
        rig.options.historyCap = 600;
        rig.model.setFallback([step = std::make_shared<int>(0)](const HttpRequest &request) {
            if (request.headers.value("x-reins-purpose") == "summary")
                return streamOf("So far it has noted the trams.");
            if (++*step > 10)
                return streamOf(proposalText("task_complete", {{"reason", "Done."}}));
            return streamOf(
                proposalText("remember", {{"text", QString("Tram %1 runs along the river.").arg(*step)}}));
        });
        rig.start();
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("timeline", "Summary\tShow"));
        QTRY_VERIFY(rig.find("usageBar")->accessibleDescription().contains("estimated"));
        rig.press(Qt::Key_7);
        QVERIFY(rig.shows("memoryText", "noted the trams"));
        QVERIFY(!rig.visible("deleteMemory")->isEnabled());
        rig.screenshot("memory");

        QVERIFY(rig.type("memorySearch", "tram 7"));
        auto *list = rig.find<QTreeView>("memoryList");
        QVERIFY(list);
        QTest::keyClick(list, Qt::Key_A, Qt::ControlModifier);
        QVERIFY(rig.shows("memoryText", "Tram 7 runs"));
        QVERIFY(rig.click("deleteMemory"));
        QVERIFY(rig.click("keepMemory"));
        QVERIFY(rig.click("deleteMemory"));
        rig.screenshot("forget");
        QVERIFY(rig.click("confirmForget"));
        QVERIFY(rig.shows("memoryEmpty", "Nothing matches"));
        QVERIFY(rig.type("memorySearch", "tram 8"));
        QVERIFY(rig.find("memoryList"));
    }

    void correctsEstimatesByTheServersCount()
    {
        WindowRig rig;
        rig.options.holdPrompts = true;
        rig.options.contextWindow = 32000;
        rig.options.approval.mode = ApprovalMode::All;
        rig.model.respond(withUsage(streamOf(proposalText("list_files", {{"directory", "."}})),
                                    {.promptTokens = 2500, .completionTokens = 50}));
        rig.start();
        QVERIFY(rig.click("sendRequest"));
        QVERIFY(rig.shows("timeline", "Step 2"));
        QTRY_VERIFY(rig.find("usageBar")->accessibleDescription().contains("corrected by the server"));
        const QString shown = rig.find("usageBar")->accessibleDescription();
        QVERIFY2(QLocale().toInt(shown.section(' ', 0, 0).mid(1)) > 2000, qPrintable(shown));
    }

    void flagsAddressesThatTheRunNeverSaw()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::All;
        rig.model.propose("write_to_file",
                          {{"filename", "notes/plan.md"}, {"text", "See https://made.example/up"}});
        rig.model.finish("As https://also.example/invented says.");
        rig.start();
        QVERIFY(rig.finishes());
        const QString answer = rig.text("timeline").section("\nAnswer", -1);
        QVERIFY2(answer.contains("never saw") && answer.contains("made.example/up"), qPrintable(answer));
        rig.press(Qt::Key_6);
        QVERIFY(rig.shows("unseenLinks", "2 addresses"));
        QCOMPARE(rig.find<QTreeView>("sourcesList")->model()->rowCount(), 2);

        QVERIFY(rig.clickLink("notes/plan.md"));
        QVERIFY(rig.find("workspaceTree"));
        QTRY_COMPARE(rig.visible<QTreeView>("workspaceTree")->currentIndex().data(), "plan.md");
    }

    void keepsASelectionAmongThousandsOfRows()
    {
        SearchableList shelf("shelf", {}, {});
        QList<ListRow> rows;
        for (int id = 0; id < 20'000; ++id)
            rows.append({id, "Step", QString("Fact %1").arg(id)});
        shelf.replaceRows(rows);
        shelf.show();
        shelf.choose(12'345);
        rows.prepend({-5, "Step", "Newer"});
        shelf.replaceRows(rows);
        QCOMPARE(shelf.selectedIds(), QList<qint64>{12'345});
    }
};

REINS_TEST(MemoryWindowTest)

} // namespace reins::test

#include "MemoryWindowTest.moc"
