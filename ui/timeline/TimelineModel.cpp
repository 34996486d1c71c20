#include "ui/timeline/TimelineModel.h"

#include "chat/LenientJson.h"
#include "commands/Registry.h"
#include "projection/Presenter.h"
#include "ui/common/StatusText.h"
#include "ui/timeline/CodeEntries.h"
#include "ui/timeline/GraphEntries.h"
#include "ui/timeline/ReactEntries.h"
#include "ui/timeline/RewindEntries.h"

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

static void setTurn(TimelineEntry &entry, const PartialTurn &turn)
{
    entry.parts.removeIf(std::not_fn(isFoldedPart));
    entry.parts += turnParts(turn);
}

void TimelineModel::setAgent(const QString &name, const QString &strategy)
{
    m_agentName = name;
    m_strategy = &strategyNamed(strategy);
}

void TimelineModel::addEvents(const QList<Event> &events)
{
    if (m_firstStep == 0 && !events.isEmpty())
        m_firstStep = events.constFirst().step;
    for (const Event &event : events) {
        m_firstRows.insert(event.step, firstRowOf(event.step));
        m_run.add(event);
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
        else if (reply.purpose == "step" && m_strategy->readPartial)
            setTurn(entry, m_strategy->readPartial(reply.text, reply.calls));
    });
    announce();
}

static bool isLiveOutput(const TimelinePart &part)
{
    return part.style == TimelinePart::Style::Live;
}

void TimelineModel::showProcesses(const QList<ProcessInfo> &processes)
{
    constexpr int mostLines = 10;
    constexpr qsizetype mostCharacters = 2000;
    const auto command = std::ranges::find(processes, 0, &ProcessInfo::number);
    if (command == processes.end() || !isOpen(m_codeRow) || command->screen.trimmed().isEmpty())
        return;
    change(m_codeRow, [&](TimelineEntry &entry) {
        entry.parts.removeIf(isLiveOutput);
        entry.parts.append({TimelinePart::Style::Live,
                            {},
                            command->screen.trimmed().right(mostCharacters).section(u'\n', -mostLines)});
    });
    announce();
}

void TimelineModel::addEvent(const Event &event)
{
    const auto row = [this, &event] { return rowOf(event.step, event.effect); };
    event.visit(
        [&](const RunEvent &start) { addStart(start); },
        [&](const MessageEvent &message) {
            TimelineEntry entry =
                message.rewind ? rewindEntry(message, event.seq) : userEntry(tr("You"), message.text);
            entry.parts += pictureParts(message.pictures);
            append(entry);
        },
        [&](const AgentEvent &set) {
            m_agentName = set.agent.name;
            append(agentEntry(set.agent,
                              set.by == Author::User ? tr("set by you") : tr("drafted by the model")));
        },
        [&](const RequestEvent &request) { addRequest(event, request.purpose); },
        [&](const RequestEditedEvent &edit) {
            const QString detail = edit.lasting ? tr("with your lasting edits") : tr("prompt edited by you");
            if (!event.effect.isInsideCommand())
                change(row(), [&detail](TimelineEntry &entry) { entry.detail = detail; });
        },
        [&](const ReplyEvent &call) { addReply(event, call); },
        [&](const OneOf<EmbeddingEvent, DiscardedEvent> auto &) { addSpending(event); },
        [&](const SourceEvent &page) {
            change(row(), [&](TimelineEntry &entry) { entry.parts.append(sourcePart(page, event.seq)); });
        },
        [&](const Note &note) { addNote(event.step, note); },
        [&](const CommandEvent &command) { addCommand(event, command); },
        [&](const DecisionEvent &decision) { addDecision(row(), decision); },
        [&](const ResultEvent &result) { addCommandResult(row(), result); },
        [&](const AnswerEvent &answer) { addAnswer(event, answer); },
        [&](const FilesEvent &files) { addFiles(event, files); }, [&](const EndEvent &end) { addEnd(end); },
        [&](const auto &) {
            for (const Passage &passage : present(event))
                append({.title = passage.label, .parts = {{.text = passage.text}}});
        });
}

