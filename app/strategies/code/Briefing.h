#pragma once

#include "strategies/code/Work.h"

namespace reins::code {

/// A text that a role reads, under the name of the template that frames it. An empty one is left out.
struct Material
{
    QString name;
    QString text;
};

/// What a role is shown, beside the task and the user's comments.
struct Briefing
{
    /// Also names the role's templates.
    QString purpose;
    QList<Material> materials;
    QByteArray schema;
    bool longReply = false;
};

/// Cuts the longest materials until the request fits, and again if the server finds it too long. The task is
/// never cut. The objection goes last.
Task<ChatReply> askWithin(Effects &effects, Work &work, Briefing briefing, QList<Message> objection);

} // namespace reins::code
