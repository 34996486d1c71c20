#include "chat/ReplyText.h"

#include "util/Tr.h"

namespace reins {

/// One that the reply does not hold, so that nothing needs escaping.
static QString callDivider(const ChatReply &reply)
{
    const QString whole = reply.text + reply.callsText();
    QString divider = "===== call ";
    while (whole.contains(divider))
        divider.prepend(divider.left(divider.indexOf(' ')));
    return divider;
}

QString replyToText(const ChatReply &reply)
{
    const QString divider = callDivider(reply);
    QStringList parts = reply.text.isEmpty() ? QStringList() : QStringList{reply.text};
    for (const ToolCall &call : reply.calls)
        parts.append(divider + call.name + '\n' + call.arguments);
    return parts.join('\n');
}

ChatReply replyFromText(const QString &text, const ChatReply &original)
{
    const QString shown = replyToText(original);
    QString written = text;
    if (!shown.contains('\r'))
        written.replace("\r\n", "\n");
    if (written == shown)
        return original;

    const QStringList parts = QString('\n' + written).split('\n' + callDivider(original));
    ChatReply reply = original;
    reply.text = parts.first().mid(1);
    reply.calls.clear();
    QList<ToolCall> unused = original.calls;
    for (const QString &part : parts.sliced(1)) {
        // The server may want a call's id and signature back.
        const QString name = part.section('\n', 0, 0).trimmed();
        const qsizetype kept =
            std::ranges::find(std::as_const(unused), name, &ToolCall::name) - unused.cbegin();
        ToolCall call = kept < unused.size() ? unused.takeAt(kept) : ToolCall{.name = name};
        call.arguments = part.section('\n', 1).trimmed();
        reply.calls.append(call);
    }
    // A signature comes with the first call only, and stands for them all.
    if (!reply.calls.isEmpty() && reply.calls.first().provider.isEmpty()
        && unused.contains(original.calls.value(0)))
        reply.calls.first().provider = unused.first().provider;
    return reply;
}

QString callHint(const ChatRequest &request, const ChatReply &original)
{
    if (request.tools.isEmpty() || !request.mayCallTools)
        return {};
    return Tr::tr("A tool call is a line “%1NAME”, and then its arguments as JSON.")
        .arg(callDivider(original));
}

} // namespace reins
