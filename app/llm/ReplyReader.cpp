#include "llm/ReplyReader.h"

#include "util/Json.h"
#include "util/JsonParser.h"
#include "util/JsonShape.h"
#include "util/Tr.h"

#include <QJsonDocument>

namespace reins {

static QJsonObject firstObject(const QJsonDocument &document)
{
    return document.isArray() ? document[0].toObject() : document.object();
}

ReplyReader::ReplyReader(const Protocol &protocol, QStringList stopWords)
    : m_stopWords(std::move(stopWords))
    , m_chunks(protocol.makeReader())
{
    m_stopWords.removeAll(QString());
}

void ReplyReader::feed(const QByteArray &bytes)
{
    if (!m_isStream)
        m_body += bytes;
    readEvents(m_parser.feed(bytes));
}

void ReplyReader::finish()
{
    readEvents(m_parser.finish());
    if (!m_isStream)
        readPlainBody();
    if (m_reply.calls.size() > ChunkReader::mostCalls)
        fail(Tr::tr("The reply has more than %1 tool calls").arg(ChunkReader::mostCalls).toUtf8());
    m_chunks->finish(m_reply);
}

void ReplyReader::readPlainBody()
{
    const QJsonDocument document = QJsonDocument::fromJson(m_body);
    if (document.isNull()) {
        const QByteArray start = m_body.trimmed().left(8);
        const bool cutShort = start.isEmpty() || start.startsWith('{') || start.startsWith(':')
                              || start.startsWith("data") || start.startsWith("event");
        m_state = cutShort ? State::Reading : State::Foreign;
        return;
    }
    const QJsonObject whole = firstObject(document);
    readChunk(whole, m_body);
    if (m_state != State::Failed)
        m_state = m_chunks->wasReply(whole) ? State::Done : State::Foreign;
}

void ReplyReader::readEvents(const QList<SseEvent> &events)
{
    for (const SseEvent &event : events) {
        if (!wantsMore())
            return;
        m_isStream = true;
        const QByteArray data = event.data.trimmed();
        const QJsonDocument chunk = QJsonDocument::fromJson(data);
        // To skip a broken chunk would silently drop some of the text.
        const bool broken = chunk.isNull() && data.startsWith('{') && m_state == State::Reading;
        if (event.type == "error" || broken)
            fail(data);
        else if (data == "[DONE]")
            m_state = State::Done;
        else
            readChunk(firstObject(chunk), data);
    }
}

void ReplyReader::readChunk(const QJsonObject &chunk, const QByteArray &bytes)
{
    // Parts of a chunk are journaled inside other values, and must not be too deep to be read back.
    constexpr int deepest = JsonParser::deepestNesting;
    if (JsonShape::of(bytes).depth > deepest) {
        fail(Tr::tr("The reply is nested more than %1 deep").arg(deepest).toUtf8());
        return;
    }
    // Gateways report errors in these ways, whichever API they pass on.
    if (chunk["error"].isObject() || !chunk["error"].toString().isEmpty()
        || chunk["object"].toString() == "error" || chunk["type"].toString() == "error") {
        fail(bytes);
        return;
    }
    if (const std::optional<QJsonValue> error = m_chunks->errorIn(chunk)) {
        fail(toJsonText(*error));
        return;
    }
    const ChunkReader::Progress progress = m_chunks->read(chunk, m_reply, [this](const QString &text) {
        appendText(text);
        return !m_surplus;
    });
    if (progress != ChunkReader::Progress::More)
        m_state = progress == ChunkReader::Progress::Whole ? State::Whole : State::Done;
}

void ReplyReader::appendText(const QString &text)
{
    // Reading on a little after a stop word usually brings the usage figures, which the bill follows.
    constexpr qsizetype maxSurplus = 500;
    if (m_surplus) {
        *m_surplus += text.size();
        if (*m_surplus > maxSurplus)
            m_state = State::Done;
        return;
    }
    const qsizetype searched = m_reply.text.size();
    m_reply.text += text;
    qsizetype end = m_reply.text.size();
    for (const QString &word : std::as_const(m_stopWords)) {
        const qsizetype found = m_reply.text.indexOf(word, std::max<qsizetype>(searched - word.size(), 0));
        if (found >= 0)
            end = std::min(end, found);
    }
    if (end < m_reply.text.size()) {
        m_reply.text.truncate(end);
        m_surplus = 0;
        m_state = State::Whole;
    }
}

void ReplyReader::fail(const QByteArray &evidence)
{
    m_body = evidence;
    m_state = State::Failed;
}

} // namespace reins
