#include "llm/ServerProbe.h"

#include "http/HttpPool.h"
#include "llm/ServerAddress.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <map>

namespace reins {

static QJsonValue fieldAt(QJsonValue value, const QString &path)
{
    for (const QString &part : path.split('.'))
        value = value.isArray() ? value[part.toInt()] : value[part];
    return value;
}

static std::optional<Price> priceIn(const QJsonValue &pricing)
{
    // The figures are text, and a router that has not yet chosen a model gives -1.
    const auto rate = [&pricing](const QString &name) {
        bool isNumber = false;
        const double dollars = pricing[name].toVariant().toDouble(&isNumber);
        return isNumber && dollars >= 0 && dollars < 1 ? std::optional(dollars * 1e6) : std::nullopt;
    };
    const std::optional<double> input = rate("prompt");
    const std::optional<double> output = rate("completion");
    if (!input || !output)
        return std::nullopt;
    return Price{*input, rate("input_cache_read").value_or(*input), *output, rate("input_cache_write")};
}

static ModelFacts modelFactsIn(const QJsonValue &model, const WindowSource &source)
{
    ModelFacts facts{.contextWindow = fieldAt(model, source.tokens).toInt(),
                     .maxOutput = std::max(0, fieldAt(model, source.maxOutput).toInt()),
                     .price = priceIn(fieldAt(model, source.pricing))};
    if (const QJsonValue pictures = fieldAt(model, source.pictures); pictures.isBool() || pictures.isArray())
        facts.takesPictures = pictures.toBool(pictures.toArray().contains("image"));
    return facts;
}

/// Nothing if the answer is not of this source's form.
static std::optional<QHash<QString, ModelFacts>> modelsIn(const QJsonObject &answer,
                                                          const WindowSource &source)
{
    QHash<QString, ModelFacts> models;
    if (const ModelFacts facts = modelFactsIn(answer, source);
        source.list.isEmpty() && facts.contextWindow > 0)
        models.insert({}, facts);
    for (const QJsonValue model : answer[source.list].toArray()) {
        const ModelFacts facts = modelFactsIn(model, source);
        for (const QString &field : source.names) {
            if (const QString name = fieldAt(model, field).toString();
                !name.isEmpty() && facts.contextWindow > 0)
                models.insert(name, facts);
        }
    }
    const bool nothingLoaded = source.loadedOnly && answer[source.list].isArray();
    return models.isEmpty() && !nothingLoaded ? std::nullopt : std::optional(models);
}

static ServerFacts factsIn(const QHash<QString, QJsonObject> &answers, const QList<Profile> &candidates)
{
    ServerFacts facts;
    for (const Profile &profile : candidates) {
        const QJsonObject answer = answers.value(profile.window.path);
        const auto models = modelsIn(answer, profile.window);
        const auto lacks = [&answer](const QString &field) { return !fieldAt(answer, field).toBool(true); };
        if (models && facts.models.isEmpty())
            facts = {profile.name, *models, std::ranges::any_of(profile.toolSupport, lacks)};
    }
    return facts;
}

Task<ServerFacts> askServerFacts(Endpoint endpoint, std::stop_token stop)
{
    constexpr std::chrono::seconds timeout(5);
    constexpr qint64 largestAnswer = qint64{16} * 1024 * 1024;
    const Profile &known = profileOf(endpoint);
    QList<Profile> candidates = known.name.isEmpty() ? profiles() : QList{known};
    // A server that was not named as Anthropic's would not get the headers that this one needs.
    candidates.removeIf([&known](const Profile &profile) {
        return profile.window.path.isEmpty() || (profile.api != Api::Auto && known.name.isEmpty());
    });

    HttpPool pool;
    std::map<QString, Task<HttpOutcome>> calls;
    for (const Profile &profile : std::as_const(candidates)) {
        const Result<ServerAddress> address = ServerAddress::resolve(endpoint, profile.window.path);
        if (address && !calls.contains(profile.window.path)) {
            const HttpCall call{.request = address->request(),
                                .connectTime = timeout,
                                .firstByteTime = timeout,
                                .maxBytes = largestAnswer};
            calls.emplace(profile.window.path, pool.send(call, stop));
        }
    }
    QHash<QString, QJsonObject> answers;
    for (auto &call : calls) {
        const HttpOutcome outcome = co_await call.second;
        if (outcome.accepted())
            answers.insert(call.first, QJsonDocument::fromJson(outcome.body).object());
    }
    co_return factsIn(answers, candidates);
}

} // namespace reins
