#pragma once

#include "options/RunOptions.h"
#include "util/Async.h"

namespace reins {
class Engine;
}

namespace reins::doctor {

/// What the next run would start with.
struct Setup
{
    /// It must live until a stop is requested.
    Engine *engine = nullptr;
    RunOptions options;
    Secrets secrets;
    std::stop_token stop;
};

struct Finding
{
    /// Agents can run despite a warning.
    enum class State : quint8 { Ok, Warning, Problem };

    State state = State::Ok;
    /// What was found and, unless all is well, how to mend it.
    QString text;

    [[nodiscard]] QString stateText() const;
};

struct Check
{
    /// For scripts.
    QString name;
    QString title;
    /// Call it on the main thread, which it does not block.
    Task<Finding> (*run)(Setup setup) = nullptr;
};

QList<Check> checks();

} // namespace reins::doctor
