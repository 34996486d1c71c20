#include "archive/Alignment.h"

#include <vector>

namespace reins {

/// Needleman and Wunsch's method, with no penalty for a gap.
static QList<AlignedPair> alignStretch(AlignedPair start, AlignedPair end, const Likeness &likeness)
{
    const qsizetype width = end.right - start.right + 1;
    std::vector<int> table((end.left - start.left + 1) * width);
    // The best sum from these two positions to the end.
    const auto best = [&](qsizetype left, qsizetype right) -> int & {
        return table[((left - start.left) * width) + (right - start.right)];
    };
    for (qsizetype left = end.left - 1; left >= start.left; --left) {
        for (qsizetype right = end.right - 1; right >= start.right; --right) {
            best(left, right) = std::max({best(left + 1, right + 1) + likeness(left, right),
                                          best(left + 1, right), best(left, right + 1)});
        }
    }

    QList<AlignedPair> pairs;
    for (auto [left, right] = start; left < end.left || right < end.right;) {
        const bool both = left < end.left && right < end.right;
        if (both && best(left, right) == best(left + 1, right + 1) + likeness(left, right))
            pairs.append({left++, right++});
        else if (left < end.left && best(left, right) == best(left + 1, right))
            pairs.append({left++, -1});
        else
            pairs.append({-1, right++});
    }
    return pairs;
}

QList<AlignedPair> align(qsizetype leftSize, qsizetype rightSize, const Likeness &likeness)
{
    constexpr qsizetype stretch = 2000;
    QList<AlignedPair> pairs;
    for (AlignedPair start{0, 0}; start.left < leftSize || start.right < rightSize;) {
        const AlignedPair end{std::min(leftSize, start.left + stretch),
                              std::min(rightSize, start.right + stretch)};
        const bool last = end == AlignedPair{leftSize, rightSize};
        const QList<AlignedPair> found = alignStretch(start, end, likeness);
        // The end of a stretch is aligned blind to what follows, so it is done again.
        for (const AlignedPair &pair : last ? found : found.mid(0, stretch / 2)) {
            pairs.append(pair);
            start = {std::max(start.left, pair.left + 1), std::max(start.right, pair.right + 1)};
        }
    }
    return pairs;
}

} // namespace reins
