#include "ChatFixture.h"
#include "chat/LenientJson.h"
#include "llm/ApiChoice.h"
#include "llm/ServerProbe.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "util/Json.h"

#include <QDir>
#include <QJsonDocument>

namespace reins::test {

/// Plays each file of data/quirks to the real client. A file has:
///   call        "chat" (the default), "models", "embeddings" or "window"
///   profile, base_path, model, api, effort, tools
///   exchanges   each with a path, what its request must hold, and a status, headers and json or stream
///   result      what the client must make of them; its error and notices are patterns
/// What must be held may be a part of what is there, and null means absent. KEY stands for the key.
class QuirksTest : public QObject
{
    Q_OBJECT

    static HttpResponse responseOf(const QJsonObject &exchange)
    {
        HttpResponse response{.status = exchange["status"].toInt(200)};
        const QJsonObject headers = exchange["headers"].toObject();
        for (const QString &name : headers.keys())
            response.headers.append({name.toUtf8(), headers[name].toString().toUtf8()});
        if (exchange.contains("json"))
            response.chunks = {toJsonText(exchange["json"])};
        for (const QJsonValue event : exchange["stream"].toArray()) {
            response.contentType = "text/event-stream";
            const QByteArray line =
                event.isString() ? event.toString().toUtf8() : "data: " + toJsonText(event);
            response.chunks.append(line + "\n\n");
        }
        return response;
    }

    static QJsonObject described(const HttpRequest &request)
    {
        QJsonObject headers;
        for (const auto &[name, value] : request.headers.asKeyValueRange())
            headers.insert(QString::fromUtf8(name), QString::fromUtf8(value));
        return {{"headers", headers}, {"body", request.json()}};
    }

    static bool holds(const QJsonValue &actual, const QJsonValue &wanted)
    {
        if (wanted.isArray() && wanted[0].isObject())
            return std::ranges::equal(actual.toArray(), wanted.toArray(), holds);
        if (!wanted.isObject())
            return wanted.isNull() ? actual.isUndefined() : actual == wanted;
        return std::ranges::all_of(wanted.toObject().keys(),
                                   [&](const QString &key) { return holds(actual[key], wanted[key]); });
    }

    static QJsonObject described(const ChatResult &reply)
    {
        if (!reply)
            return {{"error", reply.error().message}};
        QJsonArray parsed;
        for (const QJsonObject &object : findPartialJson(withoutReasoning(reply->text)))
            parsed.append(object);
        return {{"text", reply->text},
                {"reasoning", reply->reasoning + leadingReasoning(reply->text)},
                {"parsed", parsed},
                {"finish", nameOf(reply->finish)},
                {"prompt_tokens", reply->usage.promptTokens},
                {"cached_tokens", reply->usage.cachedTokens},
                {"completion_tokens", reply->usage.completionTokens},
                {"estimated", reply->usage.estimated},
                {"cache_write_tokens", reply->usage.cacheWriteTokens},
                {"billed", reply->billed.value_or(-1)},
                {"calls", reply->callsText().trimmed()},
                {"server_window", reply->serverWindow}};
    }

    static QJsonObject resultOf(const QString &call, ChatFixture &chat)
    {
        ChatClient client(chat.limits);
        if (call == "window") {
            const ServerFacts facts = await(askServerFacts(chat.endpoint, {}));
            const ModelFacts model = facts.of(chat.request.model);
            return {{"profile", facts.profile},
                    {"window", model.contextWindow},
                    {"max_output", model.maxOutput},
                    {"pictures", model.takesPictures.value_or(true)},
                    {"cost_of_a_million_each", model.price.value_or(Price()).costOf(
                                                   {3'000'000, 1'000'000, 1'000'000, false, 1'000'000})}};
        }
        if (call == "models") {
            const QStringList models = await(client.listModels(chat.endpoint, {})).value_or(QStringList());
            return {{"models", QJsonArray::fromStringList(models)}};
        }
        if (call != "embeddings") {
            QJsonObject result = described(chat.ask());
            result["notices"] = chat.notices.join('\n');
            return result;
        }
        const Embeddings embeddings =
            await(client.embed(chat.endpoint, "embedder", {"tea", "milk"}, {})).value_or(Embeddings());
        QJsonArray vectors;
        for (const QList<float> &vector : embeddings.vectors)
            vectors.append(QJsonArray{vector.value(0), vector.value(1)});
        return {{"vectors", vectors}};
    }

private slots:
    void isHandled_data()
    {
        QTest::addColumn<QString>("path");
        for (const QFileInfo &file : QDir(":/data/quirks").entryInfoList(QDir::Files))
            QTest::newRow(qPrintable(file.completeBaseName())) << file.filePath();
    }

    void isHandled()
    {
        QFETCH(const QString, path);
        ChatFixture chat;
        static const QRegularExpression keyMark("\\bKEY\\b");
        const QString text = QString::fromUtf8(contentOf(path)).replace(keyMark, chat.endpoint.key);
        const QJsonObject quirk = QJsonDocument::fromJson(text.toUtf8()).object();
        QJsonObject wanted = quirk["result"].toObject();
        QVERIFY(!wanted.isEmpty());

        QMutex mutex;
        QJsonArray unplayed = quirk["exchanges"].toArray();
        QByteArrayList faults;
        const HttpServer server([&](const HttpRequest &request) {
            const QMutexLocker lock(&mutex);
            for (qsizetype i = 0; i < unplayed.size(); ++i) {
                const QJsonObject exchange = unplayed.at(i).toObject();
                if (exchange["path"].toString("/v1/chat/completions").toUtf8() != request.target)
                    continue;
                if (!holds(described(request), exchange["request"].toObject()))
                    faults.append("Not the request that is wanted: " + toJsonText(described(request)));
                unplayed.removeAt(i);
                return responseOf(exchange);
            }
            if (quirk["call"].toString() != "window")
                faults.append("A request too many: " + request.target);
            return HttpResponse{.status = 404};
        });
        chat.endpoint.baseUrl = server.url() + quirk["base_path"].toString("/v1");
        chat.endpoint.profile = quirk["profile"].toString();
        chat.request.model = quirk["model"].toString("unknown");
        chat.request.schema = toJsonText(QJsonObject{{"type", "object"}});
        chat.request.effort = enumNamed<Effort>(quirk["effort"].toString());
        for (const QString &name : toStringList(quirk["tools"]))
            chat.request.tools.append({name, "Helps.", "{}"});
        chat.request = addressedTo(chat.endpoint, enumNamed<Api>(quirk["api"].toString()).value_or(Api::Auto),
                                   chat.request);

        const QJsonObject result = resultOf(quirk["call"].toString(), chat);
        const QMutexLocker lock(&mutex);
        QVERIFY2(faults.isEmpty(), faults.join('\n').constData());
        QCOMPARE(unplayed.size(), 0);
        const QRegularExpression error(wanted.take("error").toString("^$"));
        const QRegularExpression notices(wanted.take("notices").toString());
        QVERIFY2(result["error"].toString().contains(error) && result["notices"].toString().contains(notices)
                     && holds(result, wanted),
                 toJsonText(result).constData());
    }
};

REINS_TEST(QuirksTest)

} // namespace reins::test

#include "QuirksTest.moc"
