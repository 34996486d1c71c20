#pragma once

#include "trial/Trial.h"

#include <QFuture>

namespace reins {
class Engine;
}

namespace reins::trial {

/// A bisection of a run, which still lacks its check. It covers the steps since the user's last message. This
/// is a call of the engine, and returns at once as its own do.
QFuture<Result<Trial>> planBisection(Engine &engine, const QString &run);

/// Takes away what would let a fork act beyond the sandbox, since nobody watches it.
RunOptions confined(RunOptions options);

/// What a bisection may cost, in sentences.
QString bisectionSizeText(const Trial &trial);
/// What it has found, or has not found so far.
QString bisectionVerdict(const Results &results);
/// The pass rates as a Markdown table, and the verdict.
QString bisectionReport(const Results &results);
/// The `bisect` event.
QJsonObject bisectionJson(const Results &results);

/// Those that passed from before a step, the nearest first.
QList<Attempt> passesBefore(const Results &results, int step);

} // namespace reins::trial
