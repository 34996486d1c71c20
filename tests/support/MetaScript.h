#pragma once

#include "support/ScriptedModel.h"
#include "util/Json.h"

namespace reins::test {

// The replies of a `meta` run.

inline QString shellActionText(const QString &command)
{
    return "Thought: Try this.\nAction: execute_shell\nAction Input: " + command;
}

inline QString verdictText(bool accomplished, const QString &reason)
{
    return QString::fromUtf8(toJsonText(QJsonObject{{"accomplished", accomplished}, {"reason", reason}}));
}

inline QString lessonsText(const QJsonArray &constraints, const QJsonArray &tips)
{
    return QString::fromUtf8(toJsonText(QJsonObject{{"constraints", constraints}, {"tips", tips}}));
}

/// Queues an episode of one command.
inline void scriptEpisode(ScriptedModel &model, const QString &command, const QString &answer = "Done.")
{
    model.say(shellActionText(command));
    model.say("Final Answer: " + answer);
}

} // namespace reins::test
