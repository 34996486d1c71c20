#pragma once

#include "engine/run/RunContext.h"

namespace reins {

/// Keeps a run within its budget, counting the most that each call under way can cost.
class BudgetGuard
{
public:
    explicit BudgetGuard(const RunContext &run)
        : m_run(run)
    {
    }

    /// Throws Halt if a call with such a prompt would pass the budget.
    void check(const QString &model, int promptTokens) const;
    /// Checks, and sets the request's greatest cost aside until release().
    void reserve(const EffectKey &effect, const ChatRequest &request);
    void release(const EffectKey &effect) { m_reserved.remove(effect); }

private:
    const RunContext &m_run;
    QHash<EffectKey, double> m_reserved;
};

} // namespace reins
