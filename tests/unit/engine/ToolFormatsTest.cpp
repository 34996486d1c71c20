#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"
#include "util/Json.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>

namespace reins::test {

/// The cases are the files in tests/data/tool-formats.
class ToolFormatsTest : public QObject
{
    Q_OBJECT

    static bool fits(const QJsonValue &actual, const QJsonValue &expected)
    {
        if (expected.isObject()) {
            return std::ranges::all_of(expected.toObject().keys(),
                                       [&](const QString &key) { return fits(actual[key], expected[key]); });
        }
        if (expected.isArray()) {
            const QJsonArray items = actual.toArray();
            const QJsonArray wanted = expected.toArray();
            return std::equal(items.begin(), items.end(), wanted.begin(), wanted.end(), fits);
        }
        if (expected.toString().startsWith('~'))
            return actual.toString().contains(expected.toString().sliced(1));
        return actual == expected || (expected.isNull() && actual.isUndefined());
    }

    static HttpResponse responseOf(const QJsonValue &recorded)
    {
        if (recorded["body"].isObject())
            return {.status = recorded["status"].toInt(200), .chunks = {toJsonText(recorded["body"])}};
        HttpResponse response{.contentType = "text/event-stream"};
        for (const QJsonValue event : recorded["events"].toArray())
            response.chunks.append("data: " + toDisplayText(event).toUtf8() + "\n\n");
        return response;
    }

    static void verifyLastRequest(const HttpRequest &last, const QJsonObject &sample)
    {
        QJsonArray history = historyOf(last);
        history.removeFirst();
        history.removeFirst();
        QVERIFY2(!sample.contains("history") || fits(history, sample["history"]),
                 toJsonText(history).constData());
        QVERIFY2(fits(last.json(), sample["request"].toObject()), last.body.right(300).constData());
        const bool chosen = sample["options"]["api"] == "responses";
        QCOMPARE(
            QString::fromUtf8(last.target),
            sample["path"].toString(chosen ? QString("/v1/responses") : QString("/v1/chat/completions")));
    }

private slots:
    void readsAndAnswers_data()
    {
        QTest::addColumn<QJsonObject>("sample");
        for (const QFileInfo &file : QDir(":/data/tool-formats").entryInfoList({"*.json"}))
            QTest::newRow(qPrintable(file.baseName()))
                << QJsonDocument::fromJson(contentOf(file.filePath())).object();
    }

    void readsAndAnswers()
    {
        QFETCH(const QJsonObject, sample);
        QVERIFY(sample.contains("responses"));
        EngineRig rig;
        rig.options.strategy = "tools";
        rig.options.api = enumNamed<Api>(sample["options"]["api"].toString("auto")).value();
        rig.options.listAllCommands = sample["options"]["list_all_commands"].toBool();
        rig.options.model = sample["options"]["model"].toString(rig.options.model);
        makeFile(rig.file("a.txt"), "apples");
        makeFile(rig.file("b.txt"), "beans");
        for (const QJsonValue response : sample["responses"].toArray())
            rig.model.respond(responseOf(response));
        rig.model.setFallback([](const HttpRequest &request) { return replyTo(request, "Done."); });

        const QJsonObject end = rig.runToEnd();
        if (sample.contains("failure")) {
            QVERIFY2(end["reason"].toString().contains(sample["failure"].toString()),
                     toJsonText(end).constData());
            QCOMPARE(rig.model.requests().size(), 1);
            return;
        }
        QCOMPARE(end["answer"].toString() + end["reason"].toString(), "Done.");
        QCOMPARE(rig.model.requests().size(), sample["responses"].toArray().size() + 1);
        const QJsonObject reply = rig.events(EventType::Reply).first().toJson();
        QVERIFY2(fits(reply, sample["reply"].toObject()), toJsonText(reply).constData());
        verifyLastRequest(rig.model.requests().last(), sample);
    }
};

REINS_TEST(ToolFormatsTest)

} // namespace reins::test

#include "ToolFormatsTest.moc"
