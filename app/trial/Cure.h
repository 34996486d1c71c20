#pragma once

#include "trial/Trial.h"

#include <QFuture>

#include <stop_token>

namespace reins {
class Engine;
}

namespace reins::trial {

/// Shows a model the step that a bisection has named, beside forks that passed. Gives a trial from just
/// before that step, with a plain retry and one with the model's cure. Ask for the stop before the engine is
/// destroyed.
QFuture<Result<Trial>> proposeCure(Engine &engine, const Trial &bisection, const Results &results,
                                   const Secrets &secrets, const std::stop_token &stop);

/// Why the run failed, and what is added where.
QString cureText(const Cure &cure);
/// Another program's prompts are not Reins's to change.
bool canKeepCure(const Trial &trial);
/// Adds a trial's cure to the user's template or AGENTS.md.
Result<> keepCure(const Trial &trial, const QString &dataFolder);

} // namespace reins::trial
