#include "engine/effects/StepEffects.h"

#include "engine/effects/SituationValue.h"
#include "engine/rewind/UndoSteps.h"
#include "journal/PromptLibrary.h"
#include "secrets/Hiding.h"

#include <span>

namespace reins {

StepEffects::StepEffects(StepContext &step, EffectKeys keys)
    : JournaledEffects(step.info, step.run.log.record(), step.readThrough, std::move(keys))
    , m_step(step)
    , m_run(step.run)
{
}

std::unique_ptr<JournaledEffects> StepEffects::withKeys(EffectKeys keys)
{
    return std::make_unique<StepEffects>(m_step, std::move(keys));
}

/// Tells the effects that run beside one that it has halted.
template <typename T>
static Task<T> sharingHalt(RunControl &control, Task<T> effect)
{
    try {
        co_return co_await effect;
    } catch (const Halt &halt) {
        control.halt(halt);
        throw;
    }
}

Task<ChatReply> StepEffects::passRequest(EffectKey effect, ChatRequest request)
{
    // A command may ask about what it has fetched, which has passed no gate yet.
    for (Message &message : effect.isInsideCommand() ? std::span(request.messages) : std::span<Message>()) {
        QList<Section> sections = message.sections();
        for (Section &section : sections)
            section.text = m_step.secrets.hide(section.text);
        message = Message(message.role(), sections);
    }
    return sharingHalt(m_run.control, m_step.modelGate.pass(std::move(effect), std::move(request)));
}

Task<CommandOutcome> StepEffects::passCommand(EffectKey effect, CommandCall call, bool own)
{
    StepEffects inner(m_step, EffectKeys::inside(effect));
    co_return co_await sharingHalt(m_run.control, m_step.commandGate.pass(effect, call, own, inner));
}

Task<> StepEffects::undo(EffectKey effect, int firstStep)
{
    co_await m_step.processes.endAll("It was stopped, so that files could be put back.");
    const std::optional<QStringList> paths = co_await undoSteps(m_run, m_step.snapshots, effect, firstStep);
    m_run.append(ValueEvent{paths ? QJsonValue(QJsonArray::fromStringList(*paths)) : QJsonValue(false)},
                 effect);
}

Task<> StepEffects::choose(EffectKey effect, Consultation consultation)
{
    co_await m_run.consult(effect, consultation);
}

Task<> StepEffects::answer(EffectKey effect, QString question)
{
    const Decision decision =
        co_await m_run.hold({.effect = effect, .subject = Consultation{.question = question}});
    AnswerEvent answer{question};
    if (!std::holds_alternative<decision::NoAnswer>(decision))
        answer.text = decisionAs<decision::Answer>(decision).text;
    m_run.append(answer, effect);
}

Task<> StepEffects::settleAgent(EffectKey effect, AgentProfile draft)
{
    if (m_run.options().approval.mode == ApprovalMode::Ask) {
        const Decision decision = co_await m_run.hold({.effect = effect, .subject = draft});
        if (const auto *corrected = std::get_if<decision::UseAgent>(&decision))
            draft = corrected->agent;
    }
    m_run.log.changeAgent(draft, effect);
}

void StepEffects::readLessons(const EffectKey &effect, const QString &goal)
{
    if (m_run.hasStandingValue(effect))
        return;
    const std::optional<Lessons> found =
        options().isolated ? std::nullopt : PromptLibrary(m_run.log.journal()).closestTo(goal);
    m_run.append(ValueEvent{found ? QJsonValue(found->toJson()) : QJsonValue()}, effect);
}

void StepEffects::keepLessons(const Lessons &lessons)
{
    if (!options().isolated)
        PromptLibrary(m_run.log.journal()).keep(lessons);
}

void StepEffects::readSituation(const EffectKey &effect)
{
    if (!m_run.hasStandingValue(effect))
        m_run.append(ValueEvent{SituationValue::read(m_run, model().server).toJson()}, effect);
}

void StepEffects::remember(const Memory &memory)
{
    Memory safe = memory;
    if (memory.kind == Memory::Kind::Page)
        safe.text = m_step.secrets.hide(memory.text);
    // Other runs recall a note, and no file was revealed to them.
    if (memory.kind == Memory::Kind::Note)
        safe.text = redactorOf(m_step.secrets.known()).text(memory.text);
    m_step.recall.remember(nextKey(nameOf(memory.kind) + "-memory"), safe);
}

Task<> StepEffects::readMemories(EffectKey effect, RecallQuery query)
{
    if (!m_run.hasStandingValue(effect))
        co_await m_step.recall.recall(effect, query);
}

void StepEffects::note(const Note &note)
{
    if (const EffectKey effect = nextKey("note-" + nameOf(note.kind));
        !recorded(effect).find(EventType::Note))
        m_run.append(note, effect);
}

void StepEffects::halt(const EffectKey &effect, StopCause cause, const QString &reason)
{
    m_run.append(ValueEvent{nameOf(cause)}, effect);
    throw Halt(cause == StopCause::Unachieved ? RunStatus::Failed : RunStatus::Paused, cause, reason);
}

} // namespace reins
