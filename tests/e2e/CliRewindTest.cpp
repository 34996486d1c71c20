#include "CliBench.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QJsonArray>

namespace reins::test {

/// The subcommands changes, rewind, fork and replay.
class CliRewindTest : public QObject
{
    Q_OBJECT

    /// A finished run that overwrote a in step 1, and made b in step 2.
    struct Bench : CliBench
    {
        Bench()
        {
            makeFile(path("work/a"), "mine\n");
            model.propose("edit_file", {{"filename", "a"}, {"old", "mine"}, {"new", "tea"}});
            proposeWrite("b");
            model.finish("Done.");
            const auto first = run({"-c"});
            QCOMPARE(first->finish(), 0);
            id = first->run();
        }

        /// The exit status, and then both outputs.
        [[nodiscard]] QString say(const QString &subcommand, const QStringList &more = {},
                                  const QByteArray &input = {}) const
        {
            const auto process = cli(QStringList{subcommand, id} + more);
            const int status = process->finish(input);
            return QString("exit %1\n").arg(status)
                   + QString::fromUtf8(process->output() + process->errors());
        }

        QString id;
    };

private slots:
    void showsRewindsAndUndoesTheRewind()
    {
        Bench bench;
        VERIFY_SAYS(bench.say("changes", {"--step", "1"}), "-mine\n+tea");
        VERIFY_SAYS(bench.say("rewind", {"--step", "0", "--dry-run"}), "-tea\n+mine");
        QCOMPARE(contentOf(bench.path("work/a")), "tea\n");

        const auto rewind = bench.cli({"rewind", bench.id, "--step", "0", "--json"});
        QCOMPARE(rewind->finish(), 0);
        QCOMPARE(rewind->events("file").size(), 2);
        QCOMPARE(rewind->events().last()["restored"], QJsonValue(QJsonArray{"a", "b"}));
        QCOMPARE(contentOf(bench.path("work/a")), "mine\n");
        QVERIFY(!QFile::exists(bench.path("work/b")));
        VERIFY_SAYS(bench.say("show"), "Rewound to before the run");

        VERIFY_SAYS(bench.say("rewind", {"--undo", "--file", "b"}), "exit 0");
        QCOMPARE(QByteArray(contentOf(bench.path("work/a")) + contentOf(bench.path("work/b"))),
                 "mine\ntea\n");
        bench.model.finish("Seen.");
        QCOMPARE(bench.resume(bench.id)->finish(), 0);
        VERIFY_SAYS(bench.lastPrompt(), "- \"b\" (removed)");
    }

    void showsAllChangesAndAppliesAFork()
    {
        Bench bench;
        const auto changes = bench.cli({"changes", bench.id, "--json"});
        QCOMPARE(changes->finish(), 0);
        QCOMPARE(changes->events("file").size(), 2);
        QCOMPARE(changes->events().last()["change"], "added");
        VERIFY_SAYS(bench.say("apply"), "exit 2\nreins-cli: That run is not a fork");

        bench.proposeWrite("c");
        bench.model.finish("Forked.");
        const auto fork = bench.cli({"fork", bench.id, "--step", "1", "--json"});
        QCOMPARE(fork->finish(), 0);
        const auto apply = [&](const QStringList &more) {
            return bench.cli(QStringList{"apply", fork->run()} + more)->finish();
        };
        makeFile(bench.path("work/c"), "coffee\n");
        QCOMPARE(apply({"--dry-run"}), 0);
        QCOMPARE(apply({"--yes"}), 1);
        QVERIFY(QFile::exists(bench.path("work/b")));
        QCOMPARE(apply({"--conflicts", "fork"}), 0);
        QVERIFY(!QFile::exists(bench.path("work/b")) && contentOf(bench.path("work/c")) == "tea\n");
        VERIFY_SAYS(bench.say("rewind", {"--undo"}), "exit 0");
        QCOMPARE(QByteArray(contentOf(bench.path("work/b")) + contentOf(bench.path("work/c"))),
                 "tea\ncoffee\n");
    }

    void warnsOfOwnEditsOrKeepsThem()
    {
        const Bench bench;
        makeFile(bench.path("work/b"), "edited");
        VERIFY_SAYS(bench.say("rewind", {"--step", "0", "--keep-my-edits"}), "exit 0");
        QCOMPARE(QByteArray(contentOf(bench.path("work/a")) + contentOf(bench.path("work/b"))),
                 "mine\nedited");
        VERIFY_SAYS(bench.say("rewind", {"--undo-step", "2"}), "Your own edits are left as they are");
        QCOMPARE(contentOf(bench.path("work/b")), "edited");
        VERIFY_SAYS(bench.say("rewind", {"--undo-step", "2", "--yes"}), "takes back your own edits");
        QVERIFY(!QFile::exists(bench.path("work/b")));
        VERIFY_SAYS(bench.say("rewind", {"--undo"}), "exit 0");
        QCOMPARE(contentOf(bench.path("work/b")), "edited");
    }

