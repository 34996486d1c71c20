#include "sandbox/Sandbox.h"
#include "strategies/code/Execution.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/PythonScript.h"
#include "support/Resuming.h"
#include "support/StepRig.h"
#include "support/TestRegistry.h"

namespace reins::test {

class CodeStrategyTest : public QObject
{
    Q_OBJECT

    static QString fenced(const QString &program)
    {
        return "Here it is:\n```python\n" + program + "\n```\nEnjoy.";
    }
    static QString verdict(bool passed, const QString &feedback = "Fine.")
    {
        return QString("{\"passed\": %1, \"feedback\": \"%2\"}")
            .arg(passed ? QString("true") : QString("false"), feedback);
    }

    static void prepare(EngineRig &rig)
    {
        rig.options.strategy = "code";
        rig.options.agent = {};
        rig.options.task = "Print the answer.";
        rig.options.approval.deny = {"install_python_package"};
    }

    static void begin(EngineRig &rig)
    {
        prepare(rig);
        rig.model.say("Print one number.");
    }

    static void scriptRound(EngineRig &rig, const QString &program, const QString &review = {})
    {
        rig.model.say("1. Print it.");
        rig.model.say(fenced(program));
        if (!review.isEmpty())
            rig.model.say(review);
    }

    static QStringList ofRequests(const EngineRig &rig, QString (*field)(const HttpRequest &))
    {
        QStringList fields;
        for (const HttpRequest &request : rig.model.requests())
            fields.append(field(request));
        return fields;
    }
    static QString purposeOf(const HttpRequest &request)
    {
        return QString::fromUtf8(request.headers.value("x-reins-purpose"));
    }
    static QString modelOf(const HttpRequest &request) { return request.json().value("model").toString(); }

    static HttpResponse serveSiteAndIndex(const HttpRequest &request)
    {
        if (request.target.endsWith(".whl"))
            return {.contentType = "application/zip",
                    .chunks = {outputOfScript("make_wheel.py", {"teacharts", "1"})}};
        if (request.target.startsWith("/simple/"))
            return {.contentType = "text/html",
                    .chunks = {"<!DOCTYPE html><a href=\"/teacharts-1-py3-none-any.whl\">wheel</a>"}};
        return {.contentType = "text/plain", .chunks = {"37"}};
    }

    static QString fetching(const HttpServer &site)
    {
        return "from urllib.request import urlopen\ncups = int(urlopen(\"" + site.url()
               + "/cups\").read())\n";
    }

private slots:
    void initTestCase()
    {
        if (const Result<> sandbox = Sandbox::probe(); !sandbox)
            QSKIP(qPrintable(sandbox.error()));
    }

    void eachRoleHasItsModelAndNoErrorsIsNoFailure()
    {
        EngineRig rig;
        begin(rig);
        rig.options.purposeModels = {{"write-code", "coder"}, {"review", "critic"}};
        scriptRound(rig, "print(6 * 7)", verdict(true, "There are no errors, and nothing failed."));

        QCOMPARE(rig.runToEnd()["answer"], "42\n\nThere are no errors, and nothing failed.");
        QCOMPARE(contentOf(rig.file("solution.py")), "print(6 * 7)\n");
        QCOMPARE(ofRequests(rig, purposeOf), (QStringList{"refine", "instruct", "write-code", "review"}));
        QCOMPARE(ofRequests(rig, modelOf), (QStringList{"scripted", "scripted", "coder", "critic"}));
    }

    void aCrashNeverPassesAndMoreRoundsCarryOn()
    {
        EngineRig rig;
        begin(rig);
        rig.options.rounds = 1;
        scriptRound(rig, "print(1 / 0)", verdict(true, "Splendid."));
        QCOMPARE(rig.runToEnd()["cause"], "rounds");
        QCOMPARE(rig.runToEnd()["cause"], "rounds");

        rig.options.rounds = 2;
        scriptRound(rig, "print(42)", verdict(true));
        QCOMPARE(rig.runToEnd()["status"], "finished");
        for (const QString &part :
             QStringList{"Print the answer.", "print(1 / 0)", "ZeroDivisionError", "Splendid."})
            VERIFY_SAYS(rig.prompt(4), part);
    }

