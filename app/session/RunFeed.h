#pragma once

#include "engine/Engine.h"

namespace reins {

/// The engine's signals, emitted again on the window's thread. The engine's own reach only those who were
/// connected when its thread emitted them, so a listener made in answer to one would miss the next.
class RunFeed : public QObject
{
    Q_OBJECT

public:
    RunFeed(Engine *engine, QObject *parent)
        : QObject(parent)
        , m_engine(engine)
    {
        connect(engine, &Engine::recorded, this, &RunFeed::recorded);
        connect(engine, &Engine::streamed, this, &RunFeed::streamed);
        connect(engine, &Engine::processesChanged, this, &RunFeed::processesChanged);
        connect(engine, &Engine::held, this, &RunFeed::held);
        connect(engine, &Engine::released, this, &RunFeed::released);
        connect(engine, &Engine::runChanged, this, &RunFeed::runChanged);
    }

    [[nodiscard]] Engine *engine() const { return m_engine; }

signals:
    void recorded(const reins::Event &event);
    void streamed(const reins::PartialReply &reply);
    void processesChanged(const QString &run, const QList<reins::ProcessInfo> &processes);
    void held(const reins::Hold &hold);
    void released(const QString &run, qint64 hold);
    void runChanged(const reins::RunSummary &summary);

private:
    Engine *m_engine;
};

} // namespace reins
