#include "projection/RequestIndex.h"

namespace reins {

QString requestKey(int step, const EffectKey &effect)
{
    return QString::number(step) + ':' + effect.text();
}

int RequestIndex::add(const Event &event)
{
    if (event.seq <= m_lastSeq)
        return -1;
    m_lastSeq = event.seq;
    m_contextWindow = event.contextWindow().value_or(m_contextWindow);
    if (!event.is<RequestEvent, RequestEditedEvent, ReplyEvent, HeldEvent>())
        return -1;
    if (const auto *proposal = event.as<RequestEvent>())
        addRow(event, *proposal);
    const int row = rowOf(requestKey(event.step, event.effect));
    if (row < 0)
        return -1;

    RequestRow &request = m_rows[row];
    if (const auto *call = event.as<ReplyEvent>()) {
        (call->edited ? request.editedReply : request.reply) = *call;
    } else if (const RequestEvent *latest = event.request()) {
        request.sentModel = latest->model;
        request.tokens = latest->tokens;
        request.tokenScale = latest->tokenScale;
        request.exactTokens = latest->exactTokens;
        request.editedSeq = event.is<RequestEditedEvent>() ? event.seq : 0;
    } else if (!request.reply) {
        // Held again after a resume, so an earlier edit no longer counts.
        request.editedSeq = 0;
    }
    m_rowOfSeq.insert(event.seq, row);
    return row;
}

void RequestIndex::addRow(const Event &event, const RequestEvent &request)
{
    const QString key = requestKey(event.step, event.effect);
    const QString &purpose = request.purpose;
    const int row = static_cast<int>(m_rows.size());
    m_rows.append({.key = key,
                   .step = event.step,
                   .effect = event.effect,
                   .purpose = purpose,
                   .model = request.model,
                   .contextWindow = m_contextWindow,
                   .proposedSeq = event.seq,
                   .previousSeq = m_rows.value(m_lastRowOfPurpose.value(purpose, -1)).sentSeq()});
    m_rowOfKey.insert(key, row);
    m_lastRowOfPurpose.insert(purpose, row);
}

ChatRequest asSent(ChatRequest request, const std::optional<ReplyEvent> &reply)
{
    if (reply)
        request.dialect = reply->reply.dialect;
    return request;
}

QString purposeOfConversation(qsizetype number)
{
    return number == 1 ? QString("step") : QString("conversation-%1").arg(number);
}

bool opensStep(const QString &purpose)
{
    return purpose == "step" || purpose.startsWith("conversation-");
}

} // namespace reins
