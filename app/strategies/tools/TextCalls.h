#pragma once

#include "strategies/tools/Toolbox.h"
#include "util/Result.h"

namespace reins::tools {

/// Calls that a model wrote into its text, as it does when its server has no parser for them.
struct TextCalls
{
    QList<ToolCall> calls;
    /// What it said before the first.
    QString prose;
    /// They are all of the reply, or are tagged as calls and end it, and so are not merely quoted in an
    /// answer.
    bool areCertain = false;
};

/// No calls if the text has none. A failure, for the model, means that it has one that cannot be read.
Result<TextCalls> findTextCalls(const QString &text, Finish finish, const Toolbox &toolbox);

/// A model that has written a call in every reply finds it easier to end with one too.
CommandSpec finishingCall();
/// Holds a small model to one call, after a thought. Left free, it makes up results and goes on.
QByteArray textReplySchema(const QList<CommandSpec> &commands, bool smallModel);
/// The answer, if the reply is the finishing call and nothing else.
std::optional<QString> answerIn(const ChatReply &reply);

/// A call in the form that a model is asked for.
QString callAsText(const QString &name, const QString &arguments);

/// The history for a chat template that has no place for calls and their results.
QList<Message> withCallsAsText(const Effects &effects, const QList<Message> &history);

} // namespace reins::tools
