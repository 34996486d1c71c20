#include "CliBench.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QJsonArray>

namespace reins::test {

class CliBreakpointsTest : public QObject
{
    Q_OBJECT

    static void useEditor(CliBench &bench, const QByteArray &script)
    {
        makeFile(bench.path("editor"), script);
        bench.variables["EDITOR"] = "sh " + bench.path("editor");
    }

    static QString heldKinds(const CliProcess &cli)
    {
        QStringList kinds;
        for (const QJsonObject &held : cli.events("held"))
            kinds.append(held["kind"].toString());
        return kinds.join(' ');
    }

    /// Both outputs, or else what was wrong with the exit status.
    static QString outputOf(const CliBench &bench, const QStringList &arguments, int status = 0)
    {
        const auto cli = bench.cli(arguments);
        return cli->finish() == status ? QString::fromUtf8(cli->output() + cli->errors())
                                       : QString("Another status.");
    }

private slots:
    void stepsAndContinues()
    {
        CliBench bench;
        bench.proposeWrite("a");
        bench.proposeWrite("b");
        bench.model.finish("Done.");
        const auto cli = bench.run({"-c", "--break", "step=1"});
        QCOMPARE(cli->finish("what\np\nstep\ny\ny\ncontinue\n"), 0);
        QCOMPARE(heldKinds(*cli), "request reply command request");
        QCOMPARE(cli->events("held").first()["breakpoint"], "any request in step 1");
        VERIFY_SAYS(QString::fromUtf8(cli->errors()), "===== system");
    }

    void pausesAtTheEndOfInputAndResumesWithoutBreakpoints()
    {
        CliBench bench;
        bench.model.finish("Done.");
        const auto cli = bench.run({"-c", "--break", "reply"});
        QCOMPARE(cli->finish("e\n"), 3);
        VERIFY_SAYS(QString::fromUtf8(cli->errors()), "EDITOR is not set");
        QCOMPARE(bench.resume(cli->run(), {"--no-breaks"})->finish(), 0);
        QCOMPARE(bench.model.requests().size(), 1);
    }

    void editsAReplyAndWritesOneWithACall()
    {
        CliBench bench;
        useEditor(bench, R"(if grep -q Wrong "$1"; then sed -i s/Wrong/Right/ "$1"
else printf '===== call write_to_file\r\n{"filename": "a", "text": "tea"}\r\n' >> "$1"; fi)");
        bench.model.say("Wrong.");
        const auto cli = bench.run({"-c", "--strategy", "tools", "--break", "step=1", "--break", "reply"});
        QCOMPARE(cli->finish("r\ne\n"), 0);
        QCOMPARE(contentOf(bench.path("work/a")), "tea");
        QCOMPARE(cli->events("end").first()["answer"], "Right.");
        QCOMPARE(bench.model.requests().size(), 1);
        VERIFY_SAYS(outputOf(bench, {"inspect", cli->run()}), "1  step 1  step  reply written by you");
        VERIFY_SAYS(outputOf(bench, {"inspect", cli->run(), "--request", "2"}), "As edited   Right.");
    }

    void keepsAnEditInTheTemplate()
    {
        CliBench bench;
        useEditor(bench, R"(sed -i 's/^keep: once/keep: template/; s/^1\. Keep notes$/&\nBe brief./' "$1")");
        bench.proposeWrite("a");
        bench.model.finish("Done.");
        const auto cli = bench.run({"-c", "--break", "step=1"});
        QCOMPARE(cli->finish("e\n"), 0);
        QCOMPARE(bench.lastPrompt().count("Be brief."), 1);
        QVERIFY(contentOf(bench.path("data/prompts/autogpt/goals.txt")).contains("{{goals}}\nBe brief."));
        VERIFY_SAYS(outputOf(bench, {"inspect", cli->run(), "--request", "2", "--diff", "proposed"}),
                    "\n+Be brief.\n");
    }

    void inspectsAndTriesAgain()
    {
        CliBench bench;
        bench.proposeWrite("a");
        bench.model.finish("Done.");
        const auto cli = bench.run({"-c", "--price", "1,1"});
        QCOMPARE(cli->finish(), 0);
        const QString run = cli->run();
        const QString shown = outputOf(bench, {"show", run, "--json"});
        const auto inspect = [&](const QStringList &more) {
            return outputOf(bench, QStringList{"inspect", run, "--request", "last"} + more);
        };
        VERIFY_SAYS(inspect({}), "A command's result in step 1");
        VERIFY_SAYS(inspect({}), "first token");
        VERIFY_SAYS(inspect({"--diff", "previous"}), "+[user: result, step 1]");
        VERIFY_SAYS(inspect({"--curl"}), "\"$OPENAI_API_KEY\"");
        QCOMPARE(inspect({"--body"}).trimmed().toUtf8(), bench.model.requests().last().body);

        useEditor(bench, R"(sed -i 's/Keep notes/Brew tea/' "$1")");
        bench.model.setFallback([](const HttpRequest &request) {
            return request.json()["model"] == "gone" ? errorOf(404, "No such model.") : streamOf("Brewing.");
        });
        const auto tried = bench.cli({"try", run, "--request", "1", "--edit", "--times", "2", "--model",
                                      "scripted", "--model", "gone", "--json"});
        QCOMPARE(tried->finish(), 1);
        QCOMPARE(tried->events().size(), 4);
        QCOMPARE(tried->events().at(1)["reply"]["text"], "Brewing.");
        VERIFY_SAYS(tried->events().at(3)["error"].toString(), "gone");
        VERIFY_SAYS(bench.lastPrompt(), "Brew tea");
        QCOMPARE(outputOf(bench, {"show", run, "--json"}), shown);

        VERIFY_SAYS(outputOf(bench, {"inspect", run, "--request", "3"}, 2), "the run has 2");
        VERIFY_SAYS(outputOf(bench, {"inspect", run, "--curl"}, 2), "--request N");
        VERIFY_SAYS(outputOf(bench, {"try", run, "--request", "1", "--times", "21"}, 2), "at most 20");
        VERIFY_SAYS(outputOf(bench, {"try", run}, 2), "--request N is missing");
        VERIFY_SAYS(outputOf(bench, {"resume", run, "--break", "purpose=stpe"}, 2), "a known purpose");
    }
};

REINS_TEST(CliBreakpointsTest)

} // namespace reins::test

#include "CliBreakpointsTest.moc"
