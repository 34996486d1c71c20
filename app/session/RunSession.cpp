#include "session/RunSession.h"

#include "engine/Engine.h"
#include "strategies/Registry.h"
#include "strategies/graph/Plan.h"
#include "util/Async.h"

namespace reins {

/// From here on, reading a run from its start takes long enough to notice.
constexpr int stepsOfALongRun = 200;

static bool concernsOnlyTheTimeline(const Event &event)
{
    return event.asNote(Note::Kind::Thoughts)
           || (event.is<DecisionEvent, ResultEvent>() && !graph::nodeOfEffect(event.effect));
}

RunSession::RunSession(const RunFeed *feed, const RunSummary &summary, bool ours, QObject *parent)
    : QObject(parent)
    , m_engine(feed->engine())
    , m_summary(summary)
    , m_ours(ours)
{
    connect(feed, &RunFeed::recorded, this, &RunSession::takeRecorded);
    connect(feed, &RunFeed::runChanged, this, &RunSession::takeSummary);
    connect(feed, &RunFeed::held, this, &RunSession::addHold);
    connect(feed, &RunFeed::released, this, &RunSession::removeHold);
    connect(feed, &RunFeed::streamed, this, &RunSession::takeStream);
    connect(feed, &RunFeed::processesChanged, this,
            [this](const QString &run, const QList<ProcessInfo> &processes) {
                if (run != id())
                    return;
                m_processes = processes;
                emit processesChanged();
            });
    if (summary.steps < stepsOfALongRun) {
        loadOptions();
        loadEvents();
        return;
    }
    // To move so many events when the list grows would freeze the window.
    constexpr qsizetype usualEventsInAStep = 6;
    m_events.reserve(summary.steps * usualEventsInAStep);
    // Queued, so that making the run's page and laying out its end do not add up to one long freeze.
    ++m_loads;
    QMetaObject::invokeMethod(this, &RunSession::loadEndFirst, Qt::QueuedConnection);
}

/// The end is painted before the first page arrives.
void RunSession::loadEndFirst()
{
    onReady(m_engine->latestSteps(id()), this, [this](const Result<QList<Event>> &events) {
        if (events)
            emit latestStepsRead(*events);
        loadPage(0);
    });
    loadOptions();
}

bool RunSession::isRecording() const
{
    return m_summary.strategy == recordedProgram;
}

void RunSession::pause()
{
    m_pausing = true;
    m_engine->pause(id());
    emit changed();
}

void RunSession::refresh(const RunSummary &summary)
{
    if (isRunningHere() || (summary.updated == m_summary.updated && !isRunning()))
        return;
    m_summary = summary;
    m_ours = false;
    loadOptions();
    loadEvents();
    emit changed();
}

void RunSession::watch(const QFuture<Result<>> &call)
{
    onReady(call, this, [this](const Result<> &done) {
        if (!done)
            emit failed(done.error());
    });
}

void RunSession::loadEvents()
{
    ++m_loads;
    loadPage(m_lastSeq);
}

void RunSession::loadPage(qint64 afterSeq)
{
    onReady(m_engine->eventPage(id(), afterSeq), this, [this](const Result<QList<Event>> &page) {
        // The engine reads the next page while this one is taken in.
        const bool more = page && page->size() == eventPageSize;
        if (more)
            loadPage(page->constLast().seq);
        if (page)
            takeEvents(*page);
        else
            emit failed(page.error());
        if (!more && --m_loads == 0)
            endLoading();
    });
}

void RunSession::endLoading()
{
    takeEvents(std::exchange(m_early, {}));
    if (!std::exchange(m_read, true)) {
        emit read();
        emit changed();
    }
    for (const PartialReply &reply : std::exchange(m_earlyStreams, {}))
        emit streamed(reply);
}

void RunSession::loadOptions()
{
    onReady(m_engine->options(id()), this, [this](const Result<RunOptions> &options) {
        if (!options) {
            emit failed(options.error());
            return;
        }
        m_options = *options;
        emit changed();
    });
}

void RunSession::takeRecorded(const Event &event)
{
    if (event.run != id())
        return;
    // At once, or a resume just after the event would hand the old options back and undo the change.
    const auto *change = event.as<AgentEvent>();
    if (const RunOptions *options = event.options())
        m_options = *options;
    else if (change && m_options)
        m_options->agent = change->agent;
    else if (change)
        loadOptions();
    if (m_loads > 0)
        m_early.append(event);
    else
        takeEvents({event});
}

void RunSession::takeStream(const PartialReply &reply)
{
    if (reply.run != id())
        return;
    if (m_loads > 0)
        m_earlyStreams.insert(reply.effect, reply);
    else
        emit streamed(reply);
}

void RunSession::takeEvents(QList<Event> events)
{
    events.removeIf([this](const Event &event) { return event.seq <= m_lastSeq; });
    if (events.isEmpty())
        return;
    for (const Event &event : std::as_const(events)) {
        m_projection.add(event);
        if (!concernsOnlyTheTimeline(event))
            m_events.append(event);
    }
    m_lastSeq = events.constLast().seq;
    emit eventsAdded(events);
    emit changed();
}

void RunSession::takeSummary(const RunSummary &summary)
{
    if (summary.id != id())
        return;
    m_summary = summary;
    m_ours = true;
    m_pausing = m_pausing && isRunning();
    emit changed();
}

void RunSession::addHold(const Hold &hold)
{
    if (hold.run != id())
        return;
    m_holds.append(hold);
    emit holdsChanged();
}

void RunSession::removeHold(const QString &run, qint64 hold)
{
    if (run == id() && m_holds.removeIf([hold](const Hold &held) { return held.id == hold; }) > 0)
        emit holdsChanged();
}

} // namespace reins
