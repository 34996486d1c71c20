#pragma once

#include "util/Result.h"

#include <QFuture>

namespace reins {

class Engine;

/// As Journal::recordedBody().
QFuture<Result<QByteArray>> recordedBody(Engine &engine, const QString &run, qint64 seq);

} // namespace reins
