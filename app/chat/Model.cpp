#include "chat/Model.h"

namespace reins {

QString withoutRouting(const QString &model)
{
    for (const QStringView ending : {u":nitro", u":floor", u":exacto", u":online"}) {
        if (model.endsWith(ending))
            return model.chopped(ending.size());
    }
    return model;
}

ModelFacts ServerFacts::of(const QString &model) const
{
    // Ollama lists a model with the tag that it assumes.
    for (const QString &name : QStringList{model, model + ":latest", withoutRouting(model)}) {
        if (models.contains(name))
            return models.value(name);
    }
    return models.value(QString());
}

void ModelInfo::take(const ModelFacts &told)
{
    windowIsGuessed = windowIsGuessed && told.contextWindow == 0;
    contextWindow = told.contextWindow > 0 ? told.contextWindow : contextWindow;
    maxOutput = told.maxOutput > 0 ? told.maxOutput : maxOutput;
    takesPictures = told.takesPictures.value_or(takesPictures);
    if (told.price)
        price = told.price;
}

double Price::costOf(const Usage &usage) const
{
    if (longPrompt && usage.promptTokens > longPrompt->above)
        return Price{longPrompt->input, longPrompt->cachedInput, longPrompt->output, longPrompt->cacheWrite}
            .costOf(usage);
    const qint64 read = std::min(usage.cachedTokens, usage.promptTokens);
    const qint64 written = std::min(usage.cacheWriteTokens, usage.promptTokens - read);
    const auto dollars = [](qint64 tokens, double rate) { return static_cast<double>(tokens) * rate; };
    return (dollars(usage.promptTokens - read - written, input) + dollars(read, cachedInput)
            + dollars(written, cacheWrite.value_or(input)) + dollars(usage.completionTokens, output))
           / 1e6;
}

QJsonObject Price::toJson() const
{
    return {{"input", input}, {"cached", cachedInput}, {"output", output}};
}

Price Price::fromJson(const QJsonObject &json)
{
    return {json["input"].toDouble(), json["cached"].toDouble(), json["output"].toDouble()};
}

} // namespace reins
