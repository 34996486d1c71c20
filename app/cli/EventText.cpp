#include "cli/EventText.h"

#include "agent/FigureText.h"
#include "chat/ReplyText.h"
#include "engine/rewind/PathChange.h"
#include "strategies/graph/Plan.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QLocale>

namespace reins::cli {

QByteArray eventJson(const Event &event)
{
    OrderedJson json;
    json.add("type", nameOf(event.type())).add("run", event.run).add("step", event.step);
    const QJsonObject data = event.toJson();
    for (auto field = data.begin(); field != data.end(); ++field)
        json.add(field.key(), *field);
    return json.text();
}

QString labelledRow(const QString &label, QString text)
{
    constexpr int column = 14;
    text.replace("\r\n", "\n");
    if (text.endsWith('\n'))
        text.chop(1);
    return ("  " + label + ' ').leftJustified(column) + text.replace('\n', '\n' + QString(column, ' '));
}

static QString shortenedForTerminal(const QString &text, int lines, qsizetype characters)
{
    const QString start = text.left(characters).section('\n', 0, lines - 1);
    if (text.size() - start.size() <= 1)
        return text;
    return Tr::tr("%1… (%2 more characters)").arg(start, QLocale().toString(text.size() - start.size()));
}

/// A program says last why it failed, so the end stays.
static QString shortenedFailure(const QString &text)
{
    constexpr int lines = 10;
    constexpr qsizetype characters = 1000;
    const QString end = text.right(characters).section('\n', -lines);
    const QString start = text.chopped(end.size());
    const QString shortened = shortenedForTerminal(start, lines, characters);
    return shortened == start ? text : shortened + '\n' + end;
}

static QString agentRows(const AgentProfile &agent)
{
    QStringList rows;
    if (!agent.name.isEmpty() || !agent.role.isEmpty())
        rows = {labelledRow(Tr::tr("Agent"), agent.name), labelledRow(Tr::tr("Role"), agent.role)};
    for (qsizetype i = 0; i < agent.goals.size(); ++i)
        rows.append(labelledRow(Tr::tr("Goal %1").arg(i + 1), agent.goals[i]));
    return rows.join('\n');
}

static QString runStartText(const QString &run, const RunEvent &start)
{
    const RunOptions &options = *start.options;
    QString heading = (start.resumed ? Tr::tr("Resuming run %1") : Tr::tr("Run %1")).arg(run);
    if (!start.parent.isEmpty())
        heading = Tr::tr("Run %1, forked from %2 at step %3")
                      .arg(run, start.parent, QString::number(start.forkStep));
    return QStringList{heading,
                       options.agent.goals.isEmpty() ? labelledRow(Tr::tr("Task"), options.task)
                                                     : agentRows(options.agent),
                       labelledRow(Tr::tr("Model"), Tr::tr("%1 at %2")
                                                        .arg(options.model, options.localModel.isEmpty()
                                                                                ? options.baseUrl
                                                                                : options.localModel)),
                       labelledRow(Tr::tr("Workspace"), options.workspace)}
        .join('\n');
}

static QString requestLine(int step, const RequestEvent &request)
{
    return '\n'
           + Tr::tr("Step %1: asking %2 (%3, %4 tokens)")
                 .arg(QString::number(step), request.model, request.purpose,
                      QLocale().toString(request.tokens));
}

static QString noteLabel(Note::Kind kind)
{
    using Kind = Note::Kind;
    static const QMap<Kind, QString> labels{{Kind::Plan, Tr::tr("Plan")},
                                            {Kind::Explanation, Tr::tr("Explanation")},
                                            {Kind::CodeTask, Tr::tr("Task")},
                                            {Kind::CodeInstructions, Tr::tr("Steps")},
                                            {Kind::CodeProgram, Tr::tr("Program")},
                                            {Kind::CodeReview, Tr::tr("Review")},
                                            {Kind::SelfReview, Tr::tr("Review")},
                                            {Kind::Unusable, Tr::tr("Unusable")},
                                            {Kind::Warning, Tr::tr("Warning")},
                                            {Kind::Summary, Tr::tr("Summary")},
                                            {Kind::SearchFallback, Tr::tr("Search")},
                                            {Kind::UnseenLinks, Tr::tr("Unseen")}};
    return labels.value(kind, Tr::tr("Note"));
}

static QString noteRows(const Note &note)
{
    if (note.kind == Note::Kind::Thoughts) {
        QStringList rows;
        for (const auto &[label, text] : note.detailsAs<Thoughts>().labelled())
            rows.append(labelledRow(label, text));
        return rows.join('\n');
    }
    QStringList lines{note.text};
    for (const QString &url : note.detailsAs<UnseenLinksNote>().urls) {
        if (!note.text.contains(url))
            lines.append(url);
    }
    if (note.kind == Note::Kind::SearchFallback)
        lines.append(Tr::tr("Choose another provider with --searxng URL, BRAVE_API_KEY or SERPAPI_API_KEY."));
    return labelledRow(noteLabel(note.kind), lines.join('\n'));
}

/// Nodes of a graph run side by side, so their lines say whose they are.
static QString nodeMark(const EffectKey &effect)
{
    const std::optional<int> node = graph::nodeOfEffect(effect);
    return node ? Tr::tr("(node %1) ").arg(*node) : QString();
}

static QString commandRow(const EffectKey &effect, const CommandCall &call)
{
    const QJsonObject &args = call.args;
    if (call.name == "tell_user")
        return labelledRow(Tr::tr("Message"), args["content"].toString());
    if (call.name == "run_check")
        return labelledRow(Tr::tr("Check"), args["command"].toString());
    QStringList words{nodeMark(effect) + call.name};
    for (auto argument = args.begin(); argument != args.end(); ++argument)
        words.append(argument.key() + '='
                     + shortenedForTerminal(QString::fromUtf8(toJsonText(*argument)), 1, 200));
    return labelledRow(Tr::tr("Command"), words.join(' '));
}

static QString resultRow(const EffectKey &effect, const ResultEvent &done)
{
    const QString &name = done.name;
    const QString &whole = done.result.output;
    const QString output =
        nodeMark(effect) + (done.result.ok ? shortenedForTerminal(whole, 20, 2000) : shortenedFailure(whole));
    if (!done.result.ok)
        return labelledRow(done.rejected ? Tr::tr("Rejected") : Tr::tr("Failed"), output);
    if (name == "run_check")
        return labelledRow(Tr::tr("Passed"), output);
    // What these have to say is shown by other events.
    const bool said = name == "task_complete" || name == "tell_user" || name == "ask_user";
    return said ? QString() : labelledRow(Tr::tr("Result"), output);
}

static QString answerRow(const AnswerEvent &answer)
{
    QStringList said{answer.label, answer.text.value_or(Tr::tr("(nobody was there)"))};
    said.removeAll(QString());
    return labelledRow(Tr::tr("You"), said.join(": "));
}

static QString fileRows(const FilesEvent &files)
{
    const QStringList marks{"+ ", "~ ", "- "};
    QStringList lines;
    for (const ListedChange &change : files.changes)
        lines.append(marks.at(std::to_underlying(change.change)) + change.path);
    return lines.isEmpty() ? QString()
                           : labelledRow(Tr::tr("Files"), shortenedForTerminal(lines.join('\n'), 10, 2000));
}

static QString sourceRow(const SourceEvent &source)
{
    const QString page = source.title.simplified() + " <" + source.url + '>';
    return labelledRow(Tr::tr("Source"), page.trimmed());
}

static QString costText(std::optional<double> cost)
{
    return cost ? '$' + QString::number(*cost, 'f', 4) : Tr::tr("price unknown");
}

QString replyRow(const QString &label, const ChatReply &reply)
{
    return labelledRow(label, replyToText(reply));
}

QString replyFigures(const ReplyEvent &call)
{
    if (call.by == Author::User)
        return Tr::tr("reply written by you");
    const ChatReply &reply = call.reply;
    if (reply.finish == Finish::Overflow)
        return Tr::tr("refused as too long");
    return Tr::tr("%L1 tokens in, %L2 out; first token %L3 ms, all %L4 ms; %5")
        .arg(reply.usage.promptTokens)
        .arg(reply.usage.completionTokens)
        .arg(reply.firstTokenMs)
        .arg(reply.totalMs)
        .arg(costText(call.cost));
}

QString usageText(const Spending &step)
{
    const QLocale locale;
    QString text = Tr::tr("calls: %1, tokens: %2 in (%3 cached) and %4 out, %5")
                       .arg(QString::number(step.calls), locale.toString(step.usage.promptTokens),
                            locale.toString(step.usage.cachedTokens),
                            locale.toString(step.usage.completionTokens), costText(step.knownCost()));
    if (step.usage.estimated)
        text += Tr::tr(" (estimated)");
    return labelledRow(Tr::tr("Used"), text);
}

static QString runEndText(const EndEvent &end)
{
    return Tr::tr("\n%1 (steps: %2, tokens: %3, %4)\n")
               .arg(statusText(end.status), QString::number(end.steps), QLocale().toString(end.tokens),
                    costText(end.cost))
           + (end.status == RunStatus::Finished
                  ? labelledRow(Tr::tr("Answer"), end.answer.value_or(QString()))
                  : labelledRow(Tr::tr("Reason"), end.reason));
}

QString eventText(const Event &event)
{
    return event.visit(
        [&](const RunEvent &start) { return runStartText(event.run, start); },
        [](const MessageEvent &message) {
            return message.rewind ? rewindTitle(*message.rewind) : labelledRow(Tr::tr("You"), message.text);
        },
        [](const AgentEvent &change) { return agentRows(change.agent); },
        [&](const RequestEvent &request) {
            return event.effect.isInsideCommand() ? QString() : requestLine(event.step, request);
        },
        [](const RequestEditedEvent &edit) {
            return labelledRow(Tr::tr("Note"), edit.lasting ? Tr::tr("The prompt has your lasting edits.")
                                                            : Tr::tr("The prompt was edited."));
        },
        [](const ReplyEvent &call) {
            if (call.by == Author::Model)
                return QString();
            return labelledRow(Tr::tr("Note"), call.edited ? Tr::tr("You edited the reply.")
                                                           : Tr::tr("You wrote the reply."));
        },
        [](const Note &note) { return noteRows(note); },
        [&](const CommandEvent &command) { return commandRow(event.effect, command.call); },
        [&](const ResultEvent &done) { return resultRow(event.effect, done); },
        [](const SourceEvent &page) { return sourceRow(page); },
        [](const AnswerEvent &answer) { return answerRow(answer); },
        [](const FilesEvent &files) { return fileRows(files); },
        [](const EndEvent &end) { return runEndText(end); },
        [](const OneOf<OptionsEvent, ValueEvent, ReleasedEvent, HeldEvent, DecisionEvent, SuspendedEvent,
                       EmbeddingEvent, CheckpointEvent, ToolsEvent> auto &) { return QString(); });
}

static QString heldCommandText(const Hold &hold)
{
    const CommandPreview &preview = hold.preview;
    const bool hasDiff = preview.kind == CommandPreview::Kind::Diff && !preview.text.isEmpty();
    QStringList rows{Tr::tr("Waiting for you: %1 (%2)")
                         .arg(nodeMark(hold.effect) + hold.call.name, nameOf(hold.commandClass))};
    for (const ArgumentSpec &argument : hold.spec.arguments) {
        const QString value = toDisplayText(hold.call.args[argument.name]);
        const bool previewed =
            hasDiff ? argument.type == ArgumentSpec::Type::Text : !value.isEmpty() && value == preview.text;
        if (hold.call.args.contains(argument.name) && !previewed)
            rows.append(labelledRow(argument.name, value));
    }
    if (!preview.text.isEmpty())
        rows.append(labelledRow(hasDiff ? Tr::tr("Change") : Tr::tr("Code"), preview.text));
    if (!preview.warning.isEmpty())
        rows.append(labelledRow(Tr::tr("Warning"), preview.warning));
    return rows.join('\n');
}

static QString heldThingText(const Hold &hold)
{
    switch (hold.kind) {
    case Hold::Kind::Command:
        return heldCommandText(hold);
    case Hold::Kind::Agent:
        return Tr::tr("Waiting for you: the drafted agent") + '\n' + agentRows(hold.agent);
    case Hold::Kind::Question:
        return Tr::tr("Waiting for you: a question") + '\n'
               + (hold.consultation.topic == "instructions"
                      ? labelledRow(Tr::tr("Text"), hold.consultation.subject["text"].toString()) + '\n'
                      : QString())
               + labelledRow(Tr::tr("Question"), hold.question);
    case Hold::Kind::Reply:
        return Tr::tr("Waiting for you: the reply (%1)").arg(hold.request.purpose) + '\n'
               + labelledRow(Tr::tr("Reply"), replyToText(hold.reply));
    case Hold::Kind::Request:
        break;
    }
    return hold.breakpoint.isEmpty()
               ? Tr::tr("Waiting for you: the prompt is in your editor. Save and close it to send.")
               : Tr::tr("Waiting for you: the request (%1)").arg(hold.request.purpose);
}

QString holdText(const Hold &hold)
{
    return hold.breakpoint.isEmpty()
               ? heldThingText(hold)
               : heldThingText(hold) + '\n' + labelledRow(Tr::tr("Breakpoint"), hold.breakpoint);
}

} // namespace reins::cli
