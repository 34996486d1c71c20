#include "events/Spending.h"

#include "agent/FigureText.h"
#include "util/Tr.h"

#include <QLocale>

namespace reins {

static void addCall(Spending &total, const Usage &used, std::optional<double> cost)
{
    total.usage.promptTokens += used.promptTokens;
    total.usage.cachedTokens += used.cachedTokens;
    total.usage.cacheWriteTokens += used.cacheWriteTokens;
    total.usage.completionTokens += used.completionTokens;
    total.usage.estimated = total.usage.estimated || (used.estimated && used.total() > 0);
    total.cost += cost.value_or(0);
    total.priceUnknown = total.priceUnknown || !cost;
    ++total.calls;
}

bool Spending::isCall(const Event &event)
{
    const auto *call = event.as<ReplyEvent>();
    return call ? call->by == Author::Model && call->reply.finish != Finish::Overflow
                : event.is<EmbeddingEvent, DiscardedEvent>();
}

void Spending::add(const Event &event)
{
    // A command's time includes that of its own effects.
    const bool isTimed = !event.effect.isInsideCommand();
    if (const auto *result = event.as<ResultEvent>()) {
        milliseconds += isTimed ? result->ms : 0;
    } else if (const auto *embedding = event.as<EmbeddingEvent>()) {
        addCall(*this, embedding->usage, embedding->cost);
    } else if (const auto *discarded = event.as<DiscardedEvent>()) {
        addCall(*this, discarded->usage, discarded->cost);
    } else if (const auto *call = event.as<ReplyEvent>()) {
        milliseconds += isTimed ? call->reply.totalMs : 0;
        if (isCall(event))
            addCall(*this, call->reply.usage, call->cost);
    }
}

QString Spending::tokensText() const
{
    return (usage.estimated ? QString("≈") : QString()) + QLocale().toString(tokens());
}

QString Spending::costText() const
{
    return priceUnknown ? Tr::tr("price unknown") : dollarText(cost);
}

QString Spending::timeText() const
{
    return durationText(milliseconds);
}

} // namespace reins
