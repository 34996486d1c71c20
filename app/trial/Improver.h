#pragma once

#include "trial/Trial.h"
#include "util/Async.h"

#include <QFuture>

#include <stop_token>

namespace reins {
class Engine;
}

namespace reins::trial {

/// The template that holds a strategy's standing instructions.
QString mainTemplateOf(const QString &strategy);

/// Shows some of a variant's failures to the `meta` improver. Gives a trial of the other tasks, with two
/// variants: a plain retry, and one whose prompt has the improver's lessons. Ask for the stop before the
/// engine is destroyed.
QFuture<Result<Trial>> proposeImprovement(Engine &engine, const Trial &trial, const Results &results,
                                          const QString &variant, const Secrets &secrets,
                                          const std::stop_token &stop);

QFuture<Result<Trial>> futureOfTrial(Task<Result<Trial>> task);

/// As they are added to a prompt.
QString lessonsText(const Lessons &lessons);

/// Adds a variant's lessons to the user's own template, for all later runs of its strategy.
Result<> adoptLessons(const Variant &variant, const QString &dataFolder);

} // namespace reins::trial
