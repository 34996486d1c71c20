#pragma once

#include "agent/Command.h"
#include "chat/Model.h"
#include "events/Event.h"

namespace reins {

/// What a step is told of the machine and the servers: the commands on offer, and the models' limits. It is
/// journaled as each start or resume begins its first step, and whenever it changes, so that a replay needs
/// no key, server or workspace.
struct StepSetup
{
    static EffectKey effect() { return EffectKey("setup"); }

    bool operator==(const StepSetup &) const = default;
    [[nodiscard]] QJsonObject toJson() const;
    /// Nothing for any other event.
    static std::optional<StepSetup> fromEvent(const Event &event);

    QList<CommandSpec> commands;
    /// By the name that the options give.
    QHash<QString, ModelInfo> models;
};

} // namespace reins