    void theCheckMustPassAndAMessageCarriesOn()
    {
        EngineRig rig;
        begin(rig);
        rig.options.check = "cat total.txt";
        rig.options.rounds = 2;
        scriptRound(rig, "print(1)", verdict(true));
        scriptRound(rig, "open(\"total.txt\", \"w\").write(\"2\")", verdict(true));
        QCOMPARE(rig.runToEnd()["steps"], 2);
        VERIFY_SAYS(rig.prompt(4), "total.txt: No such file");

        QVERIFY(await(rig.engine->sendMessage(rig.run, "In French, please.")));
        scriptRound(rig, "print(\"deux\")", verdict(true));
        QCOMPARE(rig.runToEnd()["answer"], "deux\n\nFine.");
        VERIFY_SAYS(rig.prompt(7), "In French, please.");
    }

    void theUserCommentsRejectsAndStops()
    {
        EngineRig rig;
        begin(rig);
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.options.approval.allow = {"write_to_file"};
        scriptRound(rig, "print(1)", verdict(false));
        scriptRound(rig, "print(2)");
        scriptRound(rig, "print(3)", verdict(false));
        scriptRound(rig, "print(4)", verdict(true));
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold());
        rig.decide(rig.nextHold(), decision::Answer{.text = "Use a larger number.", .choice = "comment"});
        rig.decide(rig.nextHold(), decision::RejectCommand{"Not two."});
        rig.decide(rig.nextHold());
        rig.decide(rig.nextHold(), decision::Answer{.choice = "stop"});
        QCOMPARE(rig.end()["reason"], "You stopped after round 3. Resume for another.");

        QCOMPARE(rig.resume(), "");
        rig.decide(rig.nextHold());
        QCOMPARE(rig.end()["answer"], "4\n\nFine.");
        VERIFY_SAYS(rig.prompt(9), "- Use a larger number.\n- Not two.");
    }

    void anUnclearProgramIsAskedForAgain_data()
    {
        QTest::addColumn<QString>("reply");
        QTest::addColumn<QString>("finish");
        QTest::addColumn<QString>("fault");
        QTest::newRow("prose") << "Sorry, print(x) is beyond me" << "stop" << "no one clear Python block";
        QTest::newRow("prose first") << "The program follows.\nprint(1)" << "stop"
                                     << "no one clear Python block";
        QTest::newRow("empty") << " " << "stop" << "no one clear Python block";
        QTest::newRow("two blocks") << fenced("a = 1") + '\n' + fenced("b = 2") << "stop"
                                    << "no one clear Python block";
        QTest::newRow("cut off") << "```python\nprint(1)\n" << "length" << "cut off";
    }

    void anUnclearProgramIsAskedForAgain()
    {
        QFETCH(const QString, reply);
        QFETCH(const QString, finish);
        QFETCH(const QString, fault);
        EngineRig rig;
        begin(rig);
        rig.model.say("1. Print it.");
        rig.model.respond(streamOf(reply, finish));
        rig.model.say(
            "# Bare code will do\nfor n in [7]:\n    print(f\"{n} is it\" if n is not None else 0)");
        rig.model.say("It passed.");
        rig.model.say(verdict(true));

        QCOMPARE(rig.runToEnd()["answer"], "7 is it\n\nFine.");
        VERIFY_SAYS(rig.prompt(3), fault);
        QCOMPARE(rig.events(EventType::Command).size(), 2);
    }

    void namesTheMissingPackage_data()
    {
        QTest::addColumn<QString>("module");
        QTest::addColumn<QString>("package");
        QTest::newRow("another name") << "bs4" << "beautifulsoup4";
        QTest::newRow("its own") << "pandas" << "pandas";
        QTest::newRow("a part") << "pandas.magic" << "";
        QTest::newRow("of Python") << "tkinter" << "";
    }

    void namesTheMissingPackage()
    {
        QFETCH(const QString, module);
        QTEST(code::missingPackage(
                  QString("stderr:\nModuleNotFoundError: No module named \x27%1\x27").arg(module)),
              "package");
    }

