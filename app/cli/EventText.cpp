#include "cli/EventText.h"

#include "core/Json.h"
#include "core/ReplyText.h"
#include "core/Tr.h"
#include "engine/PathChange.h"
#include "strategies/graph/Plan.h"

#include <QLocale>

namespace reins::cli {

QByteArray eventJson(const Event &event)
{
    OrderedJson json;
    json.add("type", nameOf(event.type)).add("run", event.run).add("step", event.step);
    for (auto field = event.data.begin(); field != event.data.end(); ++field)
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

static QString runStartText(const Event &event)
{
    const RunOptions options = RunOptions::fromJson(event.data["options"].toObject());
    QString heading =
        (event.data["resumed"].toBool() ? Tr::tr("Resuming run %1") : Tr::tr("Run %1")).arg(event.run);
    if (event.data.contains("parent")) {
        heading = Tr::tr("Run %1, forked from %2 at step %3")
                      .arg(event.run, event.data["parent"].toString(),
                           QString::number(event.data["fork_step"].toInt()));
    }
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

static QString requestLine(const Event &event)
{
    if (event.insideCommand())
        return {};
    return '\n'
           + Tr::tr("Step %1: asking %2 (%3, %4 tokens)")
                 .arg(QString::number(event.step), event.data["model"].toString(),
                      event.data["purpose"].toString(), QLocale().toString(event.data["tokens"].toInteger()));
}

static QString noteRows(const QJsonObject &note)
{
    const QString kind = note["kind"].toString();
    if (kind != "thoughts") {
        const QHash<QString, QString> labels{{"plan", Tr::tr("Plan")},
                                             {"explanation", Tr::tr("Explanation")},
                                             {"code-task", Tr::tr("Task")},
                                             {"code-instructions", Tr::tr("Steps")},
                                             {"code-program", Tr::tr("Program")},
                                             {"code-review", Tr::tr("Review")},
                                             {"review", Tr::tr("Review")},
                                             {"unusable", Tr::tr("Unusable")},
                                             {"warning", Tr::tr("Warning")},
                                             {"summary", Tr::tr("Summary")},
                                             {"search-fallback", Tr::tr("Search")},
                                             {"unseen-links", Tr::tr("Unseen")}};
        QStringList lines{note["text"].toString()};
        for (const QString &url : toStringList(note["urls"])) {
            if (!lines.first().contains(url))
                lines.append(url);
        }
        if (kind == "search-fallback")
            lines.append(
                Tr::tr("Choose another provider with --searxng URL, BRAVE_API_KEY or SERPAPI_API_KEY."));
        return labelledRow(labels.value(kind, Tr::tr("Note")), lines.join('\n'));
    }
    const QList<std::pair<QString, QString>> fields{{"text", Tr::tr("Thought")},
                                                    {"reasoning", Tr::tr("Reasoning")},
                                                    {"plan", Tr::tr("Plan")},
                                                    {"criticism", Tr::tr("Criticism")},
                                                    {"speak", Tr::tr("Says")}};
    QStringList rows;
    for (const auto &[key, label] : fields) {
        if (const QString text = note[key].toString(); !text.isEmpty())
            rows.append(labelledRow(label, text));
    }
    return rows.join('\n');
}

/// Nodes of a graph run side by side, so their lines say whose they are.
static QString nodeMark(const QString &effect)
{
    const std::optional<int> node = graph::nodeOfEffect(effect);
    return node ? Tr::tr("(node %1) ").arg(*node) : QString();
}

static QString commandRow(const QJsonObject &command)
{
    const QString name = command["name"].toString();
    const QJsonObject args = command["args"].toObject();
    if (name == "tell_user")
        return labelledRow(Tr::tr("Message"), args["content"].toString());
    if (name == "run_check")
        return labelledRow(Tr::tr("Check"), args["command"].toString());
    QStringList words{nodeMark(command["effect"].toString()) + name};
    for (auto argument = args.begin(); argument != args.end(); ++argument)
        words.append(argument.key() + '='
                     + shortenedForTerminal(QString::fromUtf8(toJsonText(*argument)), 1, 200));
    return labelledRow(Tr::tr("Command"), words.join(' '));
}

static QString resultRow(const QJsonObject &result)
{
    const QString name = result["name"].toString();
    const QString whole = result["output"].toString();
    const QString output =
        nodeMark(result["effect"].toString())
        + (result["ok"].toBool() ? shortenedForTerminal(whole, 20, 2000) : shortenedFailure(whole));
    if (!result["ok"].toBool())
        return labelledRow(result["rejected"].toBool() ? Tr::tr("Rejected") : Tr::tr("Failed"), output);
    if (name == "run_check")
        return labelledRow(Tr::tr("Passed"), output);
    // What these have to say is shown by other events.
    const bool said = name == "task_complete" || name == "tell_user" || name == "ask_user";
    return said ? QString() : labelledRow(Tr::tr("Result"), output);
}

static QString answerRow(const QJsonObject &answer)
{
    QStringList said{answer["label"].toString(), answer["text"].toString(Tr::tr("(nobody was there)"))};
    said.removeAll(QString());
    return labelledRow(Tr::tr("You"), said.join(": "));
}

static QString fileRows(const QJsonObject &files)
{
    const QHash<QString, QString> marks{{"added", "+ "}, {"changed", "~ "}, {"deleted", "- "}};
    QStringList lines;
    for (const QJsonValue change : files["changes"].toArray())
        lines.append(marks.value(change["change"].toString()) + change["path"].toString());
    return lines.isEmpty() ? QString()
                           : labelledRow(Tr::tr("Files"), shortenedForTerminal(lines.join('\n'), 10, 2000));
}

static QString sourceRow(const QJsonObject &source)
{
    const QString page = source["title"].toString().simplified() + " <" + source["url"].toString() + '>';
    return labelledRow(Tr::tr("Source"), page.trimmed());
}

static QString costText(std::optional<double> cost)
{
    return cost ? '$' + QString::number(*cost, 'f', 4) : Tr::tr("price unknown");
}

QString replyRow(const QString &label, const QJsonObject &reply)
{
    return labelledRow(label, replyToText(ChatReply::fromJson(reply)));
}

QString replyFigures(const QJsonObject &data)
{
    if (data["by"] == "user")
        return Tr::tr("reply written by you");
    const ChatReply reply = ChatReply::fromJson(data);
    if (reply.finish == Finish::Overflow)
        return Tr::tr("refused as too long");
    return Tr::tr("%L1 tokens in, %L2 out; first token %L3 ms, all %L4 ms; %5")
        .arg(reply.usage.promptTokens)
        .arg(reply.usage.completionTokens)
        .arg(reply.firstTokenMs)
        .arg(reply.totalMs)
        .arg(costText(data.contains("cost") ? std::optional(data["cost"].toDouble()) : std::nullopt));
}

QString usageText(const StepUsage &step)
{
    const QLocale locale;
    QString text = Tr::tr("calls: %1, tokens: %2 in (%3 cached) and %4 out, %5")
                       .arg(QString::number(step.calls), locale.toString(step.usage.promptTokens),
                            locale.toString(step.usage.cachedTokens),
                            locale.toString(step.usage.completionTokens), costText(step.cost));
    if (step.usage.estimated)
        text += Tr::tr(" (estimated)");
    return labelledRow(Tr::tr("Used"), text);
}

static QString runEndText(const QJsonObject &end)
{
    const QString status = end["status"].toString();
    const QHash<QString, QString> headings{{"finished", Tr::tr("Finished")}, {"paused", Tr::tr("Paused")}};
    const QString cost =
        costText(end.contains("cost") ? std::optional(end["cost"].toDouble()) : std::nullopt);
    return Tr::tr("\n%1 (steps: %2, tokens: %3, %4)\n")
               .arg(headings.value(status, Tr::tr("Failed")), QString::number(end["steps"].toInt()),
                    QLocale().toString(end["tokens"].toInteger()), cost)
           + (status == "finished" ? labelledRow(Tr::tr("Answer"), end["answer"].toString())
                                   : labelledRow(Tr::tr("Reason"), end["reason"].toString()));
}

QString eventText(const Event &event)
{
    const QJsonObject &data = event.data;
    switch (event.type) {
    case EventType::Run:
        return runStartText(event);
    case EventType::Message:
        return data.contains("rewind") ? rewindTitle(data["rewind"].toObject())
                                       : labelledRow(Tr::tr("You"), data["text"].toString());
    case EventType::Agent:
        return agentRows(AgentProfile::fromJson(data));
    case EventType::Request:
        return requestLine(event);
    case EventType::RequestEdited:
        return labelledRow(Tr::tr("Note"), data["lasting"].toBool()
                                               ? Tr::tr("The prompt has your lasting edits.")
                                               : Tr::tr("The prompt was edited."));
    case EventType::Reply:
        if (data["by"] != "user")
            return {};
        return labelledRow(Tr::tr("Note"), data["edited"].toBool() ? Tr::tr("You edited the reply.")
                                                                   : Tr::tr("You wrote the reply."));
    case EventType::Note:
        return noteRows(data);
    case EventType::Command:
        return commandRow(data);
    case EventType::Result:
        return resultRow(data);
    case EventType::Source:
        return sourceRow(data);
    case EventType::Answer:
        return answerRow(data);
    case EventType::Files:
        return fileRows(data);
    case EventType::End:
        return runEndText(data);
    default:
        return {};
    }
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