void TimelineModel::addStart(const RunEvent &start)
{
    const RunOptions &options = *start.options;
    setAgent(options.title(), options.strategy);
    const bool forked = !start.parent.isEmpty();
    if (forked)
        append(forkEntry(start));
    if (start.resumed) {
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

void TimelineModel::addRequest(const Event &event, const QString &purpose)
{
    // A command may make dozens of calls, so they share its row.
    if (const int row = rowOf(event.step, event.effect); event.effect.isInsideCommand() && row >= 0) {
        change(row, [&event](TimelineEntry &entry) { entry.request = event.seq; });
        return;
    }
    open(event, requestEntry(event, purpose, event.step == m_turnStep));
    if (!codeRoleTitle(purpose).isEmpty())
        m_turnRow = nextRow() - 1;
    if (opensStep(purpose)) {
        m_turnRow = nextRow() - 1;
        m_turnStep = event.step;
        if (!m_stepRows.contains(event.step))
            m_stepRows.insert(event.step, m_turnRow);
    }
}

void TimelineModel::addReply(const Event &event, const ReplyEvent &call)
{
    addSpending(event);
    const int row = ownRowOf(event.step, event.effect);
    close(row);
    change(row, [this, &call](TimelineEntry &entry) {
        // Each call is about to get a row of its own.
        if (m_strategy->sendsTools)
            setTurn(entry, {});
        entry.state = durationText(call.reply.totalMs);
        if (call.by == Author::User)
            entry.state = call.edited ? tr("reply edited by you") : tr("reply written by you");
        setThinking(entry, call.reply.reasoning, call.reply.text);
    });
}

void TimelineModel::addSpending(const Event &call)
{
    const int stepRow = m_stepRows.value(call.step, -1);
    if (!Spending::isCall(call))
        return;
    const Spending ofStep = m_run.latestStep().spent;
    change(stepRow, [&ofStep](TimelineEntry &entry) { entry.spending = spendingText(ofStep); });

    const int row = rowOf(call.step, call.effect);
    if (row < 0 || row == stepRow)
        return;
    Spending &ofRow = m_rowSpending[row];
    ofRow.add(call);
    change(row, [&ofRow](TimelineEntry &entry) {
        entry.spending = ofRow.calls > 1
                             ? tr("%1 calls · %2").arg(QString::number(ofRow.calls), spendingText(ofRow))
                             : spendingText(ofRow);
    });
}

void TimelineModel::addNote(int step, const Note &note)
{
    using Kind = Note::Kind;
    switch (note.kind) {
    case Kind::Thoughts:
        // A recorded reply may arrive after later steps have begun.
        change(step < m_turnStep ? m_stepRows.value(step, -1) : m_turnRow,
               [&note](TimelineEntry &entry) { setTurn(entry, {note.detailsAs<Thoughts>()}); });
        break;
    case Kind::UnseenLinks: {
        const QString file = note.detailsAs<UnseenLinksNote>().file;
        m_unseenLinks.insert(file, {.style = TimelinePart::Style::Warning, .text = note.text});
        // Those of the answer are shown with the answer itself.
        if (!file.isEmpty())
            append(noteEntry(note));
        break;
    }
    case Kind::CodeRound:
        m_stepRows.insert(step, nextRow());
        append(codeRoundEntry(note));
        break;
    case Kind::CodeTask:
    case Kind::CodeChoice:
    case Kind::CodeInstructions:
    case Kind::CodeProgram:
    case Kind::CodeReview:
        change(m_turnRow, [&note](TimelineEntry &entry) { showCodeNote(entry, note); });
        break;
    case Kind::Episode:
    case Kind::Claim:
    case Kind::Verdict:
    case Kind::Lessons:
    case Kind::Library:
    case Kind::EpisodeFiles:
        append(episodeEntry(note));
        // The files that an undo changes are no command's work.
        m_commandRow = -1;
        break;
    case Kind::Plan:
    case Kind::Explanation:
    case Kind::NodeSkipped:
    case Kind::NodeFailed:
        append(graphNoteEntry(note));
        break;
    case Kind::Notice:
    case Kind::Warning:
    case Kind::Unusable:
    case Kind::SelfReview:
    case Kind::Summary:
    case Kind::Windows:
    case Kind::SearchFallback:
        append(noteEntry(note));
        break;
    }
}

void TimelineModel::addCommand(const Event &event, const CommandEvent &command)
{
    const QString &name = command.call.name;
    const CommandTraits traits = builtInTraits(name);
    // The run's end shows the answer.
    if (traits.role == CommandTraits::Role::Finish)
        return;
    if (m_strategy->guide.speaksOfActions && !command.own && !traits.speaksToUser())
        markAsAction(nextRow());
    QJsonObject args = command.call.args;
    // A text that a strategy saves of its own accord is in a row above.
    if (command.own)
        args.remove("text");
    open(event, commandEntry(name, args));
    m_commandRow = nextRow() - 1;
    if (command.commandClass != CommandClass::Read)
        m_codeRows.insert(m_commandRow);
}

void TimelineModel::addDecision(int row, const DecisionEvent &decision)
{
    const bool review = decision.verdict == DecisionEvent::Verdict::Review;
    if (review)
        close(row);
    else
        reopen(row);
    if (row >= 0 && m_codeRows.remove(row))
        m_codeRow = row;
    change(row, [&](TimelineEntry &entry) {
        if (decision.args) {
            entry = commandEntry(entry.command, *decision.args);
            entry.parts.prepend({TimelinePart::Style::Muted, {}, tr("As edited by you")});
        }
        if (review)
            entry.state = tr("not run: sent back for self-review");
    });
}

void TimelineModel::addCommandResult(int row, const ResultEvent &result)
{
    close(row);
    if (result.result.ok && builtInTraits(result.name).speaksToUser())
        return;
    if (row >= 0) {
        change(row, [&](TimelineEntry &entry) {
            entry.parts.removeIf(isLiveOutput);
            addResult(entry, result, m_agentName);
        });
        return;
    }
    TimelineEntry entry{.title = result.name};
    addResult(entry, result, m_agentName);
    append(entry);
}

void TimelineModel::addAnswer(const Event &event, const AnswerEvent &answer)
{
    if (rowOf(event.step, event.effect) < 0)
        open(event, questionEntry(answer.question));
    const int row = rowOf(event.step, event.effect);
    close(row);
    change(row, [&answer](TimelineEntry &entry) {
        entry.state.clear();
        entry.parts.append(answerPart(answer));
    });
}

void TimelineModel::addFiles(const Event &event, const FilesEvent &files)
{
    if (files.by == ChangedBy::User) {
        if (m_turnRow >= 0 && files.count > 0)
            append(asideEntry(files.unknownAuthor
                                  ? tr("Files were changed between commands, by you or by a process")
                                  : tr("Files were changed outside the run")));
        return;
    }
    const int row = ownRowOf(event.step, event.effect);
    if (files.by == ChangedBy::Agent)
        change(row >= 0 ? row : m_commandRow, [&](TimelineEntry &entry) { addChanges(entry, event, files); });
}

void TimelineModel::addEnd(const EndEvent &end)
{
    breakOffOpenRows();
    append(endEntry(end, m_run.filesMade(), m_unseenLinks.values()));
    if (end.answer)
        m_unseenLinks.clear();
}

} // namespace reins
