#include "ui/run/Spending.h"

#include "core/Tr.h"
#include "ui/inspector/TokenText.h"
#include "ui/run/Wording.h"

namespace reins {

void Spending::add(const Event &call)
{
    if (call.data["by"] == "user")
        return;
    const Usage used = Usage::fromJson(call.data["usage"].toObject());
    usage.promptTokens += used.promptTokens;
    usage.cachedTokens += used.cachedTokens;
    usage.completionTokens += used.completionTokens;
    usage.estimated |= used.estimated && used.total() > 0;
    cost += call.data["cost"].toDouble();
    priceUnknown |= !call.data.contains("cost");
    ++calls;
}

QString Spending::tokensText() const
{
    const QString total = tokenText(usage.total(), !usage.estimated);
    return usage.cachedTokens > 0
               ? Tr::tr("%1 tokens (%2 cached)").arg(total, tokenText(usage.cachedTokens, true))
               : Tr::tr("%1 tokens").arg(total);
}

QString Spending::costText() const
{
    if (priceUnknown)
        return Tr::tr("price unknown");
    const QString dollars = dollarText(cost);
    return usage.estimated && cost > 0 && dollars.startsWith('$') ? "≈" + dollars : dollars;
}

} // namespace reins
