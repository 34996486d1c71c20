#pragma once

#include "events/Event.h"

namespace reins::trial {

// For showing a run to a model that is to improve its prompt.

/// Without its middle if it is longer, and safe to put between result tags.
QString excerptOf(QString text, qsizetype longest);
/// A command, a result or an unusable reply. Empty for any other event.
QString actionText(const Event &event, qsizetype longest);
/// Double braces in a template would be taken for a placeholder.
QString withoutPlaceholders(QString text);

} // namespace reins::trial
