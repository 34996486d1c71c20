#include "archive/Archive.h"
#include "support/AgentSteps.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/Rewinding.h"
#include "support/Says.h"
#include "support/Shell.h"
#include "support/TestRegistry.h"
#include "util/Json.h"

#include <QJsonDocument>
#include <QScopeGuard>

namespace reins::test {

/// What must not reach a model, an export or another project.
class LeaksTest : public QObject
{
    Q_OBJECT

    static constexpr QLatin1StringView secret{"Zq81mmPP02"};

    static void makeEnv(const EngineRig &rig)
    {
        makeFile(rig.file(".env"), "DEBUG=true\nDB_PASSWORD=" + QString(secret).toUtf8() + '\n');
    }

    static QString allSeen(EngineRig &rig)
    {
        QString seen;
        for (const HttpRequest &request : rig.model.requests())
            seen += QString::fromUtf8(request.body);
        for (const Event &event : await(rig.engine->events(rig.run)).value_or(QList<Event>()))
            seen += QString::fromUtf8(toJsonText(event.toJson()));
        return seen;
    }

    static QString exported(EngineRig &rig, const ExportOrder &order)
    {
        const QByteArray bytes = await(exportRun(*rig.engine, order)).value_or(QByteArray());
        QByteArray files;
        for (const QJsonValue blob : QJsonDocument::fromJson(bytes)["blobs"].toObject())
            files += QByteArray::fromBase64(blob.toString().toLatin1());
        return QString::fromUtf8(bytes + files);
    }

private slots:
    void hidesASecretHoweverItIsRead_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QJsonObject>("args");
        QTest::newRow("read") << "read_file" << QJsonObject{{"filename", ".env"}};
        QTest::newRow("search") << "search_files" << QJsonObject{{"pattern", "password"}};
        QTest::newRow("edit") << "edit_file"
                              << QJsonObject{{"filename", ".env"}, {"old", "true"}, {"new", "false"}};
        QTest::newRow("grep") << "execute_shell" << QJsonObject{{"command", "grep -r PASS ."}};
        QTest::newRow("value alone") << "execute_shell"
                                     << QJsonObject{{"command", ". ./.env; echo $DB_PASSWORD"}};
        QTest::newRow("renamed") << "execute_shell" << QJsonObject{{"command", "mv .env x; cat x"}};
    }

    void hidesASecretHoweverItIsRead()
    {
        QFETCH(const QString, command);
        QFETCH(const QJsonObject, args);
        EngineRig rig;
        makeEnv(rig);
        const ResultEvent result = resultOfCall(rig, command, args);
        VERIFY_SAYS(result.result.output, "[hidden secret: DB_PASSWORD]");
        QCOMPARE(result.hidden, QStringList{"DB_PASSWORD"});
        QCOMPARE(result.hiddenIn, QStringList{".env"});
        VERIFY_SAYS(result.result.output, "hidden from you");
        // After a resume too.
        VERIFY_SAYS(outputOfShell(rig, "cat .env x"), "DB_PASSWORD=[hidden");
        QVERIFY(!allSeen(rig).contains(secret));
    }

