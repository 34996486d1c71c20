#include "chat/CacheBreak.h"

namespace reins {

std::optional<CacheBreak> firstDifference(const ChatRequest &original, const ChatRequest &edited)
{
    if (original.model != edited.model)
        return CacheBreak{edited.model};
    // Tools come first, and servers cache them as one.
    if (original.tools != edited.tools)
        return CacheBreak{
            edited.tools.value(std::ranges::mismatch(edited.tools, original.tools).in1 - edited.tools.begin())
                .name};
    const qsizetype shared = sharedLength(original.messages, edited.messages);
    if (shared == original.messages.size())
        return std::nullopt;
    const QList<Section> &before = original.messages.at(shared).sections();
    const QList<Section> after =
        shared < edited.messages.size() ? edited.messages.at(shared).sections() : QList<Section>();
    const qsizetype place = std::ranges::mismatch(before, after).in1 - before.begin();
    return CacheBreak{before.value(place, after.value(place)).label,
                      original.toolTokens() + totalTokens(original.messages.first(shared))};
}

} // namespace reins