    void forksWithAnotherModelAndAnEditedPrompt()
    {
        Bench bench;
        bench.variables["EDITOR"] = "sed -i s/clerk/poet/";
        bench.model.finish("Forked.");
        const auto fork =
            bench.cli({"fork", bench.id, "--step", "1", "--json", "--model", "other", "--edit-prompt"});
        QCOMPARE(fork->finish(), 0);
        const QJsonObject first = fork->events().first();
        QCOMPARE(first["type"], "run");
        QCOMPARE(first["parent"], bench.id);
        QCOMPARE(first["step"], 2);
        const QString workspace = first["options"]["workspace"].toString();
        QVERIFY(workspace.startsWith(bench.path("home/Reins/")));
        QCOMPARE(contentOf(workspace + "/a"), "tea\n");
        QVERIFY(!QFile::exists(workspace + "/b"));
        QCOMPARE(bench.model.requests().last().json().value("model"), "other");
        VERIFY_SAYS(bench.lastPrompt(), "poet");
        const auto list = bench.cli({"list", "--json"});
        QCOMPARE(list->finish(), 0);
        QCOMPARE(list->events().first()["fork_step"], 1);
    }

    void forksWithAnotherReplyOrCommand()
    {
        Bench bench;
        const auto shown = bench.cli({"fork", bench.id, "--step", "1", "--show-reply"});
        QCOMPARE(shown->finish(), 0);
        makeFile(bench.path("reply"), "\xef\xbb\xbf" + shown->output().replace("tea", "coffee"));
        bench.model.finish("Forked.");
        VERIFY_SAYS(bench.say("fork", {"--step", "1", "--reply", bench.path("reply"), "--workspace",
                                       bench.path("one")}),
                    "exit 0");
        QCOMPARE(contentOf(bench.path("one/b")), "coffee\n");

        bench.model.finish("Forked.");
        VERIFY_SAYS(bench.say("fork", {"--step", "1", "--same-reply", "--workspace", bench.path("two")},
                              "Not b.\ny\n"),
                    "exit 0");
        QVERIFY(!QFile::exists(bench.path("two/b")));
        VERIFY_SAYS(bench.lastPrompt(), "Not b.");
    }

    void aForkUsesItsProvidersKeyAndNoOther()
    {
        Bench bench;
        ScriptedModel other;
        bench.variables["OPENAI_API_KEY"] = "sk-for-the-first";
        bench.variables["OPENROUTER_API_KEY"] = "sk-for-the-second";
        other.finish("Forked.");
        VERIFY_SAYS(
            bench.say("fork", {"--step", "1", "--profile", "openrouter", "--base-url", other.baseUrl()}),
            "exit 0");
        QCOMPARE(other.requests().value(0).headers["authorization"], "Bearer sk-for-the-second");
    }

    void replayExitsWithOneAtADifference()
    {
        const Bench bench;
        const qsizetype contacts = bench.model.allRequests().size();
        VERIFY_SAYS(bench.say("replay"),
                    "exit 0\nToday's strategy and templates match the recording (steps: 3");
        const auto replay = bench.cli({"replay", bench.id, "--json", "--task", "Keep bees"});
        QCOMPARE(replay->finish(), 1);
        QCOMPARE(replay->events().value(0).value("step"), 1);
        VERIFY_SAYS(replay->events().value(0).value("diff").toString(), "+1. Keep bees");
        QCOMPARE(bench.model.allRequests().size(), contacts);
    }

    void refusesBadUsage()
    {
        const Bench bench;
        const QList<std::pair<QString, QString>> refusals{
            {"rewind", "Give one of"},
            {"rewind --step x", "--step"},
            {"rewind --step 9", "has not finished a step 9"},
            {"rewind --step 0 --file ../c", "would not change ../c"},
            {"changes --step 9", "no step 9"},
            {"fork", "--step"},
            {"fork --step 1 --edit-prompt --same-reply", "only one of"},
            {"fork --step 1 --reply missing", "missing cannot be used"},
            {"replay --strategy react", "keeps the run's strategy"}};
        for (const auto &[line, reason] : refusals) {
            const QString refusal = bench.say(line.section(' ', 0, 0), line.split(' ').mid(1));
            VERIFY_SAYS(refusal, "exit 2");
            VERIFY_SAYS(refusal, reason);
        }
        QCOMPARE(contentOf(bench.path("work/a")), "tea\n");
    }
};

REINS_TEST(CliRewindTest)

} // namespace reins::test

#include "CliRewindTest.moc"
