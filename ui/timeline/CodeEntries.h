#pragma once

#include "ui/timeline/TimelineEntry.h"

namespace reins {

// The rows of the code strategy: one for each round, and in it one for each role's model call.

/// Empty when the call is not made by one of its roles.
QString codeRoleTitle(const QString &purpose);
TimelineEntry codeRoundEntry(const Note &note);
/// Shows a role's reply as far as it has arrived.
void showCodeStream(TimelineEntry &role, const QString &purpose, const QString &text);
/// Shows what the strategy made of the reply.
void showCodeNote(TimelineEntry &role, const Note &note);

} // namespace reins
