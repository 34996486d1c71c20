#pragma once

#include <QList>

#include <functional>

namespace reins {

/// A position in each of two lists, or -1 where one has nothing to set beside the other.
struct AlignedPair
{
    qsizetype left = -1;
    qsizetype right = -1;

    bool operator==(const AlignedPair &) const = default;
};

using Likeness = std::function<int(qsizetype left, qsizetype right)>;

/// Sets two lists side by side, each in its order, so that the pairs are as alike as can be in sum. Long
/// lists are aligned a stretch at a time, which finds the way back after a gap of up to 1,000 items.
QList<AlignedPair> align(qsizetype leftSize, qsizetype rightSize, const Likeness &likeness);

} // namespace reins
