#include "CliBench.h"
#include "support/TestRegistry.h"

#include <QDir>
#include <QLocalServer>
#include <QStandardPaths>
#include <QTest>

namespace reins::test {

/// A session bus and a GNOME Keyring of the test's own, with their files in its folder.
class PrivateKeyring
{
public:
    explicit PrivateKeyring(const QString &folder)
        : m_folder(folder)
    {
        // With no service folders, this bus starts nothing by itself.
        makeFile(folder + "/bus.conf",
                 "<busconfig><type>session</type><listen>" + address().toUtf8()
                     + "</listen><policy context='default'><allow send_destination='*'/>"
                       "<allow receive_sender='*'/><allow own='*'/></policy></busconfig>");
        start(m_bus, "dbus-daemon", {"--print-address", "--config-file", folder + "/bus.conf"});
        m_bus.waitForReadyRead();
        start(m_keyring, "gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
        m_keyring.write("the login password");
        m_keyring.closeWriteChannel();
    }
    ~PrivateKeyring() { stop(); }
    Q_DISABLE_COPY_MOVE(PrivateKeyring)

    [[nodiscard]] QString address() const { return "unix:path=" + m_folder + "/bus"; }

    void stop()
    {
        for (QProcess *process : {&m_keyring, &m_bus}) {
            process->kill();
            process->waitForFinished();
        }
    }

private:
    void start(QProcess &process, const QString &program, const QStringList &arguments) const
    {
        QProcessEnvironment environment;
        environment.insert("HOME", m_folder);
        environment.insert("XDG_RUNTIME_DIR", m_folder);
        environment.insert("DBUS_SESSION_BUS_ADDRESS", address());
        process.setProcessEnvironment(environment);
        process.start(program, arguments);
        process.waitForStarted();
    }

    QString m_folder;
    QProcess m_bus;
    QProcess m_keyring;
};

class CliKeysTest : public QObject
{
    Q_OBJECT

    static QByteArray keySentTo(const ScriptedModel &model)
    {
        QByteArrayList keys;
        for (const HttpRequest &request : model.allRequests())
            keys.append(request.headers.value("authorization"));
        return keys.count(keys.value(0)) == keys.size() ? keys.value(0, "no request") : keys.join(',');
    }

private slots:
    void writesNoKeyAnywhere()
    {
        CliBench bench;
        const QString secret = "s3cret-0123456789";
        for (const char *name : {"OPENAI_API_KEY", "BRAVE_API_KEY", "SERPAPI_API_KEY", "TW_CONSUMER_KEY",
                                 "TW_CONSUMER_SECRET", "TW_ACCESS_TOKEN", "TW_ACCESS_TOKEN_SECRET"})
            bench.variables[QString::fromLatin1(name)] = secret;
        const HttpServer search(
            [&](const HttpRequest & /*request*/) { return errorOf(401, "Not " + secret); });
        bench.variables["REINS_SERPAPI_URL"] = search.url();
        bench.model.propose("execute_shell", {{"command", "env | tee env.txt"}});
        bench.model.propose("google", {{"query", "tea"}});
        bench.model.respond(errorOf(500, "Lost " + secret));
        bench.model.respond(errorOf(401, "Incorrect API key: " + secret));

        const auto run = bench.run({"-c"});
        QCOMPARE(run->finish("y\n"), 1);
        QCOMPARE(keySentTo(bench.model), "Bearer " + secret.toUtf8());
        QVERIFY(search.requests().value(0).target.contains(secret.toUtf8()));
        QVERIFY(contentOf(bench.path("work/env.txt")).contains("PATH="));
        QVERIFY(!(run->output() + run->errors()).contains(secret.toUtf8()));
        QCOMPARE(filesHolding(bench.folder.path(), secret), QStringList());
        QVERIFY(!filesHolding(bench.path("data"), "Incorrect API key: [key]").isEmpty());
    }

    void refusesAPasswordInTheUrl()
    {
        CliBench bench;
        const QString url = bench.model.baseUrl().replace("://", "://me:hunter22@");
        bench.variables["OPENAI_BASE_URL"] = url;
        for (const QStringList &more : {QStringList(), QStringList{"--base-url", url}}) {
            const auto run = bench.cli(QStringList{"run", "--task", "Go", "--model", "scripted"} + more);
            QCOMPARE(run->finish(), 2);
            QVERIFY(run->errors().contains("holds a password") && !run->errors().contains("hunter22"));
        }
        QCOMPARE(filesHolding(bench.folder.path(), "hunter22"), QStringList());
    }

    void leavesTheKeyBehindWhenARunMovesToAnotherHost()
    {
        CliBench bench;
        bench.variables["OPENAI_API_KEY"] = "sk-first-0123456789";
        const auto first = bench.run();
        QCOMPARE(first->finish(), 1);

        ScriptedModel other;
        other.finish("Done.");
        const auto moved =
            bench.resume(first->run(), {"--base-url", other.baseUrl().replace("127.0.0.1", "localhost")});
        QCOMPARE(moved->finish(), 0);
        QCOMPARE(keySentTo(other), "");
        QVERIFY2(moved->errors().contains("OPENAI_API_KEY was not given for"), moved->errors().constData());
    }

