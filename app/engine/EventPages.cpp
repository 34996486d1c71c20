#include "engine/EventPages.h"

#include "engine/Background.h"
#include "engine/run/RunLog.h"

namespace reins {

QFuture<Result<QList<Event>>> eventPage(Engine &engine, const QString &run, qint64 afterSeq)
{
    return callOn(engine.host(), [host = engine.host(), run, afterSeq] {
        return Result<QList<Event>>(host->journal().events(run, afterSeq, shownEventTypes(), eventPageSize));
    });
}

QFuture<Result<QList<Event>>> latestSteps(Engine &engine, const QString &run)
{
    return callOn(engine.host(), [host = engine.host(), run] {
        Journal &journal = host->journal();
        QList<Event> events = journal.events(run, journal.lastSeq(run) - eventPageSize, shownEventTypes());
        // The first step may have begun before the page.
        events.removeIf([cut = events.value(0).step](const Event &event) { return event.step <= cut; });
        return Result<QList<Event>>(events);
    });
}

} // namespace reins
