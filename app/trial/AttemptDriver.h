#pragma once

#include "events/Event.h"
#include "events/Hold.h"
#include "projection/RunProjection.h"
#include "trial/Trial.h"

#include <QSet>
#include <QTimer>

#include <stop_token>

namespace reins {
class Engine;
}

namespace reins::trial {

/// Sees one attempt through: starts or resumes its run, answers for the absent user, and runs the check.
class AttemptDriver : public QObject
{
    Q_OBJECT

public:
    struct Brief
    {
        TrialTask task;
        RunOptions options;
        Secrets secrets;
        int timeLimit = 0;
        /// The variant's.
        TaskFiles files;
    };

    /// It begins from the event loop.
    AttemptDriver(Engine &engine, Brief brief, const Attempt &attempt, QObject *parent);
    ~AttemptDriver() override;
    Q_DISABLE_COPY_MOVE(AttemptDriver)

    // Both leave the attempt pending.
    /// Lets the call or the check under way end first.
    void pause();
    void stop();

signals:
    void progressed(const reins::trial::Attempt &attempt);
    /// Once, and last.
    void ended(const reins::trial::Attempt &attempt);

private:
    void start();
    void launch();
    void resume();
    void follow(const Event &event);
    void tally(const Event &event);
    void answer(const Hold &hold);
    void judge();
    void endOnFullDisk();
    void end(Outcome outcome, const QString &reason = {});

    Engine &m_engine;
    Brief m_brief;
    Attempt m_attempt;
    RunProjection m_run;
    QTimer m_clock;
    bool m_following = false;
    bool m_timedOut = false;
    bool m_paused = false;
    std::stop_source m_stop;
    Lineage m_lineage;
    /// Commands that began and were not let run to their end.
    QSet<EffectKey> m_brokenOff;
    bool m_metFullDisk = false;
};

} // namespace reins::trial
