#include "projection/Presenter.h"

#include "util/Json.h"

namespace reins {

using Passages = QList<Passage>;
using PassageStyle = Passage::Style;

QList<Passage> present(const AgentProfile &agent)
{
    Passages passages{{Tr::tr("Agent"), agent.name}, {Tr::tr("Role"), agent.role}};
    for (qsizetype i = 0; i < agent.goals.size(); ++i)
        passages.append({Tr::tr("Goal %1").arg(i + 1), agent.goals[i]});
    for (const QString &constraint : agent.constraints)
        passages.append({Tr::tr("Constraint"), constraint});
    passages.removeIf([](const Passage &passage) { return passage.text.isEmpty(); });
    return passages;
}

static QString noteLabel(Note::Kind kind)
{
    using Kind = Note::Kind;
    static const QMap<Kind, QString> labels{
        {Kind::Plan, Tr::tr("Plan")},           {Kind::Explanation, Tr::tr("Explanation")},
        {Kind::CodeTask, Tr::tr("Task")},       {Kind::CodeInstructions, Tr::tr("Steps")},
        {Kind::CodeProgram, Tr::tr("Program")}, {Kind::CodeReview, Tr::tr("Review")},
        {Kind::SelfReview, Tr::tr("Review")},   {Kind::Claim, Tr::tr("Claim")},
        {Kind::Verdict, Tr::tr("Verdict")},     {Kind::Lessons, Tr::tr("Lessons")},
        {Kind::Unusable, Tr::tr("Unusable")},   {Kind::Warning, Tr::tr("Warning")},
        {Kind::Summary, Tr::tr("Summary")},     {Kind::SearchFallback, Tr::tr("Search")},
        {Kind::UnseenLinks, Tr::tr("Unseen")}};
    return labels.value(kind, Tr::tr("Note"));
}

static Passages presentNote(const Note &note)
{
    if (note.kind == Note::Kind::Thoughts) {
        Passages thoughts;
        for (const auto &[label, text] : note.detailsAs<Thoughts>().labelled())
            thoughts.append({label, text});
        return thoughts;
    }
    QStringList lines{note.text};
    for (const QString &url : note.detailsAs<UnseenLinksNote>().urls) {
        if (!note.text.contains(url))
            lines.append(url);
    }
    return {{noteLabel(note.kind), lines.join('\n'),
             note.kind == Note::Kind::CodeProgram ? PassageStyle::Code : PassageStyle::Prose}};
}

static Passages presentReply(const ReplyEvent &call)
{
    const QString label = call.by == Author::User ? Tr::tr("Reply by the user (%1)") : Tr::tr("Reply (%1)");
    return {{Tr::tr("Thinking"), call.reply.reasoning}, {label.arg(call.purpose), replyTextOf(call.reply)}};
}

static Passages presentResult(const ResultEvent &done, const QString &branch)
{
    const CommandResult &result = done.result;
    const QString fault = done.rejected ? Tr::tr("Rejected %1") : Tr::tr("Failure of %1");
    return {{(result.ok ? Tr::tr("Result of %1") : fault).arg(done.name + branch),
             result.output.trimmed().isEmpty() ? Tr::tr("(nothing)") : result.output,
             result.ok ? PassageStyle::Code : PassageStyle::Failure},
            {Tr::tr("Hidden"), hiddenSecretsText(done)}};
}

static Passages presentAnswer(const AnswerEvent &answer, const QString &user)
{
    QStringList said{answer.label, answer.text.value_or(Tr::tr("(nobody was there)"))};
    said.removeAll(QString());
    return {{Tr::tr("Question"), answer.question}, {user, said.join(": ")}};
}

static Passages presentFiles(const FilesEvent &files)
{
    const QStringList marks{"+ ", "~ ", "- "};
    QStringList lines;
    for (const ListedChange &change : files.changes)
        lines.append(marks.at(std::to_underlying(change.change)) + change.path);
    for (const FolderMove &move : files.moves) {
        if (move.from != move.to)
            lines.append(marks.at(1) + Tr::tr("%1, moved from %2").arg(move.to, move.from));
    }
    QStringList refs;
    std::ranges::transform(files.refs, std::back_inserter(refs), refMoveText);
    return {{Tr::tr("Files"), lines.join('\n'), PassageStyle::Code}, {Tr::tr("Git"), refs.join('\n')}};
}

QList<Passage> present(const Event &event, const QString &user)
{
    // The branches of a plan run side by side, so each says whose it is.
    const QString branch =
        event.effect.isInBranch() ? QString(" (" + event.effect.branch() + ')') : QString();
    Passages passages = event.visit(
        [](const RunEvent &start) {
            return Passages{{Tr::tr("Task"), start.options->task}} + present(start.options->agent);
        },
        [](const AgentEvent &change) { return present(change.agent); },
        [&](const MessageEvent &message) {
            return Passages{{message.rewind ? rewindTitle(*message.rewind) : user, message.text}};
        },
        [](const ReplyEvent &call) { return presentReply(call); },
        [](const Note &note) { return presentNote(note); },
        [&](const CommandEvent &command) {
            const QJsonObject &args = command.call.args;
            return Passages{{Tr::tr("Command %1").arg(command.call.name + branch),
                             args.isEmpty() ? Tr::tr("(no arguments)") : argumentsTextOf(args),
                             PassageStyle::Code}};
        },
        [&](const DecisionEvent &decision) {
            return Passages{{Tr::tr("Arguments as the user edited them") + branch,
                             argumentsTextOf(decision.args.value_or(QJsonObject())), PassageStyle::Code}};
        },
        [&](const ResultEvent &done) { return presentResult(done, branch); },
        [](const SourceEvent &page) {
            return Passages{
                {Tr::tr("Source"), QString(page.title.simplified() + " <" + page.url + '>').trimmed()}};
        },
        [&](const AnswerEvent &answer) { return presentAnswer(answer, user); },
        [](const FilesEvent &files) { return presentFiles(files); },
        [](const EndEvent &end) {
            return Passages{{Tr::tr("Answer"), end.answer.value_or(QString())},
                            {Tr::tr("Reason"), end.reason}};
        },
        // A request's messages stay in the journal, and the rest keep the engine's books.
        [](const OneOf<RequestEvent, RequestEditedEvent, OptionsEvent, ValueEvent, ReleasedEvent, HeldEvent,
                       SuspendedEvent, EmbeddingEvent, CheckpointEvent, ToolsEvent, DiscardedEvent,
                       PictureEvent> auto &) { return Passages(); });
    passages.removeIf([](const Passage &passage) { return passage.text.trimmed().isEmpty(); });
    return passages;
}

QString rewindTitle(const RewindDone &rewind)
{
    if (rewind.scope == RewindScope::Rewind)
        return Tr::tr("Undid a rewind");
    if (rewind.scope == RewindScope::Changes)
        return Tr::tr("Undid a change");
    if (rewind.scope == RewindScope::Fork)
        return Tr::tr("Applied a fork");
    if (rewind.scope == RewindScope::Step)
        return Tr::tr("Undid step %1").arg(rewind.step);
    return rewind.step == 0 ? Tr::tr("Rewound to before the run")
                            : Tr::tr("Rewound to the end of step %1").arg(rewind.step);
}

QString refMoveText(const RefMove &move)
{
    const auto brief = [](QString value) {
        return value.startsWith("ref: ") ? value.remove("ref: ").remove("refs/heads/") : value.left(7);
    };
    if (move.name == "refs/stash") {
        const auto count = [](const QString &value) {
            return std::max<qsizetype>(0, value.count(u'\n') - 1);
        };
        return Tr::tr("The number of stashes goes from %1 to %2.")
            .arg(count(move.before))
            .arg(count(move.after));
    }
    QString name = move.name;
    if (name.startsWith("refs/heads/"))
        name = Tr::tr("The branch %1").arg(name.section(u'/', 2));
    else if (name.startsWith("refs/tags/"))
        name = Tr::tr("The tag %1").arg(name.section(u'/', 2));
    if (move.before.isEmpty())
        return Tr::tr("%1 is made at %2.").arg(name, brief(move.after));
    return move.after.isEmpty()
               ? Tr::tr("%1 is deleted. It was at %2.").arg(name, brief(move.before))
               : Tr::tr("%1 moves from %2 to %3.").arg(name, brief(move.before), brief(move.after));
}

QString hiddenSecretsText(const ResultEvent &result)
{
    if (result.hidden.isEmpty())
        return {};
    const QString names = result.hidden.join(", ");
    return result.hiddenIn.isEmpty() ? Tr::tr("The model is not shown these secrets: %1.").arg(names)
                                     : Tr::tr("The model is not shown these secrets of %1: %2.")
                                           .arg(result.hiddenIn.join(", "), names);
}

QString chiefArgumentOf(const QJsonObject &args)
{
    for (const QString &name : QStringList{"filename", "url"}) {
        if (args.value(name).isString())
            return args.value(name).toString();
    }
    return args.isEmpty() ? QString() : toDisplayText(*args.begin());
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
            lines.append(section.readableText() + '\n');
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
