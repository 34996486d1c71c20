#include "support/Await.h"
#include "support/EngineRig.h"
#include "support/Files.h"
#include "support/Says.h"
#include "support/TestRegistry.h"
#include "support/ToolScript.h"
#include "util/Json.h"

#include <QCryptographicHash>

namespace reins::test {

/// Caches and charges as a provider's documentation says, with a token for every four bytes.
class Biller
{
public:
    enum class Rule : quint8 {
        /// Up to each of at most four marks. An entry is found up to 20 blocks before a mark.
        Marks,
        /// Up to the end of each request. An entry is found at the end of any message.
        MessageEnds,
        /// Any start of an earlier prompt, in steps of 128 tokens, and writing is free.
        Prefixes
    };
    struct Terms
    {
        Rule rule = Rule::Marks;
        /// Dollars per million tokens.
        double input = 0;
        double read = 0;
        double write = 0;
        double output = 0;
        int shortest = 1024;
        /// Billed with each reply, and counted only in its total.
        int hiddenThinking = 0;
    };

    explicit Biller(const Terms &terms)
        : m_terms(terms)
    {
    }

    HttpResponse answer(const HttpRequest &request, ChatReply reply)
    {
        const QList<Prefix> prefixes = prefixesOf(request);
        if (std::ranges::count_if(prefixes, &Prefix::isMarked) > 4)
            return errorOf(400, "A maximum of 4 blocks with cache_control may be provided.");
        reply.usage = cache(prefixes);
        reply.usage.completionTokens = (reply.text + reply.callsText()).size() / 4;
        const Usage &used = reply.usage;
        const auto charge = [this](qint64 tokens, double rate) {
            dollars += static_cast<double>(tokens) * rate / 1e6;
        };
        charge(used.promptTokens - used.cachedTokens - used.cacheWriteTokens, m_terms.input);
        charge(used.cachedTokens, m_terms.read);
        charge(used.cacheWriteTokens, m_terms.write);
        charge(used.completionTokens + m_terms.hiddenThinking, m_terms.output);
        input += used.promptTokens;
        read += used.cachedTokens;
        HttpResponse response = streamIn(protocolFor(request).api, reply);
        const auto total = [](qint64 tokens) {
            return QByteArray("\"total_tokens\":" + QByteArray::number(tokens));
        };
        response.chunks.first().replace(total(used.total()), total(used.total() + m_terms.hiddenThinking));
        return response;
    }

    double dollars = 0;
    qint64 input = 0;
    qint64 read = 0;

private:
    /// The prompt up to the end of one block or message.
    struct Prefix
    {
        QByteArray digest;
        qint64 tokens = 0;
        bool isMarked = false;
    };

    static QList<Prefix> prefixesOf(const HttpRequest &request)
    {
        const QJsonObject json = request.json();
        // A change to any of these voids the cache.
        const QByteArray start =
            toJsonText(QJsonArray{json["model"], json["tools"], json["tool_choice"], json["thinking"],
                                  json["output_config"], json["response_format"], json["text"]});
        QList<Prefix> prefixes{{start, start.size() / 4}};
        for (const QJsonValue entry : historyOf(request)) {
            QJsonObject block = entry.toObject();
            bool isMarked = !block.take("cache_control").isUndefined();
            if (const QJsonValue content = block.value("content"); content[0]["cache_control"].isObject()) {
                block["content"] = content[0]["text"];
                isMarked = true;
            }
            const QByteArray text = toJsonText(block);
            prefixes.append(
                {QCryptographicHash::hash(prefixes.last().digest + text, QCryptographicHash::Sha256),
                 prefixes.last().tokens + (text.size() / 4), isMarked});
        }
        return prefixes;
    }

    Usage cache(const QList<Prefix> &prefixes)
    {
        Usage usage{.promptTokens = prefixes.last().tokens};
        qint64 stored = 0;
        for (qsizetype place = 0; place < prefixes.size(); ++place) {
            const Prefix &prefix = prefixes.at(place);
            if (prefix.tokens < m_terms.shortest)
                continue;
            const bool isFound = m_terms.rule != Rule::Marks
                                 || std::ranges::any_of(prefixes.mid(place, 20), &Prefix::isMarked);
            if (isFound && m_entries.contains(prefix.digest))
                usage.cachedTokens = prefix.tokens;
            if (m_terms.rule == Rule::Marks
                    ? prefix.isMarked
                    : m_terms.rule == Rule::Prefixes || place == prefixes.size() - 1) {
                m_entries.insert(prefix.digest);
                stored = prefix.tokens;
            }
        }
        if (m_terms.rule == Rule::Prefixes)
            usage.cachedTokens -= usage.cachedTokens % 128;
        else
            usage.cacheWriteTokens = stored - usage.cachedTokens;
        return usage;
    }

    Terms m_terms;
    QSet<QByteArray> m_entries;
};

class BillingTest : public QObject
{
    Q_OBJECT

