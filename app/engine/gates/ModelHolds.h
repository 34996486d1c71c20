#pragma once

#include "engine/fork/ForkOpening.h"
#include "engine/run/RunContext.h"

namespace reins {

/// The user's words are whole, and took no tokens, time or money.
ReplyEvent usersReply(ChatReply reply, const ChatRequest &request);

/// The user's part in a model call: lasting edits, breakpoints, and what is decided at them.
class ModelHolds
{
public:
    explicit ModelHolds(RunContext &run);

    /// The request with the run's lasting edits made, as a hold would show it.
    [[nodiscard]] HeldRequest prepared(const ChatRequest &proposed) const;
    /// Holds it if a breakpoint, the hold switch or a fork says so. One that was edited before a resume is
    /// always held. It comes back with what the user has just made of it, and with any reply that they wrote.
    Task<Exchange> review(EffectKey effect, HeldRequest held, ChatRequest proposed, ForkOpening opening);
    /// Whether review() would hold it.
    [[nodiscard]] bool wouldHold(const EffectKey &effect, const HeldRequest &held,
                                 const ForkOpening &opening) const;
    void recordWrittenReply(const EffectKey &effect, const Exchange &exchange);

    /// Marks a reply if a breakpoint holds it, so that a resume holds it again.
    void markIfHit(const EffectKey &effect, ReplyEvent &event) const;
    /// The effect's recorded reply, once the user has had their say.
    Task<ChatReply> settledReply(EffectKey effect, ChatRequest request);
    /// Holds a reply, and gives the user's edit of it, if they make one. `breakpoint` says why, in words.
    Task<std::optional<ReplyEvent>> reviewReply(EffectKey effect, ChatRequest request, ReplyEvent received,
                                                QString breakpoint);

private:
    [[nodiscard]] std::optional<Breakpoint> hitBy(const EffectKey &effect, const ChatRequest &request) const;
    void keepEdit(const EffectKey &effect, const HeldRequest &held, const ChatRequest &edited,
                  EditScope scope);

    RunContext &m_run;
};

} // namespace reins
