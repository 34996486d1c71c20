#include "engine/fork/Fork.h"
#include "engine/replay/Replay.h"
#include "prompts/TemplateFolder.h"
#include "prompts/TemplateMatch.h"
#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

#include <QDir>

namespace reins::test {

class LastingEditsTest : public QObject
{
    Q_OBJECT

    static ChatRequest withTextBefore(ChatRequest request, const QString &label, const QString &text)
    {
        for (Message &message : request.messages) {
            QList<Section> sections = message.sections();
            for (Section &section : sections) {
                if (section.label == label)
                    section.text.prepend(text);
            }
            message = Message(message.role(), sections);
        }
        return request;
    }

    static Hold startHeld(EngineRig &rig, int steps, int heldStep = 1)
    {
        rig.options.breakpoints = {{.step = heldStep}};
        for (int step = 1; step < steps; ++step)
            rig.model.propose("write_to_file",
                              {{"filename", QString::number(step)}, {"text", QString("tea ").repeated(200)}});
        rig.model.finish("Done.");
        rig.start();
        return rig.nextHold();
    }

    static bool replays(EngineRig &rig)
    {
        const Result<ReplayReport> report = await(replayRun(*rig.engine, rig.run));
        return report && !report->difference;
    }

private slots:
    void findsTheTemplateOfAnEdit_data()
    {
        QTest::addColumn<QString>("edited");
        QTest::addColumn<QString>("changed");
        QTest::newRow("wording") << "Hurry, Ann: 3 steps are left."
                                 << "Hurry, {{name}}: {{n}} steps are left.";
        QTest::newRow("moved") << "3 steps are left for Ann." << "{{n}} steps are left for {{name}}.";
        QTest::newRow("same number") << "Use 3 words. Dear Ann, 3 steps are left."
                                     << "Use 3 words. Dear {{name}}, {{n}} steps are left.";
        QTest::newRow("value") << "Dear Ann, 30 steps are left." << "";
        QTest::newRow("placeholder") << "Dear Ann, 3 steps are {{left}}." << "";
    }

    void findsTheTemplateOfAnEdit()
    {
        QFETCH(const QString, edited);
        QFETCH(const QString, changed);
        QCOMPARE(editedTemplate("Dear {{name}}, {{n}} steps are left.", "Dear Ann, 3 steps are left.", edited)
                     .value_or(QString()),
                 changed);
    }

    void aToolsDescriptionLastsAsLongAsAsked_data()
    {
        QTest::addColumn<QString>("scope");
        QTest::addColumn<QString>("seen");
        QTest::newRow("once") << "once" << "1000";
        QTest::newRow("run") << "run" << "1110";
        QTest::newRow("template") << "template" << "1111";
    }
    void aToolsDescriptionLastsAsLongAsAsked()
    {
        QFETCH(const QString, scope);
        QFETCH(const QString, seen);
        EngineRig rig;
        rig.options.strategy = "tools";
        rig.options.breakpoints = {{.step = 1}};
        for (const QString &file : QStringList{"a", "b"})
            rig.model.respond(streamOfCalls({callOf(file, "read_file", {{"filename", file}})}));
        rig.model.setFallback([](const HttpRequest &) { return streamOf("Done."); });
        rig.start();
        const Hold hold = rig.nextHold();
        ChatRequest edited = requestIn(hold);
        std::ranges::find(edited.tools, QString("read_file"), &Tool::name)->description =
            "Shows a file, slowly.";
        rig.decide(hold,
                   decision::SendRequest{edited, enumNamed<EditScope>(scope).value_or(EditScope::Once)});
        QCOMPARE(rig.end()["answer"], "Done.");
        QVERIFY(replays(rig));
        rig.run.clear();
        rig.options.breakpoints.clear();
        rig.runToEnd();
        QString found;
        for (const HttpRequest &request : rig.model.requests())
            found += QString::number(request.body.count("Shows a file, slowly."));
        QCOMPARE(found, seen);
    }

    void lastsAsLongAsAsked_data()
    {
        QTest::addColumn<QString>("scope");
        QTest::addColumn<QString>("seen");
        QTest::newRow("once") << "once" << "1000";
        QTest::newRow("run") << "run" << "1230";
        QTest::newRow("template") << "template" << "1231";
    }