    static ChatReply replyThatReads(const QString &strategy, int step)
    {
        const QJsonObject args{{"filename", QString("part%1.txt").arg(step)}};
        if (strategy == "tools")
            return {.calls = {callOf(QString("c%1").arg(step), "read_file", args)}};
        return {.text = strategy == "autogpt"
                            ? proposalText("read_file", args)
                            : "Thought: Read on.\nAction: read_file\nAction Input: " + toDisplayText(args)};
    }

private slots:
    void aLongRunIsReadFromTheCacheAndCostsWhatIsBilled_data()
    {
        using enum Biller::Rule;
        QTest::addColumn<QString>("strategy");
        QTest::addColumn<QString>("profile");
        QTest::addColumn<QString>("model");
        QTest::addColumn<Api>("api");
        QTest::addColumn<Biller::Terms>("terms");
        for (const char *strategy : {"autogpt", "react", "tools"}) {
            const auto add = [strategy](const char *profile, const char *model, Api api,
                                        const Biller::Terms &terms) {
                QTest::addRow("%s, %s, %s", strategy, model, qPrintable(nameOf(api)))
                    << strategy << profile << model << api << terms;
            };
            add("anthropic", "claude-sonnet-5", Api::Auto, {Marks, 2, 0.2, 2.5, 10});
            add("openrouter", "anthropic/claude-haiku-4.5", Api::Auto, {Marks, 1, 0.1, 1.25, 5, 4096});
            add("openai", "gpt-5.6-terra", Api::Chat, {MessageEnds, 2, 0.2, 2.5, 12});
            add("openai", "gpt-5.6-terra", Api::Responses, {MessageEnds, 2, 0.2, 2.5, 12});
            add("openai", "gpt-4o", Api::Auto, {Prefixes, 2.5, 1.25, 0, 10});
            add("gemini", "gemini-2.5-pro", Api::Auto, {Prefixes, 1.25, 0.125, 0, 10, 2048, 300});
        }
    }

    void aLongRunIsReadFromTheCacheAndCostsWhatIsBilled()
    {
        QFETCH(const QString, strategy);
        QFETCH(const QString, profile);
        QFETCH(const QString, model);
        QFETCH(const Api, api);
        QFETCH(const Biller::Terms, terms);
        Biller biller(terms);
        EngineRig rig;
        rig.options.strategy = strategy;
        rig.options.task = "Count the boats.";
        rig.options.profile = profile;
        rig.options.model = model;
        rig.options.api = api;
        for (int step = 1; step <= 50; ++step)
            makeFile(rig.file(QString("part%1.txt").arg(step)),
                     QString("Boat %1 lies in the harbour.\n").arg(step).toUtf8().repeated(50));
        rig.model.setFallback([&, step = 0](const HttpRequest &request) mutable {
            return biller.answer(request, replyThatReads(strategy, ++step));
        });
        const QJsonObject end = rig.runToEnd();
        QCOMPARE(end["steps"], 50);
        QCOMPARE(rig.model.requests().size(), 50);
        const double share = static_cast<double>(biller.read) / static_cast<double>(biller.input);
        qInfo("%.1f%% of %lld input tokens came from the cache, for $%.4f", 100 * share, biller.input,
              biller.dollars);
        QVERIFY(share >= 0.9);
        QCOMPARE(end["cost"].toDouble(), biller.dollars);
    }

    void pausesAtFiveDollarsUnlessThatIsLifted()
    {
        EngineRig rig;
        rig.options.strategy = "tools";
        rig.options.model = "gpt-4o";
        QList<ToolCall> calls;
        for (int i = 0; i < 300; ++i)
            calls.append(callOf(QString::number(i), "analyze_code", {{"code", QString("print(%1)").arg(i)}}));
        rig.model.respond(withUsage(streamOfCalls(calls), {.promptTokens = 1000}));
        rig.model.setFallback([](const HttpRequest &request) {
            return withUsage(streamOf("Fine."),
                             {.promptTokens = 20,
                              .completionTokens = request.headers["x-reins-purpose"] == "step" ? 1 : 4000});
        });
        const QJsonObject end = rig.runToEnd();
        QCOMPARE(end["cause"], "budget");
        VERIFY_SAYS(end["reason"].toString(), "usual budget of $5");
        QVERIFY2(end["cost"].toDouble() > 4 && end["cost"].toDouble() < 5.1, toJsonText(end).constData());
        rig.options.setBudget(0);
        const QJsonObject lifted = rig.runToEnd();
        QCOMPARE(lifted["status"], "finished");
        QVERIFY(lifted["cost"].toDouble() > 11);
    }

    void countsStreamsThatBreakOff()
    {
        EngineRig rig;
        rig.options.model = "gpt-4o";
        HttpResponse broken = streamOf(QString(" tea").repeated(15'000), "stop", 4000);
        broken.chunks.resize(broken.chunks.size() - 2);
        broken.headers = {{"retry-after-ms", "1"}};
        rig.model.setFallback([broken](const HttpRequest &) { return broken; });
        const QJsonObject end = rig.runToEnd();
        QCOMPARE(end["cause"], "server");
        QCOMPARE(rig.events(EventType::Discarded).size(), 4);
        QVERIFY(rig.events(EventType::Discarded).first().as<DiscardedEvent>()->usage.estimated);
        QVERIFY2(end["cost"].toDouble() > 0.6 && end["cost"].toDouble() < 0.65, toJsonText(end).constData());
    }

    void raisesALimitThatThinkingUsedUp()
    {
        EngineRig rig;
        rig.options.model = "gpt-5.5";
        rig.options.api = Api::Chat;
        const auto limitOf = [](const HttpRequest &request) {
            return request.json().value("max_completion_tokens").toInt();
        };
        rig.model.setFallback([limitOf](const HttpRequest &request) {
            return limitOf(request) < 40'000
                       ? withUsage(streamOf({}, "length"),
                                   {.promptTokens = 900, .completionTokens = limitOf(request)})
                       : streamOf(proposalText("task_complete", {{"reason", "Done."}}));
        });
        const QJsonObject end = rig.runToEnd();
        QCOMPARE(end["answer"], "Done.");
        QVERIFY(rig.model.requests().size() > 1);
        QVERIFY(end["tokens"].toInt() > limitOf(rig.model.requests().first()) + 900);
        QCOMPARE(rig.replayDifference(), "");
    }
};

REINS_TEST(BillingTest)

} // namespace reins::test

#include "BillingTest.moc"
