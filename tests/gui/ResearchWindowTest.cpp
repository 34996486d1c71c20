#include "WindowRig.h"
#include "config/Settings.h"
#include "support/TestRegistry.h"
#include "ui/timeline/TimelineEntry.h"
#include "ui/wizard/RunWizard.h"
#include "web/AddressRule.h"

#include <QAction>
#include <QJsonArray>
#include <QJsonDocument>
#include <QScopeGuard>
#include <QTabWidget>
#include <QTreeView>

namespace reins::test {

class ResearchWindowTest : public QObject
{
    Q_OBJECT

    static HttpResponse site(const HttpRequest &request)
    {
        const auto json = [](const QJsonObject &object) {
            return HttpResponse{.chunks = {QJsonDocument(object).toJson()}};
        };
        if (request.target.startsWith("/duck"))
            return {.status = 403, .contentType = "text/html", .chunks = {"Blocked"}};
        if (request.target.startsWith("/wiki"))
            return json(
                {{"query", QJsonObject{{"search", QJsonArray{QJsonObject{{"title", "Trams in Porto"},
                                                                         {"snippet", "Three lines."}}}}}}});
        if (request.target.startsWith("/search"))
            return json({{"results", QJsonArray{QJsonObject{{"title", "Tram <b>times</b>"},
                                                            {"url", "https://trams.example/times"},
                                                            {"content", "Every 20 minutes."}}}}});
        return {.contentType = "text/html",
                .chunks = {"<title>Line 1</title><p>The tram leaves Infante every 20 minutes.</p>"}};
    }

private slots:
    void changesTheSearchProviderMidRunAndListsSources()
    {
        const HttpServer server(site);
        qputenv("REINS_DUCKDUCKGO_URL", server.url().toUtf8() + "/duck");
        qputenv("REINS_WIKIPEDIA_URL", server.url().toUtf8() + "/wiki");
        const auto restore = qScopeGuard([] {
            qputenv("REINS_DUCKDUCKGO_URL", "unset:");
            qputenv("REINS_WIKIPEDIA_URL", "unset:");
        });
        WindowRig rig;
        rig.options.approval.allowHosts = {"127.0.0.1"};
        rig.model.propose("google", {{"query", "porto trams"}});
        rig.model.propose("google", {{"query", "tram times"}});
        rig.model.propose("browse_website", {{"url", server.url() + "/line1"}, {"question", "How often?"}});
        rig.model.setFallback([](const HttpRequest &request) {
            return streamOf(
                request.headers.value("x-reins-purpose") == "step"
                    ? proposalText(
                          "task_complete",
                          {{"reason", "See https://trams.example/times and https://made.example/up"}})
                    : QString("Every 20 minutes."));
        });
        rig.start();
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.shows("timeline", "1 result from Wikipedia"));
        QVERIFY(rig.shows("timeline", "tram times"));
        rig.screenshot("fallback");

        QVERIFY(rig.clickLink("Choose search provider"));
        QVERIFY(rig.find("searchProvider"));
        QTest::keyClicks(rig.visible("searchProvider"), "Sear");
        QVERIFY(rig.type("searxngUrl", server.url()));
        QVERIFY(rig.click("resumeWithSettings"));
        QVERIFY(rig.shows("timeline", "Resumed"));
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.shows("timeline", "1 result from SearXNG"));
        QVERIFY(rig.finishes());
        QCOMPARE(loadDefaults(rig.engine->dataFolder()).web.search, SearchProvider::SearXng);
        QVERIFY(!rig.text("timeline").contains("Model call"));

