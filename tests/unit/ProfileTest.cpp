#include "config/Keys.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "http/HttpPool.h"
#include "llm/ServerAddress.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QCommandLineParser>
#include <QTemporaryDir>
#include <QTest>

namespace reins::test {

/// Works on addresses as text. Nothing here opens a connection.
class ProfileTest : public QObject
{
    Q_OBJECT

    static Result<RunOptions> applied(const QString &arguments, const RunOptions &options)
    {
        QCommandLineParser parser;
        addRunArguments(parser);
        if (!parser.parse(QStringList("reins") + arguments.split(' ', Qt::SkipEmptyParts)))
            return failure(parser.errorText());
        return applyRunArguments(parser, options);
    }

    /// Each key variable gets its own name for a value.
    void setVariables(const QString &variables)
    {
        for (const QString &variable : variables.split(' ', Qt::SkipEmptyParts)) {
            m_variables.append(variable.section('=', 0, 0).toUtf8());
            qputenv(m_variables.constLast().constData(), variable.section('=', -1).toUtf8());
        }
    }

    QByteArrayList m_variables;

private slots:
    void cleanup()
    {
        while (!m_variables.isEmpty())
            qunsetenv(m_variables.takeLast().constData());
    }

    void recognisesEachProfileByItsOwnUrl()
    {
        QCOMPARE(profiles().size(), 9);
        for (const Profile &profile : profiles()) {
            QCOMPARE(likelyProfileOf({profile.exampleUrl}).name, profile.name);
            QCOMPARE(profileNamed(profile.name.toUpper()).title, profile.title);
        }
        QCOMPARE(profileNamed("LM Studio").name, "lmstudio");
        QCOMPARE(likelyProfileOf({"https://openrouter.ai.example/api/v1"}).name, "");
        QCOMPARE(profileOf({"http://localhost:8080/v1"}).name, "");
        QCOMPARE(usualLocalServers().size(), 5);
    }

    void makesTheUrl_data()
    {
        QTest::addColumn<QString>("base");
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("url");
        const QString azure = "https://mine.openai.azure.com";
        const QString chat = "/chat/completions";
        const QString deployment = azure + "/openai/deployments/d";
        QTest::newRow("an Azure resource") << azure + '/' << chat << azure + "/openai/v1" + chat;
        QTest::newRow("Azure's URL for Responses")
            << azure + "/openai/responses?api-version=1" << chat << azure + "/openai/v1" + chat;
        QTest::newRow("a deployment")
            << deployment + "?api-version=1" << chat << deployment + chat + "?api-version=1";
        QTest::newRow("beside a deployment")
            << deployment + chat + "?api-version=1" << "/embeddings" << azure + "/openai/v1/embeddings";
        QTest::newRow("a known host alone")
            << "https://openrouter.ai" << "/models" << "https://openrouter.ai/api/v1/models";
        QTest::newRow("a usual port alone")
            << "localhost:8000" << "/models" << "http://localhost:8000/models";
        QTest::newRow("beside v1") << "https://box.example/llm/v1/" << "/../props"
                                   << "https://box.example/llm/props";
    }

    void makesTheUrl()
    {
        QFETCH(const QString, base);
        QFETCH(const QString, path);
        QTEST(ServerAddress::resolve({base}, path).value().request().url().toString(), "url");
    }

    void refusesAUrl_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("says");
        QTest::newRow("password") << "https://me:hunter22@box.example/v1" << "holds a password";
        QTest::newRow("password with a slash") << "https://me:hunter22/#@box.example" << "holds a password";
        QTest::newRow("password, no scheme") << "me@work:hunter22@localhost:1/v1" << "holds a password";
        QTest::newRow("key as the user") << "https://hunter22@box.example:1/v1" << "before the @";
        QTest::newRow("key in the query") << "https://box.example/v1?v=1&API-Key=hunter22" << "holds a key";
        QTest::newRow("no version") << "https://a.openai.azure.com/openai/deployments/d" << "api-version";
    }

    void refusesAUrl()
    {
        QFETCH(const QString, url);
        QFETCH(const QString, says);
        const Result<ServerAddress> address = ServerAddress::resolve({url}, {});
        QVERIFY(!address);
        QVERIFY2(address.error().contains(says) && !address.error().contains("hunter22"),
                 qPrintable(address.error()));
    }

    void sendsTheKeyAsAUsersPassword()
    {
        const ServerAddress address =
            ServerAddress::resolve({"https://me@box.example", "hunter/22"}, {}).value();
        const QByteArray sent = QByteArray("me:hunter/22").toBase64();
        QCOMPARE(address.request().rawHeader("Authorization"), "Basic " + sent);
        QCOMPARE(address.excerpt(QString::fromLatin1(sent) + " hunter/22 hunter%2F22 hunter\\/22"),
                 "[key] [key] [key] [key]");
    }

