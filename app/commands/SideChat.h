#pragma once

#include "agent/Effects.h"

namespace reins {

/// A chat with the run's model, apart from the agent's own.
struct SideChat
{
    /// The name of the command that asks.
    QString purpose;
    QString instructions;
    /// Earlier questions with their answers, oldest first. As many of the newest are sent as fit.
    QList<std::pair<QString, QString>> turns;
    /// Sent whole or not at all.
    QString question;
    /// The chat is refused unless a reply of this many tokens has room.
    int leastReply = 256;
    /// What the agent should do when the question does not fit.
    QString advice;
    /// Optional, as in ChatRequest.
    QByteArray schema;
};

struct SideReply
{
    /// Without the model's leading reasoning.
    QString text;
    /// Why there is no text, in words for the agent.
    QString problem;
    bool cutOff = false;
    qsizetype turnsLeftOut = 0;

    /// The text with a word on what it lacks, or the problem.
    [[nodiscard]] CommandResult toResult() const;
};

/// Fits the chat to the context window, and to a smaller one if the server refuses it as too long.
Task<SideReply> askAside(SideChat chat, Effects &effects);

} // namespace reins
