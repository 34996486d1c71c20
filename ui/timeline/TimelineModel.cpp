#include "ui/timeline/TimelineModel.h"

#include "core/LenientJson.h"
#include "ui/run/Wording.h"
#include "ui/timeline/CodeEntries.h"
#include "ui/timeline/GraphEntries.h"
#include "ui/timeline/ReactEntries.h"
#include "ui/timeline/RewindEntries.h"
#include "ui/timeline/ToolEntries.h"

#include <QJsonArray>

namespace reins {

static bool isFoldedPart(const TimelinePart &part)
{
    return part.style == TimelinePart::Style::Folded;
}

/// Servers send reasoning apart, or leave it in tags before the text.
static void setThinking(TimelineEntry &entry, const QString &apart, const QString &text)
{
    const QString reasoning = apart.isEmpty() ? leadingReasoning(text) : apart;
    entry.parts.removeIf(isFoldedPart);
    if (!reasoning.isEmpty())
        entry.parts.prepend({TimelinePart::Style::Folded, TimelineModel::tr("Thinking"), reasoning});
}

static void setThoughts(TimelineEntry &entry, const Thoughts &thoughts)
{
    entry.parts.removeIf(std::not_fn(isFoldedPart));
    entry.parts += thoughtParts(thoughts);
}

static bool isConversation(const QString &command)
{
    return command == "tell_user" || command == "ask_user" || command == "task_complete";
}

void TimelineModel::setAgent(const QString &name, const QString &strategy)
{
    m_agentName = name;
    m_usesReact = usesReact(strategy);
    m_usesTools = strategy.toLower() == "tools";
}

void TimelineModel::addEvents(const QList<Event> &events)
{
    if (m_firstStep == 0 && !events.isEmpty())
        m_firstStep = events.constFirst().step;
    for (const Event &event : events) {
        m_firstRows.insert(event.step, firstRowOf(event.step));
        addEvent(event);
    }
    announce();
}

void TimelineModel::showStream(const PartialReply &reply)
{
    const int row = ownRowOf(reply.step, reply.effect);
    reopen(row);
    if (!isOpen(row))
        return;
    change(row, [this, &reply](TimelineEntry &entry) {
        setThinking(entry, reply.reasoning, reply.text);
        if (!codeRoleTitle(reply.purpose).isEmpty())
            showCodeStream(entry, reply.purpose, reply.text);
        else if (reply.purpose == "step" && m_usesReact)
            showPartialMove(entry, reply.text);
        else if (reply.purpose == "step" && m_usesTools)
            showPartialCalls(entry, reply.text, reply.calls);
        else if (reply.purpose == "step")
            setThoughts(entry, Thoughts::fromPartialReply(reply.text));
    });
    announce();
}

void TimelineModel::addEvent(const Event &event)
{
    switch (event.type) {
    case EventType::Run:
        addStart(event);
        break;
    case EventType::Message:
        append(event.data.contains("rewind") ? rewindEntry(event)
                                             : userEntry(tr("You"), event.data["text"].toString()));
        break;
    case EventType::Agent:
        m_agentName = event.data["name"].toString();
        append(agentEntry(AgentProfile::fromJson(event.data),
                          event.data["by"] == "user" ? tr("set by you") : tr("drafted by the model")));
        break;
    case EventType::Request:
        addRequest(event);
        break;
    case EventType::RequestEdited:
        change(rowOf(event.step, event.effect()), [&event](TimelineEntry &entry) {
            if (!event.insideCommand())
                entry.detail = event.data["lasting"].toBool() ? tr("with your lasting edits")
                                                              : tr("prompt edited by you");
        });
        break;
    case EventType::Reply:
        addReply(event);
        break;
    case EventType::Embedding:
        addSpending(event);
        break;
    case EventType::Source:
        change(rowOf(event.step, event.effect()),
               [&event](TimelineEntry &entry) { entry.parts.append(sourcePart(event)); });
        break;
    case EventType::Note:
        addNote(event);
        break;
    case EventType::Command:
        addCommand(event);
        break;
    case EventType::Decision:
        addDecision(event);
        break;
    case EventType::Result:
        addCommandResult(event);
        break;
    case EventType::Answer:
        addAnswer(event);
        break;
    case EventType::Files:
        addFiles(event);
        break;
    case EventType::End:
        addEnd(event);
        break;
    default:
        break;
    }
}

void TimelineModel::addStart(const Event &event)
{
    const RunOptions options = RunOptions::fromJson(event.data["options"].toObject());
    setAgent(options.title(), options.strategy);
    const bool forked = event.data.contains("parent");
    if (forked)
        append(forkEntry(event));
    if (event.data["resumed"].toBool()) {
        breakOffOpenRows();
        if (!forked)
            append(asideEntry(tr("Resumed"), options.model));
        return;
    }
    if (!options.task.isEmpty())
        append(taskEntry(options));
    if (!options.agent.goals.isEmpty())
        append(agentEntry(options.agent, {}));
}

void TimelineModel::addRequest(const Event &event)
{
    // A command may make dozens of calls, so they share its row.
    if (const int row = rowOf(event.step, event.effect()); event.insideCommand() && row >= 0) {
        change(row, [&event](TimelineEntry &entry) { entry.request = event.seq; });
        return;
    }
    open(event, requestEntry(event, event.step == m_turnStep));
    if (!codeRoleTitle(event.data["purpose"].toString()).isEmpty())
        m_turnRow = nextRow() - 1;
    if (event.data["purpose"] == "step") {
        m_turnRow = nextRow() - 1;
        m_turnStep = event.step;
        if (!m_stepRows.contains(event.step))
            m_stepRows.insert(event.step, m_turnRow);
    }
}

void TimelineModel::addReply(const Event &event)
{
    if (event.data["by"] != "user")
        addSpending(event);
    const int row = ownRowOf(event.step, event.effect());
    close(row);
    change(row, [this, &event](TimelineEntry &entry) {
        const ChatReply reply = ChatReply::fromJson(event.data);
        if (m_usesTools)
            showPartialCalls(entry, {}, {});
        entry.state = durationText(reply.totalMs);
        if (event.data["by"] == "user")
            entry.state =
                event.data["edited"].toBool() ? tr("reply edited by you") : tr("reply written by you");
        setThinking(entry, reply.reasoning, reply.text);
    });
}

void TimelineModel::addSpending(const Event &call)
{
    const int stepRow = m_stepRows.value(call.step, -1);
    Spending &ofStep = m_stepSpending[call.step];
    ofStep.add(call);
    change(stepRow, [&ofStep](TimelineEntry &entry) { entry.spending = ofStep.text(); });

    const int row = rowOf(call.step, call.effect());
    if (row < 0 || row == stepRow)
        return;
    Spending &ofRow = m_rowSpending[row];
    ofRow.add(call);
    change(row, [&ofRow](TimelineEntry &entry) {
        entry.spending = ofRow.calls > 1 ? tr("%1 calls · %2").arg(QString::number(ofRow.calls), ofRow.text())
                                         : ofRow.text();
    });
}

void TimelineModel::addCodeNote(const Event &event)
{
    if (event.data["kind"] == "code-round") {
        m_stepRows.insert(event.step, nextRow());
        append(codeRoundEntry(event));
    } else {
        change(m_turnRow, [&event](TimelineEntry &entry) { showCodeNote(entry, event); });
    }
}

void TimelineModel::addNote(const Event &event)
{
    if (event.data["kind"].toString().startsWith("code-")) {
        addCodeNote(event);
        return;
    }
    if (event.data["kind"] == "unseen-links") {
        m_unseenLinks.insert(event.data["file"].toString(), unseenLinksPart(event));
        // These are shown with the answer itself.
        if (!event.data.contains("file"))
            return;
    }
    if (const std::optional<TimelineEntry> entry = episodeEntry(event); entry && m_usesReact) {
        append(*entry);
        // The files that an undo changes are no command's work.
        m_commandRow = -1;
        return;
    }
    if (event.data["kind"] != "thoughts") {
        append(graphNoteEntry(event).value_or(noteEntry(event)));
        return;
    }
    change(m_turnRow, [&event](TimelineEntry &entry) { setThoughts(entry, Thoughts::fromJson(event.data)); });
}

void TimelineModel::addCommand(const Event &event)
{
    const QString name = event.data["name"].toString();
    // The run's end shows the answer.
    if (name == "task_complete")
        return;
    if (m_usesReact && !event.data["own"].toBool() && !isConversation(name))
        markAsAction(nextRow());
    QJsonObject args = event.data["args"].toObject();
    // The row above has the program that the code strategy saves.
    if (event.data["own"].toBool() && name == "write_to_file")
        args.remove("text");
    open(event, commandEntry(name, args));
    m_commandRow = nextRow() - 1;
}

void TimelineModel::addDecision(const Event &event)
{
    const int row = rowOf(event.step, event.effect());
    const bool review = event.data["verdict"] == "review";
    if (review)
        close(row);
    else
        reopen(row);
    change(row, [&](TimelineEntry &entry) {
        if (event.data.contains("args")) {
            entry = commandEntry(entry.title, event.data["args"].toObject());
            entry.parts.prepend({TimelinePart::Style::Muted, {}, tr("As edited by you")});
        }
        if (review)
            entry.state = tr("not run: sent back for self-review");
    });
}

void TimelineModel::addCommandResult(const Event &event)
{
    const int row = rowOf(event.step, event.effect());
    const QString name = event.data["name"].toString();
    close(row);
    if (event.data["ok"].toBool() && isConversation(name))
        return;
    if (row >= 0) {
        change(row, [&](TimelineEntry &entry) { addResult(entry, event, m_agentName); });
        return;
    }
    TimelineEntry entry{.title = name};
    addResult(entry, event, m_agentName);
    append(entry);
}

void TimelineModel::addAnswer(const Event &event)
{
    if (rowOf(event.step, event.effect()) < 0)
        open(event, questionEntry(event.data["question"].toString()));
    const int row = rowOf(event.step, event.effect());
    close(row);
    change(row, [&event](TimelineEntry &entry) {
        entry.state.clear();
        entry.parts.append(answerPart(event));
    });
}

void TimelineModel::addFiles(const Event &event)
{
    if (event.data["by"] == "user") {
        if (m_turnRow >= 0 && event.data["count"].toInt() > 0)
            append(asideEntry(tr("Files were changed outside the run")));
        return;
    }
    const bool byAgent = event.data["by"] == "agent";
    const QJsonArray changes = event.data["changes"].toArray();
    for (const QJsonValue change : changes) {
        if (byAgent && change["change"] != "deleted" && change["kind"] == "file")
            m_filesMade.insert(change["path"].toString());
        else
            m_filesMade.erase(change["path"].toString());
    }
    const int row = ownRowOf(event.step, event.effect());
    if (byAgent)
        change(row >= 0 ? row : m_commandRow, [&event](TimelineEntry &entry) { addChanges(entry, event); });
}

void TimelineModel::addEnd(const Event &event)
{
    breakOffOpenRows();
    append(endEntry(event, QStringList(m_filesMade.begin(), m_filesMade.end()), m_unseenLinks.values()));
    if (event.data.contains("answer"))
        m_unseenLinks.clear();
}

} // namespace reins
