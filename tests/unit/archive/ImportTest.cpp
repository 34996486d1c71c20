#include "ArchiveRig.h"
#include "archive/RunFile.h"
#include "engine/fork/Fork.h"
#include "llm/Protocol.h"
#include "support/TestRegistry.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStringEncoder>

#include <filesystem>

namespace reins::test {

class ImportTest : public QObject
{
    Q_OBJECT

    /// The export of a run that wrote note.txt in its first step, and finished in its second.
    QJsonObject m_file;
    QTemporaryDir m_outside;

    static void editEvents(QJsonObject &file, const std::function<void(QJsonObject &event)> &edit)
    {
        QJsonArray events;
        for (const QJsonValue value : file.value("events").toArray()) {
            QJsonObject event = value.toObject();
            edit(event);
            if (!event.isEmpty())
                events.append(event);
        }
        file["events"] = events;
    }

    /// Each is "path" for a file, or "path -> target" for a link.
    [[nodiscard]] QJsonObject withPaths(const QStringList &paths) const
    {
        QJsonObject file = m_file;
        QJsonArray changes = m_file["changes"].toArray();
        QJsonObject blobs = m_file["blobs"].toObject();
        for (const QString &path : paths) {
            const QByteArray content = path.section(" -> ", 1).toUtf8();
            const QString hash =
                QString::fromLatin1(QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex());
            blobs[hash] = QString::fromLatin1(content.toBase64());
            changes.append(QJsonObject{{"seq", changes.last().toObject().value("seq")},
                                       {"path", path.section(" -> ", 0, 0)},
                                       {"kind", content.isEmpty() ? QString("file") : QString("link")},
                                       {"mode", 04777},
                                       {"sha256", hash}});
        }
        file["changes"] = changes;
        file["blobs"] = blobs;
        return file;
    }

    /// As if the run had stopped just after its first command was approved.
    [[nodiscard]] QJsonObject cutAfterApproval(bool suspended) const
    {
        QJsonObject file = m_file;
        bool approved = false;
        editEvents(file, [&](QJsonObject &event) {
            if (approved && std::exchange(suspended, false))
                event["type"] = "suspended";
            else if (approved)
                event = {};
            approved = approved || event.value("type") == "decision";
        });
        file["changes"] = QJsonArray();
        return file;
    }

