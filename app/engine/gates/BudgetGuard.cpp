#include "engine/gates/BudgetGuard.h"

#include "util/Tr.h"

#include <numeric>

namespace reins {

void BudgetGuard::check(const QString &model, int promptTokens) const
{
    const double budget = m_run.options().budgetLimit();
    if (budget <= 0)
        return;
    const bool isUsual = m_run.options().budget <= 0;
    const std::optional<Price> price = m_run.plan.modelInfo(model).price;
    if (!price && !isUsual) {
        throw Halt(RunStatus::Paused, StopCause::Budget,
                   Tr::tr("The price of %1 is unknown, so the budget cannot be kept. Set its price, or "
                          "remove the budget, and resume.")
                       .arg(model));
    }
    // Someone may have gone on with a free model for this very reason.
    if (isUsual && price == Price())
        return;
    const double spent = m_run.log.record().spent.cost;
    const double inFlight = std::accumulate(m_reserved.cbegin(), m_reserved.cend(), 0.0);
    if (spent + inFlight + price.value_or(Price()).costOf({.promptTokens = promptTokens}) <= budget)
        return;
    const QString text = isUsual ? Tr::tr("The next model call would pass the usual budget of $%1; $%2 is "
                                          "spent. Raise the budget to carry on, or set it to 0 for no limit.")
                                 : Tr::tr("The next model call would pass the budget of $%1; $%2 is spent. "
                                          "Raise the budget to carry on.");
    throw Halt(RunStatus::Paused, StopCause::Budget,
               text.arg(QString::number(budget), QString::number(spent, 'f', 4)));
}

void BudgetGuard::reserve(const EffectKey &effect, const ChatRequest &request)
{
    check(request.model, request.tokens());
    const Price price = m_run.plan.modelInfo(request.model).price.value_or(Price());
    m_reserved.insert(
        effect, price.costOf({.promptTokens = request.tokens(), .completionTokens = request.tokenLimit()}));
}

} // namespace reins
