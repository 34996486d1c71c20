#include "engine/ReplayEffects.h"

#include "core/Arguments.h"
#include "core/Json.h"
#include "core/Tr.h"
#include "engine/StepEffects.h"
#include "llm/TokenCounter.h"
#include "workspace/Diff.h"

#include <QJsonDocument>

namespace reins {

/// What is asked, apart from whom it is asked of and in which dialect.
static QByteArray substanceOf(ChatRequest request)
{
    request.model.clear();
    request.temperature.reset();
    request.maxTokens = 0;
    request.dialect = {};
    return request.body();
}

static QString indentedForReplay(const QByteArray &json)
{
    return QString::fromUtf8(QJsonDocument::fromJson(json).toJson());
}

QString replayedText(const ChatRequest &request)
{
    QString text;
    for (const Message &message : request.messages) {
        text += '[' + message.role() + "]\n" + message.content() + '\n';
        for (const Section &call : message.calls())
            text += "[call " + call.tool + "]\n" + call.text + '\n';
    }
    for (const Tool &tool : request.tools)
        text += "[tool " + tool.name + "]\n" + tool.description + '\n' + indentedForReplay(tool.parameters);
    if (!request.schema.isEmpty())
        text += "[schema]\n" + indentedForReplay(request.schema);
    if (!request.stop.isEmpty())
        text += "[stop]\n" + request.stop.join('\n') + '\n';
    return text;
}

QString replayedText(const CommandCall &call)
{
    return call.name + '\n' + indentedForReplay(toJsonText(call.args));
}

void ReplayedStep::depart(const QString &effect, const QString &summary, const QString &recorded,
                          const QString &today)
{
    if (!report.difference) {
        const QString hunks = unifiedDiff(recorded.toUtf8(), today.toUtf8(), {}).section('\n', 2);
        report.difference =
            ReplayDifference{number, effect, summary,
                             hunks.isEmpty() ? QString() : QString("--- recorded\n+++ today\n" + hunks)};
    }
    throw ReplayStopped();
}

void ReplayedStep::lack(const QString &effect, const QString &summary, const QString &today)
{
    if (finished)
        depart(effect, summary, {}, today);
    throw ReplayStopped();
}

ReplayEffects::ReplayEffects(ReplayedStep &step, QString prefix)
    : m_step(step)
    , m_prefix(std::move(prefix))
{
}

QString ReplayEffects::nextKey(const QString &kind)
{
    return m_prefix + kind + '.' + QString::number(m_counts[kind]++);
}

QJsonObject ReplayEffects::next(const QString &kind, EventType type)
{
    const RecordedEffect recorded = m_step.record.recording.effect(nextKey(kind));
    const Event *event = recorded.find(type);
    return event ? event->data : QJsonObject();
}

Task<ChatReply> ReplayEffects::ask(ChatRequest request)
{
    const QString effect = nextKey(request.purpose);
    const RecordedEffect recorded = m_step.record.recording.effect(effect);
    const Event *proposal = recorded.find(EventType::Request);
    const Event *reply = recorded.find(EventType::Reply);
    if (!proposal || !reply) {
        m_step.lack(effect,
                    Tr::tr("A “%1” request is made that the recording does not have.").arg(request.purpose),
                    replayedText(request));
    }
    // The request as it was proposed: the user's edit of it was no work of the strategy's.
    const ChatRequest before = m_step.journal.request(proposal->run, proposal->seq);
    // An edit that went into a template has become the strategy's work since.
    const Event *edit = recorded.find(EventType::RequestEdited);
    if (substanceOf(before) != substanceOf(request)
        && (!edit || substanceOf(m_step.journal.request(edit->run, edit->seq)) != substanceOf(request))) {
        const QString summary = Tr::tr("The “%1” request differs.").arg(request.purpose);
        if (replayedText(before) != replayedText(request))
            m_step.depart(effect, summary, replayedText(before), replayedText(request));
        m_step.depart(effect, summary, indentedForReplay(substanceOf(before)),
                      indentedForReplay(substanceOf(request)));
    }
    m_step.made.insert(effect);
    ++m_step.report.requests;
    co_return ChatReply::fromJson(reply->data);
}

CommandOutcome ReplayEffects::outcomeOf(const QString &effect, CommandCall call)
{
    const RecordedEffect recorded = m_step.record.recording.effect(effect);
    const Event *proposal = recorded.find(EventType::Command);
    if (!proposal
        || (!recorded.find(EventType::Result) && recorded.outcome().kind == CommandOutcome::Kind::Ran))
        m_step.lack(effect, Tr::tr("A command is proposed that the recording does not have."),
                    replayedText(call));

    // The gate journaled it under its real names, which are known here only for a command on offer.
    const CommandCall before{proposal->data["name"].toString(), proposal->data["args"].toObject()};
    if (const CommandSpec *spec = findCommand(commands(), call.name)) {
        call.name = spec->name;
        if (call.args != before.args)
            call.args = checkArguments(*spec, call.args, Placeholders::Allowed).value_or(call.args);
    } else if (!findCommand(commands(), before.name)) {
        call = before;
    }
    if (call != before)
        m_step.depart(effect, Tr::tr("The command differs."), replayedText(before), replayedText(call));
    m_step.made.insert(effect);
    return recorded.outcome();
}

Task<CommandOutcome> ReplayEffects::run(CommandCall call)
{
    co_return outcomeOf(nextKey("command"), std::move(call));
}

Task<CommandResult> ReplayEffects::check()
{
    if (options().check.trimmed().isEmpty())
        co_return CommandResult();
    CommandOutcome outcome;
    do {
        outcome = outcomeOf(nextKey("check"), {"run_check", {{"command", options().check}}});
    } while (outcome.result.data.contains("stopped"));
    co_return resultOfCheck(outcome);
}

Task<QStringList> ReplayEffects::undoChanges(int /*firstStep*/)
{
    co_return toStringList(next("undo", EventType::Value).value("value"));
}

Task<Advice> ReplayEffects::consult(Consultation consultation)
{
    const QJsonObject answer = next(consultation.topic + "-choice", EventType::Answer);
    if (answer.isEmpty() && !consultation.automatic && !m_step.finished)
        throw ReplayStopped();
    co_return Advice{answer["choice"].toString(consultation.choices.first().id), answer["text"].toString(),
                     answer["subject"].toObject(consultation.subject)};
}

std::optional<Lessons> ReplayEffects::findLessons(const QString & /*goal*/)
{
    const QJsonValue value = next("lessons", EventType::Value).value("value");
    return value.isObject() ? std::optional(Lessons::fromJson(value.toObject())) : std::nullopt;
}

Effects &ReplayEffects::branch(const QString &name)
{
    std::unique_ptr<ReplayEffects> &branch = m_branches[name];
    if (!branch)
        branch = std::make_unique<ReplayEffects>(m_step, m_prefix + name + ':');
    return *branch;
}

Task<std::optional<QString>> ReplayEffects::askUser(QString question)
{
    const QJsonObject answer = next("question", EventType::Answer);
    if (answer.isEmpty())
        m_step.lack({}, Tr::tr("A question is asked that the recording does not have."), question + '\n');
    co_return answer["text"].isString() ? std::optional(answer["text"].toString()) : std::nullopt;
}

Task<AgentProfile> ReplayEffects::confirmAgent(AgentProfile draft)
{
    const QJsonObject confirmed = next("agent", EventType::Agent);
    co_return confirmed.isEmpty() ? std::move(draft) : AgentProfile::fromJson(confirmed);
}

Situation ReplayEffects::situation()
{
    const QJsonObject read = next("situation", EventType::Value);
    if (read.isEmpty())
        m_step.lack(
            {}, Tr::tr("The strategy reads the time and the user's messages where the recording did not."));
    return situationFrom(read["value"].toObject(), m_step.record, m_step.readThrough);
}

Task<QList<Memory>> ReplayEffects::recall(RecallQuery /*query*/)
{
    co_return fromJsonArray<Memory>(next("recall", EventType::Value).value("value"));
}

void ReplayEffects::pause(StopCause /*cause*/, const QString &reason)
{
    if (next("pause", EventType::Value).isEmpty())
        m_step.lack({}, Tr::tr("The run would pause here: %1").arg(reason));
}

ModelInfo ReplayEffects::modelFor(const QString &purpose) const
{
    const QString name = options().modelFor(purpose);
    return name == options().model ? m_step.model : m_step.setup.models.value(name);
}

int ReplayEffects::countTokens(const QString &text) const
{
    return reins::countTokens(m_step.model.encoding, text);
}

} // namespace reins
