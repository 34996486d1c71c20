#pragma once

#include "strategies/tools/Toolbox.h"
#include "util/Result.h"

namespace reins::tools {

struct Call
{
    /// For the history, in a form that servers take back: a unique id, a plain name and a JSON object.
    ToolCall written;
    /// A known command has its real name.
    CommandCall command;
    /// Why the arguments cannot be read, for the model. Such a call is answered, and not run.
    QString fault;
    /// It changes nothing and waits for nobody, so it may run beside others of its kind.
    bool independent = false;
};

struct ToolTurn
{
    /// Without any leading reasoning block. With no calls, this is the answer.
    QString text;
    QList<Call> calls;
    /// Unless it has native calls, the reply as it was written, which is how the history then has it. Calls
    /// that came as text have no ids.
    QString written;
};

/// How the model was asked to make its calls.
enum class CallForm : quint8 { Native, Text };

/// A failure tells the model what was wrong with the reply as a whole.
Result<ToolTurn> readToolTurn(const ChatReply &reply, const Toolbox &toolbox, int step, CallForm form);

/// Runs calls in order, and independent neighbours at once. Gives nothing for a call that has a fault, or
/// that comes after one which the user sent back for review.
Task<QList<std::optional<CommandOutcome>>> runCalls(Effects &effects, QList<Call> calls);

} // namespace reins::tools
