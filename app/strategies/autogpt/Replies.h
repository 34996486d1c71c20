#pragma once

#include "agent/Command.h"
#include "chat/Thoughts.h"
#include "options/RunOptions.h"
#include "util/Result.h"

namespace reins::autogpt {

inline constexpr int mostDraftGoals = 5;

struct Proposal
{
    Thoughts thoughts;
    /// A known command has its real name and checked arguments. An unknown one is left as written.
    CommandCall call;
    /// The reply without any leading reasoning block, for the history.
    QString payload;
};

/// A failure tells the model what was wrong and what to do instead.
Result<Proposal> readProposal(const ChatReply &reply, const QList<CommandSpec> &commands);
Result<AgentProfile> readAgentDraft(const ChatReply &reply);

/// Strict schemas, thoughts first.
QByteArray proposalSchema(const QList<CommandSpec> &commands, bool smallModel, bool withReasoning = false);
QByteArray agentDraftSchema();

} // namespace reins::autogpt
