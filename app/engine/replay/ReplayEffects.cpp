#include "engine/replay/ReplayEffects.h"

#include "agent/Arguments.h"
#include "llm/Protocol.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QJsonDocument>

namespace reins {

/// What is asked, apart from whom it is asked of and in which dialect.
static QByteArray substanceOf(ChatRequest request)
{
    request.model.clear();
    request.temperature.reset();
    request.maxTokens = 0;
    request.effort.reset();
    // A picture is then known by its caption.
    request.dialect = {.pictures = false};
    return requestBody(request);
}

static QString indentedForReplay(const QByteArray &json)
{
    return QString::fromUtf8(QJsonDocument::fromJson(json).toJson());
}

QString replayedText(const ChatRequest &request)
{
    QString text;
    for (const Message &message : request.messages) {
        text += '[' + message.role() + "]\n" + message.content() + '\n';
        for (const Section &section : message.calls())
            text += "[call " + section.call()->tool + "]\n" + section.text + '\n';
    }
    for (const Tool &tool : request.tools)
        text += "[tool " + tool.name + "]\n" + tool.description + '\n' + indentedForReplay(tool.parameters);
    if (!request.schema.isEmpty())
        text += "[schema]\n" + indentedForReplay(request.schema);
    if (!request.stop.isEmpty())
        text += "[stop]\n" + request.stop.join('\n') + '\n';
    return text;
}

QString replayedText(const CommandCall &call)
{
    return call.name + '\n' + indentedForReplay(toJsonText(call.args));
}

void ReplayedStep::depart(const EffectKey &effect, const QString &summary, const QString &recorded,
                          const QString &today)
{
    if (!report.difference)
        report.difference = ReplayDifference::between(info.number, effect, summary, recorded, today);
    throw ReplayStopped();
}

void ReplayedStep::lack(const EffectKey &effect, const QString &summary, const QString &today)
{
    if (finished)
        depart(effect, summary, {}, today);
    throw ReplayStopped();
}

ReplayEffects::ReplayEffects(ReplayedStep &step, EffectKeys keys)
    : JournaledEffects(step.info, step.record, step.readThrough, std::move(keys))
    , m_step(step)
{
}

std::unique_ptr<JournaledEffects> ReplayEffects::withKeys(EffectKeys keys)
{
    return std::make_unique<ReplayEffects>(m_step, std::move(keys));
}

Task<ChatReply> ReplayEffects::passRequest(EffectKey effect, ChatRequest request)
{
    const RecordedEffect recorded = m_step.record.recording.effect(effect);
    const Event *proposal = recorded.find(EventType::Request);
    const Event *reply = recorded.find(EventType::Reply);
    if (!proposal || !reply) {
        m_step.lack(effect,
                    Tr::tr("A “%1” request is made that the recording does not have.").arg(request.purpose),
                    replayedText(request));
    }
    // The request as it was proposed: the user's edit of it was no work of the strategy's.
    const ChatRequest before = m_step.journal.request(proposal->run, proposal->seq);
    // An edit that went into a template has become the strategy's work since.
    const Event *edit = recorded.find(EventType::RequestEdited);
    if (substanceOf(before) != substanceOf(request)
        && (!edit || substanceOf(m_step.journal.request(edit->run, edit->seq)) != substanceOf(request))) {
        const QString summary = Tr::tr("The “%1” request differs.").arg(request.purpose);
        if (replayedText(before) != replayedText(request))
            m_step.depart(effect, summary, replayedText(before), replayedText(request));
        m_step.depart(effect, summary, indentedForReplay(substanceOf(before)),
                      indentedForReplay(substanceOf(request)));
    }
    m_step.made.insert(effect);
    ++m_step.report.requests;
    co_return ChatReply(reply->as<ReplyEvent>()->reply);
}

Task<CommandOutcome> ReplayEffects::passCommand(EffectKey effect, CommandCall call, bool /*own*/)
{
    const RecordedEffect recorded = m_step.record.recording.effect(effect);
    const Event *proposal = recorded.find(EventType::Command);
    if (!proposal
        || (!recorded.find(EventType::Result) && recorded.outcome().kind == CommandOutcome::Kind::Ran))
        m_step.lack(effect, Tr::tr("A command is proposed that the recording does not have."),
                    replayedText(call));

    // The gate journaled it under its real names, which are known here only for a command on offer.
    const CommandCall before = proposal->as<CommandEvent>()->call;
    if (const CommandSpec *spec = findCommand(commands(), call.name)) {
        call.name = spec->name;
        if (call.args != before.args)
            call.args = checkArguments(*spec, call.args, Placeholders::Allowed).value_or(call.args);
    } else if (!findCommand(commands(), before.name)) {
        call = before;
    }
    if (call != before)
        m_step.depart(effect, Tr::tr("The command differs."), replayedText(before), replayedText(call));
    m_step.made.insert(effect);
    co_return recorded.outcome();
}

Task<> ReplayEffects::choose(EffectKey /*effect*/, Consultation /*consultation*/)
{
    if (!m_step.finished)
        throw ReplayStopped();
    co_return;
}

Task<> ReplayEffects::answer(EffectKey /*effect*/, QString question)
{
    m_step.lack({}, Tr::tr("A question is asked that the recording does not have."), question + '\n');
    co_return;
}

void ReplayEffects::readSituation(const EffectKey &effect)
{
    if (!recorded(effect).find(EventType::Value))
        m_step.lack(
            {}, Tr::tr("The strategy reads the time and the user's messages where the recording did not."));
}

void ReplayEffects::halt(const EffectKey & /*effect*/, StopCause /*cause*/, const QString &reason)
{
    m_step.lack({}, Tr::tr("The run would pause here: %1").arg(reason));
}

} // namespace reins