    void knowsThisComputer()
    {
        for (const char *host : {"localhost", "127.0.0.2", "[::1]", "0.0.0.0", "[::]"})
            QVERIFY2(isLoopback(QUrl("http://" + QString::fromLatin1(host))), host);
        QVERIFY(!isLoopback(QUrl("http://localhost.example")));
    }

    void givesAKeyOnlyToItsServer_data()
    {
        QTest::addColumn<QString>("variables");
        QTest::addColumn<QString>("saved");
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("resume");
        QTest::addColumn<QString>("key");
        const QString key = "OPENAI_API_KEY";
        const QString both = key + " OPENROUTER_API_KEY";
        const QString a = "https://a.example/v1";
        const QString b = "https://b.example/v1";
        QTest::newRow("the default") << key << "" << "" << "" << key;
        QTest::newRow("a named server") << key << "" << "--base-url " + a << "" << key;
        QTest::newRow("the environment's server") << key + " OPENAI_BASE_URL=" + a << b << "" << "" << key;
        QTest::newRow("a saved server") << key << a << "" << "" << "";
        QTest::newRow("a profile's server") << key << "" << "--profile openrouter" << "" << "";
        QTest::newRow("a local profile") << key << "" << "--profile ollama" << "" << "";
        QTest::newRow("a profile's own")
            << both << "" << "--profile openrouter" << "" << "OPENROUTER_API_KEY";
        QTest::newRow("a profile's own, unencrypted")
            << both << "http://openrouter.ai/api/v1" << "" << "" << "";
        QTest::newRow("another's own") << "OPENROUTER_API_KEY" << "" << "--base-url " + a << "" << "";
        QTest::newRow("Azure's pair") << "AZURE_OPENAI_API_KEY AZURE_OPENAI_ENDPOINT=" + a << ""
                                      << "--profile azure" << "" << "AZURE_OPENAI_API_KEY";
        QTest::newRow("resumed on another port")
            << key << "" << "--base-url " + a << "--base-url https://a.example:8/v1" << key;
        QTest::newRow("resumed on another host") << key << "" << "--base-url " + a << "--base-url " + b << "";
        QTest::newRow("resumed away from the default") << key << "" << "" << "--base-url " + b << "";
        QTest::newRow("resumed with a first key") << key << a << "" << "--base-url " + a << key;
    }

    void givesAKeyOnlyToItsServer()
    {
        QFETCH(const QString, variables);
        QFETCH(const QString, saved);
        QFETCH(const QString, start);
        QFETCH(const QString, resume);
        const QTemporaryDir folder;
        if (!saved.isEmpty())
            saveDefaults(folder.path(), {.baseUrl = saved});
        setVariables(variables);
        RunOptions options = applied("--task go " + start, loadDefaults(folder.path())).value();
        // Giving the same command twice changes nothing.
        for (int i = 0; i < 2; ++i) {
            options = applied(resume, RunOptions::fromJson(options.toJson())).value();
            QTEST(environmentSecretsFor(options).modelKey, "key");
        }
    }

    void choosesAServerByItsProfile()
    {
        const RunOptions saved{.baseUrl = "http://box:11434/v1", .model = "big", .cheapModel = "small"};
        const RunOptions same = applied("--profile Ollama", saved).value();
        QCOMPARE(same.baseUrl, saved.baseUrl);
        QCOMPARE(same.chatModels(), QStringList({"big", "small"}));

        const RunOptions moved = applied("--profile gemini --cheap-model lite", saved).value();
        QCOMPARE(moved.baseUrl, profileNamed("gemini").baseUrl);
        QCOMPARE(moved.chatModels(), QStringList{"lite"});
        QCOMPARE(applied("--base-url http://other/v1", moved).value().profile, "");

        QVERIFY(applied("--profile azure", saved).error().contains("needs --base-url"));
        QVERIFY(applied("--profile olama", saved).error().contains("ollama, lmstudio"));
    }

    void savesTheChoiceAndNoPassword()
    {
        const QTemporaryDir folder;
        const RunOptions options{.baseUrl = "http://box/v1", .profile = "vllm", .cheapModel = "small"};
        saveDefaults(folder.path(), options);
        QCOMPARE(loadDefaults(folder.path()).toJson(), options.toJson());
        saveDefaults(folder.path(), {.baseUrl = "http://me:hunter22@box/v1"});
        QCOMPARE(filesHolding(folder.path(), "hunter22"), QStringList());
    }
};

REINS_TEST(ProfileTest)

} // namespace reins::test

#include "ProfileTest.moc"
