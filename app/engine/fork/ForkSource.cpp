#include "engine/fork/ForkSource.h"

#include "chat/ReplyText.h"
#include "journal/FileHistory.h"
#include "util/Tr.h"

namespace reins {

namespace {

/// "Always allow" was an answer about the parent's commands.
void forgetAllowed(QStringList &rules, const QStringList &before, const QStringList &after)
{
    rules.removeIf([&](const QString &rule) { return after.contains(rule) && !before.contains(rule); });
}

RunOptions optionsForFork(const QList<Event> &events, qint64 lastSeq)
{
    RunState record;
    RunOptions then;
    QList<std::pair<ApprovalRules, ApprovalRules>> ruleChanges;
    for (const Event &event : events) {
        if (!RunState::optionEvents().contains(event.type()))
            continue;
        const ApprovalRules before = record.options.approval;
        record.apply(event);
        if (event.is<OptionsEvent>())
            ruleChanges.append({before, record.options.approval});
        if (event.seq <= lastSeq)
            then = record.options;
    }
    RunOptions options = record.options;
    options.task = then.task;
    options.agent = then.agent;
    options.lastingEdits = then.lastingEdits;
    options.workspace.clear();
    options.revealed.clear();
    options.sandbox = options.sandbox.narrowedTo(then.sandbox);
    options.attempts = 1;
    // A recording has had no sandbox and no limits.
    if (options.isProgram() && !std::exchange(options.sandbox.enabled, true))
        options.maxSteps = usualMaxSteps + (events.isEmpty() ? 0 : events.last().step);
    options.approval.allowExactly.clear();
    for (const auto &[before, after] : std::as_const(ruleChanges)) {
        forgetAllowed(options.approval.allow, before.allow, after.allow);
        forgetAllowed(options.approval.allowHosts, before.allowHosts, after.allowHosts);
    }
    return options;
}

/// Signatures and sealed reasoning are of use only to the model that made them.
ChatReply reusedReply(const Event &event, const RunOptions &parent, const RunOptions &fork)
{
    ChatReply reply = event.as<ReplyEvent>()->reply;
    const QString purpose = event.as<ReplyEvent>()->purpose;
    if (parent.modelFor(purpose) != fork.modelFor(purpose)) {
        reply.provider = {};
        for (ToolCall &call : reply.calls)
            call.provider = {};
    }
    return reply;
}

} // namespace

Result<ForkSource> ForkSource::read(Journal &journal, const QString &run, int step)
{
    const Result<qint64> end = forkBaseOf(journal, run, step, QDateTime::currentDateTime());
    if (!end)
        return failure(end.error());
    const QList<Event> events = journal.events(run);
    ForkSource source{.lastSeq = *end, .options = optionsForFork(events, *end)};
    RunState shared;
    RunState whole;
    bool begun = false;
    for (const Event &event : events) {
        source.lastTime = event.time;
        if (event.is<RequestEvent, CommandEvent, FilesEvent, CheckpointEvent>()
            || event.effect == RunState::firstSnapshotEffect())
            whole.apply(event);
        if (event.effect == RunState::gitHeadEffect() && event.is<ValueEvent>())
            source.gitHead = event.as<ValueEvent>()->value.toObject();
        if (event.seq <= *end) {
            source.time = event.time;
            shared.apply(event);
        }
        if (event.step != step + 1 || event.effect.isInsideCommand())
            continue;
        begun = begun || event.is<RequestEvent, CommandEvent>();
        if (const auto *message = event.as<MessageEvent>();
            message && !begun && !message->rewind && !source.options.isProgram())
            source.messages.append(message->text);
        else if (const auto *command = event.as<CommandEvent>())
            source.hasCommands = source.hasCommands || (!event.effect.isCheck() && !isReadAhead(*command));
        else if (const auto *call = event.as<ReplyEvent>();
                 call && (!source.hasCommands || source.options.isProgram()) && call->purpose != "explain")
            source.replies.append(event);
    }
    source.movedFolders = whole.movedFolders;
    source.hasAllFiles = whole.firstSnapshot == RunState::FirstSnapshot::Done;
    source.finished = shared.answer && shared.inbox.isEmpty();
    return source;
}

ForkPoint ForkSource::point() const
{
    ForkPoint point{.options = options,
                    .hasCommands = hasCommands,
                    .finished = finished,
                    .message = messages.join("\n\n")};
    point.options.isolated = false;
    if (!replies.isEmpty())
        point.reply = replyToText(replies.last().as<ReplyEvent>()->reply);
    return point;
}

Result<ForkOpening> ForkSource::openingFor(const ForkRequest &request) const
{
    using Start = ForkRequest::Start;
    ForkOpening opening{.holdPrompts = request.start == Start::HoldPrompts,
                        .holdCommands = request.start == Start::HoldCommands};
    const bool toldMore = !request.message.trimmed().isEmpty() || request.options.goal() != options.goal();
    if (finished && !toldMore && request.start != Start::AsUsual)
        return failure(Tr::tr("The run had finished at step %1. Give the fork a message to go on with.")
                           .arg(request.step));
    if (request.start == Start::AsUsual || opening.holdPrompts)
        return opening;
    if (opening.holdCommands && !hasCommands)
        return failure(Tr::tr("Step %1 of the run proposed no command to change.").arg(request.step + 1));
    for (const Event &reply : replies)
        opening.replies[reply.effect.text()] = reusedReply(reply, options, request.options);
    if (opening.holdCommands)
        return opening;

    if (replies.isEmpty())
        return failure(Tr::tr("Step %1 of the run has no reply to replace.").arg(request.step + 1));
    if (request.reply.trimmed().isEmpty())
        return failure(Tr::tr("The reply is empty."));
    const ChatReply edited =
        replyFromText(request.reply, reusedReply(replies.last(), options, request.options));
    const ChatReply given{
        .text = edited.text, .dialect = edited.dialect, .calls = edited.calls, .provider = edited.provider};
    opening.replies[replies.last().effect.text()] = given;
    return opening;
}

} // namespace reins
