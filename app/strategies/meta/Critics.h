#pragma once

#include "strategies/meta/Progress.h"

namespace reins::meta {

struct Verdict
{
    bool accomplished = false;
    QString reason;
};

/// Asks the evaluator whether the episode's commands reached the goal.
Task<Verdict> askEvaluator(Effects &effects, Progress progress);
/// Asks the improver for constraints and tips, and gives those that are new.
Task<Lessons> askImprover(Effects &effects, Progress progress);

} // namespace reins::meta
