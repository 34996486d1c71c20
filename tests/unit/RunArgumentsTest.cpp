#include "config/RunArguments.h"
#include "config/Settings.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QCommandLineParser>
#include <QDir>
#include <QTemporaryDir>
#include <QTest>

namespace reins::test {

class RunArgumentsTest : public QObject
{
    Q_OBJECT

    static Result<RunOptions> applied(const QString &line, const RunOptions &options = {})
    {
        QCommandLineParser parser;
        addRunArguments(parser);
        if (!parser.parse(("reins " + line).split(' ')))
            return failure(parser.errorText());
        return applyRunArguments(parser, options);
    }

private slots:
    void init() { qunsetenv("OPENAI_BASE_URL"); }
    void cleanup()
    {
        for (const char *name : {"OPENAI_BASE_URL", "BRAVE_API_KEY", "SERPAPI_API_KEY"})
            qunsetenv(name);
    }

    void readsAndSavesWebAndMemoryOptions()
    {
        const RunOptions options =
            applied("--allow-host https://Example.org/ --allow-host *.b.test --deny-host ::1 --deny-host "
                    "c.test:81 --searxng http://127.0.0.1:1 --render-pages --embedding-model e --speak "
                    "--python /bin/sh")
                .value();
        const RunOptions expected{
            .embeddingModel = "e",
            .approval = {.allowHosts = {"example.org", "b.test"}, .denyHosts = {"[::1]", "c.test:81"}},
            .sandbox = {.python = "/bin/sh"},
            .web = {SearchProvider::SearXng, "http://127.0.0.1:1", true},
            .speak = true};
        QCOMPARE(options.toJson(), expected.toJson());
        QCOMPARE(applied("--history-cap 900").value().historyCap, 900);
        const QTemporaryDir folder;
        saveDefaults(folder.path(), options);
        QCOMPARE(loadDefaults(folder.path()).toJson(), expected.toJson());

        qputenv("BRAVE_API_KEY", "b");
        QCOMPARE(loadDefaults(folder.path()).web.search, SearchProvider::Brave);
        qputenv("SERPAPI_API_KEY", "s");
        const RunOptions defaults = loadDefaults(folder.path());
        QCOMPARE(defaults.web.search, SearchProvider::SerpApi);
        QCOMPARE(applied("--search searxng", defaults).value().web.search, SearchProvider::SearXng);
    }

    void readsEveryOption()
    {
        const Result<RunOptions> options = applied(
            "--task go --strategy react --base-url http://127.0.0.1:1/v1 --model m --temperature 0 "
            "--context-window 4096 --workspace=~/w -c --allow a --allow b --deny c --hold-prompts -l 7 "
            "--budget 2.5 --price 1,3 --command-timeout 9 --sandbox-network --grant-dir . --grant-env TZ "
            "--no-sandbox --python /bin/sh");
        const RunOptions expected{.strategy = "react",
                                  .task = "go",
                                  .baseUrl = "http://127.0.0.1:1/v1",
                                  .keyServer = "http://127.0.0.1:1",
                                  .model = "m",
                                  .temperature = 0,
                                  .contextWindow = 4096,
                                  .price = Price{1, 1, 3},
                                  .workspace = QDir::home().filePath("w"),
                                  .approval = {ApprovalMode::All, {"a", "b"}, {"c"}},
                                  .sandbox = {.enabled = false,
                                              .network = true,
                                              .folders = {QDir::currentPath()},
                                              .variables = {"TZ"},
                                              .timeoutSeconds = 9,
                                              .python = "/bin/sh"},
                                  .holdPrompts = true,
                                  .maxSteps = 7,
                                  .messagesRenewSteps = false,
                                  .budget = 2.5};
        QVERIFY(options);
        QCOMPARE(options->toJson(), expected.toJson());
        QCOMPARE(applied("--model m", expected).value().toJson(), expected.toJson());
    }

