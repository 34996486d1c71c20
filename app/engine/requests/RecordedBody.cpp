#include "engine/requests/RecordedBody.h"

#include "engine/Engine.h"
#include "journal/Journal.h"

namespace reins {

QFuture<Result<QByteArray>> recordedBody(Engine &engine, const QString &run, qint64 seq)
{
    return engine.inBackground(
        [=](Journal &journal) { return Result<QByteArray>(journal.recordedBody(run, seq)); });
}

} // namespace reins
