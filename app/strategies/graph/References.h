#pragma once

#include "strategies/graph/Plan.h"
#include "util/Result.h"

namespace reins::graph {

/// In characters: how much data may be put into the arguments of one node.
inline constexpr qsizetype mostFilledIn = 8'000'000;

/// Such as __&3.results[0]["href"]__.
struct Reference
{
    QString spelling;
    /// Where it starts in its string.
    qsizetype position = 0;
    int node = 0;
    QString field;
    /// The indices and keys after the field, as written.
    QString path;
};

/// Those in a value's strings, at any depth. Fails on one that is begun and misspelt.
Result<QList<Reference>> referencesIn(const QJsonValue &value);

/// The reference, when the value is one and nothing else.
std::optional<Reference> wholeReference(const QJsonValue &value);

/// Puts data in the place of each reference. What is put in is not looked at again.
Result<QJsonObject> fillIn(const QJsonObject &args, const NodeData &data);

} // namespace reins::graph
