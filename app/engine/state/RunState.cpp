#include "engine/state/RunState.h"

#include "engine/state/Checkpoint.h"
#include "engine/state/StepSetup.h"

namespace reins {

QList<EventType> RunState::optionEvents()
{
    return {EventType::Run, EventType::Options, EventType::Agent};
}

void RunState::apply(const Event &event)
{
    recording.add(event);
    spent.add(event);
    links.see(event);
    breakpoints.see(event);
    seenFiles.see(event);
    event.visit([&](const OneOf<RunEvent, OptionsEvent> auto &change) { options = *change.options; },
                [&](const AgentEvent &change) {
                    options.agent = change.agent;
                    if (event.effect.isEmpty())
                        inbox.append(event);
                },
                [&](const MessageEvent &message) { applyMessage(event, message); },
                [&](const ValueEvent &read) { applyValue(event, read.value); },
                [&](const FilesEvent &snapshot) { applyFiles(snapshot); },
                [&](const ReplyEvent &call) { applyReply(call); },
                [&](const Note &note) {
                    if (const auto *told = std::get_if<WindowsNote>(&note.details)) {
                        serverWindows = told->windows;
                        windowServer = told->server;
                    }
                },
                [&](const DecisionEvent &) {
                    commandActedLast = commandActedLast || recording.effect(event.effect).approved();
                },
                [&](const ResultEvent &) { applyResult(event.effect); },
                [&](const CheckpointEvent &checkpoint) { applyCheckpoint(event.step, checkpoint); },
                [&](const PictureEvent &stored) { pictures.insert(stored.picture.id); },
                [&](const ToolsEvent &offer) { mcpTools = offer.tools; },
                [&](const EndEvent &end) {
                    commandActedLast = m_hadProcesses = false;
                    if (end.cause == StopCause::Loop)
                        loops.reset();
                },
                [&](const OneOf<RequestEvent, CommandEvent> auto &) {
                    if (firstSnapshot == FirstSnapshot::NotBegun)
                        firstSnapshot = FirstSnapshot::Done;
                },
                [](const OneOf<RequestEditedEvent, ReleasedEvent, HeldEvent, SuspendedEvent, SourceEvent,
                               EmbeddingEvent, DiscardedEvent, AnswerEvent> auto &) {});
}

void RunState::applyMessage(const Event &event, const MessageEvent &message)
{
    inbox.append(event);
    // The user may well be asking for the same again.
    loops.reset();
    calls.reset();
    // A rewind begins with a snapshot.
    if (message.rewind)
        commandActedLast = false;
    else
        stepsBeforeMessage = finishedSteps;
}

void RunState::applyReply(const ReplyEvent &call)
{
    // In a short request the chat template outweighs the text. A ratio far from 1 is no count of this
    // request, and a low one may mean that the server cut it.
    constexpr int shortestSample = 300;
    const Usage &usage = call.reply.usage;
    if (call.estimatedPromptTokens >= shortestSample && !usage.estimated) {
        const double ratio = static_cast<double>(usage.promptTokens) / call.estimatedPromptTokens;
        if (ratio >= 0.5 && ratio <= 4)
            m_latestTokenScale = std::max(ratio, 0.75);
    }
}

void RunState::applyResult(const EffectKey &effect)
{
    const CommandOutcome outcome = recording.effect(effect).outcome();
    if (!outcome.result.keep.isEmpty())
        kept.append(outcome.result.keep);
    const QJsonObject &data = outcome.result.data;
    if (const int process = data["process"].toInt(); !data["running"].toBool()) {
        processes.remove(process);
    } else if (!processes.contains(process)) {
        processes.insert(process, outcome.call.args["command"].toString(outcome.call.name));
        m_hadProcesses = true;
    }
    if (data.contains("exit_code")) {
        lastProgram = outcome.result.ok ? Program::Passed : Program::Failed;
        brokenFile.clear();
    } else if (const auto access = FileAccess::fromJson(data["file"]);
               access && access->kind != FileAccess::Kind::Read) {
        lastProgram = Program::NotRunSinceEdit;
        if (data["syntax_error"].toBool())
            brokenFile = access->path;
        else if (brokenFile == access->path)
            brokenFile.clear();
    }
    if (outcome.kind == CommandOutcome::Kind::Rejected || recording.effect(effect).canLoop())
        calls.see(outcome.call, {});
    if (recording.effect(effect).canLoop())
        loops.see(outcome.call, outcome.result);
}

void RunState::applyValue(const Event &event, const QJsonValue &value)
{
    if (event.effect == projectEffect())
        project = Project::fromJson(value.toObject());
    else if (event.effect == firstSnapshotEffect())
        firstSnapshot = value.toBool() ? FirstSnapshot::Done : FirstSnapshot::Begun;
    else if (const std::optional<StepSetup> setup = StepSetup::fromEvent(event))
        serverTraits = setup->models.value(options.model).server;
    else
        m_endedProcesses += value["ended_processes"].toObject().keys();
}

void RunState::applyFiles(const FilesEvent &snapshot)
{
    constexpr qsizetype mostKept = 30;
    for (const FolderMove &move : snapshot.moves)
        movedFolders.insert(move.id);
    if (snapshot.by != ChangedBy::Agent)
        return;
    for (const ListedChange &change : snapshot.changes) {
        if (changedFiles.size() < mostKept && change.kind != FileState::Kind::Folder
            && !changedFiles.contains(change.path))
            changedFiles.append(change.path);
    }
}

void RunState::applyCheckpoint(int step, const CheckpointEvent &checkpoint)
{
    if (checkpoint.interrupted) {
        interrupted += recording.decidedCommands();
    } else {
        applyChange(state, checkpoint.change);
        answer = checkpoint.answer;
        failedCheck = checkpoint.failedCheck;
        interrupted.clear();
        for (const QString &number : std::as_const(m_endedProcesses))
            processes.remove(number.toInt());

        inbox.removeIf([&checkpoint](const Event &input) { return input.seq <= checkpoint.readThrough; });
    }
    m_endedProcesses.clear();
    finishedSteps = step;
    tokenScale = m_latestTokenScale;
    if (answer)
        changedFiles.clear();
    recording = {};
    commandActedLast = false;
}

} // namespace reins
