#include "engine/program/StoredReplies.h"

#include "journal/Journal.h"
#include "recorder/Forwarding.h"
#include "recorder/LoopbackServer.h"
#include "util/Tr.h"

namespace reins {

QJsonObject storedReply(const RelayedReply &reply)
{
    // A stream says the same around each word.
    const QJsonObject body{
        {"status", reply.status},
        {"type", QString::fromLatin1(IncomingRequest{.headers = reply.headers}.header("Content-Type"))},
        {"problem", reply.problem},
        {"bytes", QString::fromLatin1(qCompress(reply.body, 1).toBase64())}};
    return {{"body", body}};
}

static std::optional<RelayedReply> readStoredReply(const QJsonObject &detail)
{
    const QJsonValue body = detail["body"];
    const int status = body["status"].toInt();
    if (status < 200 || status > 599)
        return std::nullopt;
    return RelayedReply{.status = status,
                        .body = qUncompress(QByteArray::fromBase64(body["bytes"].toString().toLatin1())),
                        .problem = body["problem"].toString(),
                        .headers = {{"Content-Type", body["type"].toString().toLatin1()}}};
}

static QByteArray bodyIfUnread(Journal &journal, const QString &run, qint64 seq, const ChatRequest &request)
{
    return request.foreignFields.isEmpty() ? journal.recordedBody(run, seq) : QByteArray();
}

Playback readPlayback(Journal &journal, const QString &run, int lastStep)
{
    constexpr int badGateway = 502;
    QMap<int, Playback::Call> calls;
    QHash<int, ChatRequest> outlines;
    MessageReader messages = journal.messagesOf(run);
    for (const Event &event :
         journal.events(run, 0, {EventType::Request, EventType::Reply, EventType::Note})) {
        if (event.is<RequestEvent>()) {
            const ChatRequest request = journal.request(run, event.seq, messages);
            calls.insert(event.step,
                         {event.step, event.seq,
                          Fingerprint(request, bodyIfUnread(journal, run, event.seq, request)),
                          refusalOf(badGateway, Tr::tr("This call got no reply when it was recorded."))});
            outlines.insert(
                event.step,
                {.model = request.model, .dialect = request.dialect, .foreignFields = request.foreignFields});
        } else if (event.step <= lastStep && calls.contains(event.step)) {
            if (const std::optional<RelayedReply> stored = readStoredReply(journal.detailOf(run, event.seq)))
                calls[event.step].reply = *stored;
            else if (const auto *imported = event.as<ReplyEvent>())
                calls[event.step].reply = writtenReply(imported->reply, outlines.value(event.step));
        }
    }
    return Playback(calls.values());
}

ReplayDifference differenceFrom(Journal &journal, const QString &run, const Playback &playback,
                                const ChatRequest &request, const QByteArray &body)
{
    const std::optional<Playback::Call> call = playback.likeliest(Fingerprint(request, body));
    if (!call)
        return {.summary = Tr::tr("The program makes a request that the recording does not have.")};
    const ChatRequest recorded = journal.request(run, call->seq);
    return ReplayDifference::between(
        call->step, EffectKey("step.0"), Tr::tr("The program's request differs."),
        steadyTextOf(recorded, bodyIfUnread(journal, run, call->seq, recorded)), steadyTextOf(request, body));
}

} // namespace reins
