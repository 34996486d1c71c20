#pragma once

#include "cli/Console.h"
#include "cli/LineReader.h"
#include "events/Hold.h"

namespace reins::cli {

/// Puts what is held before the person at the terminal, one thing at a time.
class TerminalApprover
{
public:
    /// Called when the person says "step" or "continue" at a breakpoint.
    using SetStepping = std::function<void(const Hold &hold, bool stepping)>;

    TerminalApprover(Console console, ApprovalMode mode, SetStepping setStepping);

    Task<Decision> decide(const Hold &hold, const std::stop_token &stop);

private:
    Task<Decision> decideRequest(Hold hold, Exchange exchange, std::stop_token stop);
    Task<Decision> decideReply(Hold hold, Exchange exchange, std::stop_token stop);
    Task<Decision> decideCommand(Hold hold, std::stop_token stop);
    /// As ask(), but at a breakpoint "step" and "continue" are carried out, and come back as "y".
    Task<std::optional<QString>> askAbout(Hold hold, QString prompt, std::stop_token stop);
    Task<Decision> decideAgent(AgentProfile agent, std::stop_token stop);
    Task<Decision> decideChoice(Consultation consultation, std::stop_token stop);
    Task<Decision> decideQuestion(std::stop_token stop);
    /// Asks until the line is not blank. Nothing at the end of input.
    Task<std::optional<QString>> ask(QString prompt, std::stop_token stop);

    Console m_console;
    ApprovalMode m_mode;
    SetStepping m_setStepping;
    LineReader m_input;
};

} // namespace reins::cli
