#include "projection/RunProjection.h"

namespace reins {

QString CommandRow::outcome() const
{
    if (!result)
        return {};
    if (result->result.ok)
        return "ok";
    return result->rejected ? QString("rejected") : QString("failed");
}

/// The latest with that key, or else a new one.
static CommandRow &commandOf(StepRow &step, const EffectKey &effect)
{
    const auto found =
        std::ranges::find(step.commands.rbegin(), step.commands.rend(), effect, &CommandRow::effect);
    return found != step.commands.rend() ? *found : step.commands.emplace_back(CommandRow{effect});
}

void RunProjection::add(const Event &event)
{
    if (m_keep == Keep::Everything)
        m_requests.add(event);
    else if (event.step != m_latestStep)
        m_steps.clear();
    m_latestStep = event.step;
    StepRow &step = m_steps[event.step];
    step.number = event.step;
    step.lastSeq = event.seq;
    step.spent.add(event);
    m_spent.add(event);
    // After a crash there is no end, and the time until the resume does not count.
    if (m_lastTime && !event.is<RunEvent>())
        m_runningMs += event.time - std::exchange(*m_lastTime, event.time);

    event.visit(
        [&](const RunEvent &) {
            m_end.reset();
            m_lastTime = event.time;
        },
        [&](const EndEvent &end) {
            m_end = end;
            m_lastTime.reset();
        },
        [&](const MessageEvent &message) {
            step.said.append(message.text.trimmed());
            if (!message.rewind)
                m_stepsBeforeMessage = event.step - 1;
        },
        [&](const AnswerEvent &answer) {
            step.said.append(QString(answer.label + ' ' + answer.text.value_or(QString())).trimmed());
        },
        [&](const RequestEvent &) { m_currentStep = event.step; },
        [&](const CommandEvent &command) {
            m_currentStep = event.step;
            commandOf(step, event.effect) = {event.effect, command.call};
        },
        [&](const DecisionEvent &decision) {
            if (decision.args)
                commandOf(step, event.effect).call.args = *decision.args;
        },
        [&](const ResultEvent &done) { commandOf(step, event.effect).result = done; },
        [&](const FilesEvent &files) { addFiles(files); },
        [](const OneOf<OptionsEvent, AgentEvent, ValueEvent, RequestEditedEvent, ReplyEvent, ReleasedEvent,
                       Note, HeldEvent, SuspendedEvent, SourceEvent, EmbeddingEvent, CheckpointEvent,
                       ToolsEvent, DiscardedEvent, PictureEvent> auto &) {});
}

void RunProjection::addFiles(const FilesEvent &files)
{
    if (files.by == ChangedBy::User)
        return;
    for (const ListedChange &listed : files.changes) {
        if ((files.by == ChangedBy::Agent || listed.stillChanged)
            && listed.change != ListedChange::Change::Deleted && listed.kind == FileState::Kind::File)
            m_filesMade.insert(listed.path);
        else
            m_filesMade.erase(listed.path);
    }
}

StopCause RunProjection::stopCause() const
{
    return m_end ? m_end->cause.value_or(StopCause::User) : StopCause::User;
}

} // namespace reins
