#include "archive/Transcript.h"

#include "core/Figures.h"
#include "core/Json.h"
#include "core/Tr.h"

#include <QLocale>

namespace reins {

void Effort::add(const Event &event)
{
    const QJsonObject &data = event.data;
    const bool timed = !event.insideCommand();
    if (event.type == EventType::Result && timed)
        milliseconds += data["ms"].toInt();
    if (event.type != EventType::Reply && event.type != EventType::Embedding)
        return;
    milliseconds += timed ? data["total_ms"].toInt() : 0;
    if (data["finish"].toString() == nameOf(Finish::Overflow) || data["by"].toString() == "user")
        return;
    const Usage usage = Usage::fromJson(data["usage"].toObject());
    tokens += usage.total();
    estimated = estimated || (usage.estimated && usage.total() > 0);
    cost = cost && data.contains("cost") ? std::optional(*cost + data["cost"].toDouble()) : std::nullopt;
}

QString Effort::tokensText() const
{
    return (estimated ? QString("≈") : QString()) + QLocale().toString(tokens);
}

QString Effort::costText() const
{
    return cost ? dollarText(*cost) : Tr::tr("price unknown");
}

QString Effort::timeText() const
{
    return durationText(milliseconds);
}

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
        if (!command.effect.contains('/'))
            parts.append(command.name + ' ' + chiefArgumentOf(command.args).left(longestArgument));
    }
    if (parts.isEmpty() && !calls.isEmpty())
        parts.append(calls.last().purpose + ": " + calls.last().reply.left(2 * longestArgument));
    return (parts.isEmpty() ? said : parts).join("; ").simplified();
}

namespace {

/// The latest with that key, or else a new one.
template <typename Item>
Item &itemOfEffect(QList<Item> &items, const QString &effect)
{
    const auto found = std::ranges::find(items.rbegin(), items.rend(), effect, &Item::effect);
    return found != items.rend() ? *found : items.emplace_back(Item{.effect = effect});
}

template <typename Item>
void groupByBranch(QList<Item> &items)
{
    QMap<QString, QList<Item>> branches;
    for (const Item &item : std::as_const(items))
        branches[item.effect.left(std::max<qsizetype>(0, item.effect.indexOf(':')))].append(item);
    items.clear();
    for (const QList<Item> &branch : std::as_const(branches))
        items += branch;
}

void addCommandEvent(TranscriptCommand &command, const Event &event)
{
    const QJsonObject &data = event.data;
    if (event.type == EventType::Command)
        command = {.effect = command.effect, .name = data["name"].toString()};
    command.args = data["args"].toObject(command.args);
    if (event.type != EventType::Result)
        return;
    const QString fault = data["rejected"].toBool() ? QString("rejected") : QString("failed");
    command.outcome = data["ok"].toBool() ? QString("ok") : fault;
    command.output = data["output"].toString();
}

void addToStep(TranscriptStep &step, const Event &event, const QList<Message> &messages)
{
    const QJsonObject &data = event.data;
    switch (event.type) {
    case EventType::Message:
    case EventType::Answer:
        step.said.append(QString(data["label"].toString() + ' ' + data["text"].toString()).trimmed());
        break;
    case EventType::Request:
    case EventType::RequestEdited: {
        TranscriptCall &call = itemOfEffect(step.calls, event.effect());
        const QList<Message> earlier = call.proposed.isEmpty() ? call.messages : call.proposed;
        call = {event.effect(), data["purpose"].toString(), data["model"].toString(), messages,
                event.type == EventType::Request ? QList<Message>() : earlier};
        break;
    }
    case EventType::Reply:
        itemOfEffect(step.calls, event.effect()).reply = replyTextOf(event);
        break;
    case EventType::Command:
    case EventType::Decision:
    case EventType::Result:
        addCommandEvent(itemOfEffect(step.commands, event.effect()), event);
        break;
    default:
        break;
    }
}

} // namespace

Transcript::Transcript(StoredRun stored)
    : run(std::move(stored))
{
    const QHash<qint64, QList<Message>> messages = run.messages();
    QMap<int, TranscriptStep> byNumber;
    Manifest files;
    auto change = run.changes.cbegin();
    for (const StoredEvent &event : std::as_const(run.events)) {
        TranscriptStep &step = byNumber[event.step];
        step.number = event.step;
        step.lastSeq = event.seq;
        step.effort.add(event);
        effort.add(event);
        addToStep(step, event, messages.value(event.seq));
        for (; change != run.changes.cend() && change->seq <= event.seq; ++change) {
            const FileState before = std::exchange(files[change->path], change->state);
            if (event.data["by"].toString() == "agent")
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

QString replyTextOf(const Event &reply)
{
    const ChatReply parsed = ChatReply::fromJson(reply.data);
    return QString(parsed.text + '\n' + parsed.callsText()).trimmed();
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
