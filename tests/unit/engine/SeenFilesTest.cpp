#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"

#include <QRegularExpression>

namespace reins::test {

/// An agent that takes turns cannot overwrite what it has not seen.
class SeenFilesTest : public QObject
{
    Q_OBJECT

    /// Runs one more step, after a restart, and gives its command's output.
    static QString step(EngineRig &rig, const QString &command, QJsonObject args)
    {
        args["filename"] = "list.md";
        rig.options.maxSteps = rig.run.isEmpty() ? 1 : rig.options.maxSteps + 1;
        rig.model.propose(command, args);
        rig.restart();
        rig.runToEnd();
        return rig.events(EventType::Result).last().toJson().value("output").toString();
    }

    static QByteArray numberedLines(int count)
    {
        QByteArray text;
        for (int number = 1; number <= count; ++number)
            text += "Line " + QByteArray::number(number) + " of the list, which has rope, lamps and maps.\n";
        return text;
    }

private slots:
    void refusesAFileThatIsUnreadOrHasChanged()
    {
        EngineRig rig;
        makeFile(rig.file("list.md"), "milk\n");
        VERIFY_SAYS(step(rig, "write_to_file", {{"text", "tea\n"}}), "you have not read it");
        step(rig, "read_file", {});
        makeFile(rig.file("list.md"), "milk\neggs\n");
        VERIFY_SAYS(step(rig, "write_to_file", {{"text", "milk\ntea\n"}}), " milk\n+eggs");
        // An edit shows the agent only a part.
        VERIFY_SAYS(step(rig, "edit_file", {{"old", "milk"}, {"new", "oat milk"}}), "Edited");
        VERIFY_SAYS(step(rig, "write_to_file", {{"text", "tea\n"}}), "has changed since you saw it");
        QCOMPARE(contentOf(rig.file("list.md")), "oat milk\neggs\n");

        step(rig, "read_file", {});
        step(rig, "append_to_file", {{"text", "jam\n"}});
        VERIFY_SAYS(step(rig, "write_to_file", {{"text", "eggs\n"}}),
                    "It no longer has these lines:\noat milk\njam");
        VERIFY_SAYS(step(rig, "write_to_file", {{"text", "rice\n"}}), "Replaced");
    }

    void refusesUntilEveryLineIsSeen()
    {
        EngineRig rig;
        makeFile(rig.file("list.md"), numberedLines(40));
        const QString shown = step(rig, "read_file", {{"limit", 30}});
        VERIFY_SAYS(step(rig, "write_to_file", {{"text", shown}}), "only a part");
        step(rig, "read_file", {{"offset", 36}});
        VERIFY_SAYS(step(rig, "write_to_file", {{"text", "tea\n"}}), "from line 31");
        QCOMPARE(contentOf(rig.file("list.md")), numberedLines(40));
        step(rig, "read_file", {{"offset", 29}, {"limit", 7}});
        VERIFY_SAYS(step(rig, "write_to_file", {{"text", "tea\n"}}), "Replaced");
    }

    void showsALongFileInWholePagesAndCountsOnlyThose()
    {
        static const QRegularExpression note(R"(\[Lines 1 to (\d+) of 600\. Read on with offset (\d+)\.\])");
        EngineRig rig;
        makeFile(rig.file("list.md"), numberedLines(600));
        QCOMPARE(step(rig, "read_file", {}).toUtf8(), numberedLines(600));
        const QString refusal = step(rig, "write_to_file", {{"text", "tea\n"}});
        const QRegularExpressionMatch page = note.match(rig.prompt(1));
        QVERIFY(page.hasMatch());
        VERIFY_SAYS(rig.prompt(1),
                    QString::fromUtf8(numberedLines(page.captured(1).toInt())) + page.captured());
        VERIFY_SAYS(refusal, "from line " + page.captured(2));
    }

    void countsOnlyWhatIsLeftOfAPageWhenTheWindowShrinks()
    {
        EngineRig rig;
        rig.options.contextWindow = 100'000;
        makeFile(rig.file("list.md"), numberedLines(300));
        step(rig, "read_file", {});
        rig.options.contextWindow = 4096;
        VERIFY_SAYS(step(rig, "write_to_file", {{"text", "tea\n"}}), "lines that you have not seen");
        VERIFY_SAYS(rig.prompt(1), "maps.\n[Lines 1 to ");
        QVERIFY(!rig.prompt(1).contains("characters left out"));
    }

    void aReadInTheSameReplyIsNotYetSeen()
    {
        EngineRig rig;
        rig.options.strategy = "tools";
        makeFile(rig.file("list.md"), "milk\n");
        const auto write = [](const QString &id, const QString &file) {
            return callOf(id, "write_to_file", {{"filename", file}, {"text", id}});
        };
        rig.model.respond(streamOfCalls({callOf("a", "read_file", {{"filename", "list.md"}}),
                                         write("b", "list.md"), write("c", "own"), write("d", "own")}));
        rig.model.say("Done.");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QCOMPARE(contentOf(rig.file("list.md")), "milk\n");
        QCOMPARE(contentOf(rig.file("own")), "d");
    }

    void appendsOnANewLineExceptToItsOwnParts()
    {
        EngineRig rig;
        step(rig, "write_to_file", {{"text", "bu"}});
        step(rig, "append_to_file", {{"text", "n,"}});
        step(rig, "append_to_file", {{"text", "2"}});
        QCOMPARE(contentOf(rig.file("list.md")), "bun,2");
        makeFile(rig.file("list.md"), "pie,1\r\nbun,2");
        step(rig, "append_to_file", {{"text", "15 jars,4"}});
        step(rig, "append_to_file", {{"text", "tea,3"}});
        step(rig, "append_to_file", {{"text", "\nrye,1"}});
        QCOMPARE(contentOf(rig.file("list.md")), "pie,1\r\nbun,2\r\n15 jars,4\r\ntea,3\r\nrye,1");
        step(rig, "read_file", {});
        step(rig, "write_to_file", {{"text", "pie,1\nbun,2"}});
        step(rig, "append_to_file", {{"text", "15 jars,4"}});
        QCOMPARE(contentOf(rig.file("list.md")), "pie,1\r\nbun,2\r\n15 jars,4");
    }

    void theCardSaysThatAWriteWillBeRefused()
    {
        EngineRig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        makeFile(rig.file("list.md"), "milk\n");
        rig.model.propose("write_to_file", {{"filename", "list.md"}, {"text", "tea\n"}});
        QCOMPARE(rig.start(), "");
        VERIFY_SAYS(commandIn(rig.nextHold()).preview.warning, "This will fail: Nothing was written");
    }
};

REINS_TEST(SeenFilesTest)

} // namespace reins::test

#include "SeenFilesTest.moc"
