#include "llm/chat-completions/ChoiceReader.h"

#include "llm/WireFormat.h"
#include "llm/chat-completions/CallDeltas.h"

#include <QJsonArray>

namespace reins::chat_completions {

namespace {

/// Content is a string, or a list of parts that each hold one.
QString contentText(const QJsonValue &content)
{
    QString text = content.toString();
    for (const QJsonValue part : content.toArray())
        text += part["text"].toString();
    return text;
}

class ChoiceReader : public ChunkReader
{
public:
    [[nodiscard]] std::optional<QJsonValue> errorIn(const QJsonObject &chunk) const override
    {
        return chunk["choices"][0]["finish_reason"] == "error" ? std::optional<QJsonValue>(chunk)
                                                               : std::nullopt;
    }

    Progress read(const QJsonObject &chunk, ChatReply &reply, const AddText &addText) override
    {
        readOpenAiUsage(chunk["usage"], "prompt_tokens", "completion_tokens", reply);
        const QJsonObject choice = chunk["choices"][0].toObject();
        const QJsonObject delta = choice["delta"].toObject(choice["message"].toObject());
        const QString reasoning = delta["reasoning_content"].toString();
        reply.reasoning += reasoning.isEmpty() ? delta["reasoning"].toString() : reasoning;
        if (!addText(contentText(delta["content"])))
            return Progress::More;
        m_calls.read(choice, reply);

        const QString refusal = delta["refusal"].toString();
        const QString reason = choice["finish_reason"].toString();
        reply.text += refusal;
        if (!refusal.isEmpty() || reason == "content_filter")
            reply.finish = Finish::Filtered;
        else if (reason == "length")
            reply.finish = Finish::Length;
        return reason.isEmpty() ? Progress::More : Progress::Whole;
    }

    [[nodiscard]] bool wasReply(const QJsonObject &body) const override
    {
        return body["choices"][0]["message"].isObject();
    }

    void finish(ChatReply &reply) override { m_calls.finish(reply); }

private:
    CallDeltas m_calls;
};

} // namespace

std::unique_ptr<ChunkReader> makeChoiceReader()
{
    return std::make_unique<ChoiceReader>();
}

} // namespace reins::chat_completions
