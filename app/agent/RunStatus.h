#pragma once

#include "util/EnumNames.h"

#include <QDateTime>

#include <array>

namespace reins {

/// Interrupted: the process that ran it died. Every run that is not running can be resumed.
enum class RunStatus : quint8 { Running, Paused, Finished, Failed, Interrupted };
constexpr auto namesOf(RunStatus /*unused*/)
{
    return std::array{"running", "paused", "finished", "failed", "interrupted"};
}

/// Why a run paused or failed, from which a front end offers the way on.
enum class StopCause : quint8 {
    User,
    StepLimit,
    Budget,
    Loop,
    Replies,
    Context,
    Server,
    Storage,
    Rounds,
    Unachieved,
    /// A fork of another program did not make the recorded requests.
    Departure
};
constexpr auto namesOf(StopCause /*unused*/)
{
    return std::array{"user",   "step_limit", "budget", "loop",       "replies",  "context",
                      "server", "storage",    "rounds", "unachieved", "departure"};
}

/// Thrown through a strategy to leave its step unfinished. Only the run catches it.
struct Halt : std::exception
{
    Halt(RunStatus status, StopCause cause, QString reason)
        : status(status)
        , cause(cause)
        , reason(std::move(reason))
    {
    }

    RunStatus status;
    StopCause cause;
    QString reason;
};

/// A row of the run list.
struct RunSummary
{
    QString id;
    QString title;
    QString strategy;
    QString model;
    QString workspace;
    RunStatus status = RunStatus::Running;
    /// Finished steps.
    int steps = 0;
    QDateTime created;
    QDateTime updated;
    /// For a fork: the run that it came from, which may since have been deleted, and the last step they
    /// share.
    QString parent;
    int forkStep = 0;
};

} // namespace reins
