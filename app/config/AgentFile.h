#pragma once

#include "core/Result.h"
#include "core/RunOptions.h"

namespace reins {

/// An ai_settings.yaml, as Auto-GPT writes it.
struct AgentFile
{
    AgentProfile agent;
    /// Dollars; 0 for none.
    double budget = 0;

    static Result<AgentFile> load(const QString &path);
    [[nodiscard]] Result<> save(const QString &path) const;
};

} // namespace reins
