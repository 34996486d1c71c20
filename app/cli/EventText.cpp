#include "cli/EventText.h"

#include "agent/FigureText.h"
#include "chat/ReplyText.h"
#include "commands/Registry.h"
#include "projection/Presenter.h"
#include "strategies/Registry.h"
#include "strategies/graph/Plan.h"
#include "util/Json.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QLocale>

namespace reins::cli {

OrderedJson eventJson(const Event &event)
{
    OrderedJson json{{"type", nameOf(event.type())}, {"run", event.run}, {"step", event.step}};
    const QJsonObject data = event.toJson();
    for (auto field = data.begin(); field != data.end(); ++field)
        json[field.key().toStdString()] = toOrderedJson(*field);
    return json;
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

static QString rowsOf(const QList<Passage> &passages)
{
    QStringList rows;
    for (const Passage &passage : passages)
        rows.append(labelledRow(passage.label, passage.text));
    return rows.join('\n');
}

static QString runStartText(const Event &event, const RunEvent &start)
{
    const QString &run = event.run;
    const RunOptions &options = *start.options;
    QString heading = (start.resumed ? Tr::tr("Resuming run %1") : Tr::tr("Run %1")).arg(run);
    if (!start.parent.isEmpty())
        heading = Tr::tr("Run %1, forked from %2 at step %3")
                      .arg(run, start.parent, QString::number(start.forkStep));
    // Its model is not known until its first call.
    if (options.isProgram())
        return QStringList{heading, labelledRow(Tr::tr("Program"), options.program.commandLine()),
                           labelledRow(Tr::tr("Workspace"), options.workspace)}
            .join('\n');
    return QStringList{heading, rowsOf(present(event)),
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

/// Nodes of a graph run side by side, so their lines say whose they are.
static QString nodeMark(const EffectKey &effect)
{
    const std::optional<int> node = graph::nodeOfEffect(effect);
    return node ? Tr::tr("(node %1) ").arg(*node) : QString();
}

static QString commandRow(const EffectKey &effect, const CommandCall &call)
{
    const QJsonObject &args = call.args;
    const CommandTraits::Role role = builtInTraits(call.name).role;
    if (role == CommandTraits::Role::Tell)
        return labelledRow(Tr::tr("Message"), chiefArgumentOf(args));
    if (role == CommandTraits::Role::Check)
        return labelledRow(Tr::tr("Check"), chiefArgumentOf(args));
    QStringList words{nodeMark(effect) + call.name};
    for (auto argument = args.begin(); argument != args.end(); ++argument)
        words.append(argument.key() + '='
                     + shortenedForTerminal(QString::fromUtf8(toJsonText(*argument)), 1, 200));
    return labelledRow(Tr::tr("Command"), words.join(' '));
}

static QString resultRow(const EffectKey &effect, const ResultEvent &done)
{
    const CommandTraits traits = builtInTraits(done.name);
    const QString &whole = done.result.output;
    const QString output =
        nodeMark(effect) + (done.result.ok ? shortenedForTerminal(whole, 20, 2000) : shortenedFailure(whole));
    if (!done.result.ok)
        return labelledRow(done.rejected ? Tr::tr("Rejected") : Tr::tr("Failed"), output);
    if (traits.role == CommandTraits::Role::Check)
        return labelledRow(Tr::tr("Passed"), output);
    // What these have to say is shown by other events.
    return traits.speaksToUser() ? QString() : labelledRow(Tr::tr("Result"), output);
}

static QString missedRows(const CommandResult &result)
{
    QStringList options;
    for (const QString &host : result.missedHosts)
        options.append("--sandbox-host " + host);
    for (const QString &folder : result.missedFolders)
        options.append("--read-dir " + folder);
    return options.isEmpty()
               ? QString()
               : QString(u'\n'
                         + labelledRow(
                             Tr::tr("Sandbox"),
                             Tr::tr("To grant what it missed, resume with %1").arg(options.join(u' '))));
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

static QString runEndText(const Event &event, const EndEvent &end)
{
    return Tr::tr("\n%1 (steps: %2, tokens: %3, %4)\n")
               .arg(statusText(end.status), QString::number(end.steps), QLocale().toString(end.tokens),
                    costText(end.cost))
           + rowsOf(present(event));
}

static QString noteRows(const Event &event, const Note &note)
{
    QList<Passage> passages = present(event);
    if (note.kind == Note::Kind::SearchFallback)
        passages.append(
            {{}, Tr::tr("Choose another provider with --searxng URL, BRAVE_API_KEY or SERPAPI_API_KEY.")});
    return rowsOf(passages);
}

static QString fileRows(const Event &event)
{
    QList<Passage> passages = present(event);
    for (Passage &passage : passages)
        passage.text = shortenedForTerminal(passage.text, 10, 2000);
    return rowsOf(passages);
}

QString eventText(const Event &event)
{
    return event.visit(
        [&](const RunEvent &start) { return runStartText(event, start); },
        [&](const MessageEvent &message) {
            return message.rewind ? rewindTitle(*message.rewind) : rowsOf(present(event));
        },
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
        [&](const Note &note) { return noteRows(event, note); },
        [&](const CommandEvent &command) { return commandRow(event.effect, command.call); },
        [&](const ResultEvent &done) {
            const QString hint = done.hiddenIn.isEmpty()
                                     ? QString()
                                     : QString(u' ' + Tr::tr("--reveal PATH shows those of a file."));
            return resultRow(event.effect, done) + missedRows(done.result)
                   + (done.hidden.isEmpty()
                          ? QString()
                          : QString(u'\n' + labelledRow(Tr::tr("Hidden"), hiddenSecretsText(done) + hint)));
        },
        [](const DecisionEvent &) { return QString(); },
        // The question was shown when it was asked.
        [&](const AnswerEvent &answer) {
            return rowsOf(present(event).mid(answer.question.trimmed().isEmpty() ? 0 : 1));
        },
        [&](const FilesEvent &) { return fileRows(event); },
        [&](const EndEvent &end) { return runEndText(event, end); },
        [&](const auto &) { return rowsOf(present(event)); });
}

static QString heldCommandText(const EffectKey &effect, const HeldCommand &held)
{
    const CommandPreview &preview = held.preview;
    const bool hasDiff = preview.kind == CommandPreview::Kind::Diff && !preview.text.isEmpty();
    QStringList rows{
        Tr::tr("Waiting for you: %1 (%2)").arg(nodeMark(effect) + held.call.name, nameOf(held.commandClass))};
    if (held.escalation)
        rows.append(labelledRow(Tr::tr("Asks"), held.escalation->question));
    for (const ArgumentSpec &argument : held.spec.arguments) {
        const QString value = toDisplayText(held.call.args[argument.name]);
        const bool previewed =
            hasDiff ? argument.type == ArgumentSpec::Type::Text : !value.isEmpty() && value == preview.text;
        if (held.call.args.contains(argument.name) && !previewed)
            rows.append(labelledRow(argument.name, value));
    }
    if (!preview.text.isEmpty())
        rows.append(labelledRow(hasDiff ? Tr::tr("Change") : Tr::tr("Code"), preview.text));
    if (!preview.warning.isEmpty())
        rows.append(labelledRow(Tr::tr("Warning"), preview.warning));
    return rows.join('\n');
}

static QString heldQuestionText(const Consultation &asked)
{
    QStringList rows{Tr::tr("Waiting for you: a question")};
    if (asked.topic == "instructions")
        rows.append(labelledRow(Tr::tr("Text"), asked.subject["text"].toString()));
    rows.append(labelledRow(Tr::tr("Question"), asked.question));
    return rows.join('\n');
}

static QString heldThingText(const Hold &hold)
{
    return std::visit(
        Overloaded{
            [&](const HeldCommand &held) { return heldCommandText(hold.effect, held); },
            [](const Consultation &asked) { return heldQuestionText(asked); },
            [](const AgentProfile &draft) -> QString {
                return Tr::tr("Waiting for you: the drafted agent") + '\n' + rowsOf(present(draft));
            },
            [](const HeldReply &held) -> QString {
                return Tr::tr("Waiting for you: the reply (%1)").arg(held.exchange.request().purpose) + '\n'
                       + replyRow(Tr::tr("Reply"), *held.exchange.reply());
            },
            [&](const HeldRequest &held) {
                return hold.breakpoint.isEmpty()
                           ? Tr::tr(
                                 "Waiting for you: the prompt is in your editor. Save and close it to send.")
                           : Tr::tr("Waiting for you: the request (%1)").arg(held.exchange.original.purpose);
            }},
        hold.subject);
}

QString holdText(const Hold &hold)
{
    return hold.breakpoint.isEmpty()
               ? heldThingText(hold)
               : heldThingText(hold) + '\n' + labelledRow(Tr::tr("Breakpoint"), hold.breakpoint);
}

} // namespace reins::cli
