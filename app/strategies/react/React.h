#pragma once

#include "strategies/Conversation.h"

namespace reins::react {

/// Thought, action and observation in plain text, until the model gives its final answer.
Strategy strategy();
PartialTurn readPartial(const QString &text, const QString &calls);

/// How a tool is listed in a prompt, with or without what it does.
QString toolLine(const CommandSpec &tool, bool described);

/// What one reply came to.
struct Turn
{
    QString thought;
    /// Set when a command ran or was rejected.
    std::optional<CommandOutcome> outcome;
    std::optional<QString> answer;
};

/// Asks for the next move, carries it out, and adds both to the conversation.
Task<Turn> takeTurn(Effects &effects, Conversation &conversation);

} // namespace reins::react
