#include "commands/custom/CustomCommands.h"
#include "sandbox/Sandbox.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/StepRig.h"
#include "support/TestRegistry.h"

#include <QDirIterator>
#include <QJsonArray>

namespace reins::test {

class CustomCommandsTest : public QObject
{
    Q_OBJECT

    /// Backticks stand for double quotes.
    static QByteArray quoted(QString text) { return text.replace('`', '"').toUtf8(); }

    static QString definition(const QString &middle, const QString &name = "tally")
    {
        return "{\n`" + name + "`: {\n`description`: `Tally things.`,\n" + middle
               + "\n`run`: [`python3`, `main.py`]}}\n";
    }

    static CustomCommand shelve(const StepRig &rig, const QString &middle, const QString &program)
    {
        const QString folder = rig.dataFolder() + "/commands/tally/";
        makeFile(folder + "commands.json", quoted(definition(middle)));
        makeFile(folder + "main.py", quoted("import json, os, sys\nargs = json.load(sys.stdin)\n" + program));
        return readCommandFile(folder + "commands.json").value().first();
    }

    static void grant(const StepRig &rig, const CustomCommand &command, const CommandGrant &grant)
    {
        CommandChoices choices;
        choices.setGrant(command, grant);
        QVERIFY(choices.save(rig.dataFolder()));
    }

    static QString classOfLast(StepRig &rig)
    {
        return rig.events(EventType::Command).last().toJson().value("class").toString();
    }

    static QString allTypes()
    {
        return "`arguments`: {`n`: {`type`: `int`, `description`: `How many.`}, `x`: {`type`: `float`}, "
               "`on`: {`type`: `boolean`}, "
               "`items`: {`type`: `list`}, `more`: {`type`: `dict`, `required`: false}}, `generates_data`: "
               "{`echo`: {`type`: `dict`}},";
    }

private slots:
    void initTestCase()
    {
        if (const Result<> sandbox = Sandbox::probe(); !sandbox)
            QSKIP(qPrintable(sandbox.error()));
    }

    void mistakesAreNamed_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << "" << "line 1: The file must be one JSON object";
        QTest::newRow("no comma") << definition("`arguments`: {}") << "line 5: This is not valid JSON";
        QTest::newRow("cut off") << "{`a`: {" << "ends before a brace";
        QTest::newRow("twice") << "{`a`: {},\n`a`: {`run`: []}}" << "line 2: The same name is given twice";
        QTest::newRow("type")
            << definition("`arguments`: {`run`: {`type`: `int`},\n`n`: {`type`: `integer`}},")
            << "line 5: command “tally”, arguments.n.type: The type must be one of: string, int,";
        QTest::newRow("key") << definition("`argumnets`: {},")
                             << "line 4: command “tally”, argumnets: There is no such key";
        QTest::newRow("run") << "{`a`: {`description`: `A.`,\n`run`: `ls -l`}}"
                             << "line 2: command “a”, run: Give the program";
        QTest::newRow("no run") << "{`a`: {`description`: `A.`},\n`b`: {`run`: []}}"
                                << "line 1: command “a”, run:";
        QTest::newRow("name") << definition("", "my tally") << "line 2: command “my tally”: A name is";
        QTest::newRow("grant") << definition("`network`: true,") << "cannot grant itself";
        QTest::newRow("clash") << definition("", "Read_File")
                               << "line 2: command “Read_File”: The name is taken by the command read_file";
        QTest::newRow("other name") << definition("", "bash") << "taken by the command execute_shell";
    }

