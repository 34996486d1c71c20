#include "chat/Model.h"

namespace reins {

int ServerFacts::windowOf(const QString &model) const
{
    // Ollama lists a model with the tag that it assumes.
    return windows.value(model, windows.value(model + ":latest", windows.value(QString())));
}

double Price::costOf(const Usage &usage) const
{
    const auto cached = static_cast<double>(std::min(usage.cachedTokens, usage.promptTokens));
    const auto fresh = static_cast<double>(usage.promptTokens) - cached;
    return (fresh * input + cached * cachedInput + static_cast<double>(usage.completionTokens) * output)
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
