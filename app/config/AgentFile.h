#pragma once

#include "options/RunOptions.h"
#include "util/Result.h"

namespace reins {

/// An ai_settings.yaml, as Auto-GPT writes it.
struct AgentFile
{
    AgentProfile agent;
    /// Dollars; 0 for none.
    double budget = 0;
    /// Set by load() when the file has `api_budget`, so that 0 lifts a budget and silence does not.
    bool statesBudget = false;

    static Result<AgentFile> load(const QString &path);
    [[nodiscard]] Result<> save(const QString &path) const;
};

} // namespace reins
