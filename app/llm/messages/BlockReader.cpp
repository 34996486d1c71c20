#include "llm/messages/BlockReader.h"

#include "llm/WireFormat.h"
#include "util/Json.h"
#include "util/Tr.h"

namespace reins::messages {

namespace {

class BlockReader : public ChunkReader
{
public:
    [[nodiscard]] std::optional<QJsonValue> errorIn(const QJsonObject &chunk) const override
    {
        if (chunk["delta"].toObject(chunk).value("stop_reason") != "schema_enforcement_failed")
            return std::nullopt;
        return QJsonObject{{"message", Tr::tr("The reply did not fit its schema")}};
    }

    Progress read(const QJsonObject &chunk, ChatReply &reply, const AddText &addText) override
    {
        const QString type = chunk["type"].toString();
        readUsage(chunk["message"].toObject(chunk).value("usage").toObject(), reply);
        if (type == "message_stop")
            return Progress::Done;
        if (type == "message_delta") {
            readStop(chunk["delta"].toObject(), reply, addText);
            return chunk["delta"]["stop_reason"].isString() ? Progress::Whole : Progress::More;
        }
        if (!addText({}))
            return Progress::More;
        if (type == "content_block_start") {
            begin(chunk["index"].toInt(), chunk["content_block"].toObject(), reply, addText);
        } else if (type == "content_block_delta") {
            extend(chunk["index"].toInt(), chunk["delta"].toObject(), reply, addText);
        } else if (type == "message") {
            for (int index = 0; const QJsonValue block : chunk["content"].toArray())
                begin(index++, block.toObject(), reply, addText);
            readStop(chunk, reply, addText);
        }
        return Progress::More;
    }

    [[nodiscard]] bool wasReply(const QJsonObject &body) const override
    {
        return body["type"] == "message" && body["content"].isArray();
    }

    /// Thinking goes back unchanged and in its place, so it is kept with the block that follows it.
    void finish(ChatReply &reply) override
    {
        QJsonArray thinking;
        const auto take = [&thinking] {
            return thinking.isEmpty()
                       ? QJsonObject()
                       : providerOf(Api::Messages, {{"thinking", std::exchange(thinking, {})}});
        };
        for (const Block &block : std::as_const(m_blocks)) {
            if (block.start["type"] == "redacted_thinking") {
                thinking.append(block.start);
            } else if (block.start["type"] == "thinking" && !block.signature.isEmpty()) {
                thinking.append(QJsonObject{
                    {"type", "thinking"}, {"thinking", block.thinking}, {"signature", block.signature}});
            } else if (block.call >= 0) {
                ToolCall &call = reply.calls[block.call];
                call.provider = take();
                if (call.arguments.isEmpty() && reply.finish == Finish::Stop)
                    call.arguments = "{}";
            } else if (block.start["type"] == "text" && reply.provider.isEmpty()) {
                reply.provider = take();
            }
        }
    }

private:
    struct Block
    {
        QJsonObject start;
        QString thinking;
        QString signature;
        /// Its place among the reply's calls.
        qsizetype call = -1;
    };

    /// The figures are running totals, of which an event may give only some.
    void readUsage(const QJsonObject &usage, ChatReply &reply)
    {
        for (auto figure = usage.begin(); figure != usage.end(); ++figure) {
            if (tokenCount(*figure) > 0)
                m_counts.insert(figure.key(), tokenCount(*figure));
        }
        const qint64 read = m_counts.value("cache_read_input_tokens");
        const qint64 written = m_counts.value("cache_creation_input_tokens");
        if (const qint64 prompt = m_counts.value("input_tokens") + read + written; prompt > 0)
            reply.usage = {.promptTokens = prompt,
                           .cachedTokens = read,
                           .completionTokens = m_counts.value("output_tokens"),
                           .cacheWriteTokens = written};
    }

    static void readStop(const QJsonObject &fields, ChatReply &reply, const AddText &addText)
    {
        const QString reason = fields["stop_reason"].toString();
        if (!addText({}))
            return;
        if (reason == "max_tokens" || reason == "model_context_window_exceeded")
            reply.finish = Finish::Length;
        else if (reason == "refusal")
            reply.finish = Finish::Filtered;
        reply.refusal = fields["stop_details"]["category"].toString();
    }

    void begin(int index, const QJsonObject &start, ChatReply &reply, const AddText &addText)
    {
        Block block{start, start["thinking"].toString(), start["signature"].toString()};
        if (start["type"] == "text") {
            addText(start["text"].toString());
        } else if (start["type"] == "thinking") {
            reply.reasoning += (reply.reasoning.isEmpty() ? QString() : QString("\n\n")) + block.thinking;
        } else if (start["type"] == "tool_use" && reply.calls.size() <= mostCalls) {
            block.call = reply.calls.size();
            reply.calls.append(
                {start["id"].toString(), start["name"].toString(),
                 start["input"].toObject().isEmpty() ? QString() : toDisplayText(start["input"])});
        }
        m_blocks.insert(index, block);
    }

    void extend(int index, const QJsonObject &delta, ChatReply &reply, const AddText &addText)
    {
        Block &block = m_blocks[index];
        addText(delta["text"].toString());
        block.thinking += delta["thinking"].toString();
        reply.reasoning += delta["thinking"].toString();
        block.signature += delta["signature"].toString();
        if (block.call >= 0)
            reply.calls[block.call].arguments += delta["partial_json"].toString();
    }

    QMap<int, Block> m_blocks;
    QHash<QString, qint64> m_counts;
};

} // namespace

std::unique_ptr<ChunkReader> makeBlockReader()
{
    return std::make_unique<BlockReader>();
}

} // namespace reins::messages
