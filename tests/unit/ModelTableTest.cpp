#include "llm/ModelTable.h"
#include "llm/ApiChoice.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QTemporaryDir>
#include <QTest>

namespace reins::test {

class ModelTableTest : public QObject
{
    Q_OBJECT

    /// Apostrophes stand for double quotes.
    static Result<ModelTable> withOwnFile(QByteArray text)
    {
        const QTemporaryDir folder;
        makeFile(folder.filePath("models.json"), text.replace('\'', '"'));
        return ModelTable::load(folder.path());
    }

private slots:
    void findsOnlyTheSameModel_data()
    {
        QTest::addColumn<double>("input");
        QTest::addColumn<QString>("encoding");
        QTest::newRow("gpt-4o") << 2.5 << "o200k_base";
        QTest::newRow("gpt-4o-mini-2024-07-18") << 0.15 << "o200k_base";
        QTest::newRow("openai/GPT-4o") << 2.5 << "o200k_base";
        QTest::newRow("gpt-3.5-turbo-0125") << 0.5 << "cl100k_base";
        QTest::newRow("claude-haiku-4-5-20251001") << 1.0 << "";
        QTest::newRow("anthropic/claude-haiku-4.5") << 1.0 << "";
        QTest::newRow("gpt-4.1-nano") << 0.1 << "o200k_base";
        QTest::newRow("gpt-4-next") << -1.0 << "cl100k_base";
        QTest::newRow("anthropic/claude-sonnet-5:nitro") << 2.0 << "";
        QTest::newRow("claude-opus-5-1") << -1.0 << "";
        QTest::newRow("gemini-3.5-flash-lite") << 0.3 << "";
        QTest::newRow("olmo2") << -1.0 << "";
    }

    void findsOnlyTheSameModel()
    {
        const ModelInfo info = ModelTable::load({})->find(QString::fromUtf8(QTest::currentDataTag()));
        QTEST(info.price ? info.price->input : -1.0, "input");
        QTEST(info.encoding, "encoding");
        QCOMPARE(info.contextWindow == defaultContextWindow, !info.price);
    }

    void knowsDialects()
    {
        const auto dialectOf = [](const QString &model) {
            return addressedTo({}, Api::Auto, {.model = model}).dialect;
        };
        QCOMPARE(dialectOf("gpt-6-luna").maxTokensName, "max_completion_tokens");
        QVERIFY(!dialectOf("o4-mini").temperature);
        QCOMPARE(dialectOf("gpt-3.5-turbo").json, JsonMode::Object);
        QVERIFY(dialectOf("qwen3:8b") == Dialect());
    }

    void guessesAWindowByTheKindOfServer()
    {
        const ModelTable table = *ModelTable::load({});
        const ModelInfo hosted =
            table.find("next-year", {.baseUrl = "http://proxy.test/v1", .profile = "openai"});
        QCOMPARE(hosted.contextWindow, 128'000);
        QVERIFY(hosted.windowIsGuessed && !hosted.price);
        QCOMPARE(table.find("next-year", {.profile = "ollama"}).contextWindow, 8192);
    }

    void aLongPromptPaysMoreForEveryToken()
    {
        const Price price = ModelTable::load({})->find("gemini-2.5-pro").price.value_or(Price());
        QCOMPARE(price.costOf({.promptTokens = 200'000, .completionTokens = 1000}), 0.25 + 0.01);
        QCOMPARE(price.costOf({.promptTokens = 400'000, .cachedTokens = 200'000, .completionTokens = 1000}),
                 0.5 + 0.05 + 0.015);
    }

    void suggestsAnInexpensiveModel()
    {
        const ModelTable table = *ModelTable::load({});
        QCOMPARE(table.suggest({"a", "gpt-4o", "gpt-6-luna-2026-10-01", "gpt-6-luna"}), "gpt-6-luna");
        QCOMPARE(table.suggest({"llama", "qwen"}), "llama");
        QCOMPARE(table.suggest({}), "");
    }

    void overlaysTheUsersFile()
    {
        const Result<ModelTable> table = withOwnFile("\uFEFF{'gpt-4o': {'input': 1},\r\n'Qwen3:8b': "
                                                     "{'context_window': 32768, 'input': 0, 'output': 0}}");
        QVERIFY(table);
        QVERIFY(table->find("gpt-4o").price == (Price{1, 1.25, 10}));
        QCOMPARE(table->find("qwen3:8b").contextWindow, 32768);
        QVERIFY(table->find("qwen3:8b").price == Price());
    }

    void explainsABrokenFile_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("not JSON") << "{\n'a': {},\n'b' {}}" << "on line 3";
        QTest::newRow("a list") << "[]" << "names of models";
        QTest::newRow("a bare number") << "{'a': 4096}" << "for the model a, it must be an object";
        QTest::newRow("a quoted number") << "{'a': {'context_window': '8k'}}" << "whole number";
        QTest::newRow("a negative price") << "{'a': {'input': -1, 'output': 1}}" << "dollars";
        QTest::newRow("half a price") << "{'a': {'input': 1}}" << "needs both";
        QTest::newRow("a misspelt field") << "{'a': {'window': 1}}" << "is not one of context_window";
        QTest::newRow("an unknown encoding") << "{'a': {'encoding': 'p50k'}}" << "cl100k_base or";
    }

    void explainsABrokenFile()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const Result<ModelTable> table = withOwnFile(text.toUtf8());
        QVERIFY(!table);
        QVERIFY2(table.error().contains(message) && table.error().contains("models.json"),
                 qPrintable(table.error()));
    }
};

REINS_TEST(ModelTableTest)

} // namespace reins::test

#include "ModelTableTest.moc"