    void mistakesAreNamed()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        StepRig rig;
        rig.options.commandsFile = rig.folder.filePath("mine/tools.json");
        makeFile(rig.options.commandsFile, quoted(text));
        VERIFY_SAYS(rig.start(), message);
    }

    void aFileSavedOnWindowsRunsAnyProgram()
    {
        StepRig rig;
        rig.options.commandsFile = rig.folder.filePath("my tools/tools.json");
        makeFile(rig.options.commandsFile,
                 "\xEF\xBB\xBF"
                     + quoted("{`mark`: {`description`: `Mark.`,\r\n`run`: [`sh`, `mark.sh`],}}\r\n"));
        makeFile(rig.folder.filePath("my tools/mark.sh"), "cat > marked");
        QCOMPARE(rig.call("mark", {}), "Done.");
        QCOMPARE(contentOf(rig.file("marked")), "{}");
        QCOMPARE(classOfLast(rig), "change");
    }

    void argumentsKeepTheirTypes()
    {
        StepRig rig;
        shelve(rig, allTypes(), "print(json.dumps({`echo`: args}))");
        QJsonObject args{{"n", 5e9},
                         {"x", 0.5},
                         {"on", true},
                         {"items", QJsonArray{1, "é"}},
                         {"more", QJsonObject{{"k", 1}}}};
        rig.call("tally", args);
        QCOMPARE(rig.result().value("data")["echo"], args);
        rig.call("tally", {{"n", "5000000000"},
                           {"x", "0.5"},
                           {"on", "True"},
                           {"items", "[1, \"é\"]"},
                           {"more", "{\"k\": 1}"}});
        QCOMPARE(rig.result().value("data")["echo"], args);

        VERIFY_SAYS(rig.prompt(0), "tally(items: list, more?: dict as JSON text, n: int, on: boolean, "
                                   "x: float): Tally things.\n  n: How many.");
        QVERIFY(rig.lastRequest().body.contains(
            quoted("`more`:{`type`:[`string`,`null`]},`n`:{`type`:`integer`},`on`:{`type`:`boolean`}")));
        args["items"] = "1, 2";
        rig.model.propose("tally", args);
        rig.call("list_files", {{"directory", "."}});
        VERIFY_SAYS(promptOf(rig.lastRequest()), "\"items\" must be a JSON list");
    }

    void failuresAreResults_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("message");
        QTest::newRow("crash") << "1 / 0" << "ZeroDivisionError";
        QTest::newRow("prose") << "print(`hello`)" << "must print one JSON object";
        QTest::newRow("missing") << "print({})" << "\"sum\" is missing";
        QTest::newRow("type") << "print(json.dumps({`sum`: 1.5}))" << "must be of the type int";
        QTest::newRow("deep") << "print('{`sum`: 1, `more`:', '[' * 64, ']' * 64, '}')"
                              << "nested more than 64 deep";
        QTest::newRow("slow") << "import time; time.sleep(600)" << "timed out after 3 s";
    }

    void failuresAreResults()
    {
        QFETCH(const QString, program);
        QFETCH(const QString, message);
        StepRig rig;
        rig.options.sandbox.timeoutSeconds = 3;
        shelve(rig, "`generates_data`: {`sum`: {`type`: `int`}},", program);
        VERIFY_SAYS(rig.call("tally", {}), message);
        QVERIFY(!rig.succeeded());
    }

    void seesOnlyItsOwnFolderOfTheData()
    {
        StepRig rig;
        makeFile(rig.dataFolder() + "/commands/other/notes.txt", "Private.");
        shelve(rig, "",
               "here = os.path.dirname(__file__)\n"
               "print(json.dumps({`output`: str([len(os.listdir(here + up)) for up in (``, `/..`, `/../..`)] "
               "+ [os.access(here, os.W_OK)])}))");
        QCOMPARE(rig.call("tally", {}), "[2, 1, 1, False]");
    }

    void grantsAreTheUsersAndSecretsStayOutOfTheJournal()
    {
        const HttpServer site([](const HttpRequest &) { return HttpResponse{.chunks = {"ok"}}; });
        qputenv("REINS_TEST_TOKEN", "swordfish-1234");
        StepRig rig;
        // Python's tracebacks would otherwise fill the history, and a summary would take the scripted reply.
        rig.options.contextWindow = 100'000;
        const CustomCommand command =
            shelve(rig, "",
                   "from urllib.request import urlopen\ntoken = os.environ.get(`REINS_TEST_TOKEN`, `none`)\n"
                   "print(token, file=sys.stderr)\nurlopen(`"
                       + site.url() + "/` + token)\nprint(json.dumps({`output`: token}))");
        VERIFY_SAYS(rig.call("tally", {}), "stderr:\nnone");

        grant(rig, {.spec = command.spec, .file = "/another/commands.json"}, {true, {"REINS_TEST_TOKEN"}});
        VERIFY_SAYS(rig.call("tally", {}), "stderr:\nnone");
        grant(rig, command, {false, {"REINS_TEST_TOKEN"}});
        VERIFY_SAYS(rig.call("tally", {}), "stderr:\n[hidden secret: REINS_TEST_TOKEN]");
        QCOMPARE(classOfLast(rig), "network");
        QVERIFY(site.requests().isEmpty());

        grant(rig, command, {true, {"REINS_TEST_TOKEN"}});
        QCOMPARE(rig.call("tally", {}), "[hidden secret: REINS_TEST_TOKEN]");
        QCOMPARE(site.requests().first().target, "/swordfish-1234");
        for (QDirIterator file(rig.dataFolder(), QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
            QVERIFY(!contentOf(file.next()).contains("swordfish"));
        qunsetenv("REINS_TEST_TOKEN");
        VERIFY_SAYS(rig.call("tally", {}), "needs the secret REINS_TEST_TOKEN");
    }

    void aFileMustBeInAFitPlace()
    {
        StepRig rig;
        rig.options.commandsFile = rig.dataFolder() + "/tools.json";
        makeFile(rig.options.commandsFile, quoted(definition("")));
        VERIFY_SAYS(rig.start(), "needs a folder of its own");

        rig.options.commandsFile = rig.file("tools.json");
        makeFile(rig.options.commandsFile, quoted(definition("")));
        grant(rig, readCommandFile(rig.options.commandsFile).value().first(), {.network = true});
        VERIFY_SAYS(rig.start(), "the agent could rewrite it");
    }

    void asksWhenTheSandboxCannotStart()
    {
        StepRig rig;
        shelve(rig, "", "");
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", rig.folder.path().toUtf8());
        const auto restore = qScopeGuard([&path] { qputenv("PATH", path); });
        rig.plan("tally", {});
        QCOMPARE(rig.start(), "");
        VERIFY_SAYS(commandIn(rig.nextHold()).preview.warning, "runs outside the sandbox");
    }

    void whatIsSwitchedOffIsDenied()
    {
        StepRig rig;
        makeFile(rig.dataFolder() + "/command-choices.json",
                 quoted("{`off`: [`delete_file`, `long_gone`, `task_complete`]}"));
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["answer"], "Done.");
        QCOMPARE(await(rig.engine->options(rig.run))->approval.deny, QStringList{"delete_file"});
        QVERIFY(!rig.prompt(0).contains("delete_file"));
    }
};

REINS_TEST(CustomCommandsTest)

} // namespace reins::test

#include "CustomCommandsTest.moc"
