#include "engine/RequestIndex.h"

#include "workspace/Diff.h"

namespace reins {

QString requestKey(int step, const QString &effect)
{
    return QString::number(step) + ':' + effect;
}

int RequestIndex::add(const Event &event)
{
    using enum EventType;
    if (event.seq <= m_lastSeq)
        return -1;
    m_lastSeq = event.seq;
    if (event.data.contains("context_window"))
        m_contextWindow = event.data["context_window"].toInt();
    if (event.type != Request && event.type != RequestEdited && event.type != Reply && event.type != Held)
        return -1;

    if (event.type == Request)
        addRow(event);
    const int row = rowOf(requestKey(event.step, event.effect()));
    if (row < 0)
        return -1;

    RequestRow &request = m_rows[row];
    if (event.type == Reply) {
        (event.data["edited"].toBool() ? request.editedReply : request.reply) = event.data;
    } else if (event.type != Held) {
        request.tokens = event.data["tokens"].toInt();
        request.tokenScale = event.data["token_scale"].toDouble(1);
        request.exactTokens = event.data["exact_tokens"].toBool();
        request.editedSeq = event.type == RequestEdited ? event.seq : 0;
    } else if (!request.reply) {
        // Held again after a resume, so an earlier edit no longer counts.
        request.editedSeq = 0;
    }
    m_rowOfSeq.insert(event.seq, row);
    return row;
}

void RequestIndex::addRow(const Event &request)
{
    const QString key = requestKey(request.step, request.effect());
    const QString purpose = request.data["purpose"].toString();
    const int row = static_cast<int>(m_rows.size());
    m_rows.append({.key = key,
                   .step = request.step,
                   .purpose = purpose,
                   .model = request.data["model"].toString(),
                   .contextWindow = m_contextWindow,
                   .proposedSeq = request.seq,
                   .previousSeq = m_rows.value(m_lastRowOfPurpose.value(purpose, -1)).sentSeq()});
    m_rowOfKey.insert(key, row);
    m_lastRowOfPurpose.insert(purpose, row);
}

ChatRequest asSent(ChatRequest request, const std::optional<QJsonObject> &reply)
{
    if (reply)
        request.dialect = ChatReply::fromJson(*reply).dialect;
    return request;
}

static QByteArray requestAsLines(const ChatRequest &request)
{
    QStringList lines{"model: " + request.model};
    if (request.temperature)
        lines.append("temperature: " + QString::number(*request.temperature));
    for (const Tool &tool : request.tools)
        lines.append("tool " + tool.name + ": " + tool.description);
    for (const Message &message : request.messages) {
        for (const Section &section : message.sections())
            lines << '[' + message.role() + ": " + QString(section.label + ' ' + section.tool).trimmed() + ']'
                  << section.text;
    }
    // A NUL would make it a binary file.
    return lines.join('\n').replace(QChar(), u'␀').toUtf8() + '\n';
}

QString requestDiff(const ChatRequest &before, const ChatRequest &after)
{
    // The first two lines would name a file.
    return unifiedDiff(requestAsLines(before), requestAsLines(after), "request").section('\n', 2);
}

} // namespace reins
