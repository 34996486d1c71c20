#pragma once

#include "strategies/code/Work.h"
#include "strategies/react/Reply.h"

/// The four roles. Each asks its model until the reply is usable, in a request of its own that fits that
/// model's window.
namespace reins::code {

struct Review
{
    bool passed = false;
    QString feedback;
};

Task<QString> refine(Effects &effects, Work &work);
/// A move with no call means that no tool is needed.
Task<react::Move> chooseTool(Effects &effects, Work &work, QList<CommandSpec> tools);
Task<QString> instruct(Effects &effects, Work &work);
Task<QString> writeCode(Effects &effects, Work &work, QString instructions);
Task<Review> review(Effects &effects, Work &work);

} // namespace reins::code