        QVERIFY(rig.clickLink("Line 1"));
        QVERIFY(rig.shows("sourcesText", "leaves Infante"));
        QVERIFY(rig.shows("sourcesCaption", "/line1"));
        QVERIFY(rig.shows("unseenLinks", "an address"));
        rig.screenshot("sources");
    }

    void allowsARefusedLocalHostFromTheTimeline()
    {
        const HttpServer server(site);
        const QString host = QUrl(server.url()).authority();
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::All;
        rig.model.propose("get_hyperlinks", {{"url", server.url()}});
        rig.model.finish("I may not read it.");
        rig.model.propose("get_hyperlinks", {{"url", server.url()}});
        rig.model.finish("Now I have.");
        rig.start();
        QVERIFY(rig.finishes());
        QVERIFY(server.requests().isEmpty());

        QVERIFY(rig.clickLink("Allow " + host));
        QVERIFY(rig.find("revoke_" + host));
        rig.screenshot("host-allowed");
        rig.press(Qt::Key_Return, Qt::NoModifier);
        QVERIFY(rig.shows("timeline", "Now I have."));
        QVERIFY(rig.prompt(2).contains("I have allowed " + host));
        QCOMPARE(server.requests().size(), 1);
        QVERIFY(loadDefaults(rig.engine->dataFolder()).approval.allowHosts.isEmpty());
        QVERIFY(rig.finishes());
        QVERIFY(rig.click("revoke_" + host));
        QTRY_VERIFY(!rig.visible("rules"));
    }

    void allowsALocalHostFromItsCard()
    {
        const HttpServer server(site);
        const HttpServer other(site);
        const QString host = QUrl(server.url()).authority();
        WindowRig rig;
        rig.model.propose("get_hyperlinks", {{"url", server.url()}});
        rig.model.propose("get_hyperlinks", {{"url", server.url() + "/next"}});
        rig.model.propose("get_hyperlinks", {{"url", other.url()}});
        rig.model.finish("Read.");
        rig.start();
        QVERIFY(rig.shows("commandWarning", host + " is a local address"));
        rig.screenshot("local-host-held");
        QVERIFY(rig.click("allowHost") && rig.find("revoke_" + host));

        QVERIFY(rig.shows("commandWarning", QUrl(other.url()).authority()));
        QVERIFY(rig.click("approve") && rig.finishes());
        QCOMPARE(server.requests().size(), 2);
        QVERIFY(other.requests().isEmpty());
    }

    void refusesAHostThatIsTakenBackWithinTheStep()
    {
        const HttpServer server(site);
        const QString host = QUrl(server.url()).authority();
        WindowRig rig;
        rig.options.approval.allowHosts = {host};
        rig.options.holdPrompts = true;
        rig.model.propose("get_hyperlinks", {{"url", server.url()}});
        rig.start();
        QVERIFY(rig.find("sendRequest") && rig.click("revoke_" + host));
        QTRY_VERIFY(!rig.visible("rules"));
        QVERIFY(rig.click("sendRequest") && rig.click("approve"));
        QVERIFY(rig.shows("timeline", "is a local or private address"));
        QVERIFY(server.requests().isEmpty());
    }

    void knowsALocalHostWithoutLookingItUp()
    {
        QCOMPARE(plainlyLocalHost(QUrl("http://LocalHost/a")), "localhost:80");
        QCOMPARE(plainlyLocalHost(QUrl("https://wiki.localhost")), "wiki.localhost:443");
        QCOMPARE(plainlyLocalHost(QUrl("http://[::1]:8000")), "[::1]:8000");
        QCOMPARE(plainlyLocalHost(QUrl("http://notlocalhost")), "");
        QCOMPARE(plainlyLocalHost(QUrl()), "");
    }

    void savesOnlyTheHostsThatAreTypedIn()
    {
        const HttpServer server(site);
        const QString host = QUrl(server.url()).authority();
        WindowRig rig;
        const auto savedHosts = [&rig] { return loadDefaults(rig.engine->dataFolder()).approval.allowHosts; };
        rig.options.approval.mode = ApprovalMode::All;
        rig.model.propose("get_hyperlinks", {{"url", server.url()}});
        rig.model.finish("Refused.");
        rig.model.finish("Once more.");
        rig.start();
        QVERIFY(rig.finishes() && rig.clickLink("Allow " + host) && rig.find("revoke_" + host));

        rig.window->findChild<QAction *>("settings")->trigger();
        rig.find<QTabWidget>("settingsTabs")->setCurrentIndex(3);
        QCOMPARE(rig.text("allowedHosts"), host);
        QVERIFY(rig.type("allowedHosts", host + ", wiki.example") && rig.click("resumeWithSettings"));
        QVERIFY(rig.shows("runProblem", "apply when the run carries on") && rig.click("sendMessage"));
        QVERIFY(rig.shows("timeline", "Once more.") && rig.finishes());
        QCOMPARE(savedHosts(), QStringList{"wiki.example"});

        QVERIFY(rig.click("runAgain"));
        auto *wizard = rig.find<RunWizard>("runWizard");
        QVERIFY(wizard->options().approval.allowHosts.contains(host));
        RunOptions again = wizard->options();
        again.workspace = rig.folder.filePath("again");
        wizard->setOptions(again, {});
        wizard->accept();
        QVERIFY(rig.shows("timeline", "Once more."));
        QCOMPARE(savedHosts(), QStringList{"wiki.example"});
    }

    void offersNoHostThatAProgramNames()
    {
        TimelineEntry command = commandEntry("my_command", {});
        const QString words =
            "localhost:1 is a local or private address. It can be read only if the user allows that host.";
        addResult(command,
                  {"my_command", {.ok = false, .output = words, .data = {{"refused_host", "localhost:1"}}}},
                  {});
        QCOMPARE(command.parts.size(), 1);
        QCOMPARE(hostWithPort(QUrl("http://[::1]:80/a")), "[::1]:80");
        QCOMPARE(hostWithPort(QUrl("https://localhost/")), "localhost:443");
    }

    void showsASubAgentsChatAsNamedTurns()
    {
        WindowRig rig;
        rig.options.approval.mode = ApprovalMode::All;
        rig.model.propose("start_agent",
                          {{"name", "Ana"}, {"task", "Know Porto"}, {"prompt", "Where do I eat?"}});
        rig.model.say("By the market.");
        rig.model.propose("message_agent", {{"key", 0}, {"message", "And when?"}});
        rig.model.say("At one.");
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.finishes());
        QVERIFY(rig.shows("timeline", "Scout\tWhere do I eat?\nAna\tBy the market."));
        QVERIFY(rig.shows("timeline", "Scout\tAnd when?\nAna\tAt one."));
        rig.screenshot("sub-agent");
    }
};

REINS_TEST(ResearchWindowTest)

} // namespace reins::test

#include "ResearchWindowTest.moc"
