#pragma once

#include "support/EngineRig.h"

namespace reins::test {

/// How a run was broken off before it was resumed.
struct Interruption
{
    /// The journal as the resumed run found it.
    QList<Event> kept;
    /// A command had begun, and the agent does not get its usual result.
    bool inDoubt = false;
    /// How many requests the model had been sent before the resume.
    qsizetype requestsBefore = 0;

    [[nodiscard]] qsizetype count(EventType type) const
    {
        return std::ranges::count(kept, type, &Event::type);
    }
};

/// A run to break off after each of its events in turn. Keep it short: it is run twice for every event.
struct Scenario
{
    /// Sets a fresh rig's options and gives its model a fall-back. That must go by the prompt alone, since it
    /// may be asked the same twice, and must cope with a command that was stopped or whose outcome is
    /// unknown.
    std::function<void(EngineRig &rig)> setUp;
    /// Optional. Called once the resumed run has given the same answer as an unbroken one.
    std::function<void(EngineRig &rig, const Interruption &interruption)> verify;
    /// Optional. Answers whatever is held.
    std::function<Decision(const Hold &hold)> decide;
    /// Files that the run undoes, but that stay as the user's if a crash came before their snapshot.
    QStringList undone;
};

/// Leaves the journal and the workspace as if the program had died just after an event of a run that has
/// ended. A command that had begun by then has done its work.
Interruption crashAfter(EngineRig &rig, qint64 seq);

// These fail the current test unless each resumed run has the answer and the files of an unbroken one,
// and replays.
void verifyResumesAfterAnyCrash(const Scenario &scenario);
void verifyResumesAfterAnyStop(const Scenario &scenario);

} // namespace reins::test
