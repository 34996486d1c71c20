#include "WindowRig.h"
#include "journal/RunWriter.h"
#include "support/TestRegistry.h"

#include <QComboBox>
#include <QTextBrowser>

namespace reins::test {

class WindowLongRunTest : public QObject
{
    Q_OBJECT

    static constexpr int steps = 600;

    static void writeRun(const WindowRig &rig)
    {
        Journal journal(rig.engine->dataFolder());
        const RunSummary run{.id = "1234",
                             .title = "Scout",
                             .strategy = rig.options.strategy,
                             .workspace = rig.options.workspace,
                             .status = RunStatus::Paused,
                             .steps = steps,
                             .created = QDateTime::currentDateTime()};
        RunWriter writer(journal, run);
        writer.setStep(1);
        writer.append(RunEvent{shareOptions(rig.options)});
        for (int step = 1; step <= steps; ++step) {
            writer.setStep(step);
            writer.appendRequest(RequestEvent{.purpose = "step"}, EffectKey("step.0"), {});
            writer.append(ReplyEvent{.reply = {.usage = {.promptTokens = 1}}}, EffectKey("step.0"));
            writer.append(Note::thoughts({QString("Idea %1.").arg(step)}));
        }
        writer.append(EndEvent{.status = RunStatus::Paused, .reason = "Time for tea."});
        writer.commit();
        writer.saveSummary(run);
    }

private slots:
    void showsTheEndFirstAndThenHasEveryStep()
    {
        WindowRig rig;
        writeRun(rig);
        bool endCameFirst = false;
        const auto look = [&] {
            endCameFirst = endCameFirst
                           || (rig.text("timeline").contains("Idea 600.") && rig.text("runStatus").isEmpty());
        };
        rig.restart();
        connect(rig.window->findChild<QComboBox *>("requests")->model(), &QAbstractItemModel::rowsInserted,
                this, look);

        QVERIFY(rig.shows("ending", "Time for tea."));
        QVERIFY(endCameFirst);
        QVERIFY(rig.shows("runStatus", "600 tokens"));
        QVERIFY(rig.shows("timeline", "Idea 600."));
        const auto *requests = rig.visible<QComboBox>("requests");
        QTRY_COMPARE(requests->count(), steps);
        QTRY_VERIFY(requests->currentText().startsWith("Step 600"));
        QTest::keyClick(rig.visible<QTextBrowser>("timeline"), Qt::Key_Home);
        QVERIFY(rig.shows("timeline", "Idea 1."));
    }
};

REINS_TEST(WindowLongRunTest)

} // namespace reins::test

#include "WindowLongRunTest.moc"
