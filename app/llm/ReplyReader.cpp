#include "llm/ReplyReader.h"

#include "core/Json.h"
#include "core/JsonParser.h"
#include "core/JsonShape.h"
#include "core/Tr.h"

#include <QJsonDocument>

namespace reins {

/// Content is a string, or a list of parts that each hold one.
static QString contentText(const QJsonValue &content)
{
    QString text = content.toString();
    for (const QJsonValue part : content.toArray())
        text += part["text"].toString();
    return text;
}

static QJsonObject firstObject(const QJsonDocument &document)
{
    return document.isArray() ? document[0].toObject() : document.object();
}

ReplyReader::ReplyReader(QStringList stopWords)
    : m_stopWords(std::move(stopWords))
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
    if (m_reply.calls.size() > CallDeltas::mostCalls)
        fail(Tr::tr("The reply has more than %1 tool calls").arg(CallDeltas::mostCalls).toUtf8());
    m_calls.finish(m_reply);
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
        m_state = whole["choices"][0]["message"].isObject() || m_items.ended() ? State::Done : State::Foreign;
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
    const QJsonObject choice = chunk["choices"][0].toObject();
    if (chunk["error"].isObject() || !chunk["error"].toString().isEmpty()
        || chunk["object"].toString() == "error" || chunk["type"].toString() == "error"
        || choice["finish_reason"].toString() == "error") {
        fail(bytes);
        return;
    }
    if (chunk["type"].toString() == "response.failed") {
        fail(toJsonText(chunk["response"]));
        return;
    }
    if (ResponseItems::recognises(chunk)) {
        readResponseEvent(chunk);
        return;
    }
    const QJsonValue usage = chunk["usage"];
    const auto count = [](const QJsonValue &value) { return qint64{std::max(value.toInt(), 0)}; };
    if (count(usage["prompt_tokens"]) + count(usage["completion_tokens"]) > 0) {
        m_reply.usage = {.promptTokens = count(usage["prompt_tokens"]),
                         .cachedTokens = count(usage["prompt_tokens_details"]["cached_tokens"]),
                         .completionTokens = count(usage["completion_tokens"])};
    }
    readChoice(choice);
}

void ReplyReader::readChoice(const QJsonObject &choice)
{
    const QJsonObject delta = choice["delta"].toObject(choice["message"].toObject());
    const QString reasoning = delta["reasoning_content"].toString();
    m_reply.reasoning += reasoning.isEmpty() ? delta["reasoning"].toString() : reasoning;
    appendText(contentText(delta["content"]));
    if (m_surplus)
        return;

    m_calls.read(choice, m_reply);
    const QString refusal = delta["refusal"].toString();
    const QString reason = choice["finish_reason"].toString();
    m_reply.text += refusal;
    if (!refusal.isEmpty() || reason == "content_filter")
        m_reply.finish = Finish::Filtered;
    else if (reason == "length")
        m_reply.finish = Finish::Length;
    if (!reason.isEmpty())
        m_state = State::Whole;
}

void ReplyReader::readResponseEvent(const QJsonObject &chunk)
{
    appendText(m_items.read(chunk, m_reply));
    if (m_surplus)
        m_reply.finish = Finish::Stop;
    if (m_items.ended())
        m_state = State::Done;
}

void ReplyReader::appendText(const QString &text)
{
    // Reading on a little after a stop word usually brings the usage figures, which the bill follows.
    constexpr qsizetype maxSurplus = 2000;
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
