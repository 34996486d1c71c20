#pragma once

#include "agent/Effects.h"

namespace reins {

/// The commands that a prompt lists. In a small window those that few tasks need are left out, since a small
/// model reaches for whatever it is shown; they still run when it names them. One is listed all the same if
/// the user has allowed it, or if it is named in their task or instructions, or in `alsoWanted`.
QList<CommandSpec> listedCommands(const Effects &effects, const QStringList &alsoWanted = {});

/// The secondary commands whose names are words of a text.
QStringList secondaryCommandsIn(const Effects &effects, const QString &text);

/// A line for each, such as `- read_file(filename, limit?: int): Read a file.`
QString commandLines(const QList<CommandSpec> &commands, bool described);

} // namespace reins
