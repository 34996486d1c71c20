#include "archive/Transcript.h"

#include "util/Json.h"

namespace reins {

QString chiefArgumentOf(const QJsonObject &args)
{
    for (const QString &name : QStringList{"filename", "url"}) {
        if (args.value(name).isString())
            return args.value(name).toString();
    }
    return args.isEmpty() ? QString() : toDisplayText(*args.begin());
}

QString TranscriptStep::headline() const
{
    constexpr qsizetype longestArgument = 60;
    QStringList parts;
    for (const TranscriptCommand &command : commands) {
        if (!command.effect.isInsideCommand())
            parts.append(command.name + ' ' + chiefArgumentOf(command.args).left(longestArgument));
    }
    if (parts.isEmpty() && !calls.isEmpty())
        parts.append(calls.last().purpose + ": " + calls.last().reply.left(2 * longestArgument));
    return (parts.isEmpty() ? said : parts).join("; ").simplified();
}

namespace {

/// The latest with that key, or else a new one.
template <typename Item>
Item &itemOfEffect(QList<Item> &items, const EffectKey &effect)
{
    const auto found = std::ranges::find(items.rbegin(), items.rend(), effect, &Item::effect);
    return found != items.rend() ? *found : items.emplace_back(Item{.effect = effect});
}

template <typename Item>
void groupByBranch(QList<Item> &items)
{
    QMap<QString, QList<Item>> branches;
    for (const Item &item : std::as_const(items))
        branches[item.effect.branch()].append(item);
    items.clear();
    for (const QList<Item> &branch : std::as_const(branches))
        items += branch;
}

void addToStep(TranscriptStep &step, const Event &event, const QList<Message> &messages)
{
    const EffectKey &effect = event.effect;
    event.visit(
        [&](const MessageEvent &message) { step.said.append(message.text.trimmed()); },
        [&](const AnswerEvent &answer) {
            step.said.append(QString(answer.label + ' ' + answer.text.value_or(QString())).trimmed());
        },
        [&](const RequestEvent &request) {
            itemOfEffect(step.calls, effect) = {effect, request.purpose, request.model, messages};
        },
        [&](const RequestEditedEvent &edit) {
            TranscriptCall &call = itemOfEffect(step.calls, effect);
            call = {effect, edit.request.purpose, edit.request.model, messages,
                    call.proposed.isEmpty() ? call.messages : call.proposed};
        },
        [&](const ReplyEvent &call) { itemOfEffect(step.calls, effect).reply = replyTextOf(call.reply); },
        [&](const CommandEvent &command) {
            itemOfEffect(step.commands, effect) = {effect, command.call.name, command.call.args};
        },
        [&](const DecisionEvent &decision) {
            TranscriptCommand &command = itemOfEffect(step.commands, effect);
            command.args = decision.args.value_or(command.args);
        },
        [&](const ResultEvent &done) {
            TranscriptCommand &command = itemOfEffect(step.commands, effect);
            const QString fault = done.rejected ? QString("rejected") : QString("failed");
            command.outcome = done.result.ok ? QString("ok") : fault;
            command.output = done.result.output;
        },
        [](const OneOf<RunEvent, OptionsEvent, AgentEvent, ValueEvent, ReleasedEvent, Note, HeldEvent,
                       SuspendedEvent, SourceEvent, EmbeddingEvent, FilesEvent, CheckpointEvent, ToolsEvent,
                       EndEvent> auto &) {});
}

} // namespace

Transcript::Transcript(StoredRun stored)
    : run(std::move(stored))
    , events(run.decodedEvents())
{
    const QHash<qint64, QList<Message>> messages = run.messages();
    QMap<int, TranscriptStep> byNumber;
    Manifest files;
    auto change = run.changes.cbegin();
    for (const Event &event : std::as_const(events)) {
        TranscriptStep &step = byNumber[event.step];
        step.number = event.step;
        step.lastSeq = event.seq;
        step.spent.add(event);
        spent.add(event);
        addToStep(step, event, messages.value(event.seq));
        for (; change != run.changes.cend() && change->seq <= event.seq; ++change) {
            const FileState before = std::exchange(files[change->path], change->state);
            if (const auto *snapshot = event.as<FilesEvent>(); snapshot && snapshot->by == ChangedBy::Agent)
                step.files[change->path] = {step.files.value(change->path, {before}).before, change->state};
        }
    }
    for (TranscriptStep &step : byNumber) {
        groupByBranch(step.calls);
        groupByBranch(step.commands);
        if (!step.calls.isEmpty() || !step.commands.isEmpty() || !step.said.isEmpty()
            || !step.files.isEmpty())
            steps.append(step);
    }
}

QString replyTextOf(const ChatReply &reply)
{
    return QString(reply.text + '\n' + reply.callsText()).trimmed();
}

QString promptTextOf(const QList<Message> &messages)
{
    QStringList lines;
    for (const Message &message : messages) {
        lines.append('[' + message.role() + ']');
        for (const Section &section : message.sections())
            lines.append((section.isCall() ? section.tool + ' ' + section.text : section.text) + '\n');
    }
    return lines.join('\n');
}

QString argumentsTextOf(const QJsonObject &args)
{
    QStringList lines;
    for (auto argument = args.begin(); argument != args.end(); ++argument) {
        const QString value = toDisplayText(*argument);
        lines.append(argument.key() + (value.contains('\n') ? QString(":\n") : QString(": ")) + value);
    }
    return lines.join('\n');
}

} // namespace reins