    static void verifyRefused(const QByteArray &json, const QString &cause)
    {
        ArchiveRig rig;
        const Result<Imported> imported = rig.import(json);
        QVERIFY(!imported);
        VERIFY_SAYS(imported.error(), cause);
        QVERIFY(rig.runs().isEmpty());
        QCOMPARE(QDir(rig.folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 (QStringList{"data", "run.json"}));
    }

private slots:
    void initTestCase()
    {
        ArchiveRig rig;
        rig.writeNote("autogpt", "tea");
        m_file = rig.exportedJson();
    }

    void carriesOnElsewhere_data() { ArchiveRig::addStrategyRows(); }

    void carriesOnElsewhere()
    {
        QFETCH(const QString, strategy);
        if (const QString obstacle = ArchiveRig::obstacleTo(strategy); !obstacle.isEmpty())
            QSKIP(qPrintable(obstacle));
        ArchiveRig home;
        home.writeNote(strategy, "oolong");
        ArchiveRig away;
        away.options.agent = {};
        const Result<Imported> imported = away.import(home.exportedJson());
        VERIFY_DONE(imported);
        QCOMPARE(contentOf(away.file("note.txt")), "oolong\n");
        QCOMPARE(away.exported(ExportFormat::Html), home.exported(ExportFormat::Html));
        QVERIFY(away.model.allRequests().isEmpty());

        away.options.holdPrompts = true;
        QVERIFY(await(away.engine->sendMessage(away.run, "Now add milk.")));
        QCOMPARE(away.resume(), "");
        const QString prompt = QString::fromUtf8(requestBody(requestIn(away.nextHold())));
        VERIFY_SAYS(prompt, "Now add milk.");
        VERIFY_SAYS(prompt, "Write the notes");
    }

    void canBeForkedFromBeforeItsChanges()
    {
        ArchiveRig home;
        makeFile(home.file("note.txt"), "water\n");
        home.model.propose("list_files", {{"directory", "."}});
        home.writeNote("autogpt", "tea");
        ArchiveRig away;
        QVERIFY(away.import(home.exportedJson()));
        away.options.workspace += "-fork";
        away.model.finish("Done.");
        QVERIFY(await(away.engine->startFork({.parent = away.run, .step = 1, .options = away.options}, {})));
        QCOMPARE(away.end()["status"], "finished");
        QCOMPARE(contentOf(away.file("note.txt")), "water\n");
    }

    void takesOnlyTheTaskFromTheFile_data()
    {
        QTest::addColumn<QString>("ownModel");
        QTest::addColumn<QString>("ownLocalModel");
        QTest::newRow("a model of one's own") << "mine" << "";
        QTest::newRow("a local model") << "" << "mine.gguf";
    }

    void takesOnlyTheTaskFromTheFile()
    {
        QFETCH(const QString, ownModel);
        QFETCH(const QString, ownLocalModel);
        const RunOptions theirs{.task = "Their task",
                                .check = "true",
                                .commandsFile = "commands.json",
                                .mcpFile = "mcp.json",
                                .baseUrl = "http://theirs.invalid/v1",
                                .profile = "openrouter",
                                .keyServer = "http://theirs.invalid",
                                .model = "theirs",
                                .cheapModel = "theirs",
                                .purposeModels = {{"step", "theirs"}},
                                .api = Api::Responses,
                                .contextWindow = 1'000'000,
                                .price = Price(),
                                .embeddingModel = "theirs",
                                .localModel = "theirs.gguf",
                                .workspace = "theirs",
                                .approval = {.mode = ApprovalMode::All,
                                             .allow = {"execute_shell"},
                                             .allowHosts = {"theirs.invalid"}},
                                .sandbox = {.enabled = false,
                                            .network = true,
                                            .folders = {"theirs"},
                                            .variables = {"X"},
                                            .python = "theirs"},
                                .web = {.search = SearchProvider::SearXng,
                                        .searxngUrl = "http://theirs.invalid",
                                        .renderPages = true},
                                .lastingEdits = {{.kind = LastingEdit::Kind::Model, .after = "theirs"}},
                                .maxSteps = 9999,
                                .budget = 9999};
        QJsonObject file = m_file;
        editEvents(file, [&theirs](QJsonObject &event) {
            if (event.value("type") == "run" || event.value("type") == "end")
                event["data"] = QJsonObject{{"options", theirs.toJson()}};
            if (event.value("type") == "end")
                event["type"] = "options";
        });
        ArchiveRig rig;
        rig.options.agent = {};
        rig.options.approval = {};
        rig.options.model = ownModel;
        rig.options.localModel = ownLocalModel;
        RunOptions expected = rig.options;
        expected.task = theirs.task;
        expected.maxSteps += 2;
        QVERIFY(rig.import(file));
        QCOMPARE(rig.options.toJson(), expected.toJson());
    }

    void followsTheUsersSettingsUntilItIsResumed()
    {
        ArchiveRig rig;
        QVERIFY(rig.import(m_file));
        const RunOptions later{.baseUrl = "http://later.invalid/v1", .maxSteps = 5};
        const RunOptions options = await(optionsToResume(*rig.engine, rig.run, later)).value();
        QCOMPARE(options.baseUrl, later.baseUrl);
        QCOMPARE(options.maxSteps, 7);
        QCOMPARE(options.agent.name, "Scout");
        QCOMPARE(options.workspace, rig.options.workspace);

        QCOMPARE(rig.runToEnd()["status"], "finished");
        QCOMPARE(await(optionsToResume(*rig.engine, rig.run, later))->baseUrl, rig.model.baseUrl());
    }

    void asksAgainAboutASuspendedCommand()
    {
        ArchiveRig rig;
        rig.options.approval.mode = ApprovalMode::Ask;
        QVERIFY(rig.import(cutAfterApproval(true)));
        QCOMPARE(rig.resume(), "");
        QCOMPARE(commandIn(rig.nextHold()).call.name, "write_to_file");
        QVERIFY(!QFile::exists(rig.file("note.txt")));
    }

    void neverRepeatsACommandInDoubt()
    {
        ArchiveRig rig;
        QVERIFY(rig.import(cutAfterApproval(false)));
        rig.model.finish("Done.");
        QCOMPARE(rig.runToEnd()["status"], "finished");
        VERIFY_SAYS(rig.prompt(0), "outcome unknown");
        QVERIFY(!QFile::exists(rig.file("note.txt")));
    }

    void refusesAPathThatLeadsElsewhere_data()
    {
        QTest::addColumn<QStringList>("paths");
        QTest::addColumn<QString>("cause");
        const QString leaves = "leaves the workspace or enters a .git";
        QTest::newRow("parent") << QStringList{"../escaped"} << leaves;
        QTest::newRow("down, then up") << QStringList{"a/../../escaped"} << leaves;
        QTest::newRow("absolute") << QStringList{m_outside.filePath("escaped")} << leaves;
        QTest::newRow("empty") << QStringList{""} << leaves;
        QTest::newRow("git") << QStringList{".git/config"} << leaves;
        QTest::newRow("nested git") << QStringList{"lib/.GIT/hooks/pre-commit"} << leaves;
        QTest::newRow("link") << QStringList{"up -> ..", "up/escaped"} << "passes through a link";
        QTest::newRow("link made later") << QStringList{"up/escaped", "up -> .."} << "passes through a link";
        QTest::newRow("below a file") << QStringList{"note.txt/inner"} << "note.txt/inner";
    }

    void refusesAPathThatLeadsElsewhere()
    {
        QFETCH(const QStringList, paths);
        QFETCH(const QString, cause);
        verifyRefused(toJsonText(withPaths(paths)), cause);
        QVERIFY(QDir(m_outside.path()).isEmpty());
    }

    void leavesOutLinksThatPointOutAndUnsafeModes()
    {
        ArchiveRig rig;
        const Result<Imported> imported =
            rig.import(withPaths({"d/in -> ../note.txt", "out -> ../run.json", "git -> .git/config",
                                  "round -> d/in/../..", "tool"}));
        VERIFY_DONE(imported);
        QCOMPARE(imported->leftOut, (QStringList{"out", "git", "round"}));
        QCOMPARE(contentOf(rig.file("d/in")), "tea\n");
        QVERIFY(!QFileInfo(rig.file("out")).isSymLink());
        QCOMPARE(std::to_underlying(std::filesystem::status(rig.file("tool").toStdString()).permissions()),
                 0755);
    }

    void refusesADamagedFile_data()
    {
        QTest::addColumn<QByteArray>("json");
        QTest::addColumn<QString>("cause");
        const QByteArray whole = toJsonText(m_file);
        const auto changed = [&whole](const char *from, const char *to) {
            return QByteArray(whole).replace(from, to);
        };
        QTest::newRow("empty") << QByteArray() << "not whole JSON";
        QTest::newRow("cut short") << whole.left(whole.size() / 2) << "not whole JSON";
        QTest::newRow("Markdown") << QByteArray("# Scout\n") << "Only an export in JSON";
        QTest::newRow("other JSON") << QByteArray("[1]") << "not a run that Reins exported";
        QTest::newRow("deep") << QByteArray(5000, '[') << "nested more than 100 deep";
        QTest::newRow("newer") << changed("\"version\":1", "\"version\":2") << "newer Reins";
        QTest::newRow("unknown event") << changed("\"type\":\"reply\"", "\"type\":\"song\"") << "is damaged";
        QTest::newRow("empty message") << changed("\"added\":[{", "\"added\":[{},{") << "is damaged";
        QTest::newRow("no start") << changed("\"type\":\"run\"", "\"type\":\"note\"") << "do not begin";
        QTest::newRow("other bytes") << changed("dGVhCg==", "c2VhCg==") << "does not match its hash";
        QTest::newRow("no bytes") << changed("\"blobs\"", "\"blubs\"") << "note.txt is missing";
        QTest::newRow("no such parent")
            << changed("\"purpose\":\"step\"", "\"purpose\":\"step\",\"tools_from\":999")
            << "The request of event";
    }

    void refusesADamagedFile()
    {
        QFETCH(const QByteArray, json);
        QFETCH(const QString, cause);
        verifyRefused(json, cause);
    }

    void refusesAFileThatIsTooLarge()
    {
        const ArchiveRig rig;
        const QString path = rig.folder.filePath("huge.json");
        makeFile(path, {});
        QVERIFY(QFile::resize(path, largestRunFile + 1));
        VERIFY_SAYS(await(importRun(*rig.engine, path, rig.options)).error(), "larger than 256 MiB");
    }

    void knowsAFileAgainHoweverItWasSaved()
    {
        ArchiveRig rig;
        const QByteArray json = QJsonDocument(m_file).toJson().replace("\n", "\r\n");
        QVERIFY(!rig.import(QByteArray("\xEF\xBB\xBF" + json)).value().already);
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        QVERIFY(rig.import(QByteArray(utf16(QString::fromUtf8(json)))).value().already);
        QCOMPARE(rig.runs().size(), 1);
    }

    void leavesAFolderThatIsInUse()
    {
        ArchiveRig rig;
        makeFile(rig.file("note.txt"), "mine\n");
        VERIFY_SAYS(rig.import(m_file).error(), "is not empty");
        QCOMPARE(contentOf(rig.file("note.txt")), "mine\n");
    }
};

REINS_TEST(ImportTest)

} // namespace reins::test

#include "ImportTest.moc"
