#pragma once

#include "support/EngineRig.h"

namespace reins::test {

/// Starts or resumes the rig's run, has the agent make one call and finish, and gives the call's result.
ResultEvent resultOfCall(EngineRig &rig, const QString &command, const QJsonObject &args);

inline QString outputOfShell(EngineRig &rig, const QString &script)
{
    return resultOfCall(rig, "execute_shell", {{"command", script}}).result.output;
}

} // namespace reins::test
