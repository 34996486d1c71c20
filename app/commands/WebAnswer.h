#pragma once

#include "agent/Effects.h"

namespace reins {

struct PageQuestion
{
    /// The command's name.
    QString purpose;
    /// Empty for a summary.
    QString question;
    QString title;
    QString text;
};

/// Has the model answer from a page's text. A text too long for one request is read in parts, side by side
/// and the most relevant first, and the answer then says which parts were left out.
Task<CommandResult> answerFromPage(PageQuestion question, Effects &effects);

} // namespace reins
