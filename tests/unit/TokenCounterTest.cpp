#include "llm/TokenCounter.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

namespace reins::test {

class TokenCounterTest : public QObject
{
    Q_OBJECT

    static QJsonArray cases()
    {
        return QJsonDocument::fromJson(contentOf(":/data/token-counts.json"))["cases"].toArray();
    }

private slots:
    void countsAsTiktokenDoes_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("cl100k");
        QTest::addColumn<int>("o200k");
        QVERIFY(!cases().isEmpty());
        for (const QJsonValue row : cases()) {
            QTest::newRow(qPrintable(row["name"].toString()))
                << row["text"].toString().repeated(row["repeat"].toInt(1)) << row["cl100k_base"].toInt()
                << row["o200k_base"].toInt();
        }
    }

    void countsAsTiktokenDoes()
    {
        QFETCH(QString, text);
        QTEST(countTokens("cl100k_base", text), "cl100k");
        QTEST(countTokens("o200k_base", text), "o200k");
    }

    void estimatesALittleHigh()
    {
        const QStringList kinds{"english", "german", "code", "json", "chinese", "japanese", "korean", "hex"};
        for (const QJsonValue row : cases()) {
            if (!kinds.contains(row["name"].toString()))
                continue;
            const int estimate = countTokens({}, row["text"].toString());
            QVERIFY2(estimate >= row["o200k_base"].toInt(), qPrintable(row["name"].toString()));
            QVERIFY2(estimate < 2 * row["cl100k_base"].toInt(), qPrintable(row["name"].toString()));
        }
        QCOMPARE(countTokens("unknown", "1234567890"), 10);
        QCOMPARE(countTokens("unknown", {}), 0);
        QVERIFY(!countsExactly("unknown"));
    }

    void takesHalfASurrogatePair()
    {
        QVERIFY(countTokens("o200k_base", QString("cut ") + QChar(0xD83D) + " here" + QChar(0xD83D)) >= 3);
    }
};

REINS_TEST(TokenCounterTest)

} // namespace reins::test

#include "TokenCounterTest.moc"
