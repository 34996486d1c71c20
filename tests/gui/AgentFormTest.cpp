#include "ui/common/AgentForm.h"
#include "FormDriver.h"
#include "support/TestRegistry.h"

#include <QSignalSpy>

namespace reins::test {

class AgentFormTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsWhatTheUserLeavesAlone()
    {
        AgentProfile agent{
            "Scout", "Two\r\nlines", {"a\nb\n", "10\u00a0km", "<b>c</b>", "d", "e", "f", "g"}, {"x\ny"}};
        AgentForm form;
        form.setAgent(agent);
        QCOMPARE(form.agent(), agent);

        FormDriver(&form).fill("goal4", "changed");
        agent.goals[3] = "changed";
        QCOMPARE(form.agent(), agent);
    }

    void addsAndRemovesGoals()
    {
        AgentForm form;
        form.setAgent({"Scout", "", {"first", "last"}});
        form.show();
        const FormDriver ui(&form);
        const QSignalSpy changes(&form, &AgentForm::changed);

        QTest::keyClick(ui.get("goal1"), Qt::Key_Return);
        ui.fill("goal2", "middle");
        ui.click("addGoal");
        QCOMPARE(form.agent().goals, QStringList({"first", "middle", "last"}));
        const qsizetype before = changes.size();
        ui.click("removeGoal1");
        QCOMPARE(form.agent().goals, QStringList({"middle", "last"}));
        QCOMPARE(changes.size(), before + 1);
    }
};

REINS_TEST(AgentFormTest)

} // namespace reins::test

#include "AgentFormTest.moc"