    /// The history gains the section at each step, with a new value. The run is resumed before the third, and
    /// another run follows.
    void lastsAsLongAsAsked()
    {
        QFETCH(const QString, scope);
        QFETCH(const QString, seen);
        EngineRig rig;
        const Hold hold = startHeld(rig, 3);
        rig.engine->setBreakpoints(rig.run, {{.holds = Breakpoint::Holds::Reply, .step = 2}});
        rig.decide(hold,
                   decision::SendRequest{.request = withTextBefore(requestIn(hold), "budget", "Hurry! "),
                                         .scope = enumNamed<EditScope>(scope).value()});
        QCOMPARE(rig.nextHold().step, 2);
        rig.restart();
        rig.options = await(rig.engine->options(rig.run)).value();
        rig.options.breakpoints.clear();
        QCOMPARE(rig.runToEnd()["steps"], 3);
        QVERIFY(replays(rig));
        VERIFY_SAYS(rig.prompt(2), "48 steps");

        rig.run.clear();
        rig.options.lastingEdits.clear();
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["status"], "finished");
        QString counts;
        for (const HttpRequest &request : rig.model.requests())
            counts += QString::number(request.body.count("Hurry! "));
        QCOMPARE(counts, seen);
        QCOMPARE(TemplateFolder(rig.dataFolder()).isChanged("autogpt/budget"), scope == "template");
    }

    void keepsAnAdditionAModelAndAnEditOfTheHistory()
    {
        EngineRig rig;
        const Hold hold = startHeld(rig, 3, 2);
        ChatRequest edited = withTextBefore(requestIn(hold), "result, step 1", "Corrected. ");
        edited.messages.append(Message(role::user, {{.label = "added", .text = "Answer in Dutch."}}));
        edited.model = "gpt-5-mini";
        rig.decide(hold, decision::SendRequest{.request = edited, .scope = EditScope::Run});
        QCOMPARE(rig.end()["status"], "finished");
        const QJsonObject last = rig.model.requests().last().json();
        QCOMPARE(last["model"], "gpt-5-mini");
        QVERIFY(last.contains("max_completion_tokens"));
        QCOMPARE(rig.prompt(2).count("Corrected. "), 1);
        QVERIFY(rig.prompt(2).trimmed().endsWith("Answer in Dutch."));
        QVERIFY(replays(rig));
        QCOMPARE(await(forkPoint(*rig.engine, rig.run, 1))->options.lastingEdits.size(), 0);
        QCOMPARE(await(forkPoint(*rig.engine, rig.run, 2))->options.lastingEdits.size(), 3);
    }

    void anEditCanBeTakenBackAndIsNotHeldAgainAfterAFailure()
    {
        EngineRig rig;
        rig.options.breakpoints = {{.step = 1}};
        rig.model.propose("list_files", {{"directory", "."}});
        rig.model.respond(errorOf(401, "Wrong key."));
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), "");
        const Hold hold = rig.nextHold();
        rig.decide(hold, decision::SendRequest{.request = withTextBefore(requestIn(hold), "goals", "Hurry! "),
                                               .scope = EditScope::Run});
        QCOMPARE(rig.end()["status"], "failed");
        const LastingEdit edit = await(rig.engine->options(rig.run))->lastingEdits.value(0);
        QVERIFY(await(rig.engine->dropLastingEdit(rig.run, edit)).has_value());
        rig.options = await(rig.engine->options(rig.run)).value();
        QCOMPARE(rig.runToEnd()["status"], "finished");
        QVERIFY(rig.prompt(1).contains("Hurry!") && !rig.prompt(2).contains("Hurry!"));
        QCOMPARE(rig.events(EventType::Request).size(), 3);
    }

    void theJournalStillGrowsLinearly()
    {
        const auto bytesOfRun = [](EditScope scope) {
            EngineRig rig;
            rig.options.contextWindow = 100'000;
            const Hold hold = startHeld(rig, 40);
            rig.decide(hold,
                       decision::SendRequest{.request = withTextBefore(requestIn(hold), "goals", "Hurry! "),
                                             .scope = scope});
            const bool finished = rig.end()["status"] == "finished";
            rig.engine.reset();
            return finished ? QFileInfo(QDir(rig.dataFolder()).filePath("journal.sqlite")).size() : 0;
        };
        const qint64 plain = bytesOfRun(EditScope::Once);
        const qint64 edited = bytesOfRun(EditScope::Run);
        QVERIFY2(edited > plain && edited < 2 * plain,
                 qPrintable(QString("%1 and %2").arg(plain).arg(edited)));
    }
};

REINS_TEST(LastingEditsTest)

} // namespace reins::test

#include "LastingEditsTest.moc"
