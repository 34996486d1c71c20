#include "util/JsonWriter.h"
#include "support/TestRegistry.h"

#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTest>

namespace reins::test {

/// The search finds a text by its stored form, so old and new events must spell it alike.
class JsonWriterTest : public QObject
{
    Q_OBJECT

    static QByteArray byQt(const QJsonObject &object)
    {
        return QJsonDocument(object).toJson(QJsonDocument::Compact);
    }

private slots:
    void spellsEveryCharacterAsQtDoes()
    {
        for (int code = 0; code <= 0xFFFF; ++code) {
            const QString text = QString("a\n\"\\") + QChar(code) + 'z';
            JsonWriter json;
            json.add("text", text);
            QCOMPARE(json.text(), byQt({{"text", text}}));
        }
    }

    void writesEachKindOfValue()
    {
        const QJsonObject nested{{"b", QJsonArray{1, QJsonValue(), "😀"}}, {"a", QJsonObject()}};
        JsonWriter json;
        json.add("whole", std::numeric_limits<qint64>::min());
        json.add("cost", 0.0005364);
        json.add("round", 3.0);
        json.add("endless", qInf());
        json.add("yes", true);
        json.add("null", QJsonValue());
        json.add("undefined", QJsonValue(QJsonValue::Undefined));
        json.add("none", std::optional<int>());
        json.add("list", QStringList{"x", "x", ""});
        json.add("empty", QStringList());
        json.add("map", QMap<QString, int>{{"\"", 1}, {"k", 2}});
        json.add("nested", nested);
        json.addIfSet("zero", 0);
        QCOMPARE(json.text(), byQt({{"whole", std::numeric_limits<qint64>::min()},
                                    {"cost", 0.0005364},
                                    {"round", 3},
                                    {"endless", QJsonValue()},
                                    {"yes", true},
                                    {"null", QJsonValue()},
                                    {"list", QJsonArray{"x", "x", ""}},
                                    {"empty", QJsonArray()},
                                    {"map", QJsonObject{{"\"", 1}, {"k", 2}}},
                                    {"nested", nested}}));
    }

    void sortsKeysAndKeepsTheLastValueOfEach()
    {
        const std::array keys{"a", "a_b", "ab", "a1", "b", "text", "template", "template_owner"};
        QRandomGenerator random(3);
        for (int members = 0; members < 60; ++members) {
            JsonWriter json;
            QJsonObject expected;
            for (int value = 0; value < members; ++value) {
                const char *key = keys.at(random.bounded(quint32{keys.size()}));
                if (value % 2 == 0)
                    json.add(key, value);
                else
                    json.merge(QJsonObject{{QLatin1StringView(key), value}});
                expected[QLatin1StringView(key)] = value;
            }
            QCOMPARE(json.text(), byQt(expected));
        }
    }
};

REINS_TEST(JsonWriterTest)

} // namespace reins::test

#include "JsonWriterTest.moc"
