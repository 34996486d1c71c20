#include "strategies/StrictSchema.h"
#include "strategies/autogpt/Replies.h"
#include "util/Json.h"

namespace reins::autogpt {

QByteArray proposalSchema(const QList<CommandSpec> &commands, bool smallModel)
{
    const QByteArray text = schemaOfThought(smallModel);
    const QByteArray thoughts = strictObjectSchema(
        {{"text", text}, {"reasoning", text}, {"plan", text}, {"criticism", text}, {"speak", text}});
    const QByteArrayList calls = callSchemas(
        commands, "args", smallModel ? OptionalArguments::MayBeLeftOut : OptionalArguments::Nullable);
    return calls.isEmpty() ? QByteArray()
                           : strictObjectSchema({{"thoughts", thoughts}, {"command", anyOfSchemas(calls)}});
}

QByteArray agentDraftSchema()
{
    const QByteArray text = schemaOfType("string");
    const QByteArray goals = OrderedJson()
                                 .add("type", "array")
                                 .addText("items", text)
                                 .add("minItems", 1)
                                 .add("maxItems", mostDraftGoals)
                                 .text();
    return strictObjectSchema({{"name", text}, {"role", text}, {"goals", goals}});
}

} // namespace reins::autogpt
