#pragma once

#include "agent/Effects.h"

namespace reins {

/// In tokens.
struct SummaryRoom
{
    int summary = 0;
    int window = 0;
};

/// Folds messages that leave the history into the running summary. If the model gives nothing, the old
/// summary stands, and the steps can still be recalled.
Task<QString> summarise(Effects &effects, QString summary, QList<Message> leaving, SummaryRoom room);

} // namespace reins
