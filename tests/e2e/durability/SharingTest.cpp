#include "../CliBench.h"
#include "Errands.h"
#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QTest>

#include <algorithm>
#include <array>
#include <vector>

namespace reins::test {

class SharingTest : public QObject
{
    Q_OBJECT

    static std::unique_ptr<CliProcess> beside(const EngineRig &window, const QStringList &arguments)
    {
        return std::make_unique<CliProcess>(
            arguments + QStringList{"--json", "--data-dir", window.dataFolder()},
            QHash<QString, QString>{{"HOME", window.folder.filePath("home")}});
    }

private slots:
    void runsSideBySideInANewFolder()
    {
        EngineRig window;
        window.model.setFallback(errandsFor("autogpt", 9, 100));
        makeFile(window.folder.filePath("agent.yaml"), "ai_name: A\nai_role: b\nai_goals:\n- c\n");
        std::array<ScriptedModel, 6> models;
        std::vector<std::unique_ptr<CliProcess>> terminals;
        for (auto *model = models.begin(); const QString &strategy : strategyNames()) {
            model->setFallback(errandsFor(strategy, 4, 100));
            terminals.push_back(
                beside(window, {"run", "-c", "--strategy", strategy, "--agent",
                                window.folder.filePath("agent.yaml"), "--model", "scripted", "--base-url",
                                (model++)->baseUrl(), "--workspace", window.folder.filePath(strategy)}));
        }
        QCOMPARE(window.runToEnd().value("status"), "finished");

        for (const std::unique_ptr<CliProcess> &terminal : terminals) {
            QVERIFY2(terminal->finish() == 0, terminal->errors().constData());
            QCOMPARE(await(window.engine->events(terminal->run()))->size(), terminal->events().size());
        }
        const QList<RunSummary> runs = *await(window.engine->runs());
        QCOMPARE(std::ranges::count(runs, RunStatus::Finished, &RunSummary::status), 7);
    }

    void oneOfSeveralGetsToWriteARun()
    {
        EngineRig window;
        window.options.approval.mode = ApprovalMode::Ask;
        window.model.propose("append_to_file", {{"filename", "a"}, {"text", "once"}});
        window.model.finish("Done.");
        QCOMPARE(window.start(), QString());
        window.nextHold();
        for (const QStringList &arguments : {QStringList{"resume", window.run}, {"delete", window.run}}) {
            const auto refused = beside(window, arguments);
            QVERIFY(refused->finish() > 0);
            VERIFY_SAYS(QString::fromUtf8(refused->errors()), "is running");
        }
        window.restart();

        std::array<std::unique_ptr<CliProcess>, 4> rivals;
        for (std::unique_ptr<CliProcess> &rival : rivals)
            rival = beside(window, {"resume", window.run});
        QList<CliProcess *> writers;
        for (const std::unique_ptr<CliProcess> &rival : rivals) {
            if (rival->waitFor("Run it?"))
                writers.append(rival.get());
            else
                VERIFY_SAYS(QString::fromUtf8(rival->errors()).toLower(), "another");
        }
        QCOMPARE(writers.size(), 1);
        QCOMPARE(await(window.engine->findRun(window.run))->status, RunStatus::Running);
        VERIFY_SAYS(window.resume(), "another window or terminal");
        VERIFY_SAYS(await(window.engine->sendMessage(window.run, "Hello")).error(), "another window");
        QCOMPARE(writers.first()->finish("y\n"), 0);
        QCOMPARE(contentOf(window.file("a")), "once");
    }
};

REINS_TEST(SharingTest)

} // namespace reins::test

#include "SharingTest.moc"
