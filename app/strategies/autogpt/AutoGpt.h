#pragma once

#include "agent/Strategy.h"

/// Goals, thoughts and one command a step, after Auto-GPT.
namespace reins::autogpt {

Strategy strategy();

/// Asks for a name, role and goals that suit a task. Its sections are not counted.
ChatRequest draftRequest(const Prompts &prompts, const QString &task);

} // namespace reins::autogpt
