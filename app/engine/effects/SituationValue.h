#pragma once

#include "engine/run/RunContext.h"

namespace reins {

/// The part of a Situation that is read from the world, and so is journaled. The rest follows from the
/// events.
struct SituationValue
{
    static SituationValue read(const RunContext &run, const ServerTraits &server);

    [[nodiscard]] QJsonValue toJson() const;
    static SituationValue fromJson(const QJsonValue &json);

    Situation situation;
    /// The newest of the user's events at that time.
    qint64 readThrough = 0;
};

} // namespace reins
