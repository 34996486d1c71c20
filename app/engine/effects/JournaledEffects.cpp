#include "engine/effects/JournaledEffects.h"

#include "engine/effects/SituationValue.h"
#include "util/Json.h"

namespace reins {

JournaledEffects::JournaledEffects(const StepInfo &info, const RunState &record, qint64 &readThrough,
                                   EffectKeys keys)
    : Effects(info)
    , m_record(record)
    , m_readThrough(readThrough)
    , m_keys(std::move(keys))
{
}

QJsonValue JournaledEffects::valueOf(const EffectKey &effect) const
{
    return recorded(effect).latest<ValueEvent>().value_or(ValueEvent()).value;
}

Task<ChatReply> JournaledEffects::ask(ChatRequest request)
{
    const EffectKey effect = nextKey(request.purpose);
    return passRequest(effect, std::move(request));
}

Task<CommandOutcome> JournaledEffects::run(CommandCall call)
{
    // Inside a command, no model chose the call.
    const EffectKey effect = nextKey("command");
    return passCommand(effect, std::move(call), effect.isInsideCommand());
}

Task<CommandOutcome> JournaledEffects::runOwn(CommandCall call)
{
    return passCommand(nextKey("command"), std::move(call), true);
}

Task<CommandResult> JournaledEffects::check()
{
    if (options().check.trimmed().isEmpty())
        co_return CommandResult();
    // A check that Stop broke off has decided nothing, so it runs again on resume.
    CommandOutcome outcome;
    do {
        outcome =
            co_await passCommand(m_keys.nextCheck(), {"run_check", {{"command", options().check}}}, true);
    } while (outcome.result.data.contains("stopped"));
    co_return outcome.kind == CommandOutcome::Kind::Ran
        ? outcome.result
        : CommandResult::failed("The user did not let the check run.");
}

Task<std::optional<QStringList>> JournaledEffects::undoChanges(int firstStep)
{
    const EffectKey effect = nextKey("undo");
    if (!recorded(effect).find(EventType::Value))
        co_await undo(effect, firstStep);
    const QJsonValue paths = valueOf(effect);
    co_return paths.isBool() ? std::nullopt : std::optional(toStringList(paths));
}

Task<ConsultationAnswer> JournaledEffects::consult(Consultation consultation)
{
    const EffectKey effect = m_keys.nextChoice(consultation.topic);
    if (!recorded(effect).find(EventType::Answer) && !consultation.automatic)
        co_await choose(effect, consultation);
    const AnswerEvent given = recorded(effect).latest<AnswerEvent>().value_or(
        AnswerEvent{.choice = consultation.choices.first().id});
    co_return ConsultationAnswer{given.choice, given.text.value_or(QString()),
                                 given.subject.value_or(consultation.subject)};
}

std::optional<Lessons> JournaledEffects::findLessons(const QString &goal)
{
    const EffectKey effect = nextKey("lessons");
    readLessons(effect, goal);
    const QJsonValue value = valueOf(effect);
    return value.isObject() ? std::optional(Lessons::fromJson(value.toObject())) : std::nullopt;
}

Effects &JournaledEffects::branch(const QString &name)
{
    std::unique_ptr<JournaledEffects> &branch = m_branches[name];
    if (!branch)
        branch = withKeys(m_keys.ofBranch(name));
    return *branch;
}

Task<std::optional<QString>> JournaledEffects::askUser(QString question)
{
    const EffectKey effect = nextKey("question");
    if (!recorded(effect).find(EventType::Answer))
        co_await answer(effect, question);
    co_return recorded(effect).latest<AnswerEvent>()->text;
}

Task<AgentProfile> JournaledEffects::confirmAgent(AgentProfile draft)
{
    const EffectKey effect = nextKey("agent");
    co_await settleAgent(effect, draft);
    co_return recorded(effect).latest<AgentEvent>().value_or(AgentEvent{draft}).agent;
}

Situation JournaledEffects::situation()
{
    const EffectKey effect = nextKey("situation");
    readSituation(effect);
    const SituationValue value = SituationValue::fromJson(valueOf(effect));
    Situation situation = value.situation;
    situation.interrupted = m_record.interrupted;
    situation.failedCheck = m_record.failedCheck;

    const qint64 readBefore = std::exchange(m_readThrough, value.readThrough);
    for (const Event &input : m_record.inbox) {
        if (input.seq <= readBefore || input.seq > m_readThrough)
            continue;
        if (const auto *message = input.as<MessageEvent>()) {
            situation.messages.append(message->text);
            situation.pictures += message->pictures;
        } else if (const auto *change = input.as<AgentEvent>()) {
            situation.agent = change->agent;
        }
    }
    return situation;
}

Task<QList<Memory>> JournaledEffects::recall(RecallQuery query)
{
    const EffectKey effect = nextKey("recall");
    co_await readMemories(effect, query);
    co_return fromJsonArray<Memory>(valueOf(effect));
}

void JournaledEffects::pause(StopCause cause, const QString &reason)
{
    if (const EffectKey effect = nextKey("pause"); !recorded(effect).find(EventType::Value))
        halt(effect, cause, reason);
}

} // namespace reins
