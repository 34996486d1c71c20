#pragma once

#include "engine/state/RunState.h"

namespace reins {

/// What is special about a fork's first step. It is journaled, so it outlasts a pause, and it ends with that
/// step.
struct ForkOpening
{
    /// Nothing special, at any other step.
    static ForkOpening of(const RunState &record);
    [[nodiscard]] Event toEvent() const;

    /// The reply to use for an effect in place of the model's.
    [[nodiscard]] std::optional<ChatReply> replyFor(const EffectKey &effect) const;
    [[nodiscard]] bool holdsCommand(const EffectKey &effect) const;

    bool holdPrompts = false;
    bool holdCommands = false;
    /// By the text of their keys.
    QMap<QString, ChatReply> replies;
};

/// A strategy read a file for its model. That is no part of what the step decided, so a fork just does it
/// again.
inline bool isReadAhead(const CommandEvent &command)
{
    return command.own && command.commandClass == CommandClass::Read;
}

} // namespace reins
