#pragma once

#include "engine/Engine.h"

namespace reins {

/// A long run is read in pages, so that no thread is held up and no list has it all.
inline constexpr qsizetype eventPageSize = 500;

/// As Engine::events(), but no more than a page. One that is not full is the last.
QFuture<Result<QList<Event>>> eventPage(Engine &engine, const QString &run, qint64 afterSeq);
/// The run's latest whole steps, as many as fit in a page.
QFuture<Result<QList<Event>>> latestSteps(Engine &engine, const QString &run);

} // namespace reins
