#include "secrets/Hiding.h"
#include "secrets/SecretFiles.h"
#include "support/TestRegistry.h"

#include <QStringEncoder>
#include <QTest>

namespace reins::test {

class SecretsTest : public QObject
{
    Q_OBJECT

    /// With "#" for each mark.
    static QString hidden(const QString &path, const QByteArray &file, const QString &text)
    {
        return redactorOf(secretsInFile(path, file))
            .text(text)
            .replace(QRegularExpression("\\[hidden secret: [^\\]]+\\]"), "#");
    }

    static QString keyLine(char first)
    {
        return first + QString("3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2g");
    }

private slots:
    void knowsSecretFilesByName()
    {
        for (const QString &path :
             QStringList{".env", "api/.env.local", ".ENV", "prod.env", ".envrc", "keys/id_ed25519",
                         "tls/server.key", ".npmrc", ".aws/credentials", "config/secrets.yml",
                         "gcp-service-account.json", "prod.tfvars", ".netrc"})
            QVERIFY2(isSecretFile(path), qPrintable(path));
        for (const QString &path : QStringList{
                 ".env.example", ".env.local.sample", "example.env", "id_rsa.pub", "environment.py",
                 "secrets.py", "docs/credentials.md", "src/.env.d.ts", "keyboard.c", ".env/bin/python"})
            QVERIFY2(!isSecretFile(path), qPrintable(path));
    }

