#include "chat/LenientJson.h"
#include "support/TestRegistry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTest>

namespace reins::test {

class LenientJsonTest : public QObject
{
    Q_OBJECT

    QString randomText()
    {
        static const QStringList pieces{
            "\"", "'", "\\", "\\_", "\\n", "\n",      "\t",       "\x01",           "{", "}", "[",
            "]",  ",", ":",  " ",   "```", "<think>", "</think>", "C:\\Users\\tom", "a", "1", "緑",
            "🍵"};
        QString text = ""; // Qt 6.8.2 can crash on a null key.
        for (int count = m_random.bounded(10); count > 0; --count)
            text += pieces[m_random.bounded(pieces.size())];
        return text;
    }

    QJsonValue randomValue(int depth)
    {
        switch (m_random.bounded(depth > 0 ? 7 : 5)) {
        case 0:
            return QJsonValue::Null;
        case 1:
            return m_random.bounded(2) == 0;
        case 2:
            return static_cast<qint64>(m_random.generate64());
        case 3:
            return (m_random.generateDouble() - 0.5) * 1e-7;
        case 4:
            return randomText();
        case 5:
            return QJsonArray{randomValue(depth - 1), randomValue(depth - 1)};
        default:
            return randomObject(depth - 1);
        }
    }

    QJsonObject randomObject(int depth)
    {
        QJsonObject object;
        for (int count = m_random.bounded(5); count > 0; --count) {
            const QString key = randomText();
            object.insert(key, randomValue(depth));
        }
        return object;
    }

    QRandomGenerator m_random;

private slots:
    void init() { m_random.seed(11); }

    void validJsonIsUnchanged()
    {
        for (int round = 0; round < 2000; ++round) {
            const QJsonObject object = randomObject(3);
            const QString text = QString::fromUtf8(QJsonDocument(object).toJson(
                round % 2 == 0 ? QJsonDocument::Compact : QJsonDocument::Indented));
            const Result<FoundJson> found = findJson(withoutReasoning(text), Finish::Stop);
            QVERIFY2(found && found->objects == QList{object}, qPrintable(text));
            QVERIFY2(found->checkBackslashes(object), qPrintable(text));
        }
    }

    void aCutOffPrefixYieldsNothing()
    {
        for (int round = 0; round < 100; ++round) {
            const QString text = QString::fromUtf8(
                QJsonDocument(QJsonObject{{"a", randomValue(3)}}).toJson(QJsonDocument::Compact));
            for (qsizetype length = 0; length < text.size(); ++length) {
                const Result<FoundJson> found = findJson(text.first(length), Finish::Length);
                QVERIFY2(!found || found->objects.isEmpty(), qPrintable(text.first(length)));
                QVERIFY(findPartialJson(text.first(length)).size() <= 1);
            }
        }
    }

    void readsNoiseToItsEnd_data()
    {
        QTest::addColumn<QString>("piece");
        for (const char *piece : {"{", "{\"", "{'", "{a", "{ ", "{\"\\", "</think> ", "<think></think>"})
            QTest::newRow(piece) << QString::fromLatin1(piece);
    }

    // At this size, a quadratic scan would not end.
    void readsNoiseToItsEnd()
    {
        QFETCH(const QString, piece);
        const QString text = piece.repeated(200'000) + "\n{\"a\": 1}";
        const Result<FoundJson> found = findJson(withoutReasoning(text), Finish::Stop);
        QVERIFY(found);
        QCOMPARE(found->objects, QList{QJsonObject({{"a", 1}})});
    }

    void refusesWhatIsPastItsLimits()
    {
        const auto nested = [](int depth) {
            return QString("{\"a\":" + QString(depth, '[') + QString(depth, ']') + '}');
        };
        QVERIFY(findJson(nested(63), Finish::Stop));
        const Result<FoundJson> deep = findJson(nested(100'000), Finish::Stop);
        QVERIFY(!deep && deep.error().contains("more than 64 deep"));
        const Result<FoundJson> large = findJson(QString(longestJsonReply + 1, ' '), Finish::Stop);
        QVERIFY(!large && large.error().contains("over 8000000 characters"));
    }
};

REINS_TEST(LenientJsonTest)

} // namespace reins::test

#include "LenientJsonTest.moc"
