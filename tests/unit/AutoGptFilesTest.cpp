#include "config/EnvFile.h"
#include "config/PromptSettings.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QTemporaryDir>
#include <QTest>

namespace reins::test {

class AutoGptFilesTest : public QObject
{
    Q_OBJECT

    [[nodiscard]] QString fileOf(const QByteArray &content) const
    {
        makeFile(m_folder.filePath("file"), content);
        return m_folder.filePath("file");
    }

    static QByteArray asUtf16(const QByteArray &text)
    {
        QStringEncoder encode(QStringConverter::Utf16, QStringConverter::Flag::WriteBom);
        return encode(QString::fromUtf8(text));
    }

    QTemporaryDir m_folder;

private slots:
    void cleanup() { qunsetenv("OPENAI_API_KEY"); }

    void readsAnEnvFile_data()
    {
        const QByteArray plain = "OPENAI_API_KEY=sk-a#1\nFAST_LLM_MODEL=fast\nSMART_LLM_MODEL=smart\n"
                                 "FAST_TOKEN_LIMIT=4000\nTEMPERATURE=0.5";
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("plain") << plain;
        QTest::newRow("Windows") << QByteArray("\xEF\xBB\xBF" + QByteArray(plain).replace("\n", "\r\n"));
        QTest::newRow("UTF-16") << asUtf16(plain);
        QTest::newRow("lower case") << plain.toLower();
        QTest::newRow("a title and other settings") << QByteArray(
            "My settings\n\n# TEMPERATURE=9\nMEMORY_BACKEND=\"local\nTW_CONSUMER_KEY=\n" + plain);
        QTest::newRow("the last one counts") << QByteArray("OPENAI_API_KEY=old\n" + plain);
        QTest::newRow("quotes, spaces, comments and variables")
            << QByteArray("MINE=sk-a#1\nexport OPENAI_API_KEY=${MINE}\n FAST_LLM = 'fast' # cheap\n"
                          "SMART_LLM_MODEL=\"smart\"\nFAST_TOKEN_LIMIT: 4000\nTEMPERATURE=0.5  # calm\n");
    }

    void readsAnEnvFile()
    {
        QFETCH(const QByteArray, content);
        const Result<EnvFile> file = EnvFile::load(fileOf(content));
        QVERIFY2(file, qPrintable(file ? QString() : file.error()));
        RunOptions options{.model = "saved", .price = Price{1, 1, 1}};
        file->applyTo(options);
        file->exportKeys();
        QCOMPARE(qgetenv("OPENAI_API_KEY"), "sk-a#1");
        QVERIFY(!qEnvironmentVariableIsSet("TW_CONSUMER_KEY"));
        QCOMPARE(options.modelFor("step"), "fast");
        QCOMPARE(options.modelFor("write_tests"), "smart");
        QCOMPARE(options.contextWindow, 4000);
        QCOMPARE(options.temperature, 0.5);
        QVERIFY(!options.price);
    }

    void refusesABadEnvFile_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << QByteArray("\n") << "it is empty";
        QTest::newRow("untouched template")
            << QByteArray("OPENAI_API_KEY=your-openai-api-key") << "sets none";
        QTest::newRow("open quote") << QByteArray("\nOPENAI_API_KEY=\"sk-secret") << "line 2 should read";
        QTest::newRow("no equals sign") << QByteArray("OPENAI_API_KEY sk-secret") << "line 1 should read";
        QTest::newRow("decimal comma") << QByteArray("TEMPERATURE=0,5") << "such as 0.5";
        QTest::newRow("grouped digits") << QByteArray("FAST_TOKEN_LIMIT=4,000") << "digits alone";
    }

    void refusesABadEnvFile()
    {
        QFETCH(const QByteArray, content);
        QFETCH(const QString, message);
        const Result<EnvFile> file = EnvFile::load(fileOf(content));
        QVERIFY(!file);
        QVERIFY2(file.error().contains(message) && !file.error().contains("sk-secret"),
                 qPrintable(file.error()));
    }

    void readsPromptSettings_data()
    {
        const QByteArray dashes = "constraints:\n- Note: be brief\n- No guesses\nresources:\n  - A map\n"
                                  "performance_evaluations: []\n";
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("dashes") << dashes;
        QTest::newRow("Windows") << asUtf16(QByteArray(dashes).replace("\n", "\r\n"));
        QTest::newRow("brackets") << QByteArray("constraints: [\n  'Note: be brief',\n  'No guesses'\n]\n"
                                                "resources: [\n  'A map'\n]\nbest_practices: [\n]\n");
        QTest::newRow("typed") << QByteArray("Resources: A map\n\nConstraints:\n1. Note: be brief\n"
                                             "2. No guesses\nPerformance evaluations:\n");
    }

    void readsPromptSettings()
    {
        QFETCH(const QByteArray, content);
        const auto templates = loadPromptSettings(fileOf(content));
        QVERIFY2(templates, qPrintable(templates ? QString() : templates.error()));
        const QMap<QString, QString> wanted{
            {"autogpt/constraints", "Constraints:\n- Note: be brief\n- No guesses"},
            {"autogpt/resources", "Resources:\n- A map\n- {{code_access}}"},
            {"autogpt/performance", ""}};
        QCOMPARE(*templates, wanted);
    }

    void refusesBadPromptSettings_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        QTest::newRow("misspelt") << QByteArray("resources: a\nconstraint:\n- b") << "line 2 has the unknown";
        QTest::newRow("twice") << QByteArray("resources: a\nresources: b") << "a second time";
        QTest::newRow("prose") << QByteArray("Be brief") << "it has no lists";
        QTest::newRow("unclosed") << QByteArray("resources: ['a'") << "not valid YAML";
    }

    void refusesBadPromptSettings()
    {
        QFETCH(const QByteArray, content);
        QFETCH(const QString, message);
        const auto templates = loadPromptSettings(fileOf(content));
        QVERIFY(!templates);
        QVERIFY2(templates.error().contains(message), qPrintable(templates.error()));
    }
};

REINS_TEST(AutoGptFilesTest)

} // namespace reins::test

#include "AutoGptFilesTest.moc"
