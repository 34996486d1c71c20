#pragma once

#include "events/Event.h"
#include "util/Tr.h"

namespace reins {

/// A piece of what an event says, in words that suit any medium. Its text is never markup.
struct Passage
{
    enum class Style : quint8 { Prose, Code, Failure };

    QString label;
    QString text;
    Style style = Style::Prose;
};

/// All that an event has for people to read, which may be nothing. The terminal, the timeline, exports and
/// the search use this for every event that they have no layout of their own for. `user` is what the user is
/// called.
QList<Passage> present(const Event &event, const QString &user = Tr::tr("You"));
QList<Passage> present(const AgentProfile &agent);

/// Such as "Undid step 3".
QString rewindTitle(const RewindDone &rewind);
/// Such as "The branch main moves from 1a2b3c4 to 5d6e7f8."
QString refMoveText(const RefMove &move);
/// Empty if the result has no mark.
QString hiddenSecretsText(const ResultEvent &result);
/// The reply's text, and a line for each call of a tool.
QString replyTextOf(const ChatReply &reply);
/// Each message under a line with its role.
QString promptTextOf(const QList<Message> &messages);
/// The one that tells a call from others of its command.
QString chiefArgumentOf(const QJsonObject &args);
/// A line for each argument, or several for one that has them.
QString argumentsTextOf(const QJsonObject &args);

} // namespace reins
