#include "strategies/StrictSchema.h"
#include "strategies/autogpt/Replies.h"
#include "util/Memo.h"

namespace reins::autogpt {

static QByteArray writeProposalSchema(const QList<CommandSpec> &commands, bool smallModel, bool withReasoning)
{
    const OrderedJson text = schemaOfThought(smallModel);
    OrderedJson fields{
        {"text", text}, {"reasoning", text}, {"plan", text}, {"criticism", text}, {"speak", text}};
    if (!withReasoning)
        fields.erase("reasoning");
    const OrderedJson thoughts = strictObjectSchema(fields);
    const OrderedJson call = callSchema(
        commands, "args", smallModel ? OptionalArguments::MayBeLeftOut : OptionalArguments::Nullable);
    return call.is_null() ? QByteArray()
                          : compactJson(strictObjectSchema({{"thoughts", thoughts}, {"command", call}}));
}

QByteArray proposalSchema(const QList<CommandSpec> &commands, bool smallModel, bool withReasoning)
{
    thread_local Memo<std::tuple<QList<CommandSpec>, bool, bool>, QByteArray> written;
    return written.get({commands, smallModel, withReasoning},
                       [&] { return writeProposalSchema(commands, smallModel, withReasoning); });
}

QByteArray agentDraftSchema()
{
    const OrderedJson text = schemaOfType("string");
    const OrderedJson goals{
        {"type", "array"}, {"items", text}, {"minItems", 1}, {"maxItems", mostDraftGoals}};
    return compactJson(strictObjectSchema({{"name", text}, {"role", text}, {"goals", goals}}));
}

} // namespace reins::autogpt
