#pragma once

#include "strategies/meta/Progress.h"
#include "util/Result.h"

namespace reins::meta {

struct Verdict
{
    bool accomplished = false;
    QString reason;
};

inline constexpr auto lessonsSchema =
    R"({"type":"object","properties":{"constraints":{"type":"array","items":{"type":"string"},"maxItems":4},)"
    R"("tips":{"type":"array","items":{"type":"string"},"maxItems":4}},)"
    R"("required":["constraints","tips"],"additionalProperties":false})";

/// What the improver's reply holds. A failure tells the model what to mend.
Result<Lessons> readLessons(const QList<QJsonObject> &objects);

/// Asks the evaluator whether the episode's commands reached the goal.
Task<Verdict> askEvaluator(Effects &effects, Progress progress);
/// Asks the improver for constraints and tips, and gives those that are new.
Task<Lessons> askImprover(Effects &effects, Progress progress);

} // namespace reins::meta
