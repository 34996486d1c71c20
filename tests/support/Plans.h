#pragma once

#include "support/EngineRig.h"

namespace reins::test {

/// A plan from its nodes, which are JSON with single quotes in the place of double ones.
QString planOf(const QStringList &nodes);

/// A node of a plan. `rest` holds further members, such as "'after': [1]".
QString nodeOf(int id, const QString &command, const QString &args, const QString &rest = {});

/// Turns the options of a rig into those of a graph run.
void useGraph(RunOptions &options);

/// The text of a chat request's last message.
QString lastMessageOf(const HttpRequest &request);

} // namespace reins::test
