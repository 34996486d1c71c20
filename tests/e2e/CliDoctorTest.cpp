#include "CliBench.h"
#include "support/LocalBench.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class CliDoctorTest : public QObject
{
    Q_OBJECT

    struct Bench : CliBench
    {
        Bench()
        {
            model.serve("/search?format=json&q=weather",
                        {.chunks = {"{\"results\": [{\"title\": \"Rain\", \"url\": \"http://a.test/\"}]}"}});
        }

        /// Gives the exit status, and keeps each check's status and text.
        int examine(const QStringList &more = {})
        {
            const auto doctor = cli(QStringList{"doctor", "--json"} + more);
            const int status = doctor->finish();
            for (const QJsonObject &line : doctor->events("check"))
                said[line["name"].toString()] = line["status"].toString() + ": " + line["text"].toString();
            return status;
        }

        [[nodiscard]] QString site() const { return model.baseUrl().chopped(3); }

        QHash<QString, QString> said;
    };

private slots:
    void passesASoundSetUp()
    {
        Bench b;
        b.model.say("OK");
        QCOMPARE(b.examine({"--searxng", b.site()}), 0);
        VERIFY_SAYS(b.said["model"], "ok: scripted answers at " + b.site());
        VERIFY_SAYS(b.said["data"], "ok: " + b.path("data"));
        VERIFY_SAYS(b.said["sandbox"], "ok: ");
        VERIFY_SAYS(b.said["python"], "ok: Python 3.");
        VERIFY_SAYS(b.said["search"], "ok: SearXNG");
        VERIFY_SAYS(b.said["keychain"], "warning: No keychain works here");
        QCOMPARE(b.model.requests().size(), 1);
    }

    void namesEachFaultAndItsRemedy()
    {
        Bench b;
        b.variables["OPENAI_API_KEY"] = "sk-not-the-right-one";
        b.variables["PATH"] = b.path("nothing");
        b.model.respond(errorOf(401, "Incorrect API key provided: sk-not-the-right-one"));
        makeFile(b.path("data/journal.sqlite"), QByteArray(8192, 'x'));
        QCOMPARE(
            b.examine({"--model", "scripted", "--python", "/bin/false", "--searxng", b.site() + "/gone"}), 1);
        VERIFY_SAYS(b.said["data"], "problem: ");
        VERIFY_SAYS(b.said["data"], "journal.sqlite");
        VERIFY_SAYS(b.said["model"], "problem: ");
        VERIFY_SAYS(b.said["model"], "key");
        QVERIFY(!b.said["model"].contains("not-the-right-one"));
        VERIFY_SAYS(b.said["python"], "does not run as Python 3. Install python3");
        VERIFY_SAYS(b.said["search"], "problem: SearXNG");
        VERIFY_SAYS(b.said["search"], "choose another provider");
        VERIFY_SAYS(b.said["llama-server"], "reins-cli download llama.cpp");
    }

    void warnsOfASmallWindowAndOfNoSandbox()
    {
        Bench b;
        b.model.say("OK");
        b.model.serve("/props", {.chunks = {"{\"default_generation_settings\": {\"n_ctx\": 2048}}"}});
        QCOMPARE(b.examine({"--searxng", b.site(), "--no-sandbox", "--profile", "llama.cpp", "--base-url",
                            b.model.baseUrl()}),
                 0);
        VERIFY_SAYS(b.said["model"], "warning: ");
        VERIFY_SAYS(b.said["model"], "2048 tokens");
        VERIFY_SAYS(b.said["sandbox"], "warning: It is turned off");
    }

    void tellsANewcomerHowToGetAModel()
    {
        Bench b;
        b.variables.remove("OPENAI_BASE_URL");
        const auto doctor = b.cli({"doctor", "--searxng", b.site()});
        QCOMPARE(doctor->finish(), 1);
        VERIFY_SAYS(QString::fromUtf8(doctor->output()), "Problem  Model         No model is set up.");
    }

    void loadsALocalModel()
    {
        Bench b;
        const LocalBench local(b.model.baseUrl());
        b.variables.insert(local.variables());
        b.model.say("OK");
        QCOMPARE(b.examine({"--searxng", b.site(), "--local-model", local.modelFile()}), 0);
        VERIFY_SAYS(b.said["model"], "loads and answers");
        VERIFY_SAYS(b.said["llama-server"], "ok: ");
        QVERIFY(!LocalBench::isAlive(local.starts().at(0)));
    }
};

REINS_TEST(CliDoctorTest)

} // namespace reins::test

#include "CliDoctorTest.moc"
