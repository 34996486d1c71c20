#pragma once

#include "llm/Protocol.h"
#include "llm/SseParser.h"

namespace reins {

/// Builds a reply from the body of a response, whether that is a stream or plain JSON.
class ReplyReader
{
public:
    enum class State : quint8 {
        /// More is needed. At the end of the body, this means that it was cut short.
        Reading,
        /// The text is whole, and usage figures may follow.
        Whole,
        Done,
        /// The server sent an error, or a chunk that cannot be read. See evidence().
        Failed,
        /// This is no chat reply at all. See evidence().
        Foreign
    };

    ReplyReader(const Protocol &protocol, QStringList stopWords);

    void feed(const QByteArray &bytes);
    /// Call at the end of the body.
    void finish();

    [[nodiscard]] State state() const { return m_state; }
    [[nodiscard]] bool wantsMore() const { return m_state == State::Reading || m_state == State::Whole; }
    [[nodiscard]] const ChatReply &reply() const { return m_reply; }
    [[nodiscard]] const QByteArray &evidence() const { return m_body; }

private:
    void readPlainBody();
    void readEvents(const QList<SseEvent> &events);
    void readChunk(const QJsonObject &chunk, const QByteArray &bytes);
    void appendText(const QString &text);
    void fail(const QByteArray &evidence);

    QStringList m_stopWords;
    SseParser m_parser;
    std::unique_ptr<ChunkReader> m_chunks;
    /// The body, until an event shows it to be a stream.
    QByteArray m_body;
    bool m_isStream = false;
    /// How much text came after a stop word, once there has been one.
    std::optional<qsizetype> m_surplus;
    State m_state = State::Reading;
    ChatReply m_reply{.usage = {.estimated = true}};
};

} // namespace reins