    void hidesValuesAndNothingElse_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("shown");
        const auto row = [](const QString &path, const QString &file, const QString &shown = {}) {
            QTest::newRow(qPrintable(file.left(40).simplified()))
                << path << file << (shown.isEmpty() ? file : shown);
        };
        row(".env", "API_KEY=sk-4f9a8b7c6d\nDEBUG=true\nPORT=8080", "API_KEY=#\nDEBUG=true\nPORT=8080");
        row(".env", "export TOKEN=\"ab cd 12 ef\" # ours\r\npass_word = 'x9!y'",
            "export TOKEN=\"#\" # ours\r\npass_word = '#'");
        row(".env", "# OLD_SECRET=Zq81mmPP02 # replaced", "# OLD_SECRET=# # replaced");
        row(".env", "STRIPE=sk_live_51Hx9aB7cD3eF1gH", "STRIPE=#");
        row(".env", "AWS=wJalrXUtnFEMI/K7MDENG/bPxRfiCYk3y", "AWS=#");
        row(".env", "DB_PASSWORD=postgres\nDB_USER=postgres", "DB_PASSWORD=#\nDB_USER=postgres");
        row(".env", "DATABASE_URL=postgres://app:s3cr@t!x@db:5432/shop",
            "DATABASE_URL=postgres://app:#@db:5432/shop");
        row(".env", "HOOK=https://hooks.example.org/services/Xk29dLq0Pz7Rt5Vb",
            "HOOK=https://hooks.example.org/services/#");
        row(".env",
            "MODEL=claude-3-5-sonnet-20241022\nREGION=eu-central-1\nNODE_ENV=production\nMAX_TOKENS=4096");
        row(".env", "USE_AUTH=false\nTOKEN_TTL=3600\nKEY_PATH=./keys/main\nAUTH_URL=https://"
                    "login.example.org/oauth2\nSECRET=");
        row(".npmrc", "//packages.example.org/:_authToken=npm_Ab12Cd34Ef56",
            "//packages.example.org/:_authToken=#");
        row("credentials.json", "{\"a\": {\"user\": \"ada\", \"clientSecret\": \"Qw12Er34\"}}",
            "{\"a\": {\"user\": \"ada\", \"clientSecret\": \"#\"}}");
        row("secrets.yaml", "db:\n  host: localhost\n  password: Tr0ub4dor",
            "db:\n  host: localhost\n  password: #");
        row(".netrc", "machine example.org login ada password kettle",
            "machine example.org login ada password #");
        row(".pgpass", "db:5432:shop:ada:kettle", "db:5432:shop:ada:#");
        row("config/master.key", "8f14e45fceea167a5a36dedd4bea2543\n", "#\n");
        row("secrets/db_password.txt", "Summer2024", "#");
        row("credentials.json",
            "{\"port\":5432,\"password\":\"Summer2024\",\"tokens\":[\"aZ81kq0LmX92bQ77\"]}",
            "{\"port\":5432,\"password\":\"#\",\"tokens\":[\"#\"]}");
        row(".env", "# note: DB_PASSWORD=Old-kettle-77\n# Example: \"postgres\nAPI_TOKEN=\"Friday2024\"",
            "# note: DB_PASSWORD=#\n# Example: \"postgres\nAPI_TOKEN=\"#\"");
        row(".env", "CONN=\"Server=db;User Id=sa;Password=Welcome2024;\"",
            "CONN=\"Server=db;User Id=sa;Password=#;\"");
        row(".env", "JDBC=jdbc:postgresql://db/app?password=Spring2024&ssl=true",
            "JDBC=jdbc:postgresql://db/app?password=#&ssl=true");
        row(".env", "DSN=app:Monday2024@tcp(db:3306)/app\nCACHE=redis://:pa/ss9Xk2@db:6379",
            "DSN=app:#@tcp(db:3306)/app\nCACHE=redis://:#@db:6379");
        row(".env", "DBPASS=Summer2024\nAPI_KEYS=Friday2024\nSECRET=$uper_secret\n# sk_live_51Hk29fjLq0PzM81",
            "DBPASS=#\nAPI_KEYS=#\nSECRET=#\n# #");
        row("k8s/secret.yaml", "password: >-\n  Summer2024\nuser: ada\nkeys:\n  - sk-9fK2mQ81LzXp0aB7",
            "password: >-\n  #\nuser: ada\nkeys:\n  - #");
        row(".env", "# Get your key: see the "
                    "README\nDBTYPE=PostgreSQL\nAPP=MyShopAPI\nMAIL=ada@example.org\nHOST=https://"
                    "a1b2c3d4e5.example.org/");
        row("locales/en/credentials.json", "{\"password\": \"Forgot your password?\"}");
        row("README.md", "https://ada:pa55w0rd@example.org/a.git", "https://ada:#@example.org/a.git");
        row("README.md", "https://ghp_16C7e42F292c6912E7710c@example.org/a.git",
            "https://#@example.org/a.git");
        row("README.md", "db://user:password@host db://{u}:{p}@h db://u:${PASS}@h ssh://git@example.org "
                         "http://h:80?to=a@b.org");
        row("config.py", "API_KEY = os.environ['API_KEY']\nHEADER = '-----BEGIN RSA PRIVATE KEY-----'");
    }

    void hidesValuesAndNothingElse()
    {
        QFETCH(const QString, path);
        QFETCH(const QString, file);
        QTEST(hidden(path, file.toUtf8(), file), "shown");
    }

    void hidesACommonWordOnlyBesideItsName()
    {
        QCOMPARE(hidden(".env", "DB_PASSWORD=postgres",
                        "image: postgres:16, {'DB_PASSWORD': 'postgres'}, db_password: postgres"),
                 "image: postgres:16, {'DB_PASSWORD': '#'}, db_password: #");
    }

    void leavesOrdinaryWordsInOtherFiles()
    {
        const QString code =
            "auth-service: db.get(customer_id) accounts.User def test_password(): change_me_please";
        QCOMPARE(
            hidden(".env",
                   "AUTH_SERVICE=auth-service\nPARTITION_KEY=customer_id\nAUTH_USER_MODEL=accounts.User\n"
                   "DB_PASSWORD=test_password\nSECRET_KEY=change_me_please",
                   code),
            code);
    }

