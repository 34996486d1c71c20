#include "engine/replay/Replay.h"
#include "prompts/TemplateFolder.h"
#include "sandbox/Sandbox.h"
#include "support/Await.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QDir>

namespace reins::test {

class ReplayTest : public QObject
{
    Q_OBJECT

    static void extendTemplate(const EngineRig &rig, const QString &name)
    {
        QVERIFY(TemplateFolder(rig.dataFolder()).save(name, TemplateFolder::shipped(name) + "\nBe brief."));
    }

private slots:
    void matchesOfflineUntilATemplateChanges_data() { addStrategyRows(); }
    void matchesOfflineUntilATemplateChanges()
    {
        QFETCH(const QString, strategy);
        if ((strategy == "code" || strategy == "meta") && !Sandbox::probe())
            QSKIP("There is no sandbox.");
        EngineRig rig;
        scriptNote(rig, strategy);
        const QJsonObject end = rig.runToEnd();
        QCOMPARE(end["status"], "finished");
        const qsizetype contacts = rig.model.allRequests().size();
        const qsizetype events = await(rig.engine->events(rig.run))->size();
        QVERIFY(QDir(rig.options.workspace).removeRecursively());

        QCOMPARE(rig.replayDifference(), QString());
        const ReplayReport report = *await(replayRun(*rig.engine, rig.run));
        QCOMPARE(report.steps, end["steps"].toInt());
        QCOMPARE(report.requests, rig.model.requests().size());

        const QHash<QString, QString> templates{{"autogpt", "autogpt/next"}, {"react", "react/instructions"},
                                                {"code", "code/review"},     {"meta", "meta/evaluate"},
                                                {"graph", "graph/planner"},  {"tools", "tools/instructions"}};
        extendTemplate(rig, templates.value(rig.options.strategy));
        VERIFY_SAYS(rig.replayDifference(), "\n+Be brief.");
        QCOMPARE(rig.model.allRequests().size(), contacts);
        QCOMPARE(await(rig.engine->events(rig.run))->size(), events);
        QVERIFY(!QFile::exists(rig.options.workspace));
    }

    void namesTheFirstRequestThatDiffers()
    {
        EngineRig rig;
        scriptNote(rig, "autogpt");
        QCOMPARE(rig.runToEnd()["status"], "finished");
        extendTemplate(rig, "history/result");
        const ReplayReport report = *await(replayRun(*rig.engine, rig.run));
        const ReplayDifference difference = report.difference.value_or(ReplayDifference());
        QCOMPARE(difference.step, 2);
        QCOMPARE(difference.effect.text(), "step.0");
        QCOMPARE(report.requests, 1);
    }

    void takesOtherOptions()
    {
        EngineRig rig;
        scriptNote(rig, "tools");
        QCOMPARE(rig.runToEnd()["status"], "finished");
        RunOptions options = *await(rig.engine->options(rig.run));
        options.temperature = 1;
        QVERIFY(!await(replayRun(*rig.engine, rig.run, options))->difference);
        options.approval.deny = {"delete_file"};
        VERIFY_SAYS(
            await(replayRun(*rig.engine, rig.run, options))->difference.value_or(ReplayDifference()).diff,
            "-[tool delete_file]");
        options.strategy = "react";
        VERIFY_SAYS(await(replayRun(*rig.engine, rig.run, options)).error(), "keeps the run's strategy");
    }

    void followsWhatTheUserDidAndEndsWhereTheRunDoes()
    {
        EngineRig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        for (const QString &name : QStringList{"a", "b", "c"})
            rig.model.propose("write_to_file", {{"filename", name}, {"text", "tea"}});
        QCOMPARE(rig.start(), QString());
        rig.decide(rig.nextHold(), decision::RejectCommand{"Not a."});
        const Hold second = rig.nextHold();
        QVERIFY(await(rig.engine->sendMessage(rig.run, "Hurry.")));
        QVERIFY(await(rig.engine->changeAgent(rig.run, {"Scout", "keeps notes", {"Write c"}})));
        rig.decide(second, decision::RunCommand{.args = QJsonObject{{"filename", "b"}, {"text", "coffee"}}});
        QCOMPARE(rig.nextHold().step, 3);
        QCOMPARE(rig.replayDifference(), QString());
        QCOMPARE(await(replayRun(*rig.engine, rig.run))->requests, 3);
    }
};

REINS_TEST(ReplayTest)

} // namespace reins::test

#include "ReplayTest.moc"
