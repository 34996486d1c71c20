#include "ui/timeline/ToolEntries.h"

#include "core/LenientJson.h"
#include "core/Tr.h"

namespace reins {

void showPartialCalls(TimelineEntry &step, const QString &text, const QString &calls)
{
    using enum TimelinePart::Style;
    // A long file would push everything else out of view, so only the end of it is shown.
    constexpr qsizetype longest = 400;
    const QString shown =
        calls.size() > longest ? calls.left(longest / 4) + " … " + calls.right(longest * 3 / 4) : calls;
    step.parts.removeIf([](const TimelinePart &part) { return part.style != Folded; });
    step.parts += {{Prose, Tr::tr("Thought"), withoutReasoning(text).trimmed().toString()},
                   {Code, Tr::tr("Calls"), shown}};
    step.parts.removeIf([](const TimelinePart &part) { return part.text.isEmpty(); });
}

} // namespace reins