    void readsWhatStrategiesNeed()
    {
        const QTemporaryDir folder;
        const QString commands = folder.filePath("commands.json");
        makeFile(commands, "{}");
        const RunOptions options =
            applied(
                "--strategy META --check ./test.sh --rounds 8 --constraint a --constraint b --tip c --tip d "
                "--keep-failed-episodes --model-for Review=big --model-for step=org/m=1 --commands "
                    + commands,
                {.tips = {"c"}})
                .value();
        const RunOptions expected{.strategy = "meta",
                                  .check = "./test.sh",
                                  .rounds = 8,
                                  .constraints = {"a", "b"},
                                  .tips = {"c", "d"},
                                  .keepFailedEpisodes = true,
                                  .commandsFile = commands,
                                  .purposeModels = {{"review", "big"}, {"step", "org/m=1"}}};
        QCOMPARE(options.toJson(), expected.toJson());
        QCOMPARE(applied("--speak", expected).value().constraints, expected.constraints);
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("says");
        QTest::newRow("--max-steps 0") << "--max-steps takes a whole number from 1";
        QTest::newRow("--rounds 0") << "--rounds takes a whole number from 1";
        QTest::newRow("--check=") << "--check takes a value";
        QTest::newRow("--tip=") << "--tip takes a value";
        QTest::newRow("--commands /no/such.json") << "a file that exists";
        QTest::newRow("--model-for big") << "PURPOSE=MODEL";
        QTest::newRow("--model-for reviewer=big") << "a known purpose (setup, step,";
        QTest::newRow("--context-window 8k") << "not \"8k\"";
        QTest::newRow("--budget nan") << "--budget takes dollars";
        QTest::newRow("--price 1") << "such as 0.15,0.60";
        QTest::newRow("--price 0,15,0,60") << "such as 0.15,0.60";
        QTest::newRow("--temperature 3") << "from 0 to 2";
        QTest::newRow("--approve yes") << "ask, reads, workspace or all";
        QTest::newRow("-c --approve ask") << "--continuous";
        QTest::newRow("--base-url localhost:8080") << "a URL such as";
        QTest::newRow("--searxng localhost") << "a URL such as";
        QTest::newRow("--search bing") << "duckduckgo, searxng, brave or serpapi";
        QTest::newRow("--search searxng") << "--searxng URL";
        QTest::newRow("--deny-host a.test,b.test") << "one host";
        QTest::newRow("--allow-host a.test/docs") << "with no path";
        QTest::newRow("--workspace=") << "--workspace takes a value";
        QTest::newRow("--grant-dir /no/such") << "a folder that exists";
        QTest::newRow("--grant-env A=secret") << "the name of a variable, not \"A=…\"";
        QTest::newRow("--python ./no-such") << "a program that exists";
        QTest::newRow("-C /no/such.yaml") << "/no/such.yaml";
    }

    void refuses()
    {
        QFETCH(const QString, says);
        const Result<RunOptions> options = applied(QString::fromUtf8(QTest::currentDataTag()));
        QVERIFY(!options);
        QVERIFY2(options.error().contains(says), qPrintable(options.error()));
    }

    void optionsOverrideTheFileTheEnvironmentAndTheSettings()
    {
        const QTemporaryDir folder;
        RunOptions saved{.baseUrl = "http://127.0.0.1:1", .model = "m", .price = Price{1, 2, 3}, .budget = 1};
        RunOptions granted = saved;
        granted.approval.mode = ApprovalMode::All;
        granted.sandbox.enabled = false;
        saveDefaults(folder.path(), granted);
        QCOMPARE(loadDefaults(folder.path()).toJson(), saved.toJson());
        qputenv("OPENAI_BASE_URL", "http://127.0.0.1:2");
        saved = loadDefaults(folder.path());
        QCOMPARE(saved.baseUrl, "http://127.0.0.1:2");

        const QString file = folder.filePath("a.yaml");
        makeFile(file,
                 "ai_goals: [Go]\napi_budget: 2\napprove: all\nbase_url: http://127.0.0.1:3\nworkspace: /\n");
        RunOptions expected = saved;
        expected.agent.goals = {"Go"};
        expected.budget = 2;
        QCOMPARE(applied("--agent " + file, saved).value().toJson(), expected.toJson());

        const RunOptions given = applied("--budget 3 --task Stay --model other -C " + file, saved).value();
        QCOMPARE(given.budget, 3);
        QCOMPARE(given.agent.goals, QStringList{"Stay"});
        QVERIFY(!given.price);
    }
};

REINS_TEST(RunArgumentsTest)

} // namespace reins::test

#include "RunArgumentsTest.moc"