    void readsAFileHoweverItWasSaved()
    {
        const QString text = "TOKEN=Zq81mmPP02\r\n";
        for (const auto encoding :
             {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            const QByteArray file = QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
            QCOMPARE(hidden(".env", file, "It is Zq81mmPP02."), "It is #.");
            // As `cat` prints it.
            QVERIFY(
                !hidden(".env", file, QString::fromLatin1(file)).remove(QChar::Null).contains("Zq81mmPP02"));
        }
    }

    void hidesAKeyWithAWellKnownPrefixInAnyText()
    {
        const QString random = "q7Lm2Xv9Rb4Tn8Kc1Zp6Wd3Hs5Jy0Fg7Ue2A";
        for (const QString &key :
             QStringList{"ghp_" + random, "github_pat_11" + random + '_' + random, "glpat-" + random.left(20),
                         "sk-" + random, "sk-proj-" + random + "-_" + random, "sk-ant-api03-" + random,
                         "sk-or-v1-0f3a9c71be42d85f60a1c7e9", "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",
                         "xoxb-2481-9931-" + random, "sk_live_" + random, "AIza" + random.left(35)}) {
            QCOMPARE(hidden("a.txt", {}, "client = Client(key=\"" + key + "\")"),
                     "client = Client(key=\"#\")");
            QCOMPARE(hidden("a.txt", {}, "keys:\\n" + key + '.'), "keys:\\n#.");
            QCOMPARE(secretsInFile("app.py", key.toUtf8()).value(0).value, key);
        }
        for (const QString &text : QStringList{
                 "ghp_" + QString(36, 'x'), "sk-" + QString(48, '0'),
                 "sk-proj-put-your-own-key-in-this-place", "hf_hub_download_with_retries_and_a_cache",
                 "npm_package_config_registry_of_this_project", "task-" + random,
                 "sk-learn-compatible-estimator-wrapper", "sk_test_" + random, "AIza" + random + random})
            QCOMPARE(hidden("a.txt", {}, text), text);
    }

    void hidesOnlyTheSecretsOfADiff()
    {
        const QString diff =
            "--- a/app.py\n+++ b/app.py\n@@ -1 +1 @@\n-token = first9Token\n+token = None\n"
            "--- a/.env\n+++ b/.env\n@@ -2,3 +2,3 @@ TOKEN=%1\n DEBUG=true\n-PASSWORD=%2\n+PASSWORD=%3\n"
            "--- a/b.py\n+++ b/b.py\n@@ -1 +1 @@\n-token = other9Token\n";
        QCOMPARE(
            hidden(".env", "PASSWORD=Nn40ppXX71", diff.arg("k3Lm9x2Qv7").arg("Zq81mmPP02").arg("Nn40ppXX71")),
            diff.arg('#').arg('#').arg('#'));
        const QString code =
            "Authorization: Bearer YOUR_TOKEN_GOES_IN_HERE, authorization: basic ${credentials}";
        QCOMPARE(hidden("a", {}, code), code);
    }

    void hidesALongValueThatWasCutOff()
    {
        const QString key = "sk-proj-Ab12Cd34Ef56Gh78Ij90Kl12Mn34Op56";
        QCOMPARE(hidden(".env", "KEY=" + key.toUtf8(), key.left(25) + " … " + key.right(20)), "# … #");
    }

    void hidesAPrivateKeyWholeOrInPart()
    {
        const QString key = "-----BEGIN OPENSSH PRIVATE KEY-----\n" + keyLine('a') + '\n' + keyLine('b')
                            + "\nAQID==\n-----END OPENSSH PRIVATE KEY-----";
        const QString shown =
            "-----BEGIN OPENSSH PRIVATE KEY-----\n#\n#\n#\n-----END OPENSSH PRIVATE KEY-----";
        QCOMPARE(hidden("a.txt", {}, key), shown);
        QCOMPARE(hidden("a.txt", {}, QString(key).replace("\n", "\\n")), QString(shown).replace("\n", "\\n"));
        QCOMPARE(hidden("id_rsa", key.toUtf8(), "id_rsa:3: " + keyLine('b') + ' ' + keyLine('c')),
                 "id_rsa:3: # " + keyLine('c'));
    }
};

REINS_TEST(SecretsTest)

} // namespace reins::test

#include "SecretsTest.moc"