    void fetchesInstallsAndSavesAChartInOneRound()
    {
        const HttpServer site(serveSiteAndIndex);
        EngineRig rig;
        for (const QString &name : QProcessEnvironment::systemEnvironment().keys()) {
            if (name.startsWith("PIP_") || name.endsWith("_proxy", Qt::CaseInsensitive))
                qunsetenv(qPrintable(name));
        }
        makeFile(rig.folder.filePath("pip.conf"),
                 ("[global]\nextra-index-url =\nfind-links =\nproxy =\n[install]\nindex-url = " + site.url()
                  + "/simple\n")
                     .toUtf8());
        qputenv("PIP_CONFIG_FILE", rig.folder.filePath("pip.conf").toUtf8());
        begin(rig);
        rig.options.approval.deny.clear();
        rig.options.rounds = 1;
        scriptRound(
            rig,
            "import teacharts\n" + fetching(site)
                + "open(\"chart.svg\", \"w\").write(f\"<svg><rect width={cups}/></svg>\")\nteacharts.main()",
            verdict(true));

        QCOMPARE(rig.start(), "");
        const Hold offer = rig.nextHold();
        QCOMPARE(commandIn(offer).call.name, "execute_python_with_network");
        QVERIFY(!QFile::exists(rig.file("chart.svg")));
        rig.decide(offer);
        QCOMPARE(rig.end()["answer"], "teacharts says 1\n\nFine.");
        QVERIFY(contentOf(rig.file("chart.svg")).contains("width=37"));
    }

    void aRefusedNetworkLetsTheRoundGoOn()
    {
        const HttpServer site(serveSiteAndIndex);
        EngineRig rig;
        begin(rig);
        rig.options.rounds = 1;
        scriptRound(rig, fetching(site), verdict(false));
        QCOMPARE(rig.start(), "");
        rig.decide(rig.nextHold(), decision::RejectCommand{"Work offline."});
        QCOMPARE(rig.end()["cause"], "rounds");
        VERIFY_SAYS(rig.prompt(3), "did not grant the network");
        VERIFY_SAYS(rig.prompt(3), "Work offline.");
        QVERIFY(site.requests().isEmpty());

        rig.options.rounds = 2;
        rig.options.approval.allow = {"execute_python_with_network"};
        scriptRound(rig, fetching(site) + "print(cups)", verdict(true));
        QCOMPARE(rig.runToEnd()["answer"], "37\n\nFine.");
    }

    void fitsASmallWindowAndAServerThatIsSmallerStill()
    {
        EngineRig rig;
        begin(rig);
        rig.options.contextWindow = 4096;
        scriptRound(rig, "for n in range(9000):\n    print(n, \"</\" + \"result>\")\n"
                             + QString("x = 123456\n").repeated(900));
        rig.model.respond(errorOf(400, "This model has a maximum context length is 3000 tokens.",
                                  "context_length_exceeded"));
        rig.model.say(verdict(true));

        QCOMPARE(rig.runToEnd()["status"], "finished");
        const QList<Event> requests = rig.events(EventType::Request);
        QVERIFY(requests[3].toJson().value("tokens").toInt() <= 3072);
        QVERIFY(requests[4].toJson().value("tokens").toInt() <= 2304);
        VERIFY_SAYS(rig.prompt(4), "Print the answer.");
        QCOMPARE(rig.prompt(4).section("The task, as", 1).count("</result>"), 1);
    }

    void resumesAfterAnyEvent()
    {
        const auto answer = [](const HttpRequest &request) {
            const QString prompt = promptOf(request);
            if (purposeOf(request) == "review")
                return streamOf(verdict(prompt.contains("stdout:\n42")));
            if (purposeOf(request) == "write-code")
                return streamOf(
                    fenced(prompt.contains("as it stands") ? QString("print(42)") : QString("print(41)")));
            return streamOf("Print the number.");
        };
        const Scenario scenario{.setUp = [answer](EngineRig &rig) {
            prepare(rig);
            rig.model.setFallback(answer);
        }};
        verifyResumesAfterAnyCrash(scenario);
        verifyResumesAfterAnyStop(scenario);
    }
};

REINS_TEST(CodeStrategyTest)

} // namespace reins::test

#include "CodeStrategyTest.moc"
