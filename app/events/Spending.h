#pragma once

#include "events/Event.h"

namespace reins {

/// What some events used. Every total that Reins shows or keeps a budget by is one of these, so they agree.
struct Spending
{
    /// A reply that the user wrote, and a request that the server refused as too long, are no calls.
    static bool isCall(const Event &event);
    void add(const Event &event);

    [[nodiscard]] qint64 tokens() const { return usage.total(); }
    [[nodiscard]] std::optional<double> knownCost() const
    {
        return priceUnknown ? std::nullopt : std::optional(cost);
    }

    /// The bare figure, with ≈ before an estimate.
    [[nodiscard]] QString tokensText() const;
    [[nodiscard]] QString costText() const;
    [[nodiscard]] QString timeText() const;

    Usage usage;
    /// Dollars, for the calls whose price is known.
    double cost = 0;
    bool priceUnknown = false;
    int calls = 0;
    /// In model calls and commands, so not the time spent waiting for the user.
    qint64 milliseconds = 0;
};

} // namespace reins
