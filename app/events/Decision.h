#pragma once

#include "options/RunOptions.h"

#include <variant>

namespace reins {

namespace decision {

/// Goes ahead with anything as it was proposed. For a consultation, that is its first choice.
struct Approve
{
};

/// Pauses the run, which asks again when it is resumed.
struct Pause
{
};

struct SendRequest
{
    /// Unset leaves it as proposed.
    std::optional<ChatRequest> request;
    EditScope scope = EditScope::Once;
    /// Written by the user, in place of the model call.
    std::optional<ChatReply> reply;
};

struct UseReply
{
    ChatReply reply;
};

struct RunCommand
{
    /// Unset leaves them as proposed.
    std::optional<QJsonObject> args;
    /// How many further commands to approve without asking.
    int approveNext = 0;
    bool alwaysAllow = false;
    /// Allows the preview's local host for the rest of the run.
    bool allowHost = false;
};

struct RejectCommand
{
    QString feedback;
};

/// The model is to review its own proposal.
struct ReviewCommand
{
};

struct Answer
{
    QString text;
    /// A consultation's, if the user edited it.
    std::optional<QJsonObject> subject;
    /// The id of a choice. Empty for the one that takes text if there is text, or else the first.
    QString choice;
};

/// Nobody is there, or the user leaves it to the agent.
struct NoAnswer
{
};

struct UseAgent
{
    AgentProfile agent;
};

} // namespace decision

/// The user's answer to a Hold.
using Decision = std::variant<decision::Approve, decision::Pause, decision::SendRequest, decision::UseReply,
                              decision::RunCommand, decision::RejectCommand, decision::ReviewCommand,
                              decision::Answer, decision::NoAnswer, decision::UseAgent>;

/// One that changes nothing, if the decision is of another type.
template <typename T>
T decisionAs(const Decision &decision)
{
    const T *found = std::get_if<T>(&decision);
    return found ? *found : T();
}

} // namespace reins
