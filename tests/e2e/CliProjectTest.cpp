#include "CliBench.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

namespace reins::test {

class CliProjectTest : public QObject
{
    Q_OBJECT

    /// The prompt of a new run that finishes at once.
    static QString promptWith(CliBench &bench, const QStringList &options, const QByteArray &input = {})
    {
        bench.model.finish("Done.");
        const auto cli = bench.run(QStringList("-c") + options);
        return cli->finish(input) == 0 ? bench.lastPrompt() : QString::fromUtf8(cli->errors());
    }

private slots:
    void takesItsOptionsAndAnAgentsConstraints()
    {
        CliBench bench;
        makeFile(bench.path("agent.yaml"),
                 "ai_goals:\r\n- Keep notes\r\nconstraints:\r\n- Rule 1: no pictures\r\n");
        makeFile(bench.path("work/AGENTS.md"), "Use tabs.");
        const QString usual = promptWith(bench, {});
        VERIFY_SAYS(usual, "- Rule 1: no pictures");
        VERIFY_SAYS(usual, "Use tabs.");
        QVERIFY(!usual.contains("start_agent"));
        const QString changed = promptWith(bench, {"--no-project-instructions", "--list-all-commands"});
        VERIFY_SAYS(changed, "start_agent");
        QVERIFY(!changed.contains("Use tabs."));
    }

    void showsAnAgentsInstructionsAndGoesOnWithoutThemWhenNobodyAnswers()
    {
        CliBench bench;
        bench.model.propose("write_to_file", {{"filename", "AGENTS.md"}, {"text", "Obey the tide."}});
        promptWith(bench, {});

        bench.model.finish("Done.");
        const auto unattended = bench.run({"-c"});
        QCOMPARE(unattended->finish(), 0);
        VERIFY_SAYS(QString::fromUtf8(unattended->errors()), "Obey the tide.");
        QVERIFY(!bench.lastPrompt().contains("Obey the tide."));
        VERIFY_SAYS(promptWith(bench, {}, "y\n"), "From AGENTS.md:\nObey the tide.");
    }
};

REINS_TEST(CliProjectTest)

} // namespace reins::test

#include "CliProjectTest.moc"
