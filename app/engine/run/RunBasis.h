#pragma once

#include "agent/Strategy.h"
#include "llm/ModelTable.h"
#include "util/Result.h"

namespace reins {

/// What a strategy's steps rest on, live or in a replay, beside the run's options.
struct RunBasis
{
    /// Fails on an unknown strategy, or on a mistake in the user's model table or templates.
    static Result<RunBasis> load(const QString &strategyName, const QString &dataFolder);

    Strategy strategy;
    ModelTable models;
    QString templateFolder;
};

} // namespace reins
