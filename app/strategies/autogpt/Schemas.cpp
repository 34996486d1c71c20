#include "strategies/StrictSchema.h"
#include "strategies/autogpt/Replies.h"
#include "util/Memo.h"

namespace reins::autogpt {

static QByteArray writeProposalSchema(const QList<CommandSpec> &commands, bool smallModel)
{
    const OrderedJson text = schemaOfThought(smallModel);
    const OrderedJson thoughts = strictObjectSchema(
        {{"text", text}, {"reasoning", text}, {"plan", text}, {"criticism", text}, {"speak", text}});
    const OrderedJson call = callSchema(
        commands, "args", smallModel ? OptionalArguments::MayBeLeftOut : OptionalArguments::Nullable);
    return call.is_null() ? QByteArray()
                          : compactJson(strictObjectSchema({{"thoughts", thoughts}, {"command", call}}));
}

QByteArray proposalSchema(const QList<CommandSpec> &commands, bool smallModel)
{
    thread_local Memo<std::pair<QList<CommandSpec>, bool>, QByteArray> written;
    return written.get({commands, smallModel}, [&] { return writeProposalSchema(commands, smallModel); });
}

QByteArray agentDraftSchema()
{
    const OrderedJson text = schemaOfType("string");
    const OrderedJson goals{
        {"type", "array"}, {"items", text}, {"minItems", 1}, {"maxItems", mostDraftGoals}};
    return compactJson(strictObjectSchema({{"name", text}, {"role", text}, {"goals", goals}}));
}

} // namespace reins::autogpt
