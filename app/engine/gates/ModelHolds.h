#pragma once

#include "engine/run/RunContext.h"

namespace reins {

/// The user's part in a model call: lasting edits, breakpoints, and what is decided at them.
class ModelHolds
{
public:
    /// A request as it leaves the user's hands.
    struct Review
    {
        ChatRequest request;
        /// The user changed it just now, beyond the lasting edits.
        bool edited = false;
        /// Written by hand, so no call is to be made.
        std::optional<ChatReply> reply;
    };

    explicit ModelHolds(RunContext &run);

    /// The request with the run's lasting edits made, as a hold would show it.
    [[nodiscard]] Hold prepared(const EffectKey &effect, const ChatRequest &proposed) const;
    /// Holds it if a breakpoint, the hold switch or a fork says so. One that was edited before a resume is
    /// always held.
    Task<Review> review(Hold hold, ChatRequest proposed);
    void recordWrittenReply(const EffectKey &effect, const ChatRequest &request, const ChatReply &reply);

    /// Marks a reply if a breakpoint holds it, so that a resume holds it again.
    void markIfHit(const EffectKey &effect, ReplyEvent &event) const;
    /// The effect's recorded reply, once the user has had their say.
    Task<ChatReply> settledReply(EffectKey effect, ChatRequest request);

private:
    [[nodiscard]] std::optional<Breakpoint> hitBy(const EffectKey &effect, const ChatRequest &request) const;
    void keepEdit(const Hold &hold, const ChatRequest &edited, EditScope scope);

    RunContext &m_run;
};

} // namespace reins
