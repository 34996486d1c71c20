#include "chat/Dialect.h"

#include "util/JsonFields.h"

namespace reins {

static void describe(JsonFields &json, Dialect &dialect)
{
    json.field("max_tokens_name", dialect.maxTokensName);
    json.field("json", dialect.json);
    json.field("temperature", dialect.temperature);
    json.field("stop", dialect.stop);
    json.field("stream_options", dialect.streamOptions);
    json.field("api", dialect.api);
    json.field("reasons_with_tools", dialect.reasonsWithTools);
    json.field("user_after_tool", dialect.userAfterTool);
    json.field("encrypted_reasoning", dialect.encryptedReasoning);
    json.ifSet("reasoning_summary", dialect.reasoningSummary);
    json.ifSet("effort_form", dialect.effortForm);
    json.ifSet("can_skip_reasoning", dialect.canSkipReasoning, true);
    json.ifSet("streams", dialect.streams, true);
    json.ifSet("pictures", dialect.pictures, true);
    json.ifSet("cache_marks", dialect.cacheMarks);
    json.ifSet("reasoning_room", dialect.reasoningRoom);
    json.ifSet("most_tokens", dialect.mostTokens);
    json.ifSet("refused_tools", dialect.refusedTools);
    json.ifSet("stale_reasoning", dialect.staleReasoning);
}

void Dialect::writeFields(JsonWriter &json) const
{
    JsonFields fields(json);
    Dialect copy = *this;
    describe(fields, copy);
}

Dialect Dialect::fromJson(const QJsonObject &json)
{
    return fromJsonValue<Dialect>(json).value_or(Dialect());
}

} // namespace reins
