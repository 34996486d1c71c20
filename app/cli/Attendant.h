#pragma once

#include "cli/Console.h"
#include "cli/LineReader.h"
#include "core/Hold.h"

namespace reins::cli {

/// Puts what is held before the person at the terminal, one thing at a time.
class Attendant
{
public:
    Attendant(Console console, ApprovalMode mode);

    Task<Decision> decide(Hold hold, std::stop_token stop);

private:
    Task<Decision> decideCommand(std::stop_token stop);
    Task<Decision> decideAgent(Hold hold, std::stop_token stop);
    Task<Decision> decideChoice(Consultation consultation, std::stop_token stop);
    Task<Decision> decideQuestion(std::stop_token stop);
    /// Asks until the line is not blank. Nothing at the end of input.
    Task<std::optional<QString>> ask(QString prompt, std::stop_token stop);

    Console m_console;
    ApprovalMode m_mode;
    LineReader m_input;
};

} // namespace reins::cli
