#include "ui/timeline/TimelineEntry.h"

#include "agent/RunStatus.h"
#include "commands/Registry.h"
#include "projection/Presenter.h"
#include "projection/RequestIndex.h"
#include "strategies/Registry.h"
#include "ui/common/StatusText.h"
#include "ui/timeline/CodeEntries.h"
#include "ui/timeline/StyledCursor.h"
#include "ui/workspace/Picture.h"
#include "util/Json.h"
#include "util/Tr.h"
#include "workspace/Diff.h"

namespace reins {

using Level = TimelineEntry::Level;
using PartStyle = TimelinePart::Style;
using CommandRole = CommandTraits::Role;

static constexpr qsizetype mostFilesListed = 20;

static void addPart(QList<TimelinePart> &parts, PartStyle style, const QString &label, const QString &text)
{
    if (!text.trimmed().isEmpty())
        parts.append({style, label, text});
}

static void addMarkdown(QList<TimelinePart> &parts, PartStyle style, const QString &label,
                        const QString &text)
{
    if (!text.trimmed().isEmpty())
        parts.append({.style = style, .label = label, .text = text, .isMarkdown = true});
}

static void addFilesLeftOut(QList<TimelinePart> &parts, qsizetype files)
{
    if (files > mostFilesListed)
        parts.append({PartStyle::Muted, {}, Tr::tr("and %L1 more").arg(files - mostFilesListed)});
}

QString TimelineEntry::plainText() const
{
    QStringList heading{title, detail, state, spending};
    heading.removeAll(QString());
    QStringList lines{heading.join(" · ")};
    for (const TimelinePart &part : parts)
        lines.append(part.label.isEmpty() ? part.text : part.label + ": " + part.text);
    return lines.join('\n');
}

TimelineEntry userEntry(const QString &title, const QString &text)
{
    return {.level = Level::Section, .title = title, .tone = Tone::Accent, .parts = {{.text = text}}};
}

TimelineEntry taskEntry(const RunOptions &options)
{
    if (options.isProgram())
        return {.level = Level::Section,
                .title = Tr::tr("Recording"),
                .parts = {sourceCodePart(options.program.commandLine(), "sh")}};
    const StrategyGuide &guide = guideFor(options.strategy);
    TimelineEntry entry = userEntry(guide.taskLabel, options.task);
    if (!guide.hasAgent)
        entry.detail = Tr::tr("Strategy: %1").arg(guide.title);
    addPart(entry.parts, PartStyle::Code, Tr::tr("Check"), options.check);
    return entry;
}

TimelineEntry agentEntry(const AgentProfile &agent, const QString &detail)
{
    TimelineEntry entry{.level = Level::Section,
                        .title = agent.name.isEmpty() ? Tr::tr("Goals") : agent.name,
                        .detail = detail};
    addPart(entry.parts, PartStyle::Prose, Tr::tr("Role"), agent.role);
    for (qsizetype i = 0; i < agent.goals.size(); ++i)
        addPart(entry.parts, PartStyle::Prose, Tr::tr("Goal %1").arg(i + 1), agent.goals[i]);
    return entry;
}

TimelineEntry asideEntry(const QString &title, const QString &detail)
{
    return {.level = Level::Aside, .title = title, .tone = Tone::Muted, .detail = detail};
}

static QString activityOf(const QString &purpose)
{
    if (purpose == "setup")
        return Tr::tr("Drafting the agent");
    if (purpose == "self-review")
        return Tr::tr("Reviewing its own proposal");
    if (purpose == "plan")
        return Tr::tr("Planning");
    if (purpose == "explain")
        return Tr::tr("Explaining the plan");
    if (purpose == "summary")
        return Tr::tr("Summarising older steps");
    if (purpose == "evaluate")
        return Tr::tr("Judging the episode");
    if (purpose == "improve")
        return Tr::tr("Improving the prompt");
    return Tr::tr("Model call: %1").arg(purpose);
}

TimelineEntry requestEntry(const Event &event, const QString &purpose, bool repeated)
{
    TimelineEntry entry = asideEntry(activityOf(purpose));
    if (opensStep(purpose)) {
        entry = {.level = Level::Section,
                 .title = (repeated ? Tr::tr("Step %1, again") : Tr::tr("Step %1")).arg(event.step),
                 .detail = purpose == "step" ? QString() : purpose};
    }
    if (const QString role = codeRoleTitle(purpose); !role.isEmpty())
        entry = {.title = role};
    entry.state = Tr::tr("thinking…");
    entry.request = event.seq;
    return entry;
}

TimelineEntry noteEntry(const Note &note)
{
    const Note::Kind kind = note.kind;
    const QString &text = note.text;
    if (kind == Note::Kind::Summary)
        return {.level = Level::Aside,
                .title = Tr::tr("The running summary was renewed"),
                .tone = Tone::Muted,
                .parts = {{PartStyle::Folded, Tr::tr("Summary"), text}}};
    if (kind == Note::Kind::SearchFallback)
        return {.title = Tr::tr("Searched Wikipedia instead"),
                .tone = Tone::Warning,
                .parts = {{.text = text},
                          {.style = PartStyle::Link,
                           .text = Tr::tr("Choose search provider"),
                           .link = "settings:search"}}};
    TimelineEntry entry{.title = Tr::tr("Note"), .tone = Tone::Muted};
    if (kind == Note::Kind::SelfReview)
        entry = {.title = Tr::tr("Self-review")};
    else if (kind == Note::Kind::Unusable)
        entry = {.title = Tr::tr("The reply could not be used"), .tone = Tone::Warning};
    else if (kind == Note::Kind::Warning)
        entry = {.title = Tr::tr("Warning"), .tone = Tone::Warning};
    else if (kind == Note::Kind::UnseenLinks)
        entry = {.title = Tr::tr("Unchecked addresses"), .tone = Tone::Warning};
    addPart(entry.parts, PartStyle::Prose, {}, text);
    return entry;
}

TimelineEntry questionEntry(const QString &question)
{
    return {.title = Tr::tr("Asks you"),
            .parts = {{.style = PartStyle::Speech, .text = question, .isMarkdown = true}}};
}

TimelinePart sourceCodePart(const QString &code, const QString &language)
{
    return {.style = PartStyle::Source, .text = code, .language = language};
}

/// Takes the arguments that it shows.
static void showAsDiff(TimelineEntry &edit, QJsonObject &args)
{
    constexpr qsizetype longestDiffed = 50'000;
    const QString old = args.value("old").toString();
    const QString replacement = args.value("new").toString();
    if (const QString text = args.value("text").toString(); !text.trimmed().isEmpty()) {
        edit.parts.append(sourceCodePart(args.take("text").toString(),
                                         args.value("filename").toString().section(u'.', -1)));
    } else if (old != replacement && old.size() + replacement.size() < longestDiffed) {
        const auto lines = [](const QString &part) {
            return QString(part.isEmpty() || part.endsWith(u'\n') ? part : QString(part + u'\n')).toUtf8();
        };
        edit.parts.append(
            sourceCodePart(unifiedDiff(lines(old), lines(replacement), {}).section(u'\n', 3), "diff"));
        args.remove("old");
        args.remove("new");
    }
}

TimelineEntry commandEntry(const QString &name, QJsonObject args)
{
    const CommandTraits traits = builtInTraits(name);
    const CommandRole role = traits.role;
    if (role == CommandRole::Ask)
        return questionEntry(chiefArgumentOf(args));
    if (role == CommandRole::Tell) {
        return {.title = Tr::tr("Tells you"),
                .parts = {{.style = PartStyle::Speech, .text = chiefArgumentOf(args), .isMarkdown = true}}};
    }
    TimelineEntry entry{
        .title = traits.verb.isEmpty() ? name : traits.verb, .command = name, .state = Tr::tr("running…")};
    if (role == CommandRole::Check)
        entry.title = Tr::tr("Check");
    if (traits.shown == CommandTraits::Shown::AsDiff)
        showAsDiff(entry, args);
    const bool isBrief = traits.shown == CommandTraits::Shown::OneLine;
    QStringList keys = args.keys();
    // Keys come sorted, which would put an edit's new text before its old.
    if (keys.removeOne("old"))
        keys.prepend("old");
    for (const QString &key : std::as_const(keys)) {
        const QString text = toDisplayText(args[key]);
        const bool names =
            key == "filename" || key == "url" || key == "command" || key == "pattern" || args.size() == 1;
        if (names && fitsOnALine(text))
            entry.detail.prepend(text);
        else if (isBrief && fitsOnALine(text))
            entry.detail += QString("  %1 %2").arg(key, text);
        else
            addPart(entry.parts, PartStyle::Code, key, text);
    }
    entry.detail = entry.detail.trimmed();
    return entry;
}

static void addSearchResults(TimelineEntry &search, const QJsonArray &results, const QString &output)
{
    constexpr qsizetype mostListed = 5;
    const QString provider = results.first()["provider"].toString();
    search.state =
        Tr::tr("%1 from %2, %3")
            .arg(results.size() == 1 ? Tr::tr("1 result") : Tr::tr("%1 results").arg(results.size()),
                 provider, search.state);
    for (qsizetype i = 0; i < std::min(results.size(), mostListed); ++i) {
        const QJsonObject result = results[i].toObject();
        search.parts.append({PartStyle::Cited, Tr::tr("Result %1").arg(i + 1),
                             result["title"].toString().simplified() + '\n' + result["href"].toString()});
    }
    addPart(search.parts, PartStyle::Folded, Tr::tr("In full"), output);
    for (TimelinePart &part : search.parts)
        part.isDetail = true;
}

/// The arguments become the agent's turn, and the output the sub-agent's.
static void addSubAgentTurns(TimelineEntry &chat, const QJsonObject &data, const QString &output,
                             const QString &agent)
{
    const QString name = data["name"].toString();
    const bool isNew = std::ranges::any_of(chat.parts, [](const TimelinePart &argument) {
        return argument.label == "task" || argument.label == "prompt";
    });
    QList<TimelinePart> turns;
    for (const TimelinePart &argument : std::as_const(chat.parts)) {
        if (argument.label == "task")
            turns.prepend({PartStyle::Muted, Tr::tr("Task"), argument.text});
        else if (argument.label == "prompt" || argument.label == "message")
            turns.append({PartStyle::Prose, agent, argument.text});
    }
    // A new sub-agent's reply follows a line that gives its key.
    addPart(turns, PartStyle::Speech, name, isNew ? output.section('\n', 1) : output);
    chat.detail = Tr::tr("%1, key %2").arg(name, toDisplayText(data["key"]));
    chat.parts = turns;
}

TimelinePart answerPart(const AnswerEvent &answer)
{
    if (!answer.text)
        return {.style = PartStyle::Muted, .text = Tr::tr("Left for the agent to decide")};
    QStringList said{answer.label, *answer.text};
    said.removeAll(QString());
    return {.label = Tr::tr("You"), .text = said.join(": ")};
}

static void addCheckResult(TimelineEntry &check, bool passed, const QString &output, const QString &took)
{
    if (passed) {
        check.state = Tr::tr("passed in %1").arg(took);
        check.stateTone = Tone::Good;
    }
    addPart(check.parts, passed ? PartStyle::Folded : PartStyle::Code, Tr::tr("Output"), output);
}

TimelinePart sourcePart(const SourceEvent &source, qint64 seq)
{
    const QString title = source.title.simplified();
    return {.style = PartStyle::Link,
            .label = Tr::tr("Page"),
            .text = title.isEmpty() ? source.url : title,
            .link = "source:" + QString::number(seq)};
}

QList<TimelinePart> pictureParts(const QList<Picture> &pictures)
{
    QList<TimelinePart> parts;
    for (const Picture &picture : pictures)
        parts.append({.style = PartStyle::Muted,
                      .label = Tr::tr("Picture"),
                      .text = picture.caption(),
                      .picture = '#' + picture.id});
    return parts;
}

static TimelinePart offerToAllow(const QString &host)
{
    return {.style = PartStyle::Link,
            .label = Tr::tr("Host"),
            .text = Tr::tr("Allow %1").arg(host),
            .link = timelineLink("allow", host)};
}

void addResult(TimelineEntry &command, const ResultEvent &result, const QString &agent)
{
    const QString &output = result.result.output;
    if (result.rejected) {
        command.state = Tr::tr("rejected");
        command.stateTone = Tone::Warning;
        addPart(command.parts, PartStyle::Prose, Tr::tr("Feedback"), output);
        return;
    }
    const bool ok = result.result.ok;
    const QString took = durationText(result.ms);
    command.state = (ok ? Tr::tr("done in %1") : Tr::tr("failed after %1")).arg(took);
    command.stateTone = ok ? Tone::Muted : Tone::Bad;

    const CommandTraits traits = builtInTraits(result.name);
    const CommandRole role = traits.role;
    const QJsonObject &data = result.result.data;
    if (const QJsonArray results = data["results"].toArray();
        role == CommandRole::Search && !results.isEmpty())
        addSearchResults(command, results, output);
    else if (role == CommandRole::Check)
        addCheckResult(command, ok, output, took);
    else if (ok && role == CommandRole::SubAgentTurn)
        addSubAgentTurns(command, data, output, agent);
    else if (ok && role == CommandRole::Digest)
        addMarkdown(command.parts, PartStyle::Prose, Tr::tr("Found"), output);
    else if (traits.shown == CommandTraits::Shown::LastLines)
        addPart(command.parts, PartStyle::Tail, {}, output);
    else if (ok && traits.shown != CommandTraits::Shown::Whole)
        command.parts.append(
            {.style = PartStyle::Code, .label = Tr::tr("Result"), .text = output, .isDetail = true});
    else
        addPart(command.parts, PartStyle::Code, Tr::tr("Result"), output);
    if (!ok && !output.trimmed().isEmpty())
        command.parts.last().showsEnd = true;
    command.parts += pictureParts(result.result.pictures);
    if (!result.result.refusedHost.isEmpty())
        command.parts.append(offerToAllow(result.result.refusedHost));
    for (const QString &host : result.result.missedHosts)
        command.parts.append({PartStyle::Link, Tr::tr("Sandbox"), Tr::tr("Let code reach %1").arg(host),
                              timelineLink("reach", host)});
    for (const QString &folder : result.result.missedFolders)
        command.parts.append({PartStyle::Link, Tr::tr("Sandbox"), Tr::tr("Let code read %1").arg(folder),
                              timelineLink("read", folder)});
    addPart(command.parts, PartStyle::Prose, Tr::tr("Hidden"), hiddenSecretsText(result));
    for (const QString &file : result.hiddenIn) {
        command.parts.append({.style = PartStyle::Link,
                              .text = Tr::tr("Show %1 to the model in this run").arg(file),
                              .link = timelineLink("reveal", file)});
    }
}

TimelineEntry endEntry(const EndEvent &end, const QStringList &filesMade, const QList<TimelinePart> &warnings)
{
    const RunStatus status = end.status;
    if (status != RunStatus::Finished) {
        TimelineEntry entry = asideEntry(statusText(status));
        entry.tone = statusTone(status);
        if (const QString &reason = end.reason; fitsOnALine(reason))
            entry.detail = reason;
        else
            addPart(entry.parts, PartStyle::Folded, Tr::tr("Reason"), reason);
        return entry;
    }
    TimelineEntry entry{.level = Level::Section, .title = Tr::tr("Answer"), .tone = Tone::Good};
    addMarkdown(entry.parts, PartStyle::Answer, {}, end.answer.value_or(QString()));
    for (qsizetype i = 0; i < std::min(filesMade.size(), mostFilesListed); ++i)
        entry.parts.append({PartStyle::File, i == 0 ? Tr::tr("Files") : QString(), filesMade[i]});
    addFilesLeftOut(entry.parts, filesMade.size());
    entry.parts += warnings;
    return entry;
}

QList<TimelinePart> turnParts(const PartialTurn &turn)
{
    const Thoughts &thoughts = turn.thoughts;
    QList<TimelinePart> parts;
    addMarkdown(parts, PartStyle::Prose, Tr::tr("Thought"), thoughts.text);
    addMarkdown(parts, PartStyle::Prose, Tr::tr("Reasoning"), thoughts.reasoning);
    addMarkdown(parts, PartStyle::Prose, Tr::tr("Plan"), thoughts.plan);
    addMarkdown(parts, PartStyle::Prose, Tr::tr("Criticism"), thoughts.criticism);
    addMarkdown(parts, PartStyle::Speech, Tr::tr("Says"), thoughts.speak);
    addPart(parts, PartStyle::Code, Tr::tr("Action"), turn.action);
    addPart(parts, PartStyle::Code, Tr::tr("Calls"), turn.calls);
    addMarkdown(parts, PartStyle::Speech, Tr::tr("Answer"), turn.answer);
    return parts;
}

QList<TimelinePart> changeParts(const FilesEvent &files, qint64 seq)
{
    QList<TimelinePart> parts;
    for (const ListedChange &change : files.changes.mid(0, mostFilesListed)) {
        const bool isFile = change.kind == FileState::Kind::File;
        if (change.change == ListedChange::Change::Deleted) {
            parts.append({PartStyle::Muted, Tr::tr("Deleted"), change.path});
        } else {
            parts.append({isFile ? PartStyle::File : PartStyle::Prose,
                          change.change == ListedChange::Change::Added ? Tr::tr("Added") : Tr::tr("Changed"),
                          change.path});
            if (isFile && isPictureName(change.path))
                parts.last().picture = QString::number(seq) + '/' + change.path;
        }
    }
    addFilesLeftOut(parts, files.changes.size());
    for (const RefMove &move : files.refs.mid(0, mostFilesListed))
        parts.append({.label = Tr::tr("Git"), .text = refMoveText(move)});
    return parts;
}

} // namespace reins