    void keepsKeysInARealKeychain()
    {
#if __has_feature(thread_sanitizer)
        QSKIP("ThreadSanitizer cannot see the locks between libsecret's threads.");
#endif
        if (QStandardPaths::findExecutable("gnome-keyring-daemon").isEmpty()
            || QStandardPaths::findExecutable("dbus-daemon").isEmpty())
            QSKIP("This needs gnome-keyring-daemon and dbus-daemon.");
        CliBench bench;
        PrivateKeyring keyring(bench.path("keyring"));
        bench.variables["DBUS_SESSION_BUS_ADDRESS"] = keyring.address();
        const auto store = [&bench](const QString &name, const QByteArray &key) {
            return bench.cli({"keys", "--set", name})->finish(key) == 0;
        };
        // The keyring takes a moment to appear on the bus.
        QVERIFY(QTest::qWaitFor([&] { return store(bench.model.baseUrl(), "sk-stored-0123456789\r\n"); },
                                30'000));
        QVERIFY(store("serpapi_api_key", "serp-stored-0123456789"));

        const HttpServer search([](const HttpRequest & /*request*/) { return errorOf(401, "No."); });
        bench.variables["REINS_SERPAPI_URL"] = search.url();
        bench.model.propose("google", {{"query", "tea"}});
        const auto first = bench.run({"-c", "--search", "serpapi"});
        QCOMPARE(first->finish(), 1);
        QCOMPARE(keySentTo(bench.model), "Bearer sk-stored-0123456789");
        QVERIFY(search.requests().value(0).target.contains("serp-stored-0123456789"));
        QCOMPARE(filesHolding(bench.folder.path(), "stored-0123456789"), QStringList());

        const ScriptedModel other;
        QCOMPARE(bench.resume(first->run(), {"--base-url", other.baseUrl()})->finish(), 1);
        QCOMPARE(keySentTo(other), "");

        QCOMPARE(bench.cli({"keys", "--delete", "SERPAPI_API_KEY"})->finish(), 0);
        const auto list = bench.cli({"keys"});
        QCOMPARE(list->finish(), 0);
        QCOMPARE(list->output(), bench.model.baseUrl().chopped(3).toUtf8() + '\n');

        keyring.stop();
        const auto without = bench.run();
        QCOMPARE(without->finish(), 1);
        QVERIFY2(without->errors().contains("cannot be read"), without->errors().constData());
    }

    void leavesTheKeychainAloneUnlessItHasAKeyThatIsNeeded()
    {
        CliBench bench;
        QLocalServer bus;
        QVERIFY(bus.listen(bench.path("bus")));
        bench.variables["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=" + bench.path("bus");
        bench.model.finish("Done.");
        QCOMPARE(bench.run()->finish(), 0);

        makeFile(bench.path("data/settings.ini"),
                 "[keychain]\nnames=BRAVE_API_KEY, " + bench.model.baseUrl().chopped(3).toUtf8());
        bench.variables["OPENAI_API_KEY"] = "sk-given-0123456789";
        bench.model.finish("Done.");
        QCOMPARE(bench.run()->finish(), 0);
        QVERIFY(!bus.waitForNewConnection());

        bench.variables.remove("OPENAI_API_KEY");
        const auto needy = bench.run();
        QVERIFY(bus.waitForNewConnection(60'000));
    }

    void saysThatThereIsNoKeychain()
    {
        const CliBench bench;
        const auto set = bench.cli({"keys", "--set", "openrouter"});
        QCOMPARE(set->finish("sk-typed-0123456789\n"), 1);
        QVERIFY2(set->errors().contains("No keychain works here"), set->errors().constData());
        QCOMPARE(filesHolding(bench.folder.path(), "sk-typed"), QStringList());

        const auto mistaken = bench.cli({"keys", "--set", "sk-typed-0123456789"});
        QCOMPARE(mistaken->finish(), 2);
        QVERIFY(!mistaken->errors().contains("sk-typed"));
    }

    void usesTheProxyForAllButThisComputer()
    {
        CliBench bench;
        const HttpServer proxy([](const HttpRequest & /*request*/) {
            return streamOf(proposalText("task_complete", {{"reason", "Through the proxy."}}));
        });
        bench.variables["http_proxy"] = proxy.url();
        bench.model.finish("Straight.");
        QCOMPARE(bench.run()->finish(), 0);
        QVERIFY(proxy.requests().isEmpty());

        // libproxy, which Qt asks on Debian 13, leaks.
        bench.variables["ASAN_OPTIONS"] = "detect_leaks=0";
        // No host can have this name, and the proxy answers for it.
        QCOMPARE(bench.run({"--base-url", "http://model.invalid/v1", "--context-window", "8000"})->finish(),
                 0);
        QCOMPARE(proxy.requests().value(0).target, "http://model.invalid/v1/chat/completions");
    }
};

REINS_TEST(CliKeysTest)

} // namespace reins::test

#include "CliKeysTest.moc"
