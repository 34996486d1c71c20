#include "WindowRig.h"
#include "prompts/TemplateFolder.h"
#include "support/TestRegistry.h"

#include <QAction>
#include <QTreeWidget>

namespace reins::test {

class TemplatePageTest : public QObject
{
    Q_OBJECT

    static QTreeWidgetItem *choose(const WindowRig &rig, const QString &name)
    {
        auto *list = rig.find<QTreeWidget>("templateList");
        QTreeWidgetItem *item = list->findItems(name, Qt::MatchRecursive).first();
        list->scrollToItem(item);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(item).center());
        return item;
    }

    static void open(const WindowRig &rig) { rig.window->findChild<QAction *>("editTemplates")->trigger(); }

private slots:
    void savesChecksAndResets()
    {
        WindowRig rig;
        const TemplateFolder folder(rig.engine->dataFolder());
        open(rig);
        const QTreeWidgetItem *goals = choose(rig, "goals");
        QVERIFY(rig.shows("placeholders", "{{goals}}"));
        QVERIFY(rig.type("templateText", "Your quest: {{gaols}}"));
        QVERIFY(rig.click("saveTemplate"));
        QVERIFY(rig.shows("templateStatus", "Unknown placeholder: {{gaols}}"));
        QVERIFY(!folder.isChanged("autogpt/goals"));
        rig.screenshot("templates");

        QVERIFY(rig.type("templateText", "Your quest"));
        QVERIFY(rig.click("saveTemplate"));
        QVERIFY(rig.shows("templateStatus", "Saved without {{goals}}"));
        QCOMPARE(goals->text(1), "changed");

        QVERIFY(rig.click("resetTemplate"));
        QCOMPARE(rig.text("templateText"), TemplateFolder::shipped("autogpt/goals"));
        QVERIFY(!folder.isChanged("autogpt/goals"));
        QCOMPARE(goals->text(1), "");
        QTest::keyClick(rig.find("templateText"), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(rig.text("templateText"), "Your quest");
    }

    void findsATemplateByItsWording()
    {
        const WindowRig rig;
        open(rig);
        QVERIFY(rig.shows("templateText", TemplateFolder::shipped("autogpt/constraints")));
        const QTreeWidgetItem *goals = choose(rig, "goals");
        QVERIFY(rig.type("templateFilter", "never GUESS what a tool"));
        QCOMPARE(rig.text("templateText"), TemplateFolder::shipped("react/instructions"));
        QVERIFY(goals->isHidden() && goals->parent()->isHidden());
        QVERIFY(rig.type("templateFilter", "autogpt/go"));
        QVERIFY(!goals->isHidden() && !goals->parent()->isHidden() && goals->isSelected());
    }

    void keepsEditsOnSwitchingAndClosing()
    {
        WindowRig rig;
        open(rig);
        const QTreeWidgetItem *goals = choose(rig, "goals");
        QVERIFY(rig.type("templateText", "Your quest: {{goals}}"));
        choose(rig, "performance");
        QCOMPARE(goals->text(1), "not saved");
        QVERIFY(rig.type("templateText", "Be {{brief}}."));
        choose(rig, "goals");
        QCOMPARE(rig.text("templateText"), "Your quest: {{goals}}");

        QVERIFY(rig.click("closeSettings"));
        QVERIFY(rig.click("saveAllSettings"));
        QVERIFY(rig.shows("templateStatus", "{{brief}}"));
        QVERIFY(rig.type("templateText", "Be brief."));
        QVERIFY(rig.click("closeSettings"));
        QVERIFY(rig.click("saveAllSettings"));
        QTRY_VERIFY(!rig.visible("templates"));

        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.finishes());
        QVERIFY(rig.prompt(0).contains("Your quest: 1. Write a plan") && rig.prompt(0).contains("Be brief."));
    }
};

REINS_TEST(TemplatePageTest)

} // namespace reins::test

#include "TemplatePageTest.moc"
