#pragma once

#include "core/Chat.h"
#include "core/Event.h"

namespace reins {

/// The tokens and dollars of some model calls.
struct Spending
{
    Usage usage;
    double cost = 0;
    int calls = 0;
    /// A call went to a model with no known price, so the cost says nothing.
    bool priceUnknown = false;

    /// Takes a Reply or Embedding event.
    void add(const Event &call);

    /// Such as "1,200 tokens (800 cached)". An estimate has ≈ before it.
    [[nodiscard]] QString tokensText() const;
    [[nodiscard]] QString costText() const;
    [[nodiscard]] QString text() const { return tokensText() + " · " + costText(); }
};

} // namespace reins
