#include "agent/Arguments.h"
#include "commands/McpCommands.h"
#include "commands/McpSchema.h"
#include "mcp/ServerFile.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"

#include <QJsonArray>
#include <QStringEncoder>
#include <QTemporaryDir>

namespace reins::test {

class McpFilesTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    Result<mcp::ServerConfigs> read(const QByteArray &bytes)
    {
        makeFile(m_folder.filePath("servers.json"), bytes);
        return mcp::readServerFile(m_folder.filePath("servers.json"));
    }

private slots:
    void readsFilesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray entry = "\"thé\": {\"command\": \"uvx\", \"args\": [\"http://a//b\", 8080]}";
        const QByteArray usual = "{\n\"mcpServers\": {\n" + entry + "\n}\n}\n";
        const QByteArray wide =
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(usual));
        const auto add = [](const char *name, const QByteArray &bytes) { QTest::newRow(name) << bytes; };
        add("usual", usual);
        add("BOM and CRLF", "\xEF\xBB\xBF" + QByteArray(usual).replace("\n", "\r\n"));
        add("UTF-16", wide);
        add("comments and commas", "// mine\n{\"mcpServers\": { /* it's one */" + entry + ",}, // end\n}");
        add("among other settings", R"({"theme": "dark", "mcpServers": {)" + entry + "}}");
        add("VS Code", R"({"inputs": [], "servers": {)" + entry + "}}");
        add("VS Code settings", R"({"mcp": {"servers": {)" + entry + "}}}");
        add("no wrapper", '{' + entry + '}');
        add("a fragment", entry + ',');
    }

    void readsFilesAsPeopleSaveThem()
    {
        QFETCH(const QByteArray, bytes);
        const Result<mcp::ServerConfigs> servers = read(bytes);
        QVERIFY2(servers, servers ? "" : qPrintable(servers.error()));
        const mcp::ServerConfig wanted{
            .name = "thé", .command = "uvx", .args = {"http://a//b", "8080"}, .folder = m_folder.path()};
        QVERIFY(*servers == mcp::ServerConfigs{wanted});
    }

    void namesTheMistakeAndQuotesNoKey_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << "" << "empty";
        QTest::newRow("YAML") << "key: hunter2" << "must be JSON";
        QTest::newRow("cut off") << "{\"a\": {\n\"env\": {\"KEY\": \"hunter2" << "Line 2";
        QTest::newRow("other JSON") << R"({"key": "hunter2"})" << "no “mcpServers”";
        QTest::newRow("a list") << R"({"mcpServers": []})" << "must be an object";
        QTest::newRow("no command") << R"({"mcpServers": {"a": {}}})" << "Server “a”: It needs either";
        QTest::newRow("args") << R"({"a": {"command": "x", "args": "hunter2"}})" << "“args” must be a list";
        QTest::newRow("time") << R"({"a": {"command": "x", "timeoutSeconds": -1}})" << "from 1 to 86400";
        QTest::newRow("free") << R"({"a": {"url": "x", "toolClasses": {"t": "free"}}})" << "read, change";
        QTest::newRow("twice") << R"({"a": {"url": "x"}, "a": {"url": "y"}})" << "given twice";
        QTest::newRow("alike") << R"({"a b": {"url": "x"}, "A.B": {"url": "y"}})" << "the same names";
        QTest::newRow("deep") << "{\"a\": " + QString(100'000, '[') << "Line 1";
    }

    void namesTheMistakeAndQuotesNoKey()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        const Result<mcp::ServerConfigs> servers = read(text.toUtf8());
        QVERIFY(!servers);
        VERIFY_SAYS(servers.error(), cause);
        QVERIFY(servers.error().contains("servers.json") && !servers.error().contains("hunter2"));
    }

    void saysWhyAnEntryCannotStart()
    {
        const QList<std::pair<QByteArray, QString>> entries{
            {R"("command": "no-such-program --now")", "“no-such-program” was not found"},
            {R"("command": "sh", "cwd": "gone")", "gone does not exist"},
            {R"("command": "sh", "env": {"A": "${REINS_TEST_UNSET}"})", "variable REINS_TEST_UNSET"},
            {R"("command": "sh", "args": ["${input:key}"])", "does not ask for ${input:key}"},
            {R"("command": "sh", "envFile": ".env")", "envFile"},
            {R"("url": "localhost:1/mcp")", "must begin with http"},
            {"\"url\": \"http://localhost/sse\", \"type\": \"sse\"", "retired"},
            {"\"url\": \"http://localhost\", \"headers\": {\"A\": \"b\\nc\"}", "line break"}};
        for (const auto &[entry, cause] : entries) {
            const Result<mcp::Launch> launch = mcp::Launch::of(read("\"a\": {" + entry + '}')->first(), {});
            QVERIFY2(!launch, entry.constData());
            VERIFY_SAYS(launch.error(), cause);
        }
    }

    void savesPrivatelyAndKeepsOtherProgramsKeys()
    {
        const QString data = m_folder.filePath("data");
        const auto servers = read("\"a\": {\"serverUrl\": \"https://a\", \"enabled\": false, "
                                  "\"autoApprove\": [\"t\"], \"toolClasses\": {\"t\": \"read\"}}");
        QVERIFY(servers && mcp::saveServers(data, {mcp::asImported(servers->first())}));
        QCOMPARE(mcp::loadSavedServers(data)->first().toJson(),
                 (QJsonObject{{"url", "https://a"}, {"disabled", true}, {"autoApprove", QJsonArray{"t"}}}));
        QVERIFY(!QFile::permissions(data + "/mcp.json").testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
    }

    void namesToolsAsModelServersAllow()
    {
        const QString longName(128, 'a');
        const QList<Command> commands = mcpCommands({{.server = "my notes", .name = "a.b"},
                                                     {.server = "my notes", .name = "a_b"},
                                                     {.server = "茶", .name = longName + '1'},
                                                     {.server = "茶", .name = longName + '2'}},
                                                    {}, {});
        QCOMPARE(commands.first().spec.name, "my_notes__a_b");
        QSet<QString> names;
        for (const Command &command : commands) {
            QVERIFY(command.spec.name.size() <= 64 && mcp::plainName(command.spec.name) == command.spec.name);
            names.insert(command.spec.name);
        }
        QCOMPARE(names.size(), 4);
    }

    void readsArgumentsFromASchema()
    {
        const mcp::Tool tool{
            .inputSchema =
                R"({"required": ["size", "note"], "properties": {)"
                R"("size": {"enum": ["small", "large"], "type": "string"},)"
                R"("note": {"anyOf": [{"type": "string"}, {"type": "null"}]},)"
                R"("cups": {"type": ["integer", "array"]},)"
                "\"tree\": {\"$ref\": \"#/$defs/tree\"}, \"loop\": {\"$ref\": \"#/properties/loop\"}},"
                "\"$defs\": {\"tree\": {\"type\": \"array\", \"items\": {\"$ref\": \"#/$defs/tree\"}}}}"};
        const CommandSpec spec = specOfTool(tool);
        QCOMPARE(spec.arguments.size(), 5);
        QCOMPARE(spec.arguments.first().description, R"(As "small"|"large".)");
        const Result<QJsonObject> checked =
            checkArguments(spec, {{"size", "small"}, {"cups", "2"}, {"tree", "[[]]"}}, Placeholders::Refused);
        QVERIFY(checked);
        const QJsonObject sent = argumentsForTool(tool, *checked);
        QVERIFY(sent["note"].isNull() && sent["cups"] == 2 && sent["tree"][0].isArray());
        QVERIFY(!checkArguments(spec, {}, Placeholders::Refused));
    }
};

REINS_TEST(McpFilesTest)

} // namespace reins::test

#include "McpFilesTest.moc"
