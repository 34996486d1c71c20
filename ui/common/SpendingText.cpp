#include "ui/common/SpendingText.h"

#include "util/Tr.h"

#include <QLocale>

namespace reins {

QString tokenText(qint64 tokens, bool exact)
{
    return (exact ? QString() : QString("≈")) + QLocale().toString(tokens);
}

QString cachedPercentText(const Usage &usage)
{
    return QString::number(
        std::min<qint64>(100, 100 * usage.cachedTokens / std::max<qint64>(usage.promptTokens, 1)));
}

QString tokensSpentText(const Spending &spent)
{
    const qint64 cached = spent.usage.cachedTokens;
    return cached > 0 ? Tr::tr("%1 tokens (%2 cached)").arg(spent.tokensText(), tokenText(cached, true))
                      : Tr::tr("%1 tokens").arg(spent.tokensText());
}

QString costSpentText(const Spending &spent)
{
    const QString cost = spent.costText();
    return spent.usage.estimated && spent.cost > 0 && cost.startsWith('$') ? "≈" + cost : cost;
}

QString spendingText(const Spending &spent)
{
    return tokensSpentText(spent) + " · " + costSpentText(spent);
}

} // namespace reins