    void hidesWhatAProjectKeepsElsewhere_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("value");
        const QString keyLine = "c3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2g";
        const QString key = "printf -- '-----BEGIN OPENSSH PRIVATE KEY-----\\n" + keyLine
                            + "\\n-----END OPENSSH PRIVATE KEY-----\\n' > ";
        const QString commit =
            "git add -A; git -c user.name=Ada -c user.email=ada@example.org commit -qm A; ";
        const QString committed =
            "git init -q; echo 1 | tee .a z; printf 'DEBUG=true\\nDB_PASSWORD=Zq81mmPP02\\n' > .env; "
            + commit;
        QTest::newRow("the end of a key with no ending")
            << QString(key + "github") << "tail -n 2 github" << keyLine;
        QTest::newRow("the end of a key in a text file")
            << QString(key + "my-key.txt") << "tail -n 2 *.txt" << keyLine;
        QTest::newRow("a linked folder") << "mkdir c; echo PASSWORD=Zq81mmPP02 > c/db.txt; ln -s c secrets"
                                         << "cat c/db.txt" << QString(secret);
        QTest::newRow("an old value")
            << QString(committed + "echo 2 | tee .a z; echo DB_PASSWORD=Nn40ppXX71 > .env") << "git diff"
            << QString(secret);
        QTest::newRow("an old value outside a diff") << QString(
            committed + "git rm -q --cached .env; echo .env > .gitignore; echo A=1 > .env; " + commit)
                                                     << "git show HEAD~:.env" << QString(secret);
        QTest::newRow("a real key in an example")
            << "echo TOKEN=Zq81mmPP02 | tee .env .env.example" << "cat .env" << QString(secret);
        QTest::newRow("deeper in a linked folder")
            << "mkdir -p c/prod; echo PASSWORD=Zq81mmPP02 > c/prod/db.txt; ln -s c secrets"
            << "cat c/prod/db.txt" << QString(secret);
        QTest::newRow("a deleted file")
            << QString(committed + "rm .env; " + commit) << "git log -p" << QString(secret);
        QTest::newRow("a header")
            << "git init -q; git config http.extraheader 'AUTHORIZATION: basic eC1hY2Nlc3M6WnE4MW1tUFAwMg=='"
            << "git config -l" << "eC1hY2Nlc3M6";
    }

    void hidesWhatAProjectKeepsElsewhere()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, script);
        QFETCH(const QString, value);
        EngineRig rig;
        VERIFY_SAYS(shellIn(rig.options.workspace, "(" + before + ") > /dev/null; " + script), value);
        VERIFY_SAYS(outputOfShell(rig, script), "[hidden secret: ");
        QVERIFY(!allSeen(rig).contains(value));
    }

    void leavesWhatIsNoSecret_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("script");
        QTest::newRow("placeholders")
            << "printf 'API_KEY=your_api_key_here\\nSECRET_KEY=changeme\\n' | tee .env .env.example"
            << "cat .env*";
        QTest::newRow("a command that fetches one")
            << R"sh(echo 'export TOKEN="$(pass show shop)"' > .envrc)sh" << "cat .envrc";
        QTest::newRow("code that names a key's header")
            << "echo '-----BEGIN PRIVATE KEY----- db://app:app_database@db' > keys.py; echo CREATE "
               "app_database > a.sql"
            << "cat a.sql";
        QTest::newRow("a test's header")
            << "echo 'Authorization: Bearer test_token_1234567890abc' > a.py" << "cat a.py";
    }

    void leavesWhatIsNoSecret()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, script);
        EngineRig rig;
        shellIn(rig.options.workspace, before);
        VERIFY_SAYS(outputOfShell(rig, script), shellIn(rig.options.workspace, script).trimmed());
    }

    void hidesASecretThatASearchCutsThrough()
    {
        EngineRig rig;
        makeEnv(rig);
        const QByteArray value = QString(secret).toUtf8();
        makeFile(rig.file("a.log"), "needle" + QByteArray(186, ' ') + value + '\n' + QByteArray(200, ' ')
                                        + value + QByteArray(92, ' ') + "needle\n");
        const QString found = resultOfCall(rig, "search_files", {{"pattern", "needle"}}).result.output;
        VERIFY_SAYS(found, " [hidden secret: DB_PASSWORD]…\na.log:2: …[hidden secret: DB_PASSWORD] ");
    }

    void keepsARevealedSecretOutOfNotes()
    {
        EngineRig rig;
        makeEnv(rig);
        rig.options.revealed = {".env"};
        resultOfCall(rig, "remember", {{"text", "The password is " + QString(secret)}});
        rig.run.clear();
        rig.options.workspace = rig.folder.filePath("other");
        VERIFY_SAYS(resultOfCall(rig, "recall", {{"query", "password"}}).result.output,
                    "The password is [hidden");
    }

    void hidesASecretThatIsEditedThroughALinkFromOutside()
    {
        EngineRig rig;
        makeEnv(rig);
        const QString link = rig.folder.filePath("link");
        QVERIFY(QFile::link(rig.file(".env"), link));
        VERIFY_SAYS(resultOfCall(rig, "edit_file", {{"filename", link}, {"old", "true"}, {"new", "false"}})
                        .result.output,
                    "DB_PASSWORD=[hidden");
    }

    void hidesASecretThatWasSavedAMomentAgo_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QJsonObject>("args");
        QTest::newRow("search") << "search_files" << QJsonObject{{"pattern", "password"}};
        QTest::newRow("link") << "read_file" << QJsonObject{{"filename", "app.cfg"}};
    }

    void hidesASecretThatWasSavedAMomentAgo()
    {
        QFETCH(const QString, command);
        QFETCH(const QJsonObject, args);
        EngineRig rig;
        // They make a search slow, and so the pause after it long.
        shellIn(rig.options.workspace, "ln -s .env app.cfg; seq -f %g.c 5000 | xargs touch");
        rig.options.approval.mode = ApprovalMode::Ask;
        rig.model.propose("read_file", {{"filename", "1.c"}});
        rig.model.propose(command, args);
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), QString());
        rig.decide(rig.nextHold());
        const Hold second = rig.nextHold();
        makeEnv(rig);
        rig.decide(second);
        QCOMPARE(rig.end()["answer"], "Done.");
        VERIFY_SAYS(rig.prompt(2), "DB_PASSWORD=[hidden");
    }

    void showsAllThatAnEditAddsButNoSecretAroundIt()
    {
        const QString address = "db://ada:pa55w0rd@host";
        for (const QString &name : QStringList{".env", "copy.txt"}) {
            EngineRig rig;
            makeEnv(rig);
            QVERIFY(QFile::copy(rig.file(".env"), rig.file("copy.txt")));
            rig.options.approval.mode = ApprovalMode::Ask;
            rig.model.propose("edit_file", {{"filename", name}, {"old", "true"}, {"new", address}});
            QCOMPARE(rig.start(), QString());
            const QString diff = commandIn(rig.nextHold()).preview.text;
            VERIFY_SAYS(diff, "+DEBUG=" + address + "\n DB_PASSWORD=[hidden secret: DB_PASSWORD]\n");
        }
    }

    void hidesItsOwnKeys()
    {
        qputenv("SOME_SERVICE_TOKEN", "tok-93kkd02");
        const auto unset = qScopeGuard([] { qunsetenv("SOME_SERVICE_TOKEN"); });
        EngineRig rig;
        rig.secrets.modelKey = "sk-Lm29xx81";
        shellIn(rig.options.workspace, "echo sk-Lm29xx81 tok-93kkd02 > a; git init -q; git remote add origin "
                                       "https://ada:pa55w0rd@example.org/a");
        VERIFY_SAYS(outputOfShell(rig, "cat a; git remote -v"), "ada:[hidden secret: password]@");
        for (const QString &key : QStringList{"sk-Lm29xx81", "tok-93kkd02", "pa55w0rd"})
            QVERIFY2(!allSeen(rig).contains(key), qPrintable(key));
    }

    void passesOnWhatTheUserAnswers()
    {
        EngineRig rig;
        rig.model.propose("ask_user", {{"question", "Where is the database?"}});
        rig.model.finish("Done.");
        QCOMPARE(rig.start(), QString());
        rig.decide(rig.nextHold(), decision::Answer{.text = "db://ada:pa55w0rd@host"});
        QCOMPARE(rig.end()["answer"], "Done.");
        VERIFY_SAYS(rig.prompt(1), "pa55w0rd");
    }

    void neverSavesAMarkOrDropsASecret()
    {
        EngineRig rig;
        makeEnv(rig);
        const QByteArray before = contentOf(rig.file(".env"));
        resultOfCall(rig, "read_file", {{"filename", ".env"}});
        VERIFY_SAYS(resultOfCall(rig, "write_to_file",
                                 {{"filename", "b"}, {"text", "A=[hidden secret: DB_PASSWORD]"}})
                        .result.output,
                    "edit the text around it");
        VERIFY_SAYS(resultOfCall(rig, "write_to_file",
                                 {{"filename", ".env"}, {"text", "DEBUG=false\nDB_PASSWORD=\n"}})
                        .result.output,
                    "holds secrets");
        QVERIFY(!QFile::exists(rig.file("b")));
        QCOMPARE(contentOf(rig.file(".env")), before);
    }

    void revealsOneFileForOneRun()
    {
        EngineRig rig;
        makeEnv(rig);
        makeFile(rig.file("prod.env"), "TOKEN=Other9Secret");
        rig.options.revealed = {"./.env"};
        const QString output = outputOfShell(rig, "cat .env prod.env");
        VERIFY_SAYS(output, secret);
        VERIFY_SAYS(output, "TOKEN=[hidden");
        QCOMPARE(forkRequestAt(rig, 1).options.revealed, QStringList());
        QVERIFY(!exported(rig, {.run = rig.run, .format = ExportFormat::Json}).contains(secret));
    }

    void hidesAKeyInSourceCodeUntilItsFileIsRevealed()
    {
        const QString key = QString("ghp_") + "q7Lm2Xv9Rb4Tn8Kc1Zp6Wd3Hs5Jy0Fg7Ue2A";
        for (const bool isRevealed : {false, true}) {
            EngineRig rig;
            makeFile(rig.file("deploy.py"), "TOKEN = '" + key.toUtf8() + "'\n");
            if (isRevealed)
                rig.options.revealed = {"deploy.py"};
            VERIFY_SAYS(outputOfShell(rig, "echo >> deploy.py; cat deploy.py"),
                        isRevealed ? key : QString("[hidden secret: API key]"));
            QVERIFY(
                !exported(rig, {.run = rig.run, .format = ExportFormat::Markdown, .files = FileChoice::All})
                     .contains(key));
        }
    }

    void leavesSecretFilesOutOfExports()
    {
        EngineRig rig;
        makeEnv(rig);
        outputOfShell(rig, "echo .env >> .gitignore; cp .env copy.txt; echo A=1 >> .env");
        for (const ExportFormat format : {ExportFormat::Markdown, ExportFormat::Html, ExportFormat::Json}) {
            const QString text = exported(rig, {.run = rig.run, .format = format, .files = FileChoice::All});
            VERIFY_SAYS(text, "DB_PASSWORD=[hidden");
            QVERIFY(!text.contains(secret));
            VERIFY_SAYS(exported(rig, {.run = rig.run, .format = format, .revealed = {".env"}}), secret);
        }
        const QList<PackedFile> files =
            await(filesToExport(*rig.engine, rig.run, {FileChoice::All})).value_or(QList<PackedFile>());
        QCOMPARE(files.size(), 2);
        QCOMPARE(rewindAll(rig, {RewindScope::BackTo, 0}), QString());
        QVERIFY(!contentOf(rig.file(".env")).contains("A=1"));
    }

    void deletesNotesWithTheirRun()
    {
        EngineRig rig;
        resultOfCall(rig, "remember", {{"text", "The safe is behind the picture."}});
        QVERIFY(await(deleteRun(*rig.engine, std::exchange(rig.run, {}))));
        VERIFY_SAYS(resultOfCall(rig, "recall", {{"query", "safe picture"}}).result.output, "No memory");
    }
};

REINS_TEST(LeaksTest)

} // namespace reins::test

#include "LeaksTest.moc"
